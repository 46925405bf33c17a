"""Findings as the protocol's diagnostics, and the actions that fix or silence them."""

import re
from collections.abc import Iterator

from lsprotocol import types

from padopt.linter.findings import span_of
from padopt.linter.rule import ERROR
from padopt.linter.rules import RULES
from padopt.server.abilities import Abilities
from padopt.server.snapshot import Snapshot
from padopt.text.diagnostics import Diagnostic
from padopt.text.edits import Edit, Fix
from padopt.text.excerpts import printable

_CODE = re.compile(r'(?:"(?:[^"\\\n]|\\.)*+"?|[^"/\r\n]|/(?!/))*+')
_NAMED_RULES = re.compile(r"//[ \t]*padopt:[ \t]*ignore\[[^\]\n]*(?=\])")


def describe(snapshot: Snapshot, finding: Diagnostic, abilities: Abilities) -> types.Diagnostic:
    def range_of(diagnostic: Diagnostic) -> types.Range:
        return snapshot.positions.range(span_of(diagnostic, snapshot.source.text))

    notes = [
        types.DiagnosticRelatedInformation(
            types.Location(snapshot.uri, range_of(note)), printable(note.message)
        )
        for note in finding.notes
    ]
    message = printable(finding.message)
    if not abilities.related_information:
        for note in notes:
            message += f"\nnote, line {note.location.range.start.line + 1}: {note.message}"
        notes = []
    severities = types.DiagnosticSeverity
    return types.Diagnostic(
        range=range_of(finding),
        message=message,
        severity=severities.Error if finding.severity == ERROR else severities.Warning,
        code=finding.rule,
        source="padopt",
        related_information=notes or None,
    )


def fixes_in(snapshot: Snapshot, selection: types.Range) -> Iterator[tuple[Diagnostic, Fix]]:
    """For each finding on the selection's lines, its own fix and then a comment to silence it."""
    start, end = selection.start, selection.end
    # The end is exclusive, so a selection of whole lines ends on one that isn't in it.
    lines = range(start.line, end.line + (end.character > 0 or end.line == start.line))
    for finding in snapshot.findings:
        if snapshot.positions.position(finding.offset).line in lines:
            if fix := finding.fix:
                if not fix.is_safe or snapshot.is_read_by_a_test:
                    fix = Fix(f"{fix.title} (unsafe: a test may fail)", fix.edits, is_safe=False)
                yield finding, fix
            if finding.rule in RULES and snapshot.chunk_at(finding.offset):
                yield (
                    finding,
                    Fix(f"Silence {finding.rule} here", (_silencing(snapshot, finding),), True),
                )


def _silencing(snapshot: Snapshot, finding: Diagnostic) -> Edit:
    """A comment at the end of the line moves no other line, so it is the first choice."""
    host, code = snapshot.positions.text, snapshot.document.code.text
    start = code.rfind("\n", 0, finding.offset) + 1
    found = _CODE.match(code, start)
    assert found is not None
    end, comment = found.end(), f"// padopt: ignore[{finding.rule}]"
    if not code.startswith("//", end):
        return Edit(start + len(found[0].rstrip(" \t")), end, f"  {comment}")
    if found[0].strip() and (named := _NAMED_RULES.match(code, end)):
        return Edit(named.end(), named.end(), f", {finding.rule}")
    margin = host[start : end - len(found[0].lstrip(" \t"))]
    line_end = re.compile(r"\r\n?|\n").search(host)
    return Edit(start, start, margin + comment + (line_end[0] if line_end else "\n"))
