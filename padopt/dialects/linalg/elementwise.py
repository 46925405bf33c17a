"""The ops that compute each element from the like elements of their inputs, at any rank."""

from functools import lru_cache

from padopt.dialects.linalg import bodies
from padopt.dialects.linalg.attributes import (
    ELEMENTWISE_KIND,
    MAP_ARRAY,
    MAYBE_CAST,
    UNARY_FUNCTIONS,
    enum_constraint,
)
from padopt.dialects.linalg.forms import NAMED_FORM, build_body, print_named, print_user_maps
from padopt.dialects.linalg.structured import (
    CACHE_SIZE,
    PARALLEL,
    Family,
    Indexing,
    Maps,
    indexed_shape,
    maps_in,
    projection,
    split_operands,
)
from padopt.dialects.linalg.verifier import structured_op
from padopt.dialects.shared.constraints import optional_attr
from padopt.ir import Attribute, Operation
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import ArrayAttr
from padopt.ir.types import ANY_MEMREF_KIND, ANY_TENSOR_KIND, ShapedType, element_of
from padopt.schema import Form
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_FUNCTIONS = {
    **{name: name for name in f"{UNARY_FUNCTIONS} add sub mul div div_unsigned powf".split()},
    "max": "max_signed",
    "min": "min_signed",
    "select": "select",
}


def _output_rank(op: Operation) -> int:
    outputs = split_operands(op)[1]
    return len(indexed_shape(outputs[0].type)) if outputs else 0


@lru_cache(CACHE_SIZE)
def _broadcasting(rank: int, is_indexed: tuple[bool, ...]) -> Indexing:
    maps = [projection(rank, range(rank) if indexed else ()) for indexed in is_indexed]
    return tuple(maps), (PARALLEL,) * rank


def _indexing(op: Operation) -> Indexing:
    """Operands of rank 0 are broadcast."""
    is_indexed = [bool(indexed_shape(operand.type)) for operand in op.operands]
    return _broadcasting(_output_rank(op), tuple(is_indexed))


def _check_fill(op: Operation) -> None:
    inputs, outputs = split_operands(op)
    if len(inputs) != 1 or len(outputs) != 1:
        raise op.plain_error("expected op with 1 input and 1 output")
    value, element = inputs[0].type, element_of(outputs[0].type)
    if isinstance(value, (*ANY_TENSOR_KIND, *ANY_MEMREF_KIND)):
        raise op.plain_error("expected op with scalar input")
    if value is not element:
        raise op.error(
            f"expected fill value type ('{value}') to match output element type ('{element}')"
        )


@action
def elementwise_kind(reader: Reader, kind: Attribute) -> bodies.Recipe:
    if not enum_constraint(ELEMENTWISE_KIND).allows(kind):
        raise reader.op_error("expected ElementwiseKind attribute")
    reader.op.attributes["kind"] = kind
    return _recipe(reader.op)


def _recipe(op: Operation) -> bodies.Recipe:
    return bodies.applying(op.keyword("kind"))


def _default_maps(op: Operation) -> Maps:
    return (AffineMap.identity(_output_rank(op)),) * _recipe(op).arguments


@action
def elementwise_op(
    reader: Reader, op: Operation, recipe: bodies.Recipe, _: Attribute | None, offset: int
) -> None:
    build_body(reader, op, offset, recipe)
    if not maps_in(op):
        type_ = op.operands[-1].type
        if not isinstance(type_, ShapedType) and not reader.doubts(type_):
            raise reader.op_error("return type needs to be shaped type", reader.next_offset())
        op.attributes["indexing_maps"] = ArrayAttr(_default_maps(op))


def _print_elementwise(p: Printer, op: Operation) -> str:
    kind, maps = p.attr(op.attributes["kind"]), print_user_maps(p, op, _default_maps(op))
    return f" kind={kind}{maps}{print_named(p, op, ('kind', 'indexing_maps'))}"


OPS = [
    *[
        structured_op(name, NAMED_FORM, Family(_indexing, bodies.applying(function)))
        for name, function in _FUNCTIONS.items()
    ],
    structured_op("copy", NAMED_FORM, Family(_indexing, bodies.CONVERT), attributes=MAYBE_CAST),
    structured_op("fill", NAMED_FORM, Family(_indexing, bodies.FORWARD), checks=[_check_fill]),
    structured_op(
        "elementwise",
        Form("ELEMENTWISE_OP", _print_elementwise, declarative=False),
        Family(lambda op: (maps_in(op) or (), (PARALLEL,) * _output_rank(op))),
        attributes={
            "kind": enum_constraint(ELEMENTWISE_KIND),
            "indexing_maps": optional_attr(MAP_ARRAY),
        },
    ),
]
