"""Findings that a test asks for with `expected-error` or `expected-warning`."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from padopt.dialects import built_in_registry
from padopt.ir import Operation
from padopt.ir.node import nodes_within
from padopt.ir.unknowns import Opaque, is_learned
from padopt.linter.rule import ERROR, WARNING, Context
from padopt.linter.statements import Statements
from padopt.text.diagnostics import SYNTAX, VERIFIER, Diagnostic
from padopt.text.source import Chunk, Source

if TYPE_CHECKING:
    from padopt.text.expectations import Expectation

_DIALECT_SYMBOL = re.compile(r"[!#](\w+)[.<]")


class ExpectedErrors:
    """The annotations of one file. One that nothing meets is left alone: a pass may meet it."""

    def __init__(self, code: Source) -> None:
        self._code = code
        self._expectations = None
        self.annotations: list[Expectation] = []
        if "expected-" in code.text:
            from padopt.text.expectations import Expectations

            self._expectations = Expectations(code)
            self.annotations = self._expectations.annotations

    @cached_property
    def _lines(self) -> dict[str, dict[int | None, list["Expectation"]]]:
        """The annotations by severity, and then by the line that they are about."""
        found: dict[str, dict[int | None, list[Expectation]]] = {ERROR: {}, WARNING: {}}
        for each in self.annotations:
            found.get(each.severity, {}).setdefault(each.line, []).append(each)
        return found

    def covers(self, diagnostic: Diagnostic) -> bool:
        """Only the verifier's messages are mlir-opt's; for the others, the line must do."""
        if self._expectations is None:
            return False
        if self._expectations.claim(diagnostic):
            return True
        # The note of a syntax error may mark where mlir-opt reports it.
        places = [diagnostic, *diagnostic.notes] if diagnostic.rule == SYNTAX else [diagnostic]
        lines = {self._code.position(each.offset)[0] for each in places}
        expected = self._lines[diagnostic.severity]
        return diagnostic.rule != VERIFIER and any(line in expected for line in lines)

    def parsing_stops_at(self, context: Context, chunk: Chunk) -> int | None:
        """The offset of the first expected error that is, or may be, a parser's.

        mlir-opt reads nothing past it.
        """
        if not self._lines[ERROR]:
            return None
        stops = [error.offset for error in context.faults(SYNTAX) if self.covers(error)]
        for error in context.faults(VERIFIER):
            self.covers(error)  # an annotation that this meets is the verifier's
        first, last = self._code.position(chunk.start)[0], self._code.position(chunk.end)[0]
        stops += [
            self._code.line_start(line)
            for line in range(first, last + 1)
            if not all(each.met for each in self._lines[ERROR].get(line, ()))
            and self._has_unknown_syntax(context, line)
        ]
        return min(stops, default=None)

    def unreached_errors(self, context: Context) -> set[Diagnostic]:
        """The verifier's errors that an expected one hides from mlir-opt.

        It leaves an isolated op at its first error. A foreign op's verifier runs before those of
        the ops in it, and may be what an annotation there expects. So may that of a project's own
        version of a built-in op. Symbols are looked up last, if all else in their table is sound.
        """
        if not self._lines[ERROR]:
            return set()
        extents = context.shared(Statements).extents
        unreached: set[Diagnostic] = set()
        given_up: set[Operation] = set()
        failed: set[Operation] = set()
        errors = sorted(context.faults(VERIFIER), key=lambda e: (e.is_from_lookup, e.offset))
        for error in errors:
            if (op := extents.op_at(error.offset)) is None:
                continue
            around = [*op.ancestors()]
            isolated = next(filter(_is_isolated, [op, *around]), None)
            is_annotated = self._code.position(error.offset)[0] in self._lines[ERROR]
            may_differ = any(o.is_foreign for o in around) or _is_projects_version(op, context)
            if self.covers(error):
                given_up.update([isolated] if isolated else [])
                failed.update([] if error.is_from_lookup else around)
            elif (
                isolated in given_up
                or (is_annotated and may_differ)
                or (error.is_from_lookup and _table_around(op) in failed)
            ):
                unreached.add(error)
        return unreached

    def _has_unknown_syntax(self, context: Context, line: int) -> bool:
        text, start = self._code.text, self._code.line_start(line)
        end = text.find("\n", start)
        code = text[start : len(text) if end < 0 else end].partition("//")[0].rstrip()
        if any(not context.registry.is_built_in(name) for name in _DIALECT_SYMBOL.findall(code)):
            return True
        ends = start + len(code) - len(code.lstrip()), start + len(code) - 1
        extents = context.shared(Statements).extents
        return bool(code) and any(map(_is_unknown, filter(None, map(extents.op_at, ends))))


def _is_projects_version(op: Operation, context: Context) -> bool:
    ours = built_in_registry().op(op.name)
    return ours is not None and context.registry.op(op.name) is not ours


def _table_around(op: Operation) -> Operation | None:
    return next((o for o in op.ancestors() if o.definition and o.definition.symbol_table), None)


def _is_isolated(op: Operation) -> bool:
    """An opaque op may be."""
    return bool(op.regions) and (op.definition is None or op.definition.isolated)


def _is_unknown(op: Operation) -> bool:
    types = [value.type for value in (*op.operands, *op.results)]
    nodes = nodes_within([*types, *op.attributes.values()])
    return op.is_foreign or any(isinstance(node, Opaque) or is_learned(node) for node in nodes)
