"""Custom forms that are C++, but nearly always those of `func.func` and `arith.constant`.

Text in any other form is skimmed, and is no error to the linter.
"""

from padopt.dialects.func.function import IN_SIGNATURE, print_function
from padopt.ir import Operation, Region
from padopt.ir.attributes import FALSE, TRUE
from padopt.schema import Handwritten
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import print_generic
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.tokens import indentation
from padopt.text.diagnostics import Fault

_HINT = "padopt reads only the usual form of a {}; write this one in generic form"


def _read_function(cursor: Cursor, op: Operation) -> None:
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
        raise fault.hint(_HINT.format("function")) from None
    has_body = cursor.is_at("{")
    body = cursor.rule("region") if has_body else Region()
    reader.declare_arguments(())
    if not _has_ended(cursor, op):
        reader.policy.give_up()
    if definition.implicit_terminator and has_body:
        reader.ensure_terminator(op, body)
    op.set_regions(body)


def _has_ended(cursor: Cursor, op: Operation) -> bool:
    text = cursor.text
    is_on_new_line = "\n" in text[cursor.end : cursor.position]
    is_outdented = indentation(text, cursor.position) <= indentation(text, op.offset)
    return cursor.peek() in "}\0" or cursor.is_at("loc") or (is_on_new_line and is_outdented)


def _print_function(p: Printer, op: Operation) -> str:
    assert op.definition is not None
    # Where its other attributes go, only its own printer knows.
    if any(name not in IN_SIGNATURE and op.definition.is_inherent(name) for name in op.attributes):
        raise NoCustomForm
    return print_function(p, op)


def _read_constant(cursor: Cursor, op: Operation) -> None:
    """`1 : i8`. The op's traits say that its result has the type of its one attribute."""
    assert op.definition is not None
    ((name, constraint),) = op.definition.attributes.items()
    try:
        start, value = cursor.position, cursor.attribute()
        is_spelled = ":" in cursor.text[start : cursor.end] or value in (TRUE, FALSE)
        cursor.take_attributes(op)
        type_ = getattr(value, "type", None)
        if not (type_ and is_spelled and constraint.allows(value) and _has_ended(cursor, op)):
            raise cursor.error("expected an attribute with its type", start)
    except Fault as fault:
        cursor.reader.policy.give_up()
        raise fault.hint(_HINT.format("constant")) from None
    op.attributes[name] = value
    op.set_results(type_)


USUAL_FUNCTION = Handwritten(_read_function, _print_function)
USUAL_CONSTANT = Handwritten(_read_constant, print_generic)
