"""The ml_program dialect."""

from padopt.ir import Operation, Type, Value
from padopt.packs.supplements.supplement import Supplement
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive, by_kinds
from padopt.syntax.printer import Printer
from padopt.syntax.tokens import Ref


def _read_ordering(cursor: Cursor) -> tuple[list[Ref], Type]:
    """`ordering(%a, %b -> type)`, with `()` for no tokens."""
    cursor.expect("ordering")
    cursor.expect("(")
    tokens = cursor.bracketed_operands("(") if cursor.peek() == "(" else cursor.operands()
    cursor.expect("->")
    type_ = cursor.type()
    cursor.expect(")")
    return tokens, type_


def _print_ordering(p: Printer, op: Operation, tokens: list[Value], type_: Type) -> str:
    return f" ordering({p.values(tokens) or '()'} -> {p.type(type_)})"


SUPPLEMENT = Supplement(
    directives={
        "TokenOrdering": by_kinds({"operands type": Directive(_read_ordering, _print_ordering)}),
        "TypedInitialValue": "(`(` $1^ `)`)? `:` $0",
    }
)
