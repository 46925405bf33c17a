"""Turns a statement that the grammar can't parse into an opaque op."""

import re
from collections.abc import Sequence
from contextlib import suppress

from padopt.ir import Operation, Region, Type, Value
from padopt.ir.attributes import StringAttr, SymbolRefAttr
from padopt.ir.operation import FAULTY, OPAQUE, Definition
from padopt.ir.types import UNKNOWN
from padopt.syntax.actions.operations import result_groups
from padopt.syntax.recovery.policy import Recovery
from padopt.syntax.recovery.skim import ELLIPSIS, Head, Skimmer, after_space, statement_head
from padopt.syntax.scopes import member_name
from padopt.syntax.tokens import Ref, symbol_text
from padopt.text import limits
from padopt.text.diagnostics import Fault, Malformed

_KEYWORD_REACH = 20
_find_bare_names = re.compile(r"(?<![%\w.])(\w++)\s*+[:=]", re.ASCII).findall
_match_whole_gap = re.compile(r"[ \t]*+(?:=|(?![:,({]|->|loc\())").match  # or results: `... = op`
_match_declarator = re.compile(r"\s*+[:=]").match
_match_prose = re.compile(r"[ \t]*+(?!return\b)[A-Za-z][\w'-]*+(?![.<(]\S)[^\n\0{}]*+").match
_match_function_head = re.compile(
    r"\w++\.(?:\w*func\w*+|kernel|named_sequence)(?:\s++\w++)*+\s++@[^\s(]++\s*+\("
).match
_match_symbol_head = re.compile(
    r'\s*+(?:(?:public|private|nested)\s++)?(@(?:[A-Za-z_][\w$.]*+|"[^"\\\n]*+"))(?!::)', re.ASCII
).match


