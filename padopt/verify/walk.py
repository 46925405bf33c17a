"""The order of verification, which decides the error that a faulty program gets.

An op is checked on entry, then its blocks with their ops, then the isolated ops in them, then its
regions as a whole. Dominance comes last, once for each isolated op.
"""

from collections.abc import Callable, Sequence
from typing import Any

from padopt.ir import Block, Operation
from padopt.ir.memo import Memo, shared
from padopt.ir.symbols import Symbols
from padopt.options import VerifyOptions
from padopt.schema import OpDef, Registry
from padopt.schema.op import Check
from padopt.schema.type_rules import is_by_signature
from padopt.text.diagnostics import Diagnostic, Fault
from padopt.verify import declared, structure, symbols
from padopt.verify.dominance import Dominance, Use, check_isolation, unusual_uses

Passed = dict[tuple[object, ...], list[Check]]
"""For each signature that has passed, the checks that look at more than it holds."""


class _Running:
    registry: Registry


def current_registry() -> Registry:
    """For a check that consults other dialects: the registry of the verifier that runs it."""
    return shared(_Running).registry


class Verifier:
    def __init__(
        self, registry: Registry, options: VerifyOptions, passed: Passed | None = None
    ) -> None:
        self.registry = registry
        self.options = options
        self.errors: list[Diagnostic] = []
        self.symbols = Symbols()
        self._checks_left = {} if passed is None else passed
        self._symbol_users: list[Operation] = []

    def run(self, root: Operation) -> list[Diagnostic]:
        with Memo():
            shared(_Running).registry = self.registry
            self._verify_isolated(root)
        return self.errors

    # The steps, which the tolerant verifier softens

    def attempt(self, op: Operation, step: Callable[..., None], *arguments: Any) -> None:
        """Run one step, whose `Fault` is about `op`."""
        step(*arguments)

    def enter(self, op: Operation, definition: OpDef) -> None:
        signature = declared.signature(op)
        checks = self._checks_left.get(signature)
        if checks is None or definition.parents or definition.single_block:
            self.check_declared(op, definition, is_new=checks is None)
        if definition.terminator:
            self.check_is_last(op)
        if definition.symbol:
            symbols.check_symbol(op)
        if checks is None:
            self.run_checks(op, definition.checks)
            left = [check for check in definition.checks if not is_by_signature(check)]
            self._checks_left[signature] = left
        elif checks:
            self.run_checks(op, checks)

    def enter_unknown(self, op: Operation) -> None:
        """An op without a definition has no rules of its own."""

    def check_declared(self, op: Operation, definition: OpDef, is_new: bool = True) -> None:
        if is_new:
            declared.check_counts(op, definition)
        if definition.parents:
            self.check_parent(op, definition)
        if definition.single_block:
            structure.check_single_blocks(op, definition)
        if is_new:
            declared.check_constraints(op, definition)

    def check_parent(self, op: Operation, definition: OpDef) -> None:
        structure.check_parent(op, definition)

    def check_is_last(self, op: Operation) -> None:
        structure.check_is_last(op)

    def run_checks(self, op: Operation, checks: Sequence[Check]) -> None:
        for check in checks:
            check(op)

    def leave(self, op: Operation, definition: OpDef) -> None:
        if definition.implicit_terminator:
            structure.check_implicit_terminator(op, definition)
        for check in definition.region_checks:
            check(op)
        if definition.padding_check and not self.options.allow_negative_padding:
            definition.padding_check(op)

    def check_block_start(self, block: Block, owner: Operation) -> None:
        structure.check_block_start(block, owner)

    def check_block_end(self, block: Block, owner: Operation) -> None:
        structure.check_block_end(block, owner)

    def check_symbol_uses(self, op: Operation) -> None:
        assert op.definition is not None and op.definition.symbol_check is not None
        op.definition.symbol_check(op, self.symbols)

    def check_symbol_table(self, op: Operation) -> None:
        for _, fault in symbols.redefinitions(op):
            raise fault

    def uses_to_check(self, op: Operation) -> list[Use]:
        return unusual_uses(op)

    # The walk

    def _verify_isolated(self, op: Operation) -> bool:
        uses = self.uses_to_check(op)
        try:
            self._verify(op, uses)
            dominance = Dominance()
            for user, index in uses:
                self.attempt(user, dominance.check, user, index)
        except _Reported:
            return False
        except Fault as fault:
            self.errors += [fault.diagnostic, *fault.further]
            return False
        return True

    def _verify(self, op: Operation, uses: list[Use] | None = None) -> None:
        definition = op.definition
        for name in op.attributes:
            if "." in name:
                self.attempt(op, self._check_dialect_attribute, op, name)
        if definition is None:
            self.attempt(op, self.enter_unknown, op)
        else:
            self.attempt(op, self.enter, op, definition)
            if definition.symbol_check:
                self._symbol_users.append(op)
        if op.regions:
            self._verify_regions(op, uses or [])
        if definition is not None and (
            op.regions or definition.region_checks or definition.padding_check
        ):
            self.attempt(op, self.leave, op, definition)

    def _check_dialect_attribute(self, op: Operation, name: str) -> None:
        dialect = self.registry.attribute_dialect(name)
        if dialect and dialect.check_attribute:
            dialect.check_attribute(op, name, op.attributes[name])

    def _verify_regions(self, op: Operation, uses: list[Use]) -> None:
        definition = op.definition
        earlier_users = len(self._symbol_users)
        isolated = []
        is_plain = structure.has_plain_blocks(op)
        if not is_plain:
            self.attempt(op, structure.check_regions, op)
        for region in op.regions:
            for block in region.blocks:
                if not is_plain:
                    self.attempt(op, self.check_block_start, block, op)
                for inner in block.operations:
                    if inner.regions and inner.definition and inner.definition.isolated:
                        isolated.append(inner)
                    else:
                        self._verify(inner)
                if not is_plain:
                    self.attempt(op, self.check_block_end, block, op)
        # A list, so that every one of them is verified.
        if isolated and not all([self._verify_isolated(inner) for inner in isolated]):
            raise _Reported
        if definition is not None and definition.isolated:
            for user, index in sorted(uses, key=lambda use: _last_region_first(use[0])):
                self.attempt(user, check_isolation, op, user, index)
        if definition is not None and definition.symbol_table:
            self.check_symbol_table(op)
            for user in sorted(self._symbol_users[earlier_users:], key=_last_region_first):
                self.attempt(user, self.check_symbol_uses, user)
            del self._symbol_users[earlier_users:]


def _last_region_first(op: Operation) -> list[tuple[int, int]]:
    """mlir-opt looks at the uses in a region, and then at the regions inside it from the last."""
    path = []
    while (block := op.parent) and block.parent and (owner := block.parent.parent):
        path.append((-owner.offset, -owner.regions.index(block.parent)))
        op = owner
    return path[::-1]


class _Reported(Exception):
    """An op inside failed, and its error is already recorded."""
