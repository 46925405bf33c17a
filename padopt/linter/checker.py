"""Applies the rules to one text. No fault of ours in one part stops the others."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from padopt.bugs import describe_internal_error
from padopt.ir import Operation
from padopt.linter.coverage import (
    CHECKED_OPS,
    LEARNED_DIALECT,
    OPAQUE_OPS,
    PARTLY_CHECKED_OPS,
    UNKNOWN_DIALECT,
)
from padopt.linter.expected_errors import ExpectedErrors
from padopt.linter.findings import INTERNAL_ERROR, UNREAD_BUILT_IN_OPS
from padopt.linter.repeats_in_logs import FirstSightings
from padopt.linter.rule import ERROR, Context, Rule, TestContext
from padopt.linter.rules import RULES, rules_for, unused_suppression
from padopt.linter.statements import Statements
from padopt.linter.suppressions import Suppressions
from padopt.project.config import Settings
from padopt.project.snippets import HostFile, read_document
from padopt.project.snippets.placeholders import is_at_placeholder
from padopt.schema import Registry
from padopt.syntax.recovery import read_tolerantly, undeclared_in_isolation
from padopt.text.diagnostics import NEVER_CLOSED, SYNTAX, VERIFIER, Diagnostic
from padopt.text.source import Chunk, Source
from padopt.verify.doubts import is_unwritten
from padopt.verify.tolerant import verify_tolerantly
from padopt.verify.walk import Passed

SNIPPETS = "snippets in docs"

_UNSPLIT = "this marker doesn't split the file, because no RUN line has --split-input-file"


def diagnose(host: Source, settings: Settings, statistics: Counter[str]) -> list[Diagnostic]:
    """What is wrong in a file and isn't expected or silenced, at offsets in `host.text`."""
    document = read_document(host)
    rules = rules_for(settings)
    checker = _Checker(host, document, settings, statistics)
    suppressions = Suppressions(host, document)
    statistics[SNIPPETS] += len(document.snippets) if document.embedded else 0
    found = [mistake for mistake in suppressions.mistakes if mistake.rule in rules]
    reports_unused = unused_suppression.RULE.name in rules
    sightings = FirstSightings()
    for chunk in document.chunks:
        needed = rules if reports_unused else rules - suppressions.rules_off_throughout(chunk)
        if any(RULES[name].check for name in needed):
            diagnostics = checker.check_chunk(chunk, needed)
            if dump := document.dumps.get(chunk.start):
                diagnostics = sightings.among(diagnostics, dump)
            found += _guarded(diagnostics, chunk.start)
    found += _guarded(checker.check_host(rules), 0)
    found = [diagnostic for diagnostic in found if not suppressions.silences(diagnostic)]
    if reports_unused:
        found += suppressions.unused(rules)
    for diagnostic in found:
        if diagnostic.rule != INTERNAL_ERROR:
            diagnostic.severity = settings.severity(diagnostic.rule, diagnostic.severity)
    return found


def _guarded(diagnostics: Iterator[Diagnostic], offset: int) -> Iterator[Diagnostic]:
    try:
        yield from diagnostics
    except Exception as error:
        yield Diagnostic(describe_internal_error(error), offset, INTERNAL_ERROR)


