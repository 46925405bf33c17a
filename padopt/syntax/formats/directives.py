"""`custom<Name>(...)`: the parts of a format that are code. A row may bring more of its own."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import DenseArrayAttr, i64_array
from padopt.ir.types import DYNAMIC, I1
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.language import CALL, TEXT, Element, FormatError
from padopt.syntax.printer import Printer
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Fault


class Directive(NamedTuple):
    """`read(cursor, *refs)` takes what the `ref(...)` arguments hold, and returns a tuple with a
    value for each other argument. As the first thing in an optional group, it returns None if the
    group is absent. Arguments in double quotes are passed to neither function.

    In an op, `print(printer, op, *arguments)` returns the text. An operand is a `Ref` when read and
    a `Value` when printed. A variadic is a list, and whatever is optional may be None. `attr-dict`
    is a `DictionaryAttr` or None. In a type or attribute, it is `print(speller, *arguments)`.
    """

    read: Callable[..., Sequence[Any] | None]
    print: Callable[..., str]


Directives = Mapping[str, Directive | Callable[[Sequence[Element]], Directive]]
"""An entry may be a function that makes the directive to suit the arguments as written."""


def find_directive(element: Element, own: Directives, in_op: bool = True) -> Directive:
    found = own.get(element.text) or (_FOR_OPS.get(element.text) if in_op else None)
    if found is None:
        raise FormatError(f"custom<{element.text}> is written in C++")
    return found if isinstance(found, Directive) else found(element.arguments)


class _IndexList:
    """`[0, %i, [4]]`: the values, the integers with `DYNAMIC` for each value, and then perhaps
    which entries are scalable, the values' types, and the kind of bracket."""

    def __init__(self, arguments: Sequence[Element]) -> None:
        extras = arguments[2:]
        texts = [each.text for each in extras if each.kind == TEXT]
        variables = [each for each in extras if each.kind != TEXT]
        self.is_typed = bool(variables) and variables[-1].kind == CALL
        self.has_scalable = len(variables) > self.is_typed
        if len(arguments) < 2 or len(variables) > self.is_typed + 1:
            raise FormatError("custom<DynamicIndexList> takes values and integers")
        self.brackets = "()" if any(text.endswith("Paren") for text in texts) else "[]"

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


def _index_list(arguments: Sequence[Element]) -> Directive:
    index_list = _IndexList(arguments)
    return Directive(index_list.read, index_list.print)


_FOR_OPS: Directives = {"DynamicIndexList": _index_list}
