"""Prints IR as mlir-opt does.

Everything returns text. Aliases are numbered as they are met, so a form's printer asks for the
pieces of its op from left to right, and for nothing that it doesn't print.
"""

from collections.abc import Callable, Container, Iterable, Sequence
from operator import attrgetter
from typing import cast

from padopt.ir import Attribute, Block, Operation, Region, Type, Value
from padopt.ir.attributes import spell_entries
from padopt.ir.locations import UNKNOWN_LOCATION, FileLocation, Location, spell_nested
from padopt.ir.node import Node, bare_or_quoted, nodes_within, quote
from padopt.ir.operation import Resources
from padopt.ir.types import spell_results
from padopt.options import PrintOptions
from padopt.schema import Form, Handwritten, OpDef
from padopt.schema.traits import NO_PROPERTIES
from padopt.syntax.formats import compiled_syntax
from padopt.syntax.printer.aliases import BULK, AliasSpeller
from padopt.syntax.printer.value_names import ValueNames
from padopt.text import limits
from padopt.text.source import Source, to_byte_text

_type_of = attrgetter("type")


class NoCustomForm(Exception):
    """This op's custom form needs what only C++ knows, so it prints in generic form."""


class Printer:
    def __init__(
        self, names: ValueNames, speller: AliasSpeller, options: PrintOptions, source: Source | None
    ) -> None:
        self.names = names
        self.speller = speller
        self.options = options
        self.source = source
        self._dictionaries: dict[tuple[tuple[str, Attribute], ...], str] = {}
        self.indent = ""
        self.default_dialect = "builtin"
        self.op_locations: list[Location] = []
        self.used_early: list[Attribute] = []  # anywhere but in a trailing `loc(...)`
        self.value: Callable[[Value], str] = names.__getitem__
        self.type: Callable[[Type], str] = speller.__getitem__
        self.attr: Callable[[Attribute], str] = speller.__getitem__

    # Pieces for the printers of forms

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.value, values))

    def types(self, types: Iterable[Type]) -> str:
        return ", ".join(map(self.type, types))

    def types_of(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.type, map(_type_of, values)))

    def typed_values(self, values: Sequence[Value]) -> str:
        """`%a, %b : f32, i32`."""
        return f"{self.values(values)} : {self.types_of(values)}"

    def result_types(self, types: Sequence[Type]) -> str:
        """What follows an arrow: `f32`, `()` or `(f32, i32)`."""
        return spell_results(self.speller, types)

    def signature(self, op: Operation) -> str:
        """`(operand types) -> result types`."""
        inputs = self.types_of(op.operands)
        return f"({inputs}) -> {self.result_types([result.type for result in op.results])}"

    def attr_dict(self, op: Operation, elide: Container[str] = (), keyword: bool = False) -> str:
        """` {name = value}`, or nothing. Segment sizes and defaults are always left out."""
        if not op.attributes:
            return ""
        sizes = op.definition.segments if op.definition else {}
        entries = [entry for entry in unusual_attributes(op, elide) if entry[0] not in sizes]
        return self.entries(entries, " attributes " if keyword else " ")

    def entries(self, entries: Iterable[tuple[str, Attribute]], prefix: str = " ") -> str:
        """`prefix` and a dictionary of exactly these entries, or nothing if there are none."""
        key = tuple(entries)
        if key and key not in self._dictionaries:
            self._dictionaries[key] = spell_entries(self.speller, sorted(key))
        return prefix + self._dictionaries[key] if key else ""

    def successor(self, block: Block) -> str:
        number = self.names.blocks.get(block)
        return "INVALIDBLOCK" if number is None else f"^bb{number}"

    def argument(self, argument: Value, attributes: str = "", typed: bool = True) -> str:
        """`%arg0: f32`, and its location where those are printed."""
        text = self.value(argument)
        text += f": {self.type(argument.type)}{attributes}" if typed else attributes
        if self.options.debug_info:
            location = self._location_of(argument)
            self.used_early.append(location)
            self.attr(location)
            text += " " + location.spell(self.speller)
        return text

    def region(
        self,
        region: Region,
        arguments: bool = True,
        terminator: bool = True,
        empty_block: bool = False,
    ) -> str:
        """`{ ... }`. The flags say whether to print these parts of the entry block."""
        outer_indent, outer_dialect = self.indent, self.default_dialect
        owner = region.parent.definition if region.parent else None
        # Only the generic form prints empty blocks, and reading it sets no default dialect.
        self.default_dialect = owner.default_dialect if owner and not empty_block else ""
        self.indent = outer_indent + "  "
        lines = ["{"]
        predecessors = _predecessors(region) if len(region.blocks) > 1 else {}
        for number, block in enumerate(region.blocks):
            ops = block.operations
            if number or (arguments and block.arguments) or (empty_block and not ops):
                lines.append(outer_indent + self._label(block, number, predecessors))
            if not (terminator or number) and ops and _is_terminator(ops[-1]):
                ops = ops[:-1]
            for op in ops:
                lines.append(self.operation(op))
        lines.append(outer_indent + "}")
        self.indent, self.default_dialect = outer_indent, outer_dialect
        return "\n".join(lines)

    # Whole ops

    def operation(self, op: Operation) -> str:
        location = ""
        if self.options.debug_info:
            self.op_locations.append(self._location_of(op))
            self.used_early += op.attributes.values()
            location = f" loc({spell_nested(self.speller, self.op_locations[-1])})"
        text = self.without_results(op)
        if op.results:
            return f"{self.indent}{self.names.definitions[op]} = {text}{location}"
        return f"{self.indent}{text}{location}"

    def without_results(self, op: Operation) -> str:
        """From the op's name to just before its location."""
        definition = None if self.options.generic else op.definition
        form = (
            (definition.at_cursor or _custom_form(cast(OpDef, definition))) if definition else None
        )
        try:
            text = form.print(self, op) if form else None
        except NoCustomForm:
            text = None
        if text is None:
            name, text = quote(op.name), self._generic(op)
        else:
            name = op.spelling or op.name
            if self.default_dialect and name.startswith(self.default_dialect) and not op.spelling:
                dialect, _, short = name.partition(".")
                name = short if dialect == self.default_dialect and "." not in short else name
        return name + text

    def _generic(self, op: Operation) -> str:
        # Not left to right: this is the order in which mlir-opt numbers a generic op's aliases.
        regions = ", ".join([self.region(region, empty_block=True) for region in op.regions])
        signature = self.signature(op)
        entries = sorted(op.attributes.items())
        if op.definition and (unwritten := op.definition.unwritten):
            entries = [(name, value) for name, value in entries if unwritten.get(name) is not value]
        row = None if op.definition and op.definition.has(NO_PROPERTIES) else op.definition
        inherent = [entry for entry in entries if row and row.is_inherent(entry[0])]
        for _, value in entries:
            self.attr(value)
        if op.properties:
            properties = self.speller.in_passing(op.properties)
        else:
            properties = self.entries(inherent, "")
        successors = ", ".join(map(self.successor, op.successors))
        return (
            f"({self.values(op.operands)})"
            f"{successors and f'[{successors}]'}"
            f"{properties and f' <{properties}>'}"
            f"{regions and f' ({regions})'}"
            f"{self.entries([entry for entry in entries if entry not in inherent])}"
            f" : {signature}"
        )

    def _label(self, block: Block, number: int, predecessors: dict[Block, list[str]]) -> str:
        arguments = ", ".join([self.argument(argument) for argument in block.arguments])
        label = f"^bb{number}({arguments}):" if arguments else f"^bb{number}:"
        sources = predecessors.get(block, [])
        if len(sources) > 1:
            return f"{label}  // {len(sources)} preds: {', '.join(sources)}"
        if sources:
            return f"{label}  // pred: {sources[0]}"
        return f"{label}  // no predecessors" if number else label

    def _location_of(self, item: Operation | Value) -> Location:
        if item.location or self.source is None:
            return item.location or UNKNOWN_LOCATION
        offset = item.offset
        if isinstance(item, Value) and not offset and item.block and item.block.parent_op:
            offset = item.block.parent_op.offset
        position = self.source.position(offset)
        return FileLocation(to_byte_text(self.source.name), *position, *position)


