"""The parameters and results of functions and calls, each with its attributes."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.ir import Operation, Region, Type, Value
from padopt.ir.attributes import EMPTY_DICTIONARY, ArrayAttr, DictionaryAttr
from padopt.ir.types import FunctionType
from padopt.packs.supplements.supplement import require
from padopt.syntax.cursor import Cursor
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Argument, WrittenLocation
from padopt.syntax.tokens import Ref


class Slot(NamedTuple):
    name: Ref | None
    type: Type
    attributes: DictionaryAttr | None = None
    location: WrittenLocation = None


def read_slot(cursor: Cursor) -> Slot:
    """`%a: i8 {x} loc(...)`, of which only the type must be there."""
    name = cursor.operand() if cursor.peek() == "%" else None
    if name:
        cursor.expect(":")
    return Slot(name, cursor.type(), cursor.take_dictionary(), cursor.take_location())


def read_parameters(cursor: Cursor, may_be_variadic: bool = False) -> tuple[list[Slot], bool]:
    """And whether `...` ends them."""
    start = cursor.position
    read = cursor.bracketed(
        "(", lambda: None if may_be_variadic and cursor.take("...") else read_slot(cursor)
    )
    slots = [slot for slot in read if slot]
    if not all(read[:-1]):
        raise cursor.error("variadic arguments must be in the end of the argument list", start)
    if len({slot.name is None for slot in slots}) > 1:
        raise cursor.error("expected a name for each argument, or for none", start)
    return slots, len(slots) < len(read)


def read_results(cursor: Cursor) -> list[Slot]:
    """What follows an arrow."""
    if cursor.peek() != "(":
        return [Slot(None, cursor.type())]
    return cursor.bracketed("(", lambda: Slot(None, cursor.type(), cursor.take_dictionary()))


def slot_types(slots: Sequence[Slot]) -> tuple[Type, ...]:
    return tuple(slot.type for slot in slots)


def as_arguments(slots: Sequence[Slot]) -> list[Argument]:
    return [(slot.name, slot.type, slot.location) for slot in slots if slot.name]


def set_slot_attributes(op: Operation, **lists: Sequence[Slot]) -> None:
    for key, slots in lists.items():
        dictionaries = tuple(slot.attributes or EMPTY_DICTIONARY for slot in slots)
        if any(each.entries for each in dictionaries):
            op.attributes[key] = ArrayAttr(dictionaries)


def read_body(cursor: Cursor, op: Operation, parameters: Sequence[Slot]) -> None:
    """A function's, unless it is only declared."""
    start = cursor.position
    body = cursor.region(as_arguments(parameters)) if cursor.is_at("{") else None
    if body and not body.blocks:
        raise cursor.error("expected non-empty function body", start)
    op.set_regions(body or Region())


def _attribute_texts(p: Printer, op: Operation, key: str, count: int) -> list[str]:
    array = op.optional_attr(key, ArrayAttr)
    items = array.items if array else [EMPTY_DICTIONARY] * count
    texts = [p.entries(each.entries) for each in items if isinstance(each, DictionaryAttr)]
    require(len(texts) == len(items) == count)
    return texts


def print_types(p: Printer, op: Operation, key: str, types: Sequence[Type]) -> list[str]:
    extras = _attribute_texts(p, op, key, len(types))
    return [p.type(type_) + extra for type_, extra in zip(types, extras, strict=True)]


def print_arguments(p: Printer, op: Operation, key: str, arguments: Sequence[Value]) -> list[str]:
    return list(map(p.argument, arguments, _attribute_texts(p, op, key, len(arguments))))


def print_results(p: Printer, op: Operation, types: Sequence[Type]) -> str:
    text = ", ".join(print_types(p, op, "res_attrs", types))
    is_bare = types and text == p.type(types[0]) and not isinstance(types[0], FunctionType)
    return text if is_bare else f"({text})"
