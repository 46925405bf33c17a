"""The loop over the statements of a chunk or region, and recovery from a misplaced brace."""

import re
from typing import Any

import padopt.syntax.actions  # noqa: F401 (registers the core actions)
from padopt.ir import Block, Operation, Region
from padopt.ir.operation import FAULTY, OPAQUE, STAND_IN
from padopt.ir.types import UNKNOWN
from padopt.schema.traits import PAD
from padopt.syntax.actions.operations import region_start
from padopt.syntax.recovery.gaps import ellipsis_at, fill_gap
from padopt.syntax.recovery.names import Doubt, Reading
from padopt.syntax.recovery.opaque import OpaqueReader
from padopt.syntax.recovery.skim import (
    ELLIPSIS,
    after_space,
    indentation,
    match_definition,
    statement_head,
)
from padopt.text import limits
from padopt.text.diagnostics import Fault
from padopt.text.source import END

_match_bare_value = re.compile(r'[#!@\[{(\d-]|"[^"\n]*+"(?!\s*\()|\w++<').match
_match_line_end = re.compile(r"[ \t\r]*+(?:[\n\0}%]|//|\w++\.)").match
_match_alias = re.compile(r"[#!][\w$-]++(?![.<])", re.ASCII).match


class _TooDeep(Exception):
    """Regions nest past the limit, where there is no way to go on."""


