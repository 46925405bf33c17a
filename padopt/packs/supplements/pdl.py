"""The pdl dialect."""

from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import ArrayAttr, IntegerAttr, StringAttr
from padopt.ir.node import Speller
from padopt.packs.supplements.supplement import TYPE_TRAITS, Supplement, learned_type, require
from padopt.schema import Registry, ValueSyntax
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive, by_kinds
from padopt.syntax.formats.nodes import TypeDef
from padopt.syntax.printer import Printer
from padopt.syntax.tokens import Ref


class _Element(ValueSyntax):
    """One of the dialect's own types, without its `!pdl.`."""

    def read(self, cursor: Cursor) -> Type:
        start = cursor.position
        if type_ := learned_type(cursor.reader.registry, f"pdl.{cursor.word()}"):
            return type_
        raise cursor.error("expected 'attribute', 'operation', 'type' or 'value'", start)

    def spell(self, speller: Speller, value: Type) -> str:
        return speller[value].removeprefix("!pdl.")


RANGE = TypeDef(
    "pdl.range", "`<` $elementType `>`", {"elementType": _Element()}, traits=TYPE_TRAITS
)


def _range_of(registry: Registry, mnemonic: str) -> Type | None:
    element = learned_type(registry, f"pdl.{mnemonic}")
    return element and RANGE(element)


def _read_attributes(cursor: Cursor) -> tuple[list[Ref], ArrayAttr]:
    """`{"name" = %value}`."""

    def entry() -> tuple[StringAttr, Ref]:
        name = StringAttr(cursor.string())
        cursor.expect("=")
        return name, cursor.operand()

    entries = cursor.bracketed("{", entry) if cursor.is_at("{") else []
    return [ref for _, ref in entries], ArrayAttr(tuple(name for name, _ in entries))


def _print_attributes(p: Printer, op: Operation, values: list[Value], names: ArrayAttr) -> str:
    require(len(values) == len(names.items))
    entries = map("{} = {}".format, map(p.attr, names.items), map(p.value, values))
    return f"{{{', '.join(entries)}}}" if values else ""


def _as_range(type_: Type) -> Type:
    return type_ if RANGE.holds(type_) else RANGE(type_)


def _read_range_type(cursor: Cursor, arguments: list[Type]) -> tuple[Type]:
    if arguments:
        cursor.reader.give_up_if_missing(arguments)
        return (_as_range(arguments[0]),)
    cursor.expect(":")
    return (cursor.type(),)


def _print_range_type(p: Printer, op: Operation, arguments: list[Type], type_: Type) -> str:
    require(not arguments or _as_range(arguments[0]) is type_)
    return "" if arguments else f": {p.type(type_)}"


def _read_results_type(cursor: Cursor, index: IntegerAttr | None) -> tuple[Type | None]:
    if index is None:
        return (_range_of(cursor.reader.registry, "value"),)
    cursor.expect("->")
    return (cursor.type(),)


def _print_results_type(p: Printer, op: Operation, index: IntegerAttr | None, type_: Type) -> str:
    require(index or p.type(type_) == "!pdl.range<value>")
    return f"-> {p.type(type_)}" if index else ""


SUPPLEMENT = Supplement(
    directives={
        "OperationOpAttributes": by_kinds(
            {"operands ArrayAttr": Directive(_read_attributes, _print_attributes)}
        ),
        "RangeType": by_kinds({"ref(types) type": Directive(_read_range_type, _print_range_type)}),
        "ResultsValueType": by_kinds(
            {"ref(IntegerAttr) type": Directive(_read_results_type, _print_results_type)}
        ),
    },
    types=[RANGE],
    default_dialects={"pattern": "pdl", "rewrite": "pdl"},
    implied_types={
        f"range of PDL handle {summary} values": lambda registry, each=each: _range_of(
            registry, each
        )
        for each, summary in (("type", "to an `mlir::Type`"), ("value", "for an `mlir::Value`"))
    },
)
