"""The pieces of syntax that several families of ops share."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from padopt.ir import Operation, Type, Value
from padopt.ir.types import FunctionType
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.printer import Printer
from padopt.syntax.tokens import Ref

SIGNATURE = "attr-dict `:` functional-type(operands, results)"
PLAIN_FORM = f"operands {SIGNATURE}"


def flatten_signature(
    cursor: Cursor, signature: FunctionType, count: int, start: int
) -> list[Type]:
    """The types of `count` operands, and of one result."""
    if count != len(signature.inputs):
        raise cursor.error(f"{count} operands present, but expected {len(signature.inputs)}", start)
    if len(signature.results) != 1:
        raise cursor.error("expected single output", start)
    return [*signature.inputs, *signature.results]


def read_same_types(count: int, cursor: Cursor) -> list[Type]:
    """One type for `count` operands and the result, or a whole signature."""
    start, type_ = cursor.position, cursor.type()
    if isinstance(type_, FunctionType):
        return flatten_signature(cursor, type_, count, start)
    return [type_] * (count + 1)


def print_same_types(p: Printer, op: Operation, *types: Type) -> str:
    return p.type(types[0]) if len(set(types)) == 1 else p.signature(op)


def _same_types(kinds: Sequence[str], texts: Sequence[str]) -> Directive:
    return Directive(partial(read_same_types, len(kinds) - 1), print_same_types)


def _read_leading_operands(cursor: Cursor) -> list[list[Ref]]:
    refs = []
    while cursor.peek() == "%":
        refs.append(cursor.operand())
        cursor.expect(",")
    if not refs:
        cursor.take(",")
    return [refs]


def _print_leading_operands(p: Printer, op: Operation, values: list[Value]) -> str:
    return p.values(values) + ","


DIRECTIVES: dict[str, Any] = {
    "SameTypes": _same_types,
    "LeadingOperands": Directive(_read_leading_operands, _print_leading_operands),
}


def same_types(*names: str) -> str:
    """The end of a format that spells one type where the named values all have it."""
    return f"attr-dict `:` custom<SameTypes>({', '.join([f'type(${name})' for name in names])})"
