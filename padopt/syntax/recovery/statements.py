"""The loop over the statements of a chunk or region, and recovery from a misplaced brace."""

import re
from collections.abc import Container

import padopt.syntax.actions  # noqa: F401 (registers the core actions)
from padopt.ir import Block, Operation, Region
from padopt.ir.attributes import StringAttr
from padopt.ir.operation import FAULTY, OPAQUE, STAND_IN
from padopt.ir.types import UNKNOWN
from padopt.schema import Registry
from padopt.schema.traits import FUNCTION, PAD
from padopt.syntax.actions.operations import region_start
from padopt.syntax.policy import Doubt
from padopt.syntax.recovery.gaps import ellipsis_at, fill_gap
from padopt.syntax.recovery.names import Attempt, Reading
from padopt.syntax.recovery.opaque import Skimming
from padopt.syntax.recovery.policy import Recovery
from padopt.syntax.recovery.skim import ELLIPSIS, after_space, match_definition, statement_head
from padopt.syntax.recovery.slips import UNDECLARED, meant_op, misspelt_dialect
from padopt.syntax.tokens import indentation
from padopt.text import limits
from padopt.text.diagnostics import NEVER_CLOSED, Fault
from padopt.text.source import END, Chunk

_match_bare_value = re.compile(
    r'[#!@\[{(\d-]|"[^"\n]*+"(?!\s*\()|(?:tensor|memref|vector|complex|tuple|array|strided|sparse'
    r"|dense|dense_resource|affine_map|affine_set)<"
).match
_match_bare_signature = re.compile(r"@[\w$.]++\s*+\(|\([^()\0]*?[%@]").match
_match_line_end = re.compile(r"[ \t\r]*+(?:[\n\0}%]|//|\w++\.)").match
_match_alias = re.compile(r"[#!][\w$-]++(?![.<])", re.ASCII).match


class _TooDeep(Exception):
    """Regions nest past the limit, where there is no way to go on."""


