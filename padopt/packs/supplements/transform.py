"""The transform dialect, with the extensions that MLIR itself has."""

from collections.abc import Sequence
from typing import Any

from padopt.ir import Attribute, Operation, Type, Value
from padopt.ir.attributes import (
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    SymbolRefAttr,
    i64_array,
)
from padopt.ir.node import quote
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import DYNAMIC, I64, FunctionType
from padopt.packs.supplements.supplement import Supplement, Written, require, set_operands
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive, by_kinds
from padopt.syntax.formats.nodes import AttrDef
from padopt.syntax.printer import Printer
from padopt.syntax.tokens import Ref

_PARAMETER = "param_operand"


def _read_roots(cursor: Cursor) -> Sequence[Any]:
    """`%root, %extra : (A, B)`, or nothing."""
    refs = cursor.operands()
    if not refs:
        return None, None, [], []
    cursor.expect(":")
    is_bracketed, types = cursor.take("("), cursor.types()
    if is_bracketed:
        cursor.expect(")")
    return refs[0], types[0], refs[1:], types[1:]


def _print_roots(
    p: Printer, op: Operation, root: Value | None, _: Any, extras: list[Value], types: Any
) -> str:
    require(root or not extras)
    if root and extras:
        return f"{p.values([root, *extras])} : ({p.types_of([root, *extras])})"
    return p.typed_values([root]) if root else ""


def _read_matchers(cursor: Cursor) -> tuple[ArrayAttr, ArrayAttr]:
    def pair() -> tuple[SymbolRefAttr, SymbolRefAttr]:
        matcher = cursor.attribute_of_kind(SymbolRefAttr)
        cursor.expect("->")
        return matcher, cursor.attribute_of_kind(SymbolRefAttr)

    matchers, actions = zip(*cursor.separated(pair), strict=True)
    return ArrayAttr(matchers), ArrayAttr(actions)


def _print_matchers(p: Printer, op: Operation, matchers: ArrayAttr, actions: ArrayAttr) -> str:
    require(matchers.items and len(matchers.items) == len(actions.items))
    pairs = zip(matchers.items, actions.items, strict=True)
    return ",".join(f"\n{p.indent}    {p.attr(one)} -> {p.attr(other)}" for one, other in pairs)


def _read_positions(cursor: Cursor) -> tuple[DenseArrayAttr, Attribute | None, Attribute | None]:
    """`0, 1`, `except(0, 1)` or `all`."""
    if cursor.take("all"):
        return i64_array(()), None, UNIT
    if cursor.take("except"):
        return i64_array(cursor.bracketed("(", cursor.integer)), UNIT, None
    return i64_array(cursor.separated(cursor.integer)), None, None


def _print_positions(
    p: Printer, op: Operation, positions: DenseArrayAttr, is_inverted: Any, is_all: Any
) -> str:
    require(not (positions.values or is_inverted) if is_all else positions.values)
    listed = ", ".join(map(str, positions.values))
    return "all" if is_all else f"except({listed})" if is_inverted else listed


def _read_options(cursor: Cursor) -> tuple[DictionaryAttr, list[Ref]]:
    """A dictionary in which a value may be an operand, for which an attribute stands in."""
    dialect, refs = cursor.reader.registry.dialect("transform"), []
    stand_in = dialect.attributes.get(_PARAMETER) if dialect else None

    def value() -> Attribute:
        if cursor.peek() == "[":
            with cursor.reader.nesting.at(cursor.position):
                return ArrayAttr(tuple(cursor.bracketed("[", value)))
        if cursor.peek() != "%" or not isinstance(stand_in, AttrDef):
            return cursor.attribute()
        refs.append(cursor.operand())
        return stand_in(IntegerAttr(len(refs) - 1))

    def option() -> tuple[str, Attribute]:
        if (key := cursor.take_word_or_string()) is None:
            raise cursor.unexpected("expected key to either be an identifier or a string")
        cursor.expect("=", " after key in key-value pair")
        return key, value()

    start, options = cursor.position, cursor.bracketed("{", option)
    if len(dict(options)) < len(options):
        raise cursor.error("duplicate keys found in options dictionary", start)
    return DictionaryAttr.of(dict(options)), refs


