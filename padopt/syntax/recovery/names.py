"""Name resolution that records an error, or lets a doubt pass, and goes on."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, NoReturn, TypeVar

from padopt.ir import Block, Operation, Region, Type, Value
from padopt.ir.locations import Location
from padopt.ir.node import Node
from padopt.ir.operation import FAULTY, OPAQUE
from padopt.ir.types import UNKNOWN
from padopt.ir.unknowns import Opaque, could_be_anything, might_be_equal, placeholder
from padopt.options import ParseOptions
from padopt.schema import Registry
from padopt.syntax.reader import Reader
from padopt.syntax.recovery.gaps import TYPESET_ELLIPSIS
from padopt.syntax.recovery.skim import ELLIPSIS
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Diagnostic, Fault
from padopt.text.source import Chunk

T = TypeVar("T")


class Reading(NamedTuple):
    """`mismatches` are uses under the wrong type. Each counts unless its value is itself faulty,
    which only the verifier can tell. `symbols` are those that skimmed ops may define.
    """

    module: Operation
    fragment: bool
    diagnostics: list[Diagnostic]
    mismatches: dict[Operation, list[tuple[Value, Diagnostic]]]
    symbols: set[str]


class Doubt(Exception):
    """An op needs to look inside something that we carry as text, so we can't read it."""


class Frame(NamedTuple):
    """A region that is being read. `hidden` holds the outer values whose names it reuses."""

    owner: Operation | None
    offset: int
    hidden: dict[str, Value]


