"""Actions for the simple and the composite attributes."""

import re

from padopt.ir import Attribute, Type
from padopt.ir.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    IntegerAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from padopt.ir.types import DYNAMIC, NONE, FloatType, IndexType, IntegerType
from padopt.syntax.lalr.rules import action
from padopt.syntax.literals import float_bits, integer_value, number_attribute
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import symbol_text
from padopt.text.diagnostics import Malformed

ScalarLiteral = str | IntegerAttr
"""The text of a number, or `true` or `false`."""


def scalar_number(literal: ScalarLiteral, type_: IntegerType | IndexType | FloatType) -> int:
    """One element of a dense array or tensor."""
    if isinstance(literal, IntegerAttr):
        if isinstance(type_, FloatType) or type_.width != 1:
            raise Malformed("expected i1 type for 'true' or 'false' values")
        return literal.value
    if isinstance(type_, FloatType):
        return float_bits(literal, type_)
    if "." in literal:
        raise Malformed("expected integer elements, but parsed floating-point")
    if literal[0] == "-" and type_.signedness == "u":
        raise Malformed("expected unsigned integer elements, but parsed negative value")
    return integer_value(literal, type_, "type")


@action
def true(reader: Reader) -> Attribute:
    return TRUE


@action
def false(reader: Reader) -> Attribute:
    return FALSE


@action
def unit_attribute(reader: Reader) -> Attribute:
    return UNIT


action(number_attribute)


@action
def string_attribute(reader: Reader, value: str, type_: Type | None) -> Attribute:
    return StringAttr(value, None if type_ is NONE else type_)


@action
def symbol_reference(reader: Reader, token: str) -> Attribute:
    root, *nested = map(symbol_text, re.findall(r'@(?:[\w$.]+|"(?:[^"\\]|\\.)*")', token))
    return SymbolRefAttr(root, tuple(nested))


@action
def type_attribute(reader: Reader, type_: Type) -> Attribute:
    return TypeAttr(type_)


@action
def array(reader: Reader, *items: Attribute) -> Attribute:
    return ArrayAttr(items)


@action
def dictionary_entry(
    reader: Reader, name: str, value: Attribute | None
) -> tuple[str, Attribute, int]:
    if not name:
        raise Malformed("expected valid attribute name")
    return name, value or UNIT, reader.start


@action
def dictionary(reader: Reader, *entries: tuple[str, Attribute, int]) -> Attribute:
    by_name: dict[str, Attribute] = {}
    for name, value, offset in entries:
        if name in by_name:
            raise reader.error(f"duplicate key '{name}' in dictionary attribute", offset)
        by_name[name] = value
    return reader.remember(DictionaryAttr.of(by_name))


@action
def dense_array(reader: Reader, element: Type, *literals: ScalarLiteral) -> Attribute:
    if not isinstance(element, IntegerType | FloatType):
        raise Malformed(f"expected integer or float type, got: '{element}'")
    if element.width != 1 and element.width % 8:
        raise Malformed("element type bitwidth must be a multiple of 8")
    if element.width == 1 and any(isinstance(literal, str) for literal in literals):
        raise Malformed("expected 'true' or 'false' values for i1 type")
    return DenseArrayAttr(element, tuple([scalar_number(n, element) for n in literals]))


@action
def dynamic(reader: Reader) -> int:
    return DYNAMIC


@action
def strided_layout(reader: Reader, strides: list[int], offset: int | None) -> Attribute:
    return StridedLayoutAttr(tuple(strides), offset or 0)


@action
def distinct_attribute(reader: Reader, number: int, value: Attribute | None) -> Attribute:
    attribute = reader.distinct.setdefault(number, DistinctAttr(object(), value or UNIT))
    assert isinstance(attribute, DistinctAttr)
    if attribute.value is not (value or UNIT):
        raise Malformed(
            f"referenced attribute does not match previous definition: {attribute.value}"
        )
    return attribute


@action
def aliased_attribute(reader: Reader, name: str) -> Attribute:
    return reader.attribute_aliases.get(name) or reader.undefined_alias(name)
