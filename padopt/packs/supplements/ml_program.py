"""The ml_program dialect."""

from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import StringAttr
from padopt.packs.directives import VISIBILITY
from padopt.packs.supplements.supplement import Supplement, require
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


def _print_visibility(p: Printer, op: Operation, visibility: StringAttr | None) -> str:
    require(visibility)  # this dialect's parser insists on one
    return VISIBILITY.print(p, op, visibility)


SUPPLEMENT = Supplement(
    directives={
        "SymbolVisibility": by_kinds({"StringAttr": VISIBILITY._replace(print=_print_visibility)}),
        "TokenOrdering": by_kinds({"operands type": Directive(_read_ordering, _print_ordering)}),
        "TypedInitialValue": "(`(` $1^ `)`)? `:` $0",
    }
)
