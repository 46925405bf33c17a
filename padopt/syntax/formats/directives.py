"""`custom<Name>(...)`: the parts of a format that are code. A row may bring more of its own."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn

from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import DenseArrayAttr, i64_array
from padopt.ir.node import Speller
from padopt.ir.types import DYNAMIC, I1
from padopt.schema import ValueSyntax
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.language import TEXT, Element, FormatError
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Fault
from padopt.text.records import Record


class Directive(Record):
    """`read(cursor, *refs)` takes what the `ref(...)` arguments hold, and returns a tuple with a
    value for each other argument. As the first thing in an optional group, it returns None if the
    group is absent. Arguments in double quotes are passed to neither function.

    In an op, `print(printer, op, *arguments)` returns the text. An operand is a `Ref` when read and
    a `Value` when printed. A variadic is a list, and whatever is optional may be None. `attr-dict`
    is a `DictionaryAttr` or None. In a type or attribute, it is `print(speller, *arguments)`.
    """

    read: Callable[..., Sequence[Any] | None]
    print: Callable[..., str]


Fitting = Callable[[Sequence[str], Sequence[str]], Directive]
"""Makes a directive to suit its arguments, or raises `FormatError`. It gets the kind of each
variable, such as `operand`, `types`, `type?` or `StringAttr`, and the texts in double quotes."""

Directives = Mapping[str, Directive | Fitting | str]
"""A string is a fragment of the format language, in which `$0` is the first argument."""

UNKNOWN = ValueSyntax()
"""The syntax of an attribute that no format can read."""


def print_generic(*_: object) -> NoReturn:
    raise NoCustomForm


class Unreadable(ValueSyntax):
    """A part of a format that is C++. An op whose text gets as far as it can only be skimmed."""

    def __init__(self, what: str) -> None:
        self._what = what
        self.directive = Directive(self.read, print_generic)

    def is_next(self, cursor: Cursor) -> NoReturn:
        self.read(cursor)

    def read(self, cursor: Cursor, *_: object) -> NoReturn:
        cursor.reader.policy.give_up()
        raise cursor.error(f"has a syntax that is written in C++: {self._what}").hint(
            "write it in generic form, or give it a format or a directive in the configuration"
        )

    def spell(self, speller: Speller, value: object) -> NoReturn:
        raise NoCustomForm


def by_kinds(choices: Mapping[str, Directive]) -> Fitting:
    """Each key lists the kinds of one overload's arguments."""

    def fit(kinds: Sequence[str], texts: Sequence[str]) -> Directive:
        if texts or " ".join(kinds) not in choices:
            raise FormatError(f"a custom directive doesn't take ({', '.join(kinds)})")
        return choices[" ".join(kinds)]

    return fit


def find_directive(element: Element, kinds: Sequence[str], own: Directives) -> Directive:
    found = own.get(element.text) or (_index_list if element.text == "DynamicIndexList" else None)
    if found is None or isinstance(found, str):
        raise FormatError(f"custom<{element.text}> is written in C++")
    texts = [each.text for each in element.arguments if each.kind == TEXT]
    return found if isinstance(found, Directive) else found(kinds, texts)


class IndexList:
    """`[0, %i, [4]]`: the values, the integers with `DYNAMIC` for each value, and then perhaps
    which entries are scalable, the values' types, and the kind of bracket."""

    def __init__(
        self, has_scalable: bool = False, is_typed: bool = False, brackets: str = "[]"
    ) -> None:
        self.has_scalable = has_scalable
        self.is_typed = is_typed
        self.brackets = brackets

    def read(self, cursor: Cursor) -> Sequence[Any]:
        values: list[Ref] = []
        types: list[Type] = []
        scalable: list[int] = []

        def failure() -> Fault:
            return cursor.error("expected SSA value or integer", cursor.reader.op.offset)

        def entry() -> int:
            is_scalable = cursor.take("[")
            if cursor.peek() == "%":
                values.append(cursor.operand())
                number = DYNAMIC
                if self.is_typed:
                    cursor.expect(":")
                    types.append(cursor.type())
            else:
                number = cursor.integer()
            if cursor.peek() == "[" or (
                is_scalable and not (self.has_scalable and cursor.take("]"))
            ):
                raise failure()
            scalable.append(int(is_scalable))
            return number

        try:
            integers = cursor.bracketed(self.brackets[0], entry, " in dynamic index list")
        except Fault as fault:
            if str(fault) != str(summary := failure()):
                fault.further.append(summary.diagnostic)
            raise
        flags = [DenseArrayAttr(I1, tuple(scalable))] if self.has_scalable else []
        return values, i64_array(integers), *flags, *[types] * self.is_typed

    def print(
        self, p: Printer, op: Operation, values: list[Value], integers: DenseArrayAttr, *rest: Any
    ) -> str:
        names = iter(map(partial(self._value, p), values))
        texts = [
            next(names, "<<UNKNOWN SSA VALUE>>") if number == DYNAMIC else str(number)
            for number in (integers.values if integers else ())
        ]
        if self.has_scalable and rest[0]:
            flagged = {place for place, flag in enumerate(rest[0].values) if flag}
            texts = [f"[{text}]" if place in flagged else text for place, text in enumerate(texts)]
        return f"{self.brackets[0]}{', '.join(texts)}{self.brackets[1]}"

    def _value(self, p: Printer, value: Value) -> str:
        return f"{p.value(value)} : {p.type(value.type)}" if self.is_typed else p.value(value)


def _index_list(kinds: Sequence[str], texts: Sequence[str]) -> Directive:
    extras = list(kinds[2:])
    if list(kinds[:2]) != ["operands", "DenseArrayAttr"] or extras not in (
        [],
        ["DenseArrayAttr"],
        ["types"],
        ["DenseArrayAttr", "types"],
    ):
        raise FormatError("custom<DynamicIndexList> takes variadic operands and a dense array")
    brackets = "()" if any(text.endswith("Paren") for text in texts) else "[]"
    index_list = IndexList("DenseArrayAttr" in extras, "types" in extras, brackets)
    return Directive(index_list.read, index_list.print)
