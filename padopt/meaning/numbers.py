"""The elements of a type as Python numbers. An integer is signed unless it is `ui` or `i1`."""

import math

from padopt.ir import Attribute, Type, floats
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import FloatType, IndexType, IntegerType, element_of, wrap

Number = int | float

WIDEST = 128
"""Bits in the integer types whose values are followed."""


def is_unsigned(type_: Type) -> bool:
    element = element_of(type_)
    return isinstance(element, IntegerType) and (element.signedness == "u" or element.width == 1)


def as_element(number: Number, type_: Type) -> Number | None:
    """Rounded or wrapped to the type. None if it has no such elements."""
    type_ = element_of(type_)
    if isinstance(type_, FloatType):
        is_nan = number != number
        return (
            number if is_nan else floats.decode(type_.format, floats.encode(type_.format, number))
        )
    if isinstance(type_, IntegerType | IndexType) and type_.width <= WIDEST:
        is_finite = isinstance(number, int) or math.isfinite(number)
        return wrap(int(number), type_.width, not is_unsigned(type_)) if is_finite else None
    return None


def extremes(type_: Type) -> tuple[Number, Number]:
    """The least and the greatest element."""
    type_ = element_of(type_)
    if isinstance(type_, FloatType) and type_.format.specials != floats.IEEE:
        least, most = floats.positive_range(type_.format)
        return -most if type_.format.signed else least, most
    if not (isinstance(type_, IntegerType | IndexType) and 0 < type_.width <= WIDEST):
        return -math.inf, math.inf
    least = 0 if is_unsigned(type_) else -(1 << type_.width - 1)
    return least, least + (1 << type_.width) - 1


def number_in(attribute: Attribute | None) -> Number | None:
    """That of a scalar or a splat."""
    if isinstance(attribute, DenseElementsAttr) and attribute.is_splat:
        element = attribute.type.element
        if isinstance(element, FloatType):
            attribute = FloatAttr(attribute.stored_numbers()[0], element)
        elif isinstance(element, IntegerType | IndexType):
            attribute = IntegerAttr(attribute.stored_numbers()[0], element)
    if isinstance(attribute, IntegerAttr):
        return attribute.value if attribute.type.width <= WIDEST else None
    return attribute.value if isinstance(attribute, FloatAttr) else None
