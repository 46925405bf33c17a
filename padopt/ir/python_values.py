"""Attributes as ordinary Python objects, for the library."""

import re
from collections.abc import Sequence
from math import prod
from typing import Any

from padopt.ir import floats
from padopt.ir.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    Scalar,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
)
from padopt.ir.elements import DenseElementsAttr, DenseStringsAttr, scalar_of
from padopt.ir.node import Attribute
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I1, ComplexType, FloatType
from padopt.text.source import to_readable

_CASE = re.compile(r"[\w.]+(?:<([\w,| ]+)>| (\w+))")


def to_python(attribute: Attribute) -> Any:
    """What has no Python counterpart, such as an affine map, is given as its MLIR text."""
    match attribute:
        case UnitAttr():
            return True
        case IntegerAttr():
            return _number(attribute.type, attribute.value)
        case FloatAttr():
            return attribute.value
        case StringAttr():
            return _text(attribute.value)
        case SymbolRefAttr():
            return "::".join(map(_text, (attribute.root, *attribute.nested)))
        case ArrayAttr():
            return [to_python(item) for item in attribute.items]
        case DictionaryAttr():
            return {_text(name): to_python(value) for name, value in attribute.entries}
        case DenseArrayAttr():
            return [_number(attribute.element, value) for value in attribute.values]
        case DenseElementsAttr() | DenseStringsAttr():
            elements = stored_elements(attribute)
            if attribute.is_splat:
                elements *= attribute.type.element_count
            return _nested(elements, attribute.type.shape)
    return _text(str(attribute))


def to_case(attribute: Attribute, syntax: Any) -> Any:
    """`syntax` is the declared one, which knows the names of an enum that is held as an integer."""
    if isinstance(attribute, ArrayAttr):
        return [to_case(item, None) for item in attribute.items]
    word = syntax.word(attribute) if hasattr(syntax, "word") else None
    if isinstance(attribute, StringAttr):
        word = attribute.value
    elif isinstance(attribute, DialectAttr) and len(attribute.parameters) == 1:
        (word,) = attribute.parameters
    elif isinstance(attribute, OpaqueAttr) and (found := _CASE.fullmatch(attribute.body)):
        word = found[1] or found[2]
    if not isinstance(word, str):
        raise ValueError(f"{_text(str(attribute))[:100]} is no enum that padopt knows")
    return _text(word)


def stored_elements(attribute: DenseElementsAttr | DenseStringsAttr) -> list[Any]:
    """In one flat list. A splat has one."""
    if isinstance(attribute, DenseStringsAttr):
        return [_text(string) for string in attribute.strings]
    scalar = scalar_of(attribute.type.element)
    assert scalar is not None
    numbers = [_number(scalar, number) for number in attribute.stored_numbers()]
    if isinstance(attribute.type.element, ComplexType):
        return [complex(*pair) for pair in zip(numbers[::2], numbers[1::2], strict=True)]
    return numbers


def _text(byte_text: str) -> str:
    return to_readable(byte_text, "surrogateescape")


def _number(type_: Scalar, stored: int) -> int | float:
    if isinstance(type_, FloatType):
        return floats.decode(type_.format, stored)
    return bool(stored) if type_ is I1 else stored


def _nested(elements: list[Any], shape: Sequence[int]) -> Any:
    if len(shape) < 2:
        return elements if shape else elements[0]
    step = prod(shape[1:])
    return [_nested(elements[i * step : (i + 1) * step], shape[1:]) for i in range(shape[0])]
