"""What a number means for a type, for the grammar's actions and the cursor alike."""

from typing import TYPE_CHECKING

from padopt.ir import Attribute, Type, floats
from padopt.ir.attributes import FloatAttr, IntegerAttr, OpaqueAttr
from padopt.ir.types import F64, I1, I64, FloatType, IndexType, IntegerType, wrap
from padopt.syntax.tokens import to_integer
from padopt.text import limits
from padopt.text.diagnostics import Malformed

if TYPE_CHECKING:
    from padopt.syntax.reader import Reader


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


def number_attribute(reader: "Reader", literal: str, type_: Type | None) -> Attribute:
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
