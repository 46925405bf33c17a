"""The loop over statements, and what becomes of one that the grammar can't parse."""

import re
from contextlib import suppress
from typing import Any

import padopt.syntax.build  # noqa: F401 (registers the core actions)
from padopt import limits
from padopt.diagnostics import Fault, Malformed
from padopt.ir import Block, Operation, Region, Type, Value
from padopt.ir.builder import create
from padopt.ir.definition import Registry
from padopt.ir.types import UNKNOWN
from padopt.source import END, Chunk
from padopt.syntax.build.operations import region_start, result_groups
from padopt.syntax.scopes import member_name
from padopt.syntax.tokens import Ref
from padopt.syntax.tolerant.names import Doubt, NameReader, Reading
from padopt.syntax.tolerant.skim import (
    ELLIPSIS,
    Skimmer,
    indentation,
    match_definition,
    match_head,
    skip_space,
)

_NEVER_KEYWORDS = ("return", "call", "module")
_match_bare_value = re.compile(r'[#!\[{(\d-]|"[^"\n]*+"(?!\s*\()|\w++<').match
_match_function_head = re.compile(r"(?:\s++\w++)*+\s++@[^\s(]++\s*+\(").match
_match_colon = re.compile(r"\s*+:").match


class _TooDeep(Exception):
    """Regions nest past the limit, where there is no way to go on."""


