"""The custom form of a function-like op. It is C++, but nearly always that of `func.func`."""

from padopt.dialects.func.function import IN_SIGNATURE, print_function
from padopt.ir import Operation, Region
from padopt.schema import Handwritten
from padopt.syntax.cursor import Cursor
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.tokens import indentation
from padopt.text.diagnostics import Fault

_HINT = "padopt reads only the usual form of a function; write this one in generic form"


def _read(cursor: Cursor, op: Operation) -> None:
    reader, definition = cursor.reader, op.definition
    assert definition is not None
    try:
        cursor.rule("function_signature")
        if not (cursor.is_at("{") or _has_ended(cursor, op)):
            raise cursor.missing("expected '{' to begin a region")
        if not op.attributes.keys() >= {*definition.required_attributes}:
            raise cursor.error("needs more attributes than the usual form gives", op.offset)
    except Fault as fault:
        reader.policy.give_up()
        raise fault.hint(_HINT) from None
    body = cursor.rule("region") if cursor.is_at("{") else Region()
    reader.declare_arguments(())
    if definition.implicit_terminator and body.blocks:
        reader.ensure_terminator(op, body)
    op.set_regions(body)


def _has_ended(cursor: Cursor, op: Operation) -> bool:
    text = cursor.text
    is_on_new_line = "\n" in text[cursor.end : cursor.position]
    is_outdented = indentation(text, cursor.position) <= indentation(text, op.offset)
    return cursor.peek() in "}\0" or cursor.is_at("loc") or (is_on_new_line and is_outdented)


def _print(p: Printer, op: Operation) -> str:
    assert op.definition is not None
    # Where its other attributes go, only its own printer knows.
    if any(name not in IN_SIGNATURE and op.definition.is_inherent(name) for name in op.attributes):
        raise NoCustomForm
    return print_function(p, op)


USUAL_FUNCTION = Handwritten(_read, _print)