class StatementReader:
    def __init__(
        self, chunk: Chunk, registry: Registry, fragment: bool, own_ops: Container[str]
    ) -> None:
        self.recovery = Recovery(chunk, registry, fragment, self.read_region, own_ops)
        self.skimming = Skimming(self.recovery)
        self.reader = self.recovery.reader
        self.scopes = self.recovery.scopes
        self.fragment = fragment
        self.report = self.recovery.report
        self._last_stray_brace = -1

    def read(self) -> Reading:
        try:
            self._read_statements(self.reader.chunk.start)
            self.scopes.check_blocks_defined()
            self.recovery.check_location_aliases()
            self.scopes.give_up_on_names(0)
            self.scopes.current_block()
            region = self.scopes.scope.region
        except _TooDeep:
            region, self.scopes.undeclared = Region([Block()]), []
        self._report_loose_names()
        for value in self.scopes.undeclared:
            if value.type is not UNKNOWN and value.name not in self.skimming.lost_names:
                self.report(Fault(UNDECLARED, value.offset))
        root = self.reader.registry.create(
            "builtin.module", self.reader.chunk.start, regions=[region]
        )
        root.doubts = STAND_IN * self.fragment
        root.resources = self.reader.resources
        return Reading(
            root,
            self.fragment,
            self.scopes.errors,
            self.scopes.mismatches,
            self.skimming.possible_symbols,
            self.skimming.partly_checked,
            self.skimming.outlined,
            self.reader.misreadings,
            [],
        )

    def _report_loose_names(self) -> None:
        skimming, scopes = self.skimming, self.scopes
        if skimming.unclosed_at is None and max(skimming.last_debris, self._last_stray_brace) < 0:
            scopes.loose.resolve(0, scopes.values)
            reported = {
                value.name or "" for value in scopes.undeclared if value.type is not UNKNOWN
            }
            for fault in scopes.loose.faults(skimming.lost_names | reported):
                self.report(fault)

    # Regions

    def read_region(self, offset: int) -> tuple[Region, int]:
        if len(self.scopes.outer_scopes) >= limits.NESTING:
            message = f"regions nest deeper than the limit of {limits.NESTING}"
            self.report(self.reader.error(message, offset))
            raise _TooDeep
        outer = self.scopes.attempt
        self._open_region(offset)
        stop = self._read_statements(offset + 1)
        is_closed = self.reader.text[stop] == "}"
        # In generic form and in a learned format, `{}` is a region with no block.
        op = self.reader.op
        is_learned = op.definition is not None and op.definition.learned
        is_blockless = (is_learned or op in self.reader.generic_ops) and not self.fragment
        block = self.scopes.scope.block or (
            Block() if is_blockless else self.scopes.current_block()
        )
        # A snippet may stop after a header, or trail off with dots.
        is_cut_off = self.fragment and all(op.name == ELLIPSIS for op in block.operations[-1:])
        if self.fragment and not _may_be_terminated(block):
            self.skimming.add_gap(stop)
        elif block in self.scopes.unread_blocks:
            block.operations[-1].doubts |= FAULTY  # so that no check of the whole region runs
        self.reader.region_offset = offset
        region = self.scopes.leave_region()
        if not is_closed:
            is_new = self.skimming.unclosed_at != stop and self.skimming.last_debris < offset
            if is_new and not is_cut_off:
                self.report(self.reader.error(NEVER_CLOSED, offset))
            self.skimming.unclosed_at = stop
            self.reader.op.doubts |= FAULTY
            _mark_misplaced(region)
        self.scopes.attempt = outer
        self.skimming.regions_read[offset] = region, stop + is_closed
        return self.skimming.regions_read[offset]

    def _open_region(self, offset: int) -> None:
        self.reader.start, self.reader.end = offset, offset + 1
        names = [ref[0] for ref, _, _ in self.reader.entry_arguments]
        try:
            region_start(self.reader)
        except Fault as fault:  # a label as well as named arguments
            self.report(fault)
            self.reader.op.doubts |= FAULTY
            self.skimming.lost_names.update(names)

    def _read_statements(self, position: int) -> int:
        """Returns the offset of what ends them: `}`, the chunk's end or the next function."""
        text, owner = self.reader.text, self.scopes.frames[-1].owner
        initial = owner.name[0] if owner and _is_function(owner) else None
        takes_definitions = self.fragment or owner is None
        previous_end = None
        while True:
            self.scopes.attempt = Attempt(previous_end)
            position = after_space(text, position)
            first = text[position]
            if first == END or (first == "}" and owner):
                return position
            if first == initial and self._starts_next_function(position):
                return position
            if first == "%":
                position = self._read_operation(position)
            elif first == "}":
                position = self._read_stray_brace(position)
            elif first == "^" and (owner or self.fragment):
                position = self._read_label(position)
            elif takes_definitions and (definition := match_definition(text, position)):
                position = self._read_definition(position, definition[1], definition.end())
            elif self.fragment and not owner and _match_bare_value(text, position):
                position = self._read_bare_value(position)
            elif not owner and (alias := _match_alias(text, position)):
                position = self._read_definition(position, alias[0], alias.end())
            else:
                position = self._read_operation(position)
            previous_end = position

    def _starts_next_function(self, position: int) -> bool:
        text, function = self.reader.text, self.reader.op.offset
        return (
            text.startswith(f"{self.reader.op.name} ", position)
            and "\n" in text[self.scopes.attempt.previous_end or position : position]
            and indentation(text, position) <= indentation(text, function)
        )

    def _read_stray_brace(self, position: int) -> int:
        ops = self.scopes.current_block().operations
        if not (ops and ops[-1].faulty and ops[-1].opaque):
            self.report(self.reader.error("this '}' closes nothing", position))
        # What stands since the last function was probably meant to be inside it.
        since = position
        for op in reversed(ops):
            was_faulty = op.faulty
            op.doubts |= FAULTY
            if self._was_function(op) or (was_faulty and op.end < self._last_stray_brace):
                break
            since = op.start
        self._last_stray_brace = position
        self.scopes.give_up_on_names(since)
        while self.scopes.undeclared and self.scopes.undeclared[-1].offset >= since:
            self.scopes.undeclared.pop()
        return position + 1

    def _was_function(self, op: Operation) -> bool:
        """Even if it was skimmed, and so has no definition."""
        definition = self.reader.registry.op(op.name)
        return definition is not None and definition.has(FUNCTION)

    # Statements

    def _read_label(self, position: int) -> int:
        before = self.scopes.scope.block
        try:
            return self.reader.parse("block_label", position)[1]
        except Fault as fault:
            if self.scopes.scope.block is before:
                self.scopes.scope.block = self.scopes.scope.region.append(Block())
            names, end = self.skimming.skip(position, position, fault)
        owner = self.scopes.frames[-1].owner
        if owner and not (owner.definition and owner.definition.has(PAD)):
            owner.doubts |= FAULTY  # but a pad's shape owes nothing to its region
        self.scopes.unread_blocks.add(self.scopes.current_block())
        for ref in names:
            if ref[0] not in self.scopes.values and "#" not in ref[0]:
                self.scopes.add_argument(self.scopes.current_block(), ref, UNKNOWN)
        self.skimming.add_gap(position)
        return end

    def _read_definition(self, position: int, alias: str | None, body: int) -> int:
        try:
            return self.reader.parse("definition", position)[1]
        except Fault as fault:
            if alias is not None:
                self.recovery.lose_alias(alias)
                return self.skimming.skip(position, body, fault)[1]
            self.report(fault)
        close = self.reader.text.find("#-}", position, self.reader.chunk.end)
        return self.reader.chunk.end if close < 0 else close + len("#-}")

    def _read_bare_value(self, position: int) -> int:
        """Docs show types and attributes on their own."""
        if self.recovery.trails_previous_statement(position):
            return self._read_operation(position)
        if _match_bare_signature(self.reader.text, position):
            return self.skimming.skim_operation(position, None, None, position)
        try:
            return self.reader.parse("attribute", position)[1]
        except Fault as fault:
            return self.skimming.skip(position, position, fault)[1]

    def _read_operation(self, position: int) -> int:
        outcome = self._parse_operation(position)
        if isinstance(outcome, int):
            return self._read_braceless_body(outcome)
        failed, fault = outcome
        if fault and failed and self.fragment and (end := self._parse_filled_in(position, fault)):
            return end
        if fault and self.fragment and self._may_be_foreign(position, failed, fault):
            failed = fault = None
        if fault and not failed and (cut_short := self._take_back_op_before(position)):
            if self.recovery.trails_previous_statement(position):
                fault = self.reader.error(
                    f"unexpected text after the end of '{cut_short.name}'", position
                )
            return self.skimming.skim_operation(cut_short.start, cut_short, fault, position)
        return self.skimming.skim_operation(position, failed, fault, position)

    def _may_be_foreign(self, position: int, failed: Operation | None, fault: Fault) -> bool:
        """Whether a snippet's bare name, which didn't read as an op of ours, may be another's."""
        head = statement_head(self.reader.text, position)
        if failed:
            is_common = failed.spelling in self.reader.registry.legacy.COMMON_WORDS
            return is_common and self.recovery.has_unknown_default_dialect()
        ops = self.scopes.current_block().operations
        is_unknown = head.name.isidentifier() and fault.diagnostic.offset == head.name_offset
        has_suggestion = bool(fault.diagnostic.notes)
        goes_on = bool(ops) and self._continues(ops[-1], position)
        return is_unknown and not (has_suggestion or goes_on)

    def _read_braceless_body(self, end: int) -> int:
        """A public function must have a body, so indented lines after its header are that."""
        ops = self.scopes.current_block().operations
        op = ops[-1]
        if not (op.is_understood and _is_function(op)) or "sym_visibility" in op.attributes:
            return end
        if any(region.blocks for region in op.regions) or self.reader.text[op.start] == '"':
            return end
        if self.fragment:  # a bare signature, which is judged as a declaration
            op.attributes["sym_visibility"] = StringAttr("private")
            return end
        if indentation(self.reader.text, after_space(self.reader.text, end)) <= indentation(
            self.reader.text, op.start
        ):
            return end
        return self.skimming.skim_operation(
            op.start, ops.pop(), self.reader.error("expected '{'", end), op.start
        )

    def _parse_operation(self, position: int) -> int | tuple[Operation | None, Fault | None]:
        """The op's end; or the op that the grammar began, and the fault that stopped it."""
        if self.recovery.starts_foreign_op(position):
            return None, None
        depth = len(self.reader.open_ops)
        fault = None
        try:
            op, end = self.reader.parse("operation", position)
            if op.definition is None:
                op.doubts |= OPAQUE
                if meant := meant_op(self.reader.registry, op.name):
                    self.report(misspelt_dialect(op.name, meant, op.offset))
            return end
        except Doubt:
            pass
        except Fault as error:
            fault = error
        for value in self.scopes.attempt.guessed:
            value.type = UNKNOWN
        return self.reader.abandon(depth), fault

    def _parse_filled_in(self, position: int, fault: Fault | None) -> int | None:
        """Try again with a stand-in for each `...` that stops the op before its regions."""
        written = self.reader.text
        try:
            while fault and next(reversed(self.skimming.regions_read), -1) < position:
                gap = ellipsis_at(self.reader.text, fault.diagnostic.offset)
                filled = fill_gap(self.reader.text, position, gap) if gap else None
                if filled is None:
                    break
                self.reader.text = filled
                outcome = self._parse_operation(position)
                if isinstance(outcome, int):
                    return outcome
                _, fault = outcome
        finally:
            self.reader.text = written
        return None

    def _continues(self, op: Operation, position: int) -> bool:
        """Text that starts no statement is probably the rest of the op before it."""
        text, head = self.reader.text, statement_head(self.reader.text, position)
        trails = self.recovery.trails_previous_statement(position)
        if head.results:
            is_named = "." in head.name or head.name.isidentifier()
            return not (is_named or (head.is_binding and not trails))
        if head.name.startswith(ELLIPSIS):
            # `return ...` has operands after all, and so has an op whose line goes on.
            return trails and not (op.operands and _match_line_end(text, head.end))
        if head.name.isidentifier():
            return trails or indentation(text, position) > indentation(text, op.start)
        return "." not in head.name

    def _take_back_op_before(self, position: int) -> Operation | None:
        ops = self.scopes.current_block().operations
        if not ops or ops[-1].opaque or ops[-1].end != self.scopes.attempt.previous_end:
            return None
        if not self._continues(ops[-1], position):
            return None
        for result in ops[-1].results:
            self.scopes.values.pop(result.name or "", None)
            result.owner = Operation("")
        return ops.pop()


def _is_function(op: Operation) -> bool:
    return op.definition is not None and op.definition.has(FUNCTION)


def _may_be_terminated(block: Block) -> bool:
    return any(not op.definition or op.definition.terminator for op in block.operations[-1:])


def _mark_misplaced(region: Region) -> None:
    """With a `}` missing, the last ops at each depth stand in the wrong region."""
    while region.blocks and (ops := region.blocks[-1].operations):
        for op in ops:
            if op.definition and op.definition.terminator:
                op.doubts |= FAULTY
                op.spelling = None  # a bare `return` is right where it belongs
        ops[-1].doubts |= FAULTY
        written = [each for each in ops[-1].regions if each.blocks]
        if not written:
            return
        region = written[-1]