class NameReader(Reader):
    def __init__(self, chunk: Chunk, registry: Registry, fragment: bool) -> None:
        super().__init__(chunk, registry, ParseOptions(allow_unregistered_dialect=True))
        self.fragment = fragment
        if fragment and self.text.find(TYPESET_ELLIPSIS, chunk.start, chunk.end) >= 0:
            self.text = self.text.replace(TYPESET_ELLIPSIS, ELLIPSIS)
        self.unread_blocks: set[Block] = set()  # those whose arguments we can't tell
        self.errors: list[Diagnostic] = []
        self.mismatches: dict[Operation, list[tuple[Value, Diagnostic]]] = {}
        self.undeclared: list[Value] = []
        self.frames = [Frame(None, chunk.start, {})]
        self.guessed: list[Value] = []  # those whose type the current statement supplied
        self.met_missing_alias = False
        self._missing_aliases: set[str] = set()
        self._forward: list[Value] = []

    def report(self, fault: Fault) -> None:
        self.errors.append(fault.diagnostic)

    # Regions

    def enter_region(self, default_dialect: str, offset: int) -> None:
        super().enter_region(default_dialect, offset)
        self.op.doubts |= OPAQUE * (self.op.definition is None)
        self.frames.append(Frame(self.op, offset, {}))

    def leave_region(self) -> Region:
        region = super().leave_region()
        frame = self.frames.pop()
        self.values.update(frame.hidden)
        around = self.frames[-1].owner
        if around is None or (around.definition and around.definition.symbol_table):
            self.give_up_on_names(frame.offset)
        return region

    def give_up_on_names(self, since: int) -> None:
        """No later definition can be meant by the uses from this offset on."""
        while self._forward and self._forward[-1].offset >= since:
            value = self._forward.pop()
            if value.owner is None:
                self.undeclared.append(value)
                if value.name and self.values.get(value.name) is value:
                    del self.values[value.name]

    def check_blocks_defined(self) -> None:
        missing = self.scope.undefined_blocks
        if not (missing or self.unread_blocks):
            return
        for block in self.scope.region.blocks:
            for op in block.operations:
                if any(each in missing or each in self.unread_blocks for each in op.successors):
                    op.doubts |= FAULTY
                    op.successors = ()
        if not self.fragment:
            for offset in missing.values():
                self.report(Fault("reference to an undefined block", offset))

    # Values

    def _use_unusual(self, ref: Ref, type_: Type) -> Value:
        value = super()._use_unusual(ref, type_)
        if value.owner is None and value.offset == ref[1] and value.name is not None:
            if self.fragment:
                self.values.pop(value.name, None)
            else:
                self._forward.append(value)
                self.guessed.append(value)
        return value

    def use_with_other_type(self, value: Value, ref: Ref, type_: Type) -> Value:
        if value.type is UNKNOWN:
            value.type = type_
            self.guessed.append(value)
            return value
        if not might_be_equal(value.type, type_):
            try:
                super().use_with_other_type(value, ref, type_)
            except Fault as fault:
                self.mismatches.setdefault(self.op, []).append((value, fault.diagnostic))
        return Value(type_, None, 0, ref[1])

    def define_again(self, earlier: Value, name: str, offset: int, value: Value) -> Value:
        if earlier.owner is None:
            if earlier.type is UNKNOWN or value.type is UNKNOWN:
                earlier.type = value.type = value.type if earlier.type is UNKNOWN else earlier.type
            if might_be_equal(earlier.type, value.type):
                earlier.type = value.type
        elif earlier.block is None or earlier.block.parent is not self.scope.region:
            self.frames[-1].hidden.setdefault(name, earlier)
        if earlier.owner is not None and self._may_reuse_name(earlier):
            return value
        try:
            return super().define_again(earlier, name, offset, value)
        except Fault as fault:
            if "#" not in name:
                self.report(fault)
        # Later uses may mean either value.
        if isinstance(value.owner, Operation):
            value.owner.doubts |= FAULTY
        earlier.owner = earlier.owner or Operation("")
        return value

    def _may_reuse_name(self, earlier: Value) -> bool:
        """An unknown op's region may start its names afresh."""
        return self.fragment or any(
            frame.owner and frame.owner.opaque and earlier.offset <= frame.offset
            for frame in self.frames
        )

    def check_entry_argument(self, ref: Ref) -> None:
        earlier = self.values.get(ref[0])
        if earlier is None or self._may_reuse_name(earlier):
            return
        try:
            super().check_entry_argument(ref)
        except Fault as fault:
            self.report(fault)
        self.frames[-1].hidden.setdefault(ref[0], self.values.pop(ref[0]))

    def operands_named(self, refs: Sequence[Ref]) -> list[Value]:
        """Those of the names that are defined."""
        found = [self.values.get(name.removesuffix("#0")) for name, _ in refs]
        return [value for value in found if value is not None and value.owner is not None]

    # Aliases, and what we can't look into

    def undefined_alias(self, name: str) -> Any:
        self.met_missing_alias = True
        if not self.fragment and name not in self._missing_aliases:
            self.report(self.error(f"undefined symbol alias id '{name[1:]}'"))
        self._missing_aliases.add(name)
        return placeholder(name)

    def lose_alias(self, name: str) -> None:
        """Its definition can't be read, so its uses are no further errors."""
        self._missing_aliases.add(name)
        (self.type_aliases if name[0] == "!" else self.attribute_aliases).pop(name, None)

    def define_alias(self, aliases: dict[str, T], name: str, value: T) -> None:
        if self.fragment and aliases.pop(name, None):
            self._remembered.clear()
            self.known_types.clear()
            if self.repeats:
                self.repeats.clear()
        super().define_alias(aliases, name, value)
        if self.met_missing_alias:
            self.lose_alias(name)

    def check_location_aliases(self) -> None:
        for _, (alias, offset) in self.deferred_locations:
            location = self.attribute_aliases.get(alias)
            if location is None and not self.fragment and alias not in self._missing_aliases:
                self._missing_aliases.add(alias)
                self.report(self.error("operation location alias was never defined", offset))
            elif location and not isinstance(location, Location | Opaque):
                self.report(self.error(f"expected location, but found '{location}'", offset))

    def stuck(self, fault: Fault) -> Fault:
        self.met_missing_alias = False  # no alias could have made this right
        return fault

    def remember(self, value: T) -> T:
        return value if self.met_missing_alias else super().remember(value)

    def remember_type(self, text: str, type_: Type) -> None:
        if not self.met_missing_alias:
            super().remember_type(text, type_)

    def remember_op(self, op: Operation) -> None:
        has_errors = bool(self.errors) and self.errors[-1].offset >= op.start
        if not (self.met_missing_alias or has_errors or (self.fragment and op.regions)):
            super().remember_op(op)

    def doubts(self, node: object) -> bool:
        return isinstance(node, Opaque)

    def give_up_if_doubted(self, *nodes: Node) -> None:
        if any(map(self.doubts, nodes)):
            raise Doubt

    def give_up_if_missing(self, types: Iterable[Type]) -> None:
        if any(map(could_be_anything, types)):
            raise Doubt

    def lack(self, what: str, offset: int, can_go_on: bool) -> None:
        if not can_go_on:
            raise Doubt

    def lack_syntax(self, op: Operation) -> NoReturn:
        raise Doubt

    def expect(self, node: object, kind: type[T] | tuple[type[T], ...], what: str) -> T:
        if self.doubts(node) and not isinstance(node, kind):
            raise Doubt
        return super().expect(node, kind, what)

    def foreign_resources(self, dialect: str, offset: int) -> None:
        """Any dialect may have resources."""