class StatementReader(NameReader):
    def __init__(self, chunk: Chunk, registry: Registry, fragment: bool) -> None:
        super().__init__(chunk, registry, fragment)
        self._symbols: set[str] = set()
        # So that skimming an op that failed late doesn't read its regions, or report them, again.
        self._regions: dict[int, tuple[Region, int]] = {}
        self._unclosed_at: int | None = None
        self._previous_end = -1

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
            if value.type is not UNKNOWN:
                self.report(Fault("use of undeclared SSA value name", value.offset))
        root = create(self.registry, "builtin.module", self.chunk.start, regions=[region])
        root.stands_in = self.fragment
        return Reading(root, self.fragment, self.errors, self.mismatches, self._symbols)

    # Hooks for the driver

    def shortcut(self, rule: str, offset: int) -> tuple[Any, int] | None:
        return self._read_region(offset) if rule == "region" else super().shortcut(rule, offset)

    def open_custom_op(self, name: str, offset: int) -> tuple[str, Operation]:
        if "." not in name:
            if self._has_unknown_default_dialect() and self._is_first_on_line(offset):
                if self.frames[-1].owner or not self.resolve_op_name(name, offset)[0]:
                    raise Doubt
                if name != "func" and self.resolve_op_name(name, offset)[0] is self.registry.op(
                    f"func.{name}"
                ):
                    name = f"func.{name}"
        elif not self.registry.dialect(name.partition(".")[0]) and not self.modern_name(name, ""):
            raise Doubt
        return super().open_custom_op(name, offset)

    def modern_name(self, name: str, following: str) -> str | None:
        return self.registry.modern_name(name, following, True)

    def _has_unknown_default_dialect(self) -> bool:
        owner = self.frames[-1].owner
        return self.fragment if owner is None else owner.definition is None

    def _is_first_on_line(self, offset: int) -> bool:
        """Or first in its region, or after a result's name: not the tail of the op before."""
        end = self._previous_end
        return end < 0 or self.text[offset - 1] == "\n" or bool(self.text[end:offset].strip(" \t"))

    # Regions

    def _read_region(self, offset: int) -> tuple[Region, int]:
        if len(self.outer_scopes) >= limits.NESTING:
            message = f"regions nest deeper than the limit of {limits.NESTING}"
            self.report(self.error(message, offset))
            raise _TooDeep
        outer = self.guessed, self.met_missing_alias
        self.start = offset
        region_start(self)
        stop = self._read_statements(offset + 1)
        is_closed = self.text[stop] == "}"
        if not is_closed and self._unclosed_at != stop:
            self.report(self.error("this '{' is never closed", offset))
            self._unclosed_at = stop
        self.region_offset = offset
        region = self.leave_region()
        if not is_closed:
            self.op.faulty = True
            _mark_misplaced(region)
        self.guessed, self.met_missing_alias = outer
        self._regions[offset] = region, stop + is_closed
        return self._regions[offset]

    def _read_statements(self, position: int) -> int:
        """Returns the offset of what ends them: `}`, the chunk's end or a sibling function."""
        text, owner = self.text, self.frames[-1].owner
        in_function = owner is not None and owner.name == "func.func"
        self._previous_end = -1
        while True:
            position = skip_space(text, position).end()  # type: ignore[union-attr]
            first = text[position]
            if first == END or (first == "}" and owner):
                return position
            if first == "f" and in_function and self._starts_sibling_function(position):
                return position
            self.guessed, self.met_missing_alias = [], False
            if first == "}":
                position = self._read_stray_brace(position)
            elif first == "^" and (owner or self.fragment):
                position = self._read_label(position)
            elif (
                first in "#!{" and (self.fragment or not owner) and match_definition(text, position)
            ):
                position = self._read_definition(position)
            elif self.fragment and not owner and _match_bare_value(text, position):
                position = self._read_bare_value(position)
            else:
                position = self._read_operation(position)
            self._previous_end = position

    def _starts_sibling_function(self, position: int) -> bool:
        text = self.text
        is_function = text.startswith("func.func ", position) and self._previous_end >= 0
        return is_function and indentation(text, position) <= indentation(text, self.op.offset)

    def _read_stray_brace(self, position: int) -> int:
        ops = self.current_block().operations
        if not (ops and ops[-1].faulty and ops[-1].opaque):
            self.report(self.error("this '}' closes nothing", position))
        # What stands since the last region was probably meant to be inside it.
        since = position
        for op in reversed(ops):
            if op.faulty or (op.definition and op.definition.isolated):
                op.faulty = True
                break
            op.faulty, since = True, op.start
        kept = len(self.undeclared)
        self.give_up_on_names(since)
        del self.undeclared[kept:]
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
            owner = self.frames[-1].owner
            # An unknown op's header may have named things that aren't arguments.
            is_guess = owner and owner.opaque and before and not before.operations
            if is_guess and before is not self.scope.block:
                self.scope.region.blocks.remove(before)  # type: ignore[arg-type]
                self.scope.region.blocks.pop()
                self.scope.block = None
                return self._read_label(position)
            skimmer = self._skimmer(position, Operation(""))
            end = skimmer.skim(position)
            if not (self.fragment and skimmer.is_abridged):
                self.report(fault)
            if owner:
                owner.faulty = True
            self._add_guessed_arguments([n for n in skimmer.names if n[0] not in self.values])
            self.current_block().append(_gap(position))
            return end

    def _add_guessed_arguments(self, names: list[Ref]) -> None:
        for name, offset in dict(names).items():
            if "#" not in name:
                self.add_argument(self.current_block(), (name, offset), UNKNOWN)

    def _read_definition(self, position: int) -> int:
        try:
            return self.parse("definition", position)[1]
        except Fault as fault:
            head = match_definition(self.text, position)
            assert head is not None
            if head[1] is None:
                self.report(fault)
                close = self.text.find("#-}", position, self.chunk.end)
                return self.chunk.end if close < 0 else close + len("#-}")
            self.lose_alias(head[1])
            return self._skip(position, head.end(), fault)

    def _read_bare_value(self, position: int) -> int:
        """Docs show types and attributes on their own."""
        if not self._is_first_on_line(position):
            return self._read_operation(position)
        try:
            return self.parse("attribute", position)[1]
        except Fault as fault:
            return self._skip(position, position, fault)

    def _skip(self, start: int, position: int, fault: Fault) -> int:
        skimmer = self._skimmer(start, Operation(""))
        end = skimmer.skim(position)
        if not (self.fragment and skimmer.is_abridged):
            self.report(fault)
        return max(end, start + 1)

    def _read_operation(self, position: int) -> int:
        depth = len(self.open_ops)
        try:
            op, end = self.parse("operation", position)
        except Doubt:
            fault = None
        except Fault as error:
            fault = error
        else:
            op.opaque = op.definition is None
            return end
        failed = self.open_ops[depth] if len(self.open_ops) > depth else None
        del self.open_ops[depth:]
        self.entry_arguments, self.affine_operands = (), None
        for value in self.guessed:
            value.type = UNKNOWN
        return self._skim_operation(position, failed, fault)

    def _skim_operation(self, start: int, failed: Operation | None, fault: Fault | None) -> int:
        head = match_head(self.text, start)
        assert head is not None
        name = (head["name"] or "").strip('"')
        is_gap = self.fragment and name.startswith(ELLIPSIS)
        if is_gap and not head["results"]:
            self.current_block().append(_gap(start))
            return head.end()
        is_excused = is_gap or self.met_missing_alias or _has_moved(self.registry, failed)
        if not head["results"] and fault and failed is None:
            self._blame_previous_op(start, name)

        # Until the regions are read, the op keeps its definition for their default dialect.
        op = Operation(name, failed.definition if failed else None, max(head.start("name"), start))
        op.opaque = True
        if failed and failed.spelling:
            op.name, op.spelling = failed.name, failed.spelling
        skimmer = self._skimmer(start, op)
        end = max(skimmer.skim(head.end()), start + 1)
        op.definition, op.start, op.end = None, start, end
        op.operands = self.operands_named(skimmer.names)
        self._symbols.update(skimmer.symbols[:1] if self._is_among_symbols() or op.regions else ())

        is_excused |= self.fragment and skimmer.is_abridged
        if fault and not is_excused and not (op.regions and self._unclosed_at == end):
            if name.startswith(ELLIPSIS):
                fault.note("'...' is allowed in docs, and with --fragments")
            self.report(fault)
            op.faulty = True
        if head["results"]:
            type_ = self._type_after(head.end()) if is_gap else UNKNOWN
            self._bind_guessed_results(op, (head["results"], start), type_)
        self.current_block().append(op)
        return end

    def _is_among_symbols(self) -> bool:
        owner = self.frames[-1].owner
        return owner is None or owner.definition is None or owner.definition.symbol_table

    def _blame_previous_op(self, start: int, name: str) -> None:
        """Text that starts no statement is probably the rest of the op before it."""
        ops = self.current_block().operations
        if ops and ("." not in name or not self._is_first_on_line(start)):
            ops[-1].faulty = True

    def _type_after(self, offset: int) -> Type:
        with suppress(Fault):
            if colon := _match_colon(self.text, offset):
                type_: Type = self.parse("type", colon.end())[0]
                return type_
        return UNKNOWN

    def _bind_guessed_results(self, op: Operation, results: Ref, type_: Type) -> None:
        try:
            groups = result_groups(results)
        except (Fault, Malformed) as problem:
            if not op.faulty:
                self.report(self.error(str(problem), results[1]))
            op.faulty = True
            groups = [(results[0].partition(":")[0].rstrip(), results[1], 1)]
        members = [(member_name(n, i), at) for n, at, size in groups for i in range(size)]
        for index, member in enumerate(members):
            value = Value(type_ if len(members) == 1 else UNKNOWN, op, index)
            op.results.append(self.define(*member, value))

    def _skimmer(self, start: int, op: Operation) -> Skimmer:
        regions: list[Region] = []

        def read_region(offset: int, names: list[Ref]) -> int:
            if offset not in self._regions:
                self.open_ops.append(op)
                self.declare_arguments(self._guess_arguments(op, names))
                self._read_region(offset)
                self.open_ops.pop()
            region, end = self._regions[offset]
            region.parent, op.regions = op, regions
            regions.append(region)
            return end

        def is_op(word: str, deeper: bool) -> bool:
            if word in _NEVER_KEYWORDS:
                return True
            is_known = self.modern_name(word, "") is not None
            return not deeper and (is_known or self._has_unknown_default_dialect())

        return Skimmer(self.text, start, read_region, is_op)

    def _guess_arguments(self, op: Operation, names: list[Ref]) -> list[tuple[Ref, Type]]:
        """Any name in the header may be an argument. Only a function's types can be trusted."""
        is_function = _match_function_head(self.text, op.offset + len(op.name)) and not op.regions
        return [
            ((name, at), self._type_after(at + len(name)) if is_function else UNKNOWN)
            for name, at in dict(reversed(names[-limits.RESULTS :])).items()
            if "#" not in name
        ][::-1]


def _gap(offset: int) -> Operation:
    gap = Operation(ELLIPSIS, None, offset)
    gap.opaque = True
    return gap


def _has_moved(registry: Registry, op: Operation | None) -> bool:
    """Such an op may have its old syntax, which we don't know."""
    return bool(op and op.spelling and not registry.modern_name(op.spelling, "", False))


def _mark_misplaced(region: Region) -> None:
    """With a `}` missing, the last ops at each depth stand in the wrong region."""
    while region.blocks and region.blocks[-1].operations:
        for op in region.blocks[-1].operations:
            op.faulty |= op.definition is not None and op.definition.terminator
        last = region.blocks[-1].operations[-1]
        last.faulty = True
        if not last.regions:
            return
        region = last.regions[-1]
