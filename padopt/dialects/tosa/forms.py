"""The two forms that nearly every TOSA op has: `%a, %b {attributes} : (types) -> types`."""

from padopt.dialects.shared.constraints import I32_ATTR
from padopt.dialects.shared.forms import apply_signature
from padopt.dialects.tosa.attributes import MODES
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import FALSE, DenseArrayAttr, DictionaryAttr, EnumAttr, IntegerAttr
from padopt.ir.types import I64, FunctionType
from padopt.schema import AttrConstraint, Form
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_MODE_KINDS = {enum.kind for enum in MODES.values()}


@action
def tosa_op(
    reader: Reader,
    op: Operation,
    operands: list[Ref] | None,
    attributes: DictionaryAttr | None,
    signature: Type,
) -> None:
    reader.add_attributes(op, attributes)
    if op.name == "tosa.const_shape" and "values" not in op.attributes:
        # mlir-opt skips this op's operands, so the missing attribute is what it reports.
        op.set_results(*reader.expect(signature, FunctionType, "a function type").results)
    else:
        apply_signature(reader, op, operands, signature)


def _print_plain(p: Printer, op: Operation) -> str:
    assert op.definition is not None
    # Unlike other defaults, this one is left out of the custom form but never filled in.
    is_default = op.attributes.get("local_bound") is FALSE
    elided = ["local_bound"] if is_default and op.definition.is_inherent("local_bound") else []
    return f" {p.values(op.operands)}{p.attr_dict(op, elided)} : {p.signature(op)}"


def _is_of_kind(constraint: AttrConstraint, value: Attribute) -> bool:
    """Whether `value` is the sort of attribute that is wanted, whatever its length or width."""
    if isinstance(value, DenseArrayAttr):
        return constraint.kind is DenseArrayAttr and value.element is I64
    is_integer = isinstance(value, IntegerAttr) and constraint is I32_ATTR
    return is_integer or constraint.allows(value)


@action
def tosa_mode_entry(reader: Reader, name: str, value: Attribute | str) -> None:
    op = reader.op
    assert op.definition is not None
    if isinstance(value, str):
        if name not in MODES or name not in op.definition.attributes:
            raise reader.op_error(f"expected an attribute value, but got '{value}'")
        value = MODES[name].read(value)
    # To mlir-opt, a required attribute of the wrong kind is a missing one.
    is_required = name in op.definition.required_attributes
    if not is_required or _is_of_kind(op.definition.attributes[name], value):
        reader.add_attribute(op, name, value)


@action
def tosa_mode_op(
    reader: Reader, op: Operation, operands: list[Ref], _: object, signature: Type
) -> None:
    types = len(reader.expect(signature, FunctionType, "a function type").inputs)
    if len(operands) != types:
        # mlir-opt notices only at the next token.
        raise reader.count_mismatch([("", reader.next_offset())] * len(operands), types)
    apply_signature(reader, op, operands, signature)


def _print_with_modes(p: Printer, op: Operation) -> str:
    assert op.definition is not None
    entries = [
        f"{name} = " + (a.value if isinstance(a, EnumAttr) and a.kind in _MODE_KINDS else p.attr(a))
        for name, a in sorted(op.attributes.items())
        if op.definition.defaults.get(name) is not a
    ]
    attributes = f" {{{', '.join(entries)}}}" if entries else ""
    return f" {p.values(op.operands)}{attributes} : {p.signature(op)}"


FORM = Form("TOSA_OP", _print_plain)
MODE_FORM = Form("TOSA_MODE_OP", _print_with_modes, declarative=False)