class _Checker:
    def __init__(
        self, host: Source, document: HostFile, settings: Settings, statistics: Counter[str]
    ) -> None:
        self._host = host
        self._document = document
        self._settings = settings
        self._statistics = statistics
        self._rules = list(RULES.values())
        self._expected = ExpectedErrors(document.code)
        self._passed: Passed = {}

    def check_chunk(self, chunk: Chunk, rules: frozenset[str]) -> Iterator[Diagnostic]:
        context = self._read(chunk, self._statistics)
        # A test of the parser need not be sound past the error that it expects.
        stop = self._expected.parsing_stops_at(context, chunk)
        if self._document.expects_errors(chunk):
            stop = chunk.start
        unreached = self._expected.unreached_errors(context)
        caused_by_marker = self._errors_that_splitting_cures(context, chunk)
        for rule in self._rules:
            if rule.check is None or rule.name not in rules:
                continue
            for diagnostic in rule.check(context):
                _stamp(diagnostic, rule)
                reached = diagnostic not in unreached and _is_before(diagnostic, stop)
                if (reached or rule.severity != ERROR) and not self._expected.covers(diagnostic):
                    if diagnostic.offset in caused_by_marker:
                        diagnostic.note(_UNSPLIT, caused_by_marker[diagnostic.offset])
                    context.shared(Statements).anchor(diagnostic)
                    yield diagnostic

    def check_host(self, rules: frozenset[str]) -> Iterator[Diagnostic]:
        for rule in self._rules:
            if rule.check_host and rule.name in rules:
                yield from [_stamp(each, rule) for each in rule.check_host(self._document)]
        test = self._document.test
        if test is None or test.is_opaque:
            return
        for part in test.parts:
            context = TestContext(test, part, self._expected.annotations, self._settings.registry())
            for rule in self._rules:
                if rule.check_test and rule.name in rules:
                    yield from [_stamp(diagnostic, rule) for diagnostic in rule.check_test(context)]

    def _read(self, chunk: Chunk, statistics: Counter[str]) -> Context:
        registry, document = self._settings.registry(), self._document
        fragment = self._settings.fragments or document.is_fragment(chunk)
        reading = read_tolerantly(chunk, registry, fragment, document.own_ops)
        faults = [
            fault
            for fault in reading.diagnostics
            if not (document.embedded and is_at_placeholder(document.code.text, fault.offset))
        ]
        if document.test and fragment and not self._settings.fragments:  # a part that is joined
            faults += undeclared_in_isolation(chunk, registry)
        faults += verify_tolerantly(reading, registry, self._passed)
        context = Context(
            reading.module, registry, self._host, document, fragment, faults, statistics
        )
        written = [op for op in context.operations if not is_unwritten(op)]
        opaque = [op for op in written if not (op.definition or op in reading.partly_checked)]
        statistics.update([PARTLY_CHECKED_OPS] * len(reading.partly_checked.intersection(written)))
        statistics[CHECKED_OPS] += len(written) - len(opaque)
        statistics[OPAQUE_OPS] += len(opaque)
        statistics.update(filter(None, [_why_opaque(op, registry) for op in opaque]))
        if reading.diagnostics and not registry.has_packs:
            unread = [op for op in written if op.opaque and op.faulty and registry.op(op.name)]
            statistics.update([UNREAD_BUILT_IN_OPS] * len(unread))
        return context

    def _errors_that_splitting_cures(self, context: Context, chunk: Chunk) -> dict[int, int]:
        """The offset of each, and of the marker before it."""
        errors = _error_offsets(context)
        pieces = self._document.pieces_between_markers(chunk) if errors else []
        return {
            offset: before.end
            for before, piece in pairwise(pieces)
            if (inside := {offset for offset in errors if piece.start <= offset <= piece.end})
            for offset in inside - _error_offsets(self._read(piece, Counter()))
        }


def _why_opaque(op: Operation, registry: Registry) -> str | None:
    """A bare name is of its parent's dialect. An op with an error has its finding instead."""
    names = (each.name for each in (op, *op.ancestors()) if "." in each.name.strip("."))
    dialect = next(names, "builtin").partition(".")[0]
    if op.faulty or registry.is_built_in(dialect) or not dialect.isidentifier():
        return None
    return (LEARNED_DIALECT if dialect in registry.dialect_names else UNKNOWN_DIALECT) + dialect


def _is_before(diagnostic: Diagnostic, stop: int | None) -> bool:
    """Whether a parser that gives up at `stop` has found it by then."""
    if stop is None:
        return True
    is_early = diagnostic.rule == SYNTAX and diagnostic.message != NEVER_CLOSED
    return is_early and diagnostic.offset < stop


def _error_offsets(context: Context) -> set[int]:
    return {fault.offset for rule in (SYNTAX, VERIFIER) for fault in context.faults(rule)}


def _stamp(diagnostic: Diagnostic, rule: Rule) -> Diagnostic:
    diagnostic.rule, diagnostic.severity = rule.name, rule.severity
    return diagnostic