def unusual_attributes(op: Operation, elide: Container[str]) -> list[tuple[str, Attribute]]:
    """Those that aren't elided, and don't have their default values."""
    usual = op.definition.unprinted if op.definition else {}
    return [
        (name, value)
        for name, value in op.attributes.items()
        if name not in elide and usual.get(name) is not value
    ]


def _custom_form(definition: OpDef) -> Form | Handwritten | None:
    return definition.syntax if isinstance(definition.syntax, Form) else compiled_syntax(definition)


def _is_terminator(op: Operation) -> bool:
    return op.definition is not None and op.definition.terminator


def _predecessors(region: Region) -> dict[Block, list[str]]:
    found: dict[Block, list[str]] = {}
    for number, block in enumerate(region.blocks):
        for successor in block.operations[-1].successors if block.operations else ():
            found.setdefault(successor, []).append(f"^bb{number}")
    return found


def _deferred_locations(printer: Printer) -> set[Node]:
    """The locations that only ops' trailing `loc(...)` use. Their aliases come last."""
    trailing = nodes_within(printer.op_locations)
    elsewhere = [node for node in printer.speller if node not in trailing]
    return trailing - nodes_within([*elsewhere, *printer.used_early])


def _metadata(resources: Resources | None, speller: AliasSpeller) -> str:
    if resources is None:
        return ""
    blobs = {
        key: f'"0x{speller.bulk(resources.blobs[key])}"'
        for key in speller.resources_used
        if key in resources.blobs
    }

    def nest(name: str, entries: list[str], indent: str) -> str:
        body = ",\n".join(filter(None, entries))
        return body and f"{indent}{name}: {{\n{body}\n{indent}}}"

    def group(name: str, entries: dict[str, str]) -> str:
        lines = [f"      {bare_or_quoted(key)}: {value}" for key, value in entries.items()]
        return nest(name, lines, "    ")

    sections = [
        nest("dialect_resources", [group("builtin", blobs)], "  "),
        nest("external_resources", [group(*item) for item in resources.external.items()], "  "),
    ]
    body = ",\n".join(filter(None, sections))
    return body and f"\n{{-#\n{body}\n#-}}\n"


