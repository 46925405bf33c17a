"""Actions for the simple and the composite attributes."""

import re

from padopt.ir import Attribute, Type, floats
from padopt.ir.attributes import (
    FALSE,
    TRUE,
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    DistinctAttr,
    FloatAttr,
    IntegerAttr,
    OpaqueAttr,
    StridedLayoutAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
)
from padopt.ir.types import DYNAMIC, F64, I1, I64, NONE, FloatType, IndexType, IntegerType, wrap
from padopt.syntax.actions.types import split_dialect_symbol, split_mnemonic
from padopt.syntax.lalr.rules import action
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import symbol_text, to_integer
from padopt.text import limits
from padopt.text.diagnostics import Malformed

ScalarLiteral = str | IntegerAttr
"""The text of a number, or `true` or `false`."""


def float_bits(literal: str, type_: FloatType) -> int:
    if "." in literal:
        value = float(literal)
        if value < 0 and not type_.format.signed:
            raise Malformed(f"'{type_}' has no negative values")
        return floats.encode(type_.format, value)
    if "x" not in literal:
        raise Malformed(
            "unexpected decimal integer literal for a floating point value",
            "add a trailing dot to make the literal a float",
        )
    if literal[0] == "-":
        raise Malformed("hexadecimal float literal should not have a leading minus")
    bits = int(literal, 16)
    if bits >> type_.width:
        raise Malformed("hexadecimal float constant out of range for type")
    return bits


def integer_value(literal: str, type_: IntegerType | IndexType, where: str) -> int:
    """The value in `IntegerAttr`'s convention. A signless type takes either sign's range."""
    value, width = to_integer(literal, 0), type_.width
    if value.bit_length() > limits.INTEGER_BITS:
        raise Malformed(f"integer is wider than the limit of {limits.INTEGER_BITS} bits")
    if literal[0] == "-":
        if type_.signedness == "u":
            raise Malformed("negative integer literal not valid for unsigned integer type")
        fits = value < 0 and (~value).bit_length() < width
    else:
        is_signed = type_.signedness == "s" or isinstance(type_, IndexType)
        fits = value == 0 or value.bit_length() <= width - is_signed
    if not fits:
        raise Malformed(f"integer constant out of range for {where}")
    return wrap(value, width, type_.signedness != "u" and type_ is not I1)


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


@action
def number_attribute(reader: Reader, literal: str, type_: Type | None) -> Attribute:
    type_ = type_ or (F64 if "." in literal else I64)
    if isinstance(type_, FloatType):
        return FloatAttr(float_bits(literal, type_), type_)
    if reader.doubts(type_):
        return OpaqueAttr("unknown", literal, type_)
    if "." in literal:
        # mlir-opt blames the next token, and annotations in users' tests count on that.
        message = "floating point value not valid for specified type"
        raise reader.error(message, reader.next_offset())
    if not isinstance(type_, IntegerType | IndexType):
        raise Malformed("integer literal not valid for specified type")
    return IntegerAttr(integer_value(literal, type_, "attribute"), type_)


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


@action
def dialect_attribute_text(reader: Reader, _: str) -> str:
    return reader.text[reader.start : reader.end]


@action
def dialect_attribute(reader: Reader, text: str, type_: Type | None) -> Attribute:
    name, body = split_dialect_symbol(text)
    if dialect := reader.registry.dialect(name):
        mnemonic, parameters = split_mnemonic(body)
        if mnemonic in dialect.attributes:
            return dialect.attributes[mnemonic](parameters)
        if not dialect.attributes:
            raise Malformed(f"dialect '{name}' provides no attribute parsing hook")
        raise Malformed(f"unknown attribute `{mnemonic}` in dialect `{name}`")
    if not reader.options.allow_unregistered_dialect:
        raise Malformed(
            f"#{name}<\"{body}\"> : '{type_ or NONE}' attribute created with unregistered dialect. "
            "If this is intended, please call allowUnregisteredDialects() on the MLIRContext, "
            "or use -allow-unregistered-dialect with the MLIR opt tool used"
        )
    return OpaqueAttr(name, body, None if type_ is NONE else type_)
