"""The rules and queries that several TOSA ops share."""

from collections.abc import Sequence

from padopt.dialects.shared.quantized import PerTensorType, QuantizedType
from padopt.dialects.shared.traits import have_compatible_shapes
from padopt.dialects.tosa.types import MXINT8, SHAPE_TYPE, storage_of
from padopt.ir import Operation, Type, Value, floats
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.parametrized import DialectType
from padopt.ir.types import (
    DYNAMIC,
    INDEX,
    FloatType,
    IntegerType,
    Shape,
    TensorType,
    UnrankedTensorType,
    compatible_shapes,
    element_of,
    shape_of,
)
from padopt.schema.type_rules import Infers, by_signature
from padopt.text import limits

SHAPE_OPERATOR = "shape operator"
"""The trait of the ops whose `!tosa.shape` result is known at compile time."""


def shape(value: Value) -> Shape | None:
    """None for an unranked tensor."""
    return shape_of(value.type)


def sizes(value: Value, rank: int) -> Shape:
    """The shape of a tensor whose rank is fixed: all dynamic if it is unranked."""
    return shape_of(value.type) or (DYNAMIC,) * rank


def shape_rank(value: Value) -> int:
    return int(value.type_as(DialectType)["rank"])


def element(value: Value) -> Type:
    return element_of(value.type)


def differ(a: int, b: int) -> bool:
    """Whether two sizes are both static and unequal."""
    return a != b and DYNAMIC not in (a, b)


def constant_shape(value: Value) -> Sequence[int] | None:
    """The numbers of a `tosa.const_shape`, which may not have been verified yet."""
    constant, rank = constant_of(value), shape_rank(value)
    if not isinstance(constant, DenseElementsAttr) or rank > limits.RESULTS:
        return None
    fits = constant.type.element is INDEX and constant.type.element_count in (rank, rank or 1)
    return constant.numbers() if fits else None


def constant_scalar(value: Value) -> int | None:
    """The one number of a constant tensor: an integer, or the bits of a float."""
    constant = constant_of(value)
    if not isinstance(constant, DenseElementsAttr) or constant.type.element is not element(value):
        return None
    return constant.stored_numbers()[0] if constant.is_splat else None


def is_nonzero(value: Value) -> bool:
    """Whether a scalar tensor is a constant other than zero."""
    number, type_ = constant_scalar(value), element(value)
    if number is not None and isinstance(type_, FloatType):
        return floats.decode(type_.format, number) != 0
    return bool(number)


def resolvable_shapes(op: Operation) -> None:
    for value in op.operands:
        if SHAPE_TYPE.holds(value.type) and not value.has_unknown_origin:
            source = value.defining_op
            if not (source and source.definition and SHAPE_OPERATOR in source.definition.traits):
                raise op.error("shape operand is not compile time resolvable")


def _is_comparable(type_: Type) -> bool:
    return isinstance(type_, PerTensorType) or not (
        isinstance(type_, QuantizedType) or type_ is MXINT8
    )


def check_same_elements(op: Operation, a: Value, b: Value, names: str = "input and output") -> None:
    first, second = element(a), element(b)
    if first is not second and _is_comparable(first) and _is_comparable(second):
        raise op.error(f"expect {names} to have same element type, got '{first}' and '{second}'")


def keeps_element(op: Operation) -> None:
    check_same_elements(op, op.operands[0], op.result)


def check_zero_point_type(op: Operation, name: str, value: Value, zero_point: Value) -> None:
    wanted, found = storage_of(value), storage_of(zero_point)
    if wanted is not found:
        raise op.error(
            f"expect both {name} and its zero point are the same element type, "
            f"got '{wanted}' and '{found}'"
        )


def check_zero_point_value(op: Operation, name: str, zero_point: Value) -> None:
    type_ = element(zero_point)
    if not (isinstance(type_, IntegerType) and type_.width == 8) and is_nonzero(zero_point):
        raise op.error(f"{name} zero point must be zero for non-int8 integer types")


def check_axis(op: Operation, verb: str) -> None:
    """The result keeps the input's rank, and the non-negative `axis` lies within it."""
    before, after, axis = shape(op.operands[0]), shape(op.result), op.integer("axis")
    if before is not None and after is not None and axis < len(before) != len(after):
        raise op.error("expect output tensor rank to be equal to input tensor rank")
    for name, found in (("input", before), ("output", after)):
        if found is not None and axis >= len(found):
            raise op.error(
                f"expect {name} tensor rank ({len(found)}) to be larger than {verb} axis ({axis})"
            )


def check_inferred(op: Operation, inferred: Shape | None) -> None:
    """The result has the first operand's element type and a shape that fits `inferred`."""
    wanted = element(op.operands[0])
    if wanted is element(op.result) and compatible_shapes(inferred, shape(op.result)):
        return
    type_ = UnrankedTensorType(wanted) if inferred is None else TensorType(wanted, inferred)
    Infers(lambda _: [type_])(op)


def _share_element(values: Sequence[Value]) -> bool:
    first = element(values[0])
    return all([first is element(value) for value in values[1:]])


def one_operand_element(op: Operation) -> None:
    if not _share_element(op.operands):
        raise op.error("requires the same element type for all operands")


@by_signature
def one_element(op: Operation) -> None:
    if not _share_element(op.operands + op.results):
        raise op.error("requires the same element type for all operands and results")


def check_alike(op: Operation, name: str, type_: Type, other_name: str, other: Type) -> None:
    """Two types have one element type, and shapes that fit each other."""
    first, second = element_of(type_), element_of(other)
    if first is not second:
        raise op.error(
            f"require same element type for {name} ('{first}') and {other_name} ('{second}')"
        )
    if not have_compatible_shapes([type_, other]):
        raise op.error(f"require same shapes for {name} ('{type_}') and {other_name} ('{other}')")
