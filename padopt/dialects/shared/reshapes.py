"""What `reshape`, `collapse_shape` and `expand_shape` share between tensors and memrefs."""

from padopt.dialects.shared.constraints import I64_ARRAY, I64_DENSE_ARRAY, array_of
from padopt.dialects.shared.forms import (
    Attributes,
    apply_signature,
    expect_declared,
    print_conversion,
)
from padopt.dialects.shared.mixed import (
    WrittenMixed,
    mixed_of,
    print_mixed,
    resolve_mixed,
    split_mixed,
)
from padopt.ir import Operation, Type
from padopt.ir.attributes import ArrayAttr, IntegerAttr
from padopt.ir.types import DYNAMIC
from padopt.schema import Form
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

COLLAPSE_ATTRIBUTES = {
    "reassociation": array_of("Array of 64-bit integer array attributes", I64_ARRAY)
}
EXPAND_ATTRIBUTES = {**COLLAPSE_ATTRIBUTES, "static_output_shape": I64_DENSE_ARRAY}


def reassociation(op: Operation) -> list[list[int]]:
    """For each collapsed dimension, the expanded dimensions that make it up."""
    return [
        [dim.value for dim in group.items if isinstance(dim, IntegerAttr)]
        for group in op.attr("reassociation", ArrayAttr).items
        if isinstance(group, ArrayAttr)
    ]


def check_output_operands(op: Operation) -> None:
    static = op.integers("static_output_shape")
    if static.count(DYNAMIC) != len(op.operands) - 1:
        raise op.error(
            "mismatch in dynamic dims in output_shape and static_output_shape: "
            f"static_output_shape has {static.count(DYNAMIC)} dynamic dims while output_shape "
            f"has {len(op.operands) - 1} values"
        )


@action
def collapse_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    groups: ArrayAttr,
    attributes: Attributes,
    source_type: Type,
    result_type: Type,
) -> None:
    expect_declared(reader, op, source_type, result=result_type)
    op.operands = [reader.use(source, source_type)]
    op.set_results(result_type)
    op.attributes["reassociation"] = groups
    reader.add_attributes(op, attributes)


@action
def expand_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    groups: ArrayAttr,
    shape: WrittenMixed,
    attributes: Attributes,
    source_type: Type,
    result_type: Type,
) -> None:
    collapse_op(reader, op, source, groups, None, source_type, result_type)
    op.attributes["static_output_shape"], sizes = split_mixed(resolve_mixed(reader, shape))
    op.operands += sizes
    reader.add_attributes(op, attributes)


def _print_collapse(p: Printer, op: Operation, shape: str = "") -> str:
    return (
        f" {p.value(op.operands[0])} {p.attr(op.attributes['reassociation'])}{shape}"
        f"{p.attr_dict(op, op.definition.attributes if op.definition else ())}"
        f"{print_conversion(p, op, 'into')}"
    )


def _print_expand(p: Printer, op: Operation) -> str:
    return _print_collapse(p, op, f" output_shape {print_mixed(p, mixed_of(op, 'output_shape'))}")


@action
def reshape_op(
    reader: Reader, op: Operation, source: Ref, shape: Ref, attributes: Attributes, type_: Type
) -> None:
    reader.add_attributes(op, attributes)
    apply_signature(reader, op, [source, shape], type_)


def _print_reshape(p: Printer, op: Operation) -> str:
    source, shape = map(p.value, op.operands)
    return f" {source}({shape}){p.attr_dict(op)} : {p.signature(op)}"


RESHAPE_FORM = Form("RESHAPE_OP", _print_reshape)
COLLAPSE_FORM = Form("COLLAPSE_OP", _print_collapse)
EXPAND_FORM = Form("EXPAND_OP", _print_expand)