class Skimming:
    def __init__(self, recovery: Recovery) -> None:
        self.recovery = recovery
        self.reader = recovery.reader
        self.scopes = recovery.scopes
        self.fragment = recovery.fragment
        self.report = recovery.report
        self.possible_symbols: set[str] = set()
        self.partly_checked: set[Operation] = set()
        self.outlined: set[Operation] = set()
        self.lost_names: set[str] = set()  # those that a faulty op may define without their `%`
        # Skimming an op that failed late must not read its regions, or report them, again.
        self.regions_read: dict[int, tuple[Region, int]] = {}
        self.unclosed_at: int | None = None
        self.last_debris = -1  # where an error was reported that a misplaced brace would explain
        self._header_before: tuple[Operation, list[Ref]] | None = None

    def add_gap(self, offset: int) -> None:
        """Stand in for ops that aren't shown, or can't be read."""
        self.scopes.current_block().append(Operation(ELLIPSIS, None, offset)).doubts |= OPAQUE

    def skip(self, start: int, position: int, fault: Fault) -> tuple[list[Ref], int]:
        """Pass over a faulty statement that is no op. Returns its SSA names and its end."""
        skimmer = self._skimmer(start, Operation(""), fault)
        end = skimmer.skim(position, start)
        if not (self.fragment and skimmer.is_abridged):
            self.report(fault)
        return skimmer.names, max(end, start + 1)

    def skim_operation(
        self, start: int, failed: Operation | None, fault: Fault | None, through: int
    ) -> int:
        """`failed` is the op that the grammar began, and `fault` is why it stopped.

        The statement goes on at least to the token at `through`.
        """
        head = statement_head(self.reader.text, start)
        is_gap = self.fragment and head.name.startswith(ELLIPSIS)
        if is_gap and not head.results and (gap := _match_whole_gap(self.reader.text, head.end)):
            self.add_gap(start)
            prose = _match_prose(self.reader.text, gap.end())
            return prose.end() if prose else gap.end()
        is_excused = self.scopes.attempt.met_missing_alias or self._has_moved(failed)
        if fault and self._is_other_spelling(failed, head, fault):
            failed = fault = None

        # While its regions are read, the op keeps its definition for their default dialect.
        definition = failed.definition if failed else None
        if definition and definition.learned and not (fault or definition.default_dialect):
            definition = None  # C++ may put anything between its braces
        op = Operation(head.name, definition, head.name_offset)
        op.doubts |= OPAQUE
        if failed and (failed.spelling or failed.is_foreign):
            op.name, op.spelling = failed.name, failed.spelling
        skimmer = self._skimmer(start, op, fault)
        if head.name.isidentifier() and not head.results and self._header_before:
            # A keyword that goes on with the op before looks like an op of its own.
            last, names = self._header_before
            skimmer.names += names if self.scopes.current_block().operations[-1:] == [last] else ()
        inherited = len(skimmer.names)
        end = max(skimmer.skim(head.end, through), through + 1)
        lacks_region = definition and definition.regions and not op.regions
        if lacks_region and not (skimmer.is_abridged or (definition and definition.learned)):
            end = skimmer.assume_region(end)
        op.start, op.end = start, end
        result_types = None
        if failed and not (fault or skimmer.is_abridged or failed.offset != head.name_offset):
            result_types, fault = self._check_partly(op, failed, head, skimmer)
            if op in self.partly_checked and not skimmer.has_region_in_brackets:
                self.outlined.add(op)
            fault = None if fault and self._is_other_spelling(failed, head, fault) else fault
        op.definition = None
        op.operands = self.scopes.operands_named(skimmer.names[inherited:])
        owner = self.scopes.frames[-1].owner
        if not (owner and owner.definition) or owner.definition.symbol_table:
            self.possible_symbols.update(skimmer.symbols[:1])

        is_excused |= self.fragment and (skimmer.is_abridged or ELLIPSIS in head.name)
        if fault and not is_excused and not self._follows_from_a_brace(op, fault):
            self._keep_within(op, fault)
            if head.name.startswith(ELLIPSIS):
                fault.note("'...' is allowed in docs, and with --fragments")
            self.report(fault)
            op.doubts |= FAULTY
            stopper = statement_head(self.reader.text, through)
            if stopper.name in ("", "else") and not stopper.results:
                self.last_debris = through
            header = self.reader.text[start:end].partition("{")[0]
            self.lost_names.update(f"%{name}" for name in _find_bare_names(header))
        # With no `=`, a name that is already defined is an operand.
        if head.results and (head.is_binding or head.results not in self.scopes.values):
            types = [self._type_after(head.end)] if is_gap else result_types or []
            self._bind_results(op, (head.results, start), types)
        if inherited and self.reader.text.find("{", start, end) >= 0:
            self.scopes.loose.resolve(skimmer.names[0][1], dict(skimmer.names[:inherited]))
        elif not (op.regions or fault or self.fragment):
            self.scopes.loose.add(
                self.reader.text, op, skimmer.names[inherited:], self.scopes.values
            )
        self._header_before = None if op.regions else (op, skimmer.names[-limits.NESTING :])
        self.scopes.current_block().append(op)
        return end

    def _is_other_spelling(self, failed: Operation | None, head: Head, fault: Fault) -> bool:
        """An unknown name is only noted: a pack holds those of other versions as names."""
        offset = fault.diagnostic.offset
        if failed and offset >= head.end:
            return self.reader.is_other_spelling(failed.name, offset)
        if not failed and offset == head.name_offset and "." in head.name:
            self.reader.misreadings.append((head.name, "", offset))
        return False

    def _check_partly(
        self, op: Operation, failed: Operation, head: Head, skimmer: Skimmer
    ) -> tuple[list[Type] | None, Fault | None]:
        """A learned op whose syntax has parts that are C++: its results' types, or its fault."""
        definition = failed.definition
        if not (definition and definition.learned) or self.reader.text[op.offset] == '"':
            return None, None
        format_ = getattr(definition.at_cursor, "format", None)
        if format_ is None:
            if not skimmer.has_region_in_brackets:
                self._read_symbol_head(op, definition, head)
            return None, None

        from padopt.syntax.recovery.partial import Unmatched, check_partly

        op.definition = definition
        self.reader.open_ops.append(op)
        try:
            typed = check_partly(self.recovery, op, format_, head.end, self.regions_read)
            for ref, type_ in typed.operands:
                if type_ is UNKNOWN:
                    self.recovery.expect_defined(ref)
                else:
                    self.scopes.use(ref, type_)
        except Unmatched:
            return None, None
        except Fault as fault:
            return None, fault
        finally:
            self.reader.open_ops.pop()
        self.partly_checked.add(op)
        return typed.results, None

    def _read_symbol_head(self, op: Operation, definition: Definition, head: Head) -> None:
        """The name of a symbol that has no values. Where it stands and what it holds can then be
        checked, and only the rest of its header is lost to C++.
        """
        has_values = definition.operands or definition.results or head.results
        # The first name might be the one that it refers to.
        refers = any(c.kind is SymbolRefAttr for c in definition.attributes.values())
        found = _match_symbol_head(self.reader.text, head.end, op.end)
        if found and definition.symbol and not (has_values or refers):
            op.attributes["sym_name"] = StringAttr(symbol_text(found[1]))
            self.partly_checked.add(op)

    def _follows_from_a_brace(self, op: Operation, fault: Fault) -> bool:
        """Whether the op's region ran on past its end, which has been reported."""
        has_debris = op.start < self.last_debris < fault.diagnostic.offset
        return bool(op.regions) and (self.unclosed_at == op.end or has_debris)

    def _keep_within(self, op: Operation, fault: Fault) -> None:
        """mlir-opt notices some faults only at the next token, which is another op's."""
        diagnostic = fault.diagnostic
        if "\n" in self.reader.text[op.end : diagnostic.offset]:
            diagnostic.note("the parser stops here", diagnostic.offset)
            diagnostic.offset = op.offset

    def _has_moved(self, op: Operation | None) -> bool:
        """Such an op may have its old syntax, which we don't know."""
        return bool(
            op and op.spelling and not self.reader.registry.legacy.modern_name(op.spelling, False)
        )

    def _type_after(self, offset: int) -> Type:
        colon = after_space(self.reader.text, offset)
        with suppress(Fault):
            if self.reader.text[colon] == ":":
                type_: Type = self.reader.parse("type", colon + 1)[0]
                return type_
        return UNKNOWN

    def _bind_results(self, op: Operation, results: Ref, types: Sequence[Type]) -> None:
        try:
            groups = result_groups(results)
        except (Fault, Malformed) as problem:
            if not op.faulty:
                self.report(self.reader.error(str(problem), results[1]))
            op.doubts |= FAULTY
            groups = [(results[0].partition(":")[0].rstrip(), results[1], 1)]
        members = [(member_name(name, i), at) for name, at, size in groups for i in range(size)]
        for index, member in enumerate(members):
            value = Value(types[index] if len(members) == len(types) else UNKNOWN, op, index)
            op.results.append(self.scopes.define(*member, value))

    def _skimmer(self, start: int, op: Operation, fault: Fault | None) -> Skimmer:
        regions: list[Region] = []

        def read_region(offset: int, names: list[Ref]) -> int:
            if offset not in self.regions_read:
                self.reader.open_ops.append(op)
                has_label = self.reader.text[after_space(self.reader.text, offset + 1)] == "^"
                self.reader.declare_arguments(() if has_label else self._guess_arguments(op, names))
                self.recovery.read_region(offset)
                self.reader.open_ops.pop()
            region, end = self.regions_read[offset]
            region.parent, op.regions = op, regions
            regions.append(region)
            return end

        def is_dictionary(offset: int) -> bool:
            parsed_to = fault.diagnostic.offset if fault else start
            return offset < parsed_to and offset not in self.regions_read

        return Skimmer(self.reader.text, start, read_region, is_dictionary, self._is_op_name)

    def _is_op_name(self, word: str, is_indented: bool) -> bool:
        registry = self.reader.registry
        if "." in word:
            return not is_indented and registry.op(word) is not None
        if word in registry.legacy.EVERYDAY:
            return True
        dialects = ("builtin", self.scopes.scope.default_dialect)
        is_known = any(
            registry.op(f"{each}.{word}") for each in dialects
        ) or self.reader.modern_name(word)
        return not is_indented and bool(is_known or self.recovery.has_unknown_default_dialect())

    def _is_use_of_constant(self, name: str, offset: int) -> bool:
        value = self.scopes.values.get(name)
        op = value.defining_op if value and not self.fragment else None
        is_constant = bool(op and op.definition and op.definition.constant)
        return (
            is_constant
            and not name[1].isdigit()
            and not _match_declarator(self.reader.text, offset + len(name))
        )

    def _parameter_type(self, name: str, offset: int) -> Type:
        line = self.reader.text[max(offset - _KEYWORD_REACH, 0) : offset].rpartition("\n")[2]
        return UNKNOWN if line.rstrip()[-1:].isalpha() else self._type_after(offset + len(name))

    def _guess_arguments(self, op: Operation, names: list[Ref]) -> list[tuple[Ref, Type]]:
        """Any name in the header may be an argument.

        Only a function's types can be trusted, and not after a keyword, as in `inout %a: i8`.
        """
        is_function = not op.regions and _match_function_head(self.reader.text, op.offset)
        first_offsets: dict[str, int] = {}
        for name, offset in names[-limits.RESULTS :]:
            if not self._is_use_of_constant(name, offset):
                first_offsets.setdefault(name, offset)
        return [
            ((name, offset), self._parameter_type(name, offset) if is_function else UNKNOWN)
            for name, offset in first_offsets.items()
            if "#" not in name
        ]
