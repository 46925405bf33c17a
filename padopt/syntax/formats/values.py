"""The syntax of one value in a format: an op's attribute, or a type's or attribute's parameter."""

from functools import partial
from typing import Any

from padopt.ir import Attribute, Type, floats
from padopt.ir.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    FloatAttr,
    StringAttr,
    SymbolRefAttr,
    spell_scalar,
    spell_symbol,
)
from padopt.ir.node import Speller, quote
from padopt.ir.types import F64, FloatType, IntegerType, wrap
from padopt.schema import ValueSyntax
from padopt.syntax.cursor import Cursor

_FIRST_CHARACTERS = {ArrayAttr: "[", DictionaryAttr: "{", StringAttr: '"', SymbolRefAttr: "@"}

# Types and attributes


class AnyType(ValueSyntax):
    def __init__(self, kind: type[Type] | tuple[type[Type], ...] = Type, what: str = "") -> None:
        self.kind = kind
        self.what = what

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.is_at_type()

    def read(self, cursor: Cursor) -> Type:
        return cursor.type_of_kind(self.kind, self.what)

    def spell(self, speller: Speller, value: Type) -> str:
        return speller[value]


class AnyAttribute(ValueSyntax):
    """With a `type_`, the attribute has that one, and doesn't spell it."""

    def __init__(self, type_: Type | None = None, kind: type[Attribute] = Attribute) -> None:
        self.type = type_
        self.kind = kind

    def is_next(self, cursor: Cursor) -> bool:
        first = _FIRST_CHARACTERS.get(self.kind)
        return cursor.peek() in f"{first}#" if first else cursor.is_at_attribute()

    def read(self, cursor: Cursor) -> Attribute:
        return cursor.attribute_of_kind(self.kind, self.type)

    def spell(self, speller: Speller, value: Attribute) -> str:
        return speller[value] if self.type is None else without_type(speller, value)


def without_type(speller: Speller, attribute: Attribute) -> str:
    type_ = getattr(attribute, "type", None)
    text = speller[attribute]
    return text.removesuffix(f" : {speller[type_]}") if type_ else text


class SymbolName(ValueSyntax):
    """A string attribute, written `@name`."""

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() == "@"

    def read(self, cursor: Cursor) -> Attribute:
        return StringAttr(cursor.symbol_name())

    def spell(self, speller: Speller, value: StringAttr) -> str:
        return spell_symbol(value.value)


class DenseList(ValueSyntax):
    """A dense array, written `[1, 2]`."""

    def __init__(self, element: IntegerType | FloatType) -> None:
        self.element = element

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() in "[#"

    def read(self, cursor: Cursor) -> Attribute:
        if cursor.peek() == "#":
            return cursor.attribute()
        values = cursor.bracketed("[", partial(self._element, cursor))
        return DenseArrayAttr(self.element, tuple(values))

    def qualified(self) -> ValueSyntax:
        return AnyAttribute()

    def _element(self, cursor: Cursor) -> int:
        element = self.element
        if isinstance(element, FloatType):
            return floats.encode(element.format, floats.decode(F64.format, cursor.float_bits()))
        if element.width == 1:
            return wrap(cursor.integer(), 1, signed=False)
        return cursor.integer(element.width)

    def spell(self, speller: Speller, value: DenseArrayAttr) -> str:
        return f"[{', '.join([spell_scalar(value.element, each) for each in value.values])}]"


# Plain data, for parameters


class Integer(ValueSyntax):
    def __init__(self, width: int | None = 64, signed: bool = True) -> None:
        self.width = width
        self.signed = signed

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.is_at_number()

    def read(self, cursor: Cursor) -> int:
        return cursor.integer(self.width, self.signed)

    def spell(self, speller: Speller, value: int) -> str:
        return str(value)


class Boolean(ValueSyntax):
    def is_next(self, cursor: Cursor) -> bool:
        return cursor.next_word() in ("true", "false") or cursor.is_at_number()

    def read(self, cursor: Cursor) -> bool:
        return bool(cursor.integer(1, signed=False))

    def spell(self, speller: Speller, value: bool) -> str:
        return "true" if value else "false"


class Float(ValueSyntax):
    """Held as an f64 attribute, since `0.0 == -0.0` would confuse interning."""

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.is_at_number()

    def read(self, cursor: Cursor) -> FloatAttr:
        return FloatAttr(cursor.float_bits(), F64)

    def spell(self, speller: Speller, value: FloatAttr) -> str:
        return spell_scalar(value.type, value.bits)


class String(ValueSyntax):
    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() == '"'

    def read(self, cursor: Cursor) -> str:
        return cursor.string()

    def spell(self, speller: Speller, value: str) -> str:
        return quote(value)


class ListOf(ValueSyntax):
    """A tuple: one item or more with commas between, or any number inside square brackets."""

    def __init__(self, item: ValueSyntax, bracketed: bool = False) -> None:
        self.item = item
        self.bracketed = bracketed

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() == "[" if self.bracketed else self.item.is_next(cursor)

    def read(self, cursor: Cursor) -> tuple[Any, ...]:
        item = partial(self.item.read, cursor)
        return tuple(cursor.bracketed("[", item) if self.bracketed else cursor.separated(item))

    def spell(self, speller: Speller, value: tuple[Any, ...]) -> str:
        text = ", ".join([self.item.spell(speller, each) for each in value])
        return f"[{text}]" if self.bracketed else text


class Optional(ValueSyntax):
    """A parameter that is `default` where it isn't written, and isn't printed where it is that."""

    def __init__(self, syntax: ValueSyntax, default: object = None) -> None:
        self.syntax = syntax
        self.default = default

    def qualified(self) -> ValueSyntax:
        return Optional(self.syntax.qualified(), self.default)

    def is_next(self, cursor: Cursor) -> bool:
        return self.syntax.is_next(cursor)

    def read(self, cursor: Cursor) -> Any:
        return self.syntax.read(cursor)

    def spell(self, speller: Speller, value: Any) -> str:
        return self.syntax.spell(speller, value)