class StatementReader(OpaqueReader):
    _previous_end: int | None = None  # of the statement before this one in its region
    _last_stray_brace = -1

    def read(self) -> Reading:
        try:
            self._read_statements(self.chunk.start)
            self.check_blocks_defined()
            self.check_location_aliases()
            self.give_up_on_names(0)
            self.current_block()
            region = self.scope.region
        except _TooDeep:
            region, self.undeclared = Region([Block()]), []
        for value in self.undeclared:
            if value.type is not UNKNOWN and value.name not in self.lost_names:
                self.report(Fault("use of undeclared SSA value name", value.offset))
        root = self.registry.create("builtin.module", self.chunk.start, regions=[region])
        root.doubts = STAND_IN * self.fragment
        return Reading(root, self.fragment, self.errors, self.mismatches, self.possible_symbols)

    # Hooks for the driver

    def shortcut(self, rule: str, offset: int) -> tuple[Any, int] | None:
        return self.read_region(offset) if rule == "region" else super().shortcut(rule, offset)

    def open_custom_op(self, name: str, offset: int) -> tuple[str, Operation, int]:
        if "." in name:
            if not (self.registry.dialect(name.partition(".")[0]) or self.modern_name(name)):
                raise Doubt
        elif self.has_unknown_default_dialect() and not self._trails_previous_statement(offset):
            definition, _ = self.resolve_op_name(name, offset)
            if definition is None or self.frames[-1].owner:
                raise Doubt
            if definition.name == f"func.{name}" and name != "func":
                return self.open_op(definition, name, offset, False)  # its parent is missing
        return super().open_custom_op(name, offset)

    def _trails_previous_statement(self, offset: int) -> bool:
        end = self._previous_end
        return end is not None and not self.text[end:offset].strip(" \t")

    # Regions

    def read_region(self, offset: int) -> tuple[Region, int]:
        if len(self.outer_scopes) >= limits.NESTING:
            message = f"regions nest deeper than the limit of {limits.NESTING}"
            self.report(self.error(message, offset))
            raise _TooDeep
        outer = self.guessed, self.met_missing_alias, self._previous_end
        self._open_region(offset)
        stop = self._read_statements(offset + 1)
        is_closed = self.text[stop] == "}"
        block = self.current_block()
        if self.fragment and not _may_be_terminated(block):
            self.add_gap(stop)
        elif block in self.unread_blocks:
            block.operations[-1].doubts |= FAULTY  # so that no check of the whole region runs
        self.region_offset = offset
        region = self.leave_region()
        if not is_closed:
            if self.unclosed_at != stop and self.last_debris < offset:
                self.report(self.error("this '{' is never closed", offset))
            self.unclosed_at = stop
            self.op.doubts |= FAULTY
            _mark_misplaced(region)
        self.guessed, self.met_missing_alias, self._previous_end = outer
        self.regions_read[offset] = region, stop + is_closed
        return self.regions_read[offset]

    def _open_region(self, offset: int) -> None:
        self.start, self.end = offset, offset + 1
        names = [ref[0] for ref, _, _ in self.entry_arguments]
        try:
            region_start(self)
        except Fault as fault:  # a label as well as named arguments
            self.report(fault)
            self.op.doubts |= FAULTY
            self.lost_names.update(names)

    def _read_statements(self, position: int) -> int:
        """Returns the offset of what ends them: `}`, the chunk's end or the next function."""
        text, owner = self.text, self.frames[-1].owner
        in_function = owner is not None and owner.name == "func.func"
        takes_definitions = self.fragment or owner is None
        self._previous_end = None
        while True:
            position = after_space(text, position)
            first = text[position]
            if first == END or (first == "}" and owner):
                return position
            if first == "f" and in_function and self._starts_next_function(position):
                return position
            self.guessed, self.met_missing_alias = [], False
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
            self._previous_end = position

    def _starts_next_function(self, position: int) -> bool:
        text, function = self.text, self.op.offset
        return (
            text.startswith("func.func ", position)
            and "\n" in text[self._previous_end or position : position]
            and indentation(text, position) <= indentation(text, function)
        )

    def _read_stray_brace(self, position: int) -> int:
        ops = self.current_block().operations
        if not (ops and ops[-1].faulty and ops[-1].opaque):
            self.report(self.error("this '}' closes nothing", position))
        # What stands since the last function was probably meant to be inside it.
        since = position
        for op in reversed(ops):
            was_faulty = op.faulty
            op.doubts |= FAULTY
            if op.name == "func.func" or (was_faulty and op.end < self._last_stray_brace):
                break
            since = op.start
        self._last_stray_brace = position
        self.give_up_on_names(since)
        while self.undeclared and self.undeclared[-1].offset >= since:
            self.undeclared.pop()
        return position + 1

    # Statements

    def _read_label(self, position: int) -> int:
        before = self.scope.block
        try:
            return self.parse("block_label", position)[1]
        except Fault as fault:
            if self.scope.block is before:
                self.scope.block = self.scope.region.append(Block())
            names, end = self.skip(position, position, fault)
        owner = self.frames[-1].owner
        if owner and not (owner.definition and owner.definition.has(PAD)):
            owner.doubts |= FAULTY  # but a pad's shape owes nothing to its region
        self.unread_blocks.add(self.current_block())
        for ref in names:
            if ref[0] not in self.values and "#" not in ref[0]:
                self.add_argument(self.current_block(), ref, UNKNOWN)
        self.add_gap(position)
        return end

    def _read_definition(self, position: int, alias: str | None, body: int) -> int:
        try:
            return self.parse("definition", position)[1]
        except Fault as fault:
            if alias is not None:
                self.lose_alias(alias)
                return self.skip(position, body, fault)[1]
            self.report(fault)
        close = self.text.find("#-}", position, self.chunk.end)
        return self.chunk.end if close < 0 else close + len("#-}")

    def _read_bare_value(self, position: int) -> int:
        """Docs show types and attributes on their own."""
        if self._trails_previous_statement(position):
            return self._read_operation(position)
        try:
            return self.parse("attribute", position)[1]
        except Fault as fault:
            return self.skip(position, position, fault)[1]

    def _read_operation(self, position: int) -> int:
        outcome = self._parse_operation(position)
        if isinstance(outcome, int):
            return self._read_braceless_body(outcome)
        failed, fault = outcome
        if fault and failed and self.fragment and (end := self._parse_filled_in(position, fault)):
            return end
        if fault and not failed and (cut_short := self._take_back_op_before(position)):
            if self._trails_previous_statement(position):
                fault = self.error(f"unexpected text after the end of '{cut_short.name}'", position)
            return self.skim_operation(cut_short.start, cut_short, fault, position)
        return self.skim_operation(position, failed, fault, position)

    def _read_braceless_body(self, end: int) -> int:
        """A public function must have a body, so indented lines after its header are that."""
        ops = self.current_block().operations
        op = ops[-1]
        if op.name != "func.func" or "sym_visibility" in op.attributes or self.fragment:
            return end
        if any(region.blocks for region in op.regions) or op.opaque or self.text[op.start] == '"':
            return end
        if indentation(self.text, after_space(self.text, end)) <= indentation(self.text, op.start):
            return end
        return self.skim_operation(op.start, ops.pop(), self.error("expected '{'", end), op.start)

    def _parse_operation(self, position: int) -> int | tuple[Operation | None, Fault | None]:
        """The op's end; or the op that the grammar began, and the fault that stopped it."""
        depth = len(self.open_ops)
        fault = None
        try:
            op, end = self.parse("operation", position)
            op.doubts |= OPAQUE * (op.definition is None)
            return end
        except Doubt:
            pass
        except Fault as error:
            fault = error
        failed = self.open_ops[depth] if len(self.open_ops) > depth else None
        del self.open_ops[depth:]
        self.entry_arguments, self.affine_operands = (), None
        for value in self.guessed:
            value.type = UNKNOWN
        return failed, fault

    def _parse_filled_in(self, position: int, fault: Fault | None) -> int | None:
        """Try again with a stand-in for each `...` that stops the op before its regions."""
        written = self.text
        try:
            while fault and next(reversed(self.regions_read), -1) < position:
                gap = ellipsis_at(self.text, fault.diagnostic.offset)
                filled = fill_gap(self.text, position, gap) if gap else None
                if filled is None:
                    break
                self.text = filled
                outcome = self._parse_operation(position)
                if isinstance(outcome, int):
                    return outcome
                _, fault = outcome
        finally:
            self.text = written
        return None

    def _continues(self, op: Operation, position: int) -> bool:
        """Text that starts no statement is probably the rest of the op before it."""
        text, head = self.text, statement_head(self.text, position)
        trails = self._trails_previous_statement(position)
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
        ops = self.current_block().operations
        if not ops or ops[-1].opaque or ops[-1].end != self._previous_end:
            return None
        if not self._continues(ops[-1], position):
            return None
        for result in ops[-1].results:
            self.values.pop(result.name or "", None)
            result.owner = Operation("")
        return ops.pop()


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
