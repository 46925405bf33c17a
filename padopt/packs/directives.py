"""The custom directives that MLIR's headers offer to every project, beside `DynamicIndexList`."""

from collections.abc import Sequence
from typing import Any

from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import DenseArrayAttr, IntegerAttr, StringAttr, i64_array
from padopt.ir.types import DYNAMIC, spell_size
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive, Directives, IndexList, by_kinds
from padopt.syntax.printer import Printer


def _read_visibility(cursor: Cursor) -> tuple[StringAttr | None]:
    is_there = cursor.next_word() in ("public", "private", "nested")
    return (StringAttr(cursor.word()) if is_there else None,)


def _print_visibility(p: Printer, op: Operation, visibility: StringAttr | None) -> str:
    return visibility.value if visibility else ""


def _read_dimensions(cursor: Cursor) -> tuple[DenseArrayAttr]:
    """`4x?x8`, or `[]`."""
    if cursor.take("["):
        cursor.expect("]")
        return (i64_array(()),)
    written = cursor.take_matching(r"(?:\d{1,18}|\?)(?:\s*x\s*(?:\d{1,18}|\?))*")
    if written is None:
        raise cursor.unexpected(
            'Failed parsing dimension list. Did you mean an empty list? It must be denoted by "[]".'
        )
    return (i64_array([DYNAMIC if "?" in size else int(size) for size in written.split("x")]),)


def _print_dimensions(p: Printer, op: Operation, sizes: DenseArrayAttr) -> str:
    return "x".join(map(spell_size, sizes.values)) or "[]"


def _read_semi_function(cursor: Cursor) -> tuple[Type, list[Type]]:
    """`A`, or `(A) -> B`."""
    if not cursor.take("("):
        return cursor.type(), []
    argument = cursor.type()
    cursor.expect(")")
    cursor.expect("->")
    return argument, cursor.result_types()


def _read_semi_function_of_one(cursor: Cursor) -> tuple[Type, Type | None]:
    start, (argument, results) = cursor.position, _read_semi_function(cursor)
    if len(results) > 1:
        raise cursor.error("expected one result type", start)
    return argument, results[0] if results else None


def _print_semi_function(p: Printer, op: Operation, argument: Type, results: Any) -> str:
    listed = results if isinstance(results, list) else [results] if results else []
    return f"({p.type(argument)}) -> {p.result_types(listed)}" if listed else p.type(argument)


_PLAIN_LIST = IndexList()
_TYPED_LIST = IndexList(is_typed=True)


def _read_packed(cursor: Cursor) -> Sequence[Any]:
    """`*(%sizes)`, or a list of integers and values."""
    if not cursor.take("*"):
        return None, *_PLAIN_LIST.read(cursor)
    cursor.expect("(")
    packed = cursor.operand()
    cursor.expect(")")
    return packed, [], i64_array(())


def _print_packed(p: Printer, op: Operation, packed: Value | None, *listed: Any) -> str:
    return f"*({p.value(packed)})" if packed else _PLAIN_LIST.print(p, op, *listed)


def _read_typed_packed(cursor: Cursor) -> Sequence[Any]:
    if not cursor.take("*"):
        values, integers, types = _TYPED_LIST.read(cursor)
        return None, None, values, types, integers
    cursor.expect("(")
    packed = cursor.operand()
    cursor.expect(":")
    type_ = cursor.type()
    cursor.expect(")")
    return packed, type_, [], [], i64_array(())


def _print_typed_packed(p: Printer, op: Operation, packed: Value | None, *rest: Any) -> str:
    _, values, types, integers = rest
    return (
        f"*({p.typed_values([packed])})"
        if packed
        else _TYPED_LIST.print(p, op, values, integers, types)
    )


def _read_integer(cursor: Cursor) -> tuple[IntegerAttr]:
    return (IntegerAttr(cursor.integer()),)


def _print_integer(p: Printer, op: Operation, number: IntegerAttr) -> str:
    return number.spell_short(p.speller)


VISIBILITY = Directive(_read_visibility, _print_visibility)
_SEMI_FUNCTION = by_kinds(
    {
        "type types": Directive(_read_semi_function, _print_semi_function),
        "type type": Directive(_read_semi_function_of_one, _print_semi_function),
        "type type?": Directive(_read_semi_function_of_one, _print_semi_function),
    }
)

DIRECTIVES: Directives = {
    # Our own, for formats in a configuration: an i64 with no `: i64`.
    "BareInteger": by_kinds({"IntegerAttr": Directive(_read_integer, _print_integer)}),
    "DimensionList": by_kinds({"DenseArrayAttr": Directive(_read_dimensions, _print_dimensions)}),
    "PackedOrDynamicIndexList": by_kinds(
        {
            "operand? operands DenseArrayAttr": Directive(_read_packed, _print_packed),
            "operand? type? operands types DenseArrayAttr": Directive(
                _read_typed_packed, _print_typed_packed
            ),
        }
    ),
    # Its text, "false", only says that the result must be there, as the op's declaration does.
    "SemiFunctionType": lambda kinds, texts: _SEMI_FUNCTION(kinds, ()),
    "SymbolVisibility": by_kinds({"StringAttr": VISIBILITY}),
}
