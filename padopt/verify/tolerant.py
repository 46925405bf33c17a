"""The verifier for the linter: one error for each faulty op, and none that rests on a guess.

An op that fails a rule is marked `faulty`, whether or not the error is reported.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any

from padopt.ir import Block, Operation
from padopt.ir.attributes import SymbolRefAttr
from padopt.ir.operation import FAULTY, STAND_IN
from padopt.ir.symbols import symbol_name
from padopt.options import VerifyOptions
from padopt.schema import OpDef, Registry
from padopt.schema.op import Check
from padopt.schema.traits import PAD
from padopt.syntax.recovery import Reading
from padopt.text.diagnostics import VERIFIER, Diagnostic, Fault
from padopt.verify import symbols
from padopt.verify.dominance import Dominance, Use, check_isolation, unusual_uses
from padopt.verify.doubts import has_unknown_ending, involves_unknowns, is_unwritten
from padopt.verify.walk import Passed, Verifier

# A value's name, and what stands between a type's angle brackets.
_without_particulars = re.compile(r" '%[^']*+'|(?<=\w)<[^']*>(?=')").sub


def verify_tolerantly(
    reading: Reading, registry: Registry, passed: Passed | None = None
) -> list[Diagnostic]:
    """The parts of one file may share what has `passed`."""
    return _TolerantVerifier(reading, registry, passed).run(reading.module)


class _Unjudged(Exception):
    """The op fails a rule, but might not if we knew more."""


class _TolerantVerifier(Verifier):
    def __init__(self, reading: Reading, registry: Registry, passed: Passed | None) -> None:
        super().__init__(registry, VerifyOptions(), passed)
        self.reading = reading
        self.fragment = reading.fragment
        self._unsure_symbols = set(reading.symbols)

    def attempt(self, op: Operation, step: Callable[..., None], *arguments: Any) -> None:
        if op.doubts & (FAULTY | STAND_IN):
            return
        try:
            step(*arguments)
        except _Unjudged:
            op.doubts |= FAULTY
        except Fault as fault:
            op.doubts |= FAULTY
            if not (step in (self.enter, self.leave) and self._is_other_rule(op, fault.diagnostic)):
                self.errors.append(fault.diagnostic)

    def _is_other_rule(self, op: Operation, error: Diagnostic) -> bool:
        """Whether the project's version of this op lacks the rule."""
        gist = _without_particulars("", error.message.removeprefix(f"'{op.name}' op "))
        self.reading.breaches.append((op, gist, error.offset))
        return gist in self.registry.other_rules.get(op.name, ())

    def enter_unknown(self, op: Operation) -> None:
        self._check_operand_types(op)
        if op in self.reading.outlined and (definition := self.registry.op(op.name)):
            self._check_structure(op, definition)

    def _check_structure(self, op: Operation, definition: OpDef) -> None:
        """The rules of a skimmed op that no C++ in its header has a say in."""
        if definition.parents:
            self.check_parent(op, definition)
        if "sym_name" in op.attributes and not _has_doubted_parent(op):
            symbols.check_in_table(op)
        if definition.symbol_table:
            self.check_symbol_table(op)
        if definition.isolated:
            dominance = Dominance()
            for user, index in _judgeable(unusual_uses(op, definition)):
                self.attempt(user, check_isolation, op, user, index)
                self.attempt(user, dominance.check, user, index)

    def _check_operand_types(self, op: Operation) -> None:
        for value, mismatch in self.reading.mismatches.get(op, ()):
            if not (value.defining_op and value.defining_op.faulty):
                if not (op.definition and self._is_other_rule(op, mismatch)):
                    self.errors.append(mismatch)
                raise _Unjudged

    def enter(self, op: Operation, definition: OpDef) -> None:
        if op in self.reading.mismatches:
            self._check_operand_types(op)
        is_placed = definition.parents or (definition.terminator and not op.successors)
        try:
            if is_placed and _has_doubted_parent(op):
                self.check_declared(op, definition)
            else:
                super().enter(op, definition)
        except Fault:
            if self._is_excused(op):
                raise _Unjudged from None
            raise

    def _is_excused(self, op: Operation) -> bool:
        assert op.definition is not None
        parent = op.parent_op
        if is_unwritten(op) and parent and has_unknown_ending(parent, self.fragment):
            return True
        return involves_unknowns(op, None, in_constraint=False)

    def check_declared(self, op: Operation, definition: OpDef, is_new: bool = True) -> None:
        try:
            super().check_declared(op, definition, is_new)
        except Fault:
            if involves_unknowns(op, None, in_constraint=True):
                raise _Unjudged from None
            raise

    def check_parent(self, op: Operation, definition: OpDef) -> None:
        if not _has_doubted_parent(op) or self._has_sound_skimmed_parent(op):
            super().check_parent(op, definition)

    def _has_sound_skimmed_parent(self, op: Operation) -> bool:
        parent = op.parent_op
        return parent is not None and parent in self.reading.outlined and not parent.faulty

    def check_is_last(self, op: Operation) -> None:
        assert op.parent is not None
        last = op.parent.operations[-1]
        is_unread = last.opaque and (last.faulty or is_unwritten(last))
        if not (is_unread or _has_doubted_parent(op)):
            super().check_is_last(op)

    def run_checks(self, op: Operation, checks: Sequence[Check]) -> None:
        try:
            super().run_checks(op, checks)
        except Fault:
            definition = op.definition
            assert definition is not None
            # With a gap in its region, only a pad, or an op that checks it apart, can be judged.
            is_abridged = self.fragment and has_unknown_ending(op, True)
            if is_abridged and not (definition.region_checks or definition.has(PAD)):
                raise _Unjudged from None
            raise

    def leave(self, op: Operation, definition: OpDef) -> None:
        if op.regions and has_unknown_ending(op, self.fragment):
            if definition.padding_check:
                definition.padding_check(op)
            return
        try:
            super().leave(op, definition)
        except Fault as fault:
            if fault.diagnostic.rule == VERIFIER and involves_unknowns(op, None, False):
                raise _Unjudged from None
            raise

    def check_block_start(self, block: Block, owner: Operation) -> None:
        if not (owner.opaque or (self.fragment and not block.operations)):
            super().check_block_start(block, owner)

    def check_block_end(self, block: Block, owner: Operation) -> None:
        last = block.operations[-1] if block.operations else None
        if last and not (self.fragment or owner.opaque or last.faulty):
            super().check_block_end(block, owner)

    def check_symbol_table(self, op: Operation) -> None:
        for symbol, fault in symbols.redefinitions(op):
            self._unsure_symbols.add(symbol_name(symbol) or "")
            if not self.fragment:
                self.errors.append(fault.diagnostic)

    def check_symbol_uses(self, op: Operation) -> None:
        assert op.definition is not None
        unknown_scopes = [each for each in op.ancestors() if each.opaque]
        target = None
        for name, reference in op.attributes.items():
            if isinstance(reference, SymbolRefAttr) and op.definition.is_inherent(name):
                target = self.symbols.lookup(op, reference)
                is_unsure = target.doubts if target else self.fragment or unknown_scopes
                is_hidden = any(reference.root in self.symbols.table(s) for s in unknown_scopes)
                if is_unsure or is_hidden or reference.root in self._unsure_symbols:
                    return
        try:
            super().check_symbol_uses(op)
        except Fault as fault:
            fault.diagnostic.is_from_lookup = True
            if target and involves_unknowns(op, target, in_constraint=False):
                raise _Unjudged from None
            raise

    def uses_to_check(self, op: Operation) -> list[Use]:
        return _judgeable(super().uses_to_check(op))


def _judgeable(uses: list[Use]) -> list[Use]:
    return [
        (user, index)
        for user, index in uses
        if not user.opaque and _is_placed(user.operands[index].block)
    ]


def _is_placed(block: Block | None) -> bool:
    """Not so for a free value, or for one whose op was lost to an error."""
    return block is not None and block.parent_op is not None


def _has_doubted_parent(op: Operation) -> bool:
    return op.parent_op is not None and bool(op.parent_op.doubts)
