"""Name resolution that records an error, or lets a doubt pass, and goes on."""

from collections.abc import Sequence

from padopt.ir import Block, Operation, Region, Type, Value
from padopt.ir.operation import FAULTY, OPAQUE
from padopt.ir.types import UNKNOWN
from padopt.ir.unknowns import might_be_equal
from padopt.syntax.recovery.slips import LooseNames
from padopt.syntax.scopes import Scopes
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Diagnostic, Fault
from padopt.text.records import Record


class Reading(Record):
    """`mismatches` are uses under the wrong type. Each counts unless its value is itself faulty,
    which only the verifier can tell. `symbols` are those that skimmed ops may define.
    `partly_checked` are the opaque ops that were checked in all but the C++ in their syntax.
    `outlined` are those of them whose regions are surely their own.
    `misreadings` give what an error was in, the keyword that it was at, and its offset.
    The verifier adds `breaches`: an op, the gist of a rule of its own that it breaks, the offset.
    """

    module: Operation
    fragment: bool
    diagnostics: list[Diagnostic]
    mismatches: dict[Operation, list[tuple[Value, Diagnostic]]]
    symbols: set[str]
    partly_checked: set[Operation]
    outlined: set[Operation]
    misreadings: list[tuple[str, str, int]]
    breaches: list[tuple[Operation, str, int]]


class Frame(Record):
    """A region that is being read. `hidden` holds the outer values whose names it reuses."""

    owner: Operation | None
    offset: int
    hidden: dict[str, Value]


class Attempt:
    """What the reading of one statement has to undo, or to excuse, if it fails."""

    __slots__ = ("guessed", "met_missing_alias", "previous_end")

    def __init__(self, previous_end: int | None = None) -> None:
        self.previous_end = previous_end  # of the statement before this one in its region
        self.guessed: list[Value] = []  # those whose type this statement supplied
        self.met_missing_alias = False


class LenientScopes(Scopes):
    def __init__(self, start: int, fragment: bool) -> None:
        super().__init__()
        self.fragment = fragment
        self.attempt = Attempt()
        self.unread_blocks: set[Block] = set()  # those whose arguments we can't tell
        self.errors: list[Diagnostic] = []
        self.mismatches: dict[Operation, list[tuple[Value, Diagnostic]]] = {}
        self.undeclared: list[Value] = []
        self.frames = [Frame(None, start, {})]
        self.loose = LooseNames()
        self._forward: list[Value] = []

    def report(self, fault: Fault) -> None:
        self.errors.append(fault.diagnostic)

    # Regions

    def enter_region(self, default_dialect: str, offset: int) -> None:
        super().enter_region(default_dialect, offset)
        owner = self.open_ops[-1]
        owner.doubts |= OPAQUE * (owner.definition is None)
        self.frames.append(Frame(owner, offset, {}))

    def leave_region(self) -> Region:
        self.loose.resolve(self.frames[-1].offset, self.values)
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

    def define_block(self, name: str, offset: int) -> Block:
        scope = self.scope
        if (
            self.fragment
            and name in scope.blocks
            and scope.blocks[name] not in scope.undefined_blocks
        ):
            del scope.blocks[name]
        return super().define_block(name, offset)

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
                self.attempt.guessed.append(value)
        return value

    def use_with_other_type(self, value: Value, ref: Ref, type_: Type) -> Value:
        if value.type is UNKNOWN:
            value.type = type_
            self.attempt.guessed.append(value)
            return value
        if not might_be_equal(value.type, type_):
            try:
                super().use_with_other_type(value, ref, type_)
            except Fault as fault:
                self.mismatches.setdefault(self.open_ops[-1], []).append((value, fault.diagnostic))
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