def print_pieces(op: Operation, options: PrintOptions, source: Source | None = None) -> list[str]:
    """The byte text of a file that holds `op`, in pieces so that large data is never copied."""
    with limits.deep_stack():
        names = ValueNames(op, options.generic)
        speller = AliasSpeller(not options.local_scope, options.elide_elements_above)
        printer = Printer(names, speller, options, source)
        text = printer.operation(op)
        if not options.local_scope:
            deferred = _deferred_locations(printer) if options.debug_info else set()
            order, is_settled = speller.ordered(), speller.is_settled
            speller = speller if is_settled else speller.settled()
            head = speller.definitions([node for node in order if node not in deferred])
            if not is_settled:
                text = Printer(names, speller, options, source).operation(op)
            tail = speller.definitions([node for node in order if node in deferred])
            text = f"{head}{text}\n{tail}{_metadata(op.resources, speller)}"
    pieces = text.split(BULK)
    pieces[1::2] = [speller.bulk_data[int(index)].hex().upper() for index in pieces[1::2]]
    return pieces


def print_op(op: Operation, options: PrintOptions, source: Source | None = None) -> str:
    return "".join(print_pieces(op, options, source))


def describe(op: Operation) -> str:
    """One op as a diagnostic quotes it: generic, and named as within its function."""
    scope = op
    while scope.parent_op and not (scope.definition and scope.definition.isolated):
        scope = scope.parent_op
    options = PrintOptions(generic=True, local_scope=True, elide_elements_above=16)
    with limits.deep_stack():
        speller = AliasSpeller(False, options.elide_elements_above)
        text = Printer(ValueNames(scope, True), speller, options, None).operation(op)
    return "\n" + text if "\n" in text else text
