"""The builtin attributes, apart from elements, locations and affine structures."""

from collections.abc import Iterable, Mapping

from padopt.ir import floats
from padopt.ir.node import Attribute, Node, Speller, Type, bare_or_quoted, dialect_symbol, quote
from padopt.ir.types import F64, I1, I64, FloatType, IndexType, IntegerType, spell_size

Scalar = IntegerType | IndexType | FloatType


def spell_scalar(type_: Scalar, value: int) -> str:
    """An element: an integer, or the bits of a float, without its type."""
    if isinstance(type_, FloatType):
        return floats.spell(type_.format, value)
    if type_.width == 1:
        return "true" if value else "false"
    return str(value)


class UnitAttr(Attribute):
    def spell(self, speller: Speller) -> str:
        return "unit"


class IntegerAttr(Attribute):
    """`value` is signed unless the type is unsigned or `i1`, whose values are 0 and 1."""

    is_small = True

    value: int
    type: IntegerType | IndexType = I64

    def spell(self, speller: Speller) -> str:
        if self.type is I1:
            return spell_scalar(I1, self.value)
        return f"{self.value} : {speller[self.type]}"

    def spell_short(self, speller: Speller) -> str:
        return str(self.value) if self.type is I64 else speller[self]


class FloatAttr(Attribute):
    is_small = True

    bits: int
    type: FloatType

    @staticmethod
    def of(value: float, type_: FloatType) -> "FloatAttr":
        return FloatAttr(floats.encode(type_.format, value), type_)

    @property
    def value(self) -> float:
        return floats.decode(self.type.format, self.bits)

    def spell(self, speller: Speller) -> str:
        return f"{spell_scalar(self.type, self.bits)} : {self.type.name}"

    def spell_short(self, speller: Speller) -> str:
        text = speller[self]
        return text.removesuffix(" : f64") if self.type is F64 and text[:2] != "0x" else text


class StringAttr(Attribute):
    value: str
    type: Type | None = None

    def children(self) -> Iterable[Node]:
        return (self.type,) if self.type else ()

    def spell(self, speller: Speller) -> str:
        return f"{quote(self.value)} : {speller[self.type]}" if self.type else quote(self.value)


class TypeAttr(Attribute):
    value: Type

    def children(self) -> Iterable[Node]:
        return (self.value,)

    def spell(self, speller: Speller) -> str:
        return speller[self.value]


class SymbolRefAttr(Attribute):
    root: str
    nested: tuple[str, ...] = ()

    def spell(self, speller: Speller) -> str:
        return "::".join([spell_symbol(name) for name in (self.root, *self.nested)])


def spell_symbol(name: str) -> str:
    return "@" + bare_or_quoted(name)


class ArrayAttr(Attribute):
    items: tuple[Attribute, ...]

    def integers(self) -> list[int]:
        """The values of those items that are integers."""
        return [item.value for item in self.items if isinstance(item, IntegerAttr)]

    def children(self) -> Iterable[Node]:
        return self.items

    def spell(self, speller: Speller) -> str:
        return f"[{', '.join([item.spell_short(speller) for item in self.items])}]"


class DictionaryAttr(Attribute):
    entries: tuple[tuple[str, Attribute], ...]  # sorted by name

    @staticmethod
    def of(entries: Mapping[str, Attribute]) -> "DictionaryAttr":
        return DictionaryAttr(tuple(sorted(entries.items())))

    def get(self, name: str) -> Attribute | None:
        return next((value for key, value in self.entries if key == name), None)

    def children(self) -> Iterable[Node]:
        return [value for _, value in self.entries]

    def spell(self, speller: Speller) -> str:
        return spell_entries(speller, self.entries)


def spell_entries(speller: Speller, entries: Iterable[tuple[str, Attribute]]) -> str:
    texts = [
        bare_or_quoted(name) if value is UNIT else f"{bare_or_quoted(name)} = {speller[value]}"
        for name, value in entries
    ]
    return f"{{{', '.join(texts)}}}"


class DenseArrayAttr(Attribute):
    """`array<i64: 1, 2>`. Floats are held as their bits."""

    element: IntegerType | FloatType
    values: tuple[int, ...]

    def spell(self, speller: Speller) -> str:
        values = ", ".join([spell_scalar(self.element, value) for value in self.values])
        return f"array<{speller[self.element]}{': ' if values else ''}{values}>"


class StridedLayoutAttr(Attribute):
    strides: tuple[int, ...]
    offset: int = 0

    def spell(self, speller: Speller) -> str:
        offset = f", offset: {spell_size(self.offset)}" if self.offset else ""
        return f"strided<[{', '.join(map(spell_size, self.strides))}]{offset}>"


class DistinctAttr(Attribute):
    identity: object
    value: Attribute

    def children(self) -> Iterable[Node]:
        return (self.value,)

    def alias_prefix(self) -> str | None:
        return None if self.value is UNIT else "#distinct"

    def spell(self, speller: Speller) -> str:
        number = speller.distinct_numbers.setdefault(self, len(speller.distinct_numbers))
        return f"distinct[{number}]<{'' if self.value is UNIT else speller[self.value]}>"


class OpaqueAttr(Attribute):
    """An attribute that we carry as text."""

    dialect: str
    body: str
    type: Type | None = None

    def children(self) -> Iterable[Node]:
        return (self.type,) if self.type else ()

    def spell(self, speller: Speller) -> str:
        text = dialect_symbol("#", self.dialect, self.body)
        return f"{text} : {speller[self.type]}" if self.type else text


UNIT = UnitAttr()
FALSE, TRUE = IntegerAttr(0, I1), IntegerAttr(1, I1)
EMPTY_DICTIONARY = DictionaryAttr(())


def i64_array(values: Iterable[int]) -> DenseArrayAttr:
    return DenseArrayAttr(I64, tuple(values))
