"""Keywords from a fixed list, and sets of them. A value is the text that it prints as."""

from collections.abc import Mapping
from functools import reduce
from operator import or_

from padopt.ir import Attribute
from padopt.ir.attributes import IntegerAttr
from padopt.ir.node import Speller, quote
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I64, IntegerType, wrap
from padopt.schema import AttrConstraint, ValueSyntax
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.language import is_keyword
from padopt.text.diagnostics import listed


class Enum(ValueSyntax):
    """`cases` gives each keyword's number; in a string, they count from 0.

    mlir-opt's error for a wrong keyword quotes the C++ `class_name` for most enums, and the
    `summary` for those without one here.
    """

    def __init__(
        self, cases: str | Mapping[str, int], summary: str = "", class_name: str = ""
    ) -> None:
        self.cases = (
            {w: n for n, w in enumerate(cases.split())} if isinstance(cases, str) else cases
        )
        self.summary = summary
        self.class_name = class_name

    def number(self, text: str) -> int | None:
        return self.cases.get(text)

    def text(self, number: int) -> str | None:
        return next((word for word, each in self.cases.items() if each == number), None)

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() == '"' or cursor.next_word() in self.cases

    def read_number(self, cursor: Cursor) -> int:
        start, word = cursor.position, cursor.take_word_or_string()
        cases = ", ".join(self.cases)
        if word is None and self.class_name:
            raise cursor.unexpected(f"expected valid keyword or string; the keywords are {cases}")
        if word is None:
            raise cursor.unexpected(f"expected keyword for {self.summary}; they are {cases}")
        if (number := self.number(word)) is not None:
            return number
        if self.class_name:
            raise cursor.error(f"expected {self.class_name} to be one of: {cases}", start)
        raise cursor.error(f"expected one of [{cases}] for {self.summary}, got: {word}", start)

    def read(self, cursor: Cursor) -> str:
        return self.text(self.read_number(cursor)) or ""

    def spell(self, speller: Speller, value: str) -> str:
        return value if is_keyword(value) else quote(value)


class BitEnum(Enum):
    """A set of flags. With `groups_first`, a case that covers several bits replaces them."""

    def __init__(
        self,
        cases: Mapping[str, int],
        summary: str = "",
        class_name: str = "",
        separator: str = "|",
        groups_first: bool = False,
    ) -> None:
        super().__init__(cases, summary, class_name)
        self.separator = separator
        self.groups_first = groups_first

    def number(self, text: str) -> int | None:
        words = [word.strip() for word in text.split(self.separator.strip())]
        if not all(word in self.cases for word in words):
            return None
        return reduce(or_, [self.cases[word] for word in words])

    def text(self, number: int) -> str | None:
        if not number:
            return super().text(0) or ""
        if number & ~reduce(or_, self.cases.values(), 0):
            return None
        words = []
        for word, bits in reversed(list(self.cases.items()) if self.groups_first else []):
            if bits.bit_count() > 1 and number & bits == bits:
                words.append(word)
                number &= ~bits
        words += [word for word, bits in self.cases.items() if bits and number & bits == bits]
        return self.separator.join(words)

    def read_number(self, cursor: Cursor) -> int:
        number = super().read_number(cursor)
        while cursor.take(self.separator.strip()):
            number |= super().read_number(cursor)
        return number

    def spell(self, speller: Speller, value: str) -> str:
        words = value.split(self.separator)
        return value if all(map(is_keyword, words)) else quote(value)


class IntegerEnum(ValueSyntax):
    """An op's integer attribute that the custom form spells as its keyword.

    `attribute_name` is only for errors; a format fills it in.
    """

    def __init__(self, enum: Enum, type_: IntegerType = I64) -> None:
        self.enum = enum
        self.type = type_
        self.attribute_name = ""

    def named(self, name: str) -> "IntegerEnum":
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), attribute_name=name)
        return twin

    @property
    def constraint(self) -> AttrConstraint:
        numbers = listed(self.enum.cases.values())
        summary = f"allowed {self.type.width}-bit signless integer cases: {numbers}"
        return AttrConstraint(
            self.enum.summary or summary,
            IntegerAttr,
            lambda a: a.type is self.type and self.word(a) is not None,
            is_class=True,
            syntax=self,
        )

    def attribute(self, word: str) -> IntegerAttr | None:
        number = self.enum.number(word)
        if number is None:
            return None
        return IntegerAttr(wrap(number, self.type.width, self.type.width > 1), self.type)

    def word(self, attribute: Attribute) -> str | None:
        """A property may also be given as its dialect's attribute for the same enum."""
        if isinstance(attribute, IntegerAttr):
            return self.enum.text(wrap(attribute.value, self.type.width, signed=False))
        word = (
            attribute.parameters[0]
            if isinstance(attribute, DialectAttr) and attribute.parameters
            else None
        )
        return word if isinstance(word, str) and self.enum.number(word) is not None else None

    def is_next(self, cursor: Cursor) -> bool:
        return self.enum.is_next(cursor)

    def read(self, cursor: Cursor) -> Attribute:
        start, name = cursor.position, self.attribute_name
        if isinstance(self.enum, BitEnum) and cursor.next_word() in self.enum.cases:
            return IntegerAttr(wrap(self.enum.read_number(cursor), self.type.width), self.type)
        word = cursor.take_word_or_string() if self.is_next(cursor) else None
        if word is None:
            raise cursor.unexpected(
                "expected string or keyword containing one of the following enum values for "
                f"attribute '{name}' [{', '.join(self.enum.cases)}]"
            )
        if attribute := self.attribute(word):
            return attribute
        raise cursor.error(f'invalid {name} attribute specification: "{word}"', start)

    def spell(self, speller: Speller, value: IntegerAttr) -> str:
        word = self.word(value) or ""
        return word if is_keyword(word) else quote(word)


class PropertyEnum(IntegerEnum):
    """A property, whose flags need no quotes."""

    def spell(self, speller: Speller, value: IntegerAttr) -> str:
        return self.enum.spell(speller, self.word(value) or "")


class NamedEnum(PropertyEnum):
    """A property that is written `name<keyword>`."""

    def __init__(self, enum: Enum, type_: IntegerType, name: str) -> None:
        super().__init__(enum, type_)
        self.name = name

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.next_word() == self.name

    def read(self, cursor: Cursor) -> Attribute:
        cursor.expect(self.name)
        cursor.expect("<")
        number = self.enum.read_number(cursor)
        cursor.expect(">")
        return IntegerAttr(wrap(number, self.type.width), self.type)

    def spell(self, speller: Speller, value: IntegerAttr) -> str:
        return f"{self.name}<{super().spell(speller, value)}>"