def _print_options(p: Printer, op: Operation, options: DictionaryAttr, values: list[Value]) -> str:
    used = []

    def spelled(value: Attribute) -> str:
        if isinstance(value, ArrayAttr):
            return f"[{', '.join(map(spelled, value.items))}]"
        if not (isinstance(value, DialectAttr) and value.definition.mnemonic == _PARAMETER):
            return p.attr(value)
        used.append(index := getattr(value.parameters[0], "value", -1))
        require(index in range(len(values)))
        return p.value(values[index])

    entries = [f"{quote(key)} = {spelled(value)}" for key, value in options.entries]
    require(sorted(used) == list(range(len(values))))
    return f"{{{', '.join(entries)}}}"


def _sizes_types(count: int) -> Directive:
    """`(A) -> B`, where `count` results are all of type B."""

    def read(cursor: Cursor) -> Sequence[Type]:
        start, type_ = cursor.position, cursor.type_of_kind(FunctionType)
        if not len(type_.inputs) == len(type_.results) == 1:
            message = "expects a trailing functional type with one argument and one result"
            raise cursor.error(message, start)
        return *type_.inputs, *type_.results * count

    def print_(p: Printer, op: Operation, target: Type, *results: Type) -> str:
        require(len(set(results)) == 1)
        return p.type(FunctionType((target,), results[:1]))

    return Directive(read, print_)


def _read_choice(cursor: Cursor) -> tuple[IntegerAttr | None, Ref | None]:
    if cursor.peek() == "%":
        return None, cursor.operand()
    return IntegerAttr(cursor.integer(), I64), None


def _print_choice(
    p: Printer, op: Operation, number: IntegerAttr | None, value: Value | None
) -> str:
    require(not (number and (value or number.type is not I64)))
    return p.value(value) if value else str(number and number.value)


def _read_split(cursor: Cursor, op: Operation) -> None:
    use, target = cursor.reader.use, cursor.operand()
    cursor.expect("after")
    number, size = _read_choice(cursor)
    op.attributes["static_chunk_sizes"] = number or IntegerAttr(DYNAMIC)
    cursor.take_attributes(op)
    cursor.expect(":")
    type_ = cursor.type()
    if size:
        cursor.expect(",")
    sizes = [use(size, cursor.type())] if size else []
    set_operands(op, target=[use(target, type_)], dynamic_chunk_sizes=sizes)
    op.set_results(type_)


def _print_split(p: Printer, op: Operation) -> str:
    number, (target, *sizes) = op.integer("static_chunk_sizes"), op.operands
    require(
        bool(sizes) == (number == DYNAMIC) and [each.type for each in op.results] == [target.type]
    )
    return (
        f" {p.value(target)} after {p.values(sizes) or number}"
        f"{p.attr_dict(op, ['static_chunk_sizes'])} : {p.types_of(op.operands)}"
    )


SUPPLEMENT = Supplement(
    directives={
        "AlternativesOpSelectedRegion": by_kinds(
            {"IntegerAttr operand?": Directive(_read_choice, _print_choice)}
        ),
        "ApplyRegisteredPassOptions": by_kinds(
            {"DictionaryAttr operands": Directive(_read_options, _print_options)}
        ),
        "ContinuousTileSizeTypes": by_kinds({"type type type": _sizes_types(2)}),
        "ForeachMatchSymbols": by_kinds(
            {"ArrayAttr ArrayAttr": Directive(_read_matchers, _print_matchers)}
        ),
        "MultitileSizesTypes": by_kinds({"type type type type": _sizes_types(3)}),
        "SequenceOpOperands": by_kinds(
            {"operand? type? operands types": Directive(_read_roots, _print_roots)}
        ),
        "TransformMatchDims": by_kinds(
            {"DenseArrayAttr UnitAttr UnitAttr": Directive(_read_positions, _print_positions)}
        ),
    },
    ops={
        "structured.split": Written(
            _read_split, _print_split, "target dynamic_chunk_sizes", "static_chunk_sizes"
        )
    },
)
