"""The rules and queries that several TOSA ops share."""

from collections.abc import Iterable, Sequence

from padopt import limits
from padopt.dialects.tosa.types import MXINT8, ShapeType, quantized, same_element, storage_of
from padopt.ir import Operation, Type, Value, floats
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import (
    DYNAMIC,
    FloatType,
    IndexType,
    IntegerType,
    Shape,
    element_of,
    shape_of,
    spell_size,
)

SHAPE_OPERATOR = "shape operator"
"""The trait of the ops whose `!tosa.shape` result is known at compile time."""


def shape(value: Value) -> Shape | None:
    """None for an unranked tensor."""
    return shape_of(value.type)


def sizes(value: Value, rank: int) -> Shape:
    """The shape of a tensor whose rank is fixed: all dynamic if it is unranked."""
    return shape_of(value.type) or (DYNAMIC,) * rank


def element(value: Value) -> Type:
    return element_of(value.type)


def differ(a: int, b: int) -> bool:
    """Whether two sizes are both static and unequal."""
    return a != b and DYNAMIC not in (a, b)


def listed(numbers: Iterable[int]) -> str:
    """Numbers as most diagnostics show them, where a dynamic size is a large negative number."""
    return ", ".join(map(str, numbers))


def spelled(sizes: Iterable[int]) -> str:
    return ", ".join(map(spell_size, sizes))


def constant_shape(value: Value) -> Sequence[int] | None:
    """The numbers of a `tosa.const_shape`."""
    constant = constant_of(value)
    if not isinstance(constant, DenseElementsAttr) or not isinstance(value.type, ShapeType):
        return None
    if constant.type.element_count > limits.RESULTS or not isinstance(
        constant.type.element, IndexType
    ):
        return None
    return constant.numbers()


def constant_scalar(value: Value) -> int | None:
    """The first number of a constant tensor: an integer, or the bits of a float."""
    constant = constant_of(value)
    if not isinstance(constant, DenseElementsAttr) or not constant.data:
        return None
    return constant.stored_numbers()[0]


def is_nonzero(value: Value) -> bool:
    """Whether a scalar tensor is a constant other than zero."""
    number, type_ = constant_scalar(value), element(value)
    if number is not None and isinstance(type_, FloatType):
        return floats.decode(type_.format, number) != 0
    return bool(number)


def resolvable_shapes(op: Operation) -> None:
    for value in op.operands:
        if isinstance(value.type, ShapeType) and not value.has_unknown_origin:
            source = value.defining_op
            if not (source and source.definition and SHAPE_OPERATOR in source.definition.traits):
                raise op.error("shape operand is not compile time resolvable")


def _is_comparable(type_: Type) -> bool:
    found = quantized(type_)
    return found.is_per_tensor if found else type_ is not MXINT8


def check_same_elements(op: Operation, a: Value, b: Value, names: str = "input and output") -> None:
    first, second = element(a), element(b)
    if not same_element(first, second) and _is_comparable(first) and _is_comparable(second):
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
