"""Findings: diagnostics in readable text, with all that a report needs from their file."""

import re
from collections import Counter

from padopt.linter.rule import ERROR
from padopt.text.diagnostics import Diagnostic
from padopt.text.edits import Diff
from padopt.text.excerpts import Excerpt, excerpt
from padopt.text.records import Record
from padopt.text.source import Source, to_readable
from padopt.text.spans import Span

INTERNAL_ERROR = "internal-error"
"""Stands where a rule's name would. It is no rule, so nothing can silence it."""

SAFE, UNSAFE = "safe", "unsafe"

_LONGEST_TOKEN = 100
_LONGEST_LINE = 2_000
_SPACE_OR_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*+")|\s++|//.*', re.ASCII)
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|[%@^#!]?[\w.$]+|[\xc0-\xff][\x80-\xbf]*|\S', re.ASCII)
_NEXT_TOKEN = re.compile(rf"[ \t]*+(?!//)({_TOKEN.pattern})", re.ASCII)
_STRING = re.compile(r'"(?:[^"\\\n]|\\.)*+"')


class Place(Record):
    """`column` counts bytes and `character` code points, both from 1.

    `length` is that of what is meant there, in code points.
    """

    line: int = 1
    column: int = 1
    character: int = 1
    length: int = 0
    excerpt: Excerpt = Excerpt("", 0)


class Note(Record):
    place: Place
    message: str


class Finding(Record):
    """The order of the fields is the order of a report.

    `fingerprint` stays the same when the code moves or is laid out anew. Baselines of 0.2.0 hold
    the `first_fingerprint`, which a comment or a space could change.
    """

    path: str
    place: Place
    severity: str
    rule: str
    message: str
    notes: tuple[Note, ...] = ()
    fingerprint: str = ""
    symbol: str = ""
    first_fingerprint: str = ""
    fix: str = ""  # `SAFE` or `UNSAFE`, if there is one


UNREAD_BUILT_IN_OPS = "built-in ops with a syntax error"
"""A label among the statistics. It isn't counted where there is a pack."""


class Report:
    """The outcome for any number of files. `statistics` maps a label to a count.

    `fixed` counts, by noun, what was fixed or would be. By path, `diffs` holds each diff, `output`
    the fixed content that isn't saved, and `unwritten` why a fixed file couldn't be.
    `withheld_fixes` are the unsafe ones that a diff leaves out. `by_minimum` has the statistics of
    the files that have each value of `min-checked`.
    """

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.statistics: Counter[str] = Counter()
        self.files = 0
        self.fixed: Counter[str] = Counter()
        self.withheld_fixes = 0
        self.by_minimum: dict[float, Counter[str]] = {}
        self.diffs: dict[str, Diff] = {}
        self.output: dict[str, bytes] = {}
        self.unwritten: dict[str, str] = {}

    def add(self, other: "Report") -> None:
        self.findings += other.findings
        self.statistics.update(other.statistics)
        self.files += other.files
        self.fixed += other.fixed
        self.withheld_fixes += other.withheld_fixes
        self.diffs |= other.diffs
        self.output |= other.output
        self.unwritten |= other.unwritten


class Checked(Record):
    """The report on one file. It has the `content` digest if it is one that the cache may keep."""

    report: Report
    content: str | None = None
    has_fixes: bool = False


def internal_error(path: str, message: str) -> Checked:
    report = Report()
    report.files = 1
    report.findings = [Finding(path, Place(), ERROR, INTERNAL_ERROR, message)]
    return Checked(report)


def locate(diagnostic: Diagnostic, source: Source) -> Finding:
    return Finding(
        source.name,
        _place(source, diagnostic),
        diagnostic.severity,
        diagnostic.rule,
        to_readable(diagnostic.message),
        tuple(Note(_place(source, note), to_readable(note.message)) for note in diagnostic.notes),
        _fingerprint(diagnostic, source),
        to_readable(diagnostic.symbol),
        _first_fingerprint(diagnostic, source),
        "" if diagnostic.fix is None else SAFE if diagnostic.fix.is_safe else UNSAFE,
    )


def span_of(diagnostic: Diagnostic, text: str) -> Span:
    start = diagnostic.offset
    if diagnostic.end is not None:
        return Span(start, diagnostic.end)
    token = _TOKEN.match(text, start, start + _LONGEST_TOKEN)
    return Span(start, token.end() if token else start)


def _place(source: Source, diagnostic: Diagnostic) -> Place:
    text = source.text
    start, end = span_of(diagnostic, text)
    line, column = source.position(start)
    before = "" if text.isascii() else text[start - column + 1 : start]
    character = column - len(before) + len(to_readable(before))
    return Place(line, column, character, len(to_readable(text[start:end])), excerpt(source, start))


def _fingerprint(diagnostic: Diagnostic, source: Source) -> str:
    """Of the rule, the token, and the code of its statement or line. Baselines store it."""
    text, (start, end) = source.text, span_of(diagnostic, source.text)
    line = Span(text.rfind("\n", 0, start) + 1, text.find("\n", end) + 1 or len(text))
    if not diagnostic.statement and "//" in _STRING.sub("", text[line.start : start]):
        return _digest(
            diagnostic.rule, text[start:end], text[slice(*line)]
        )  # it is about a comment
    token = text[start:end]
    if diagnostic.end is None:  # an error may point at the gap after the last token that was right
        following = _NEXT_TOKEN.match(text, start, min(line.end, start + _LONGEST_TOKEN))
        token = following[1] if following else ""
    return _digest(diagnostic.rule, token, _code_in(text, diagnostic.statement or line))


def _first_fingerprint(diagnostic: Diagnostic, source: Source) -> str:
    text, (start, end) = source.text, span_of(diagnostic, source.text)
    if diagnostic.statement:
        return _digest(diagnostic.rule, text[start:end], _code_in(text, diagnostic.statement))
    code = text[source.line_start(source.position(start)[0]) : end]
    code += text[end : end + _LONGEST_LINE].partition("\n")[0]
    return _digest(diagnostic.rule, text[start:end], code)


def _code_in(text: str, span: Span) -> str:
    return _SPACE_OR_COMMENT.sub(r"\1", text[span.start : span.end])


def _digest(*parts: str) -> str:
    from hashlib import sha256

    tight = [re.sub(r"[ \t\r\n]+", "", part) for part in parts]
    return sha256("\n".join(tight).encode("latin-1")).hexdigest()[:16]
