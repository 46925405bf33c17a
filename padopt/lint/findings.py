"""Findings: diagnostics in readable text, with all that a report needs from their file."""

import re
from collections import Counter
from typing import NamedTuple

from padopt.text.diagnostics import Diagnostic
from padopt.text.excerpts import Excerpt, excerpt
from padopt.text.source import Source, to_readable

INTERNAL_ERROR = "internal-error"
"""Stands where a rule's name would. It is no rule, so nothing can silence it."""

_LONGEST_TOKEN = 100
_TOKEN = re.compile(r'"(?:[^"\\\n]|\\.)*"|[%@^#!]?[\w.$]+|[\xc0-\xff][\x80-\xbf]*|\S', re.ASCII)


class Place(NamedTuple):
    """`column` counts bytes and `character` code points, both from 1.

    `length` is that of the token there, in code points.
    """

    line: int = 1
    column: int = 1
    character: int = 1
    length: int = 0
    excerpt: Excerpt = Excerpt("", 0)


class Note(NamedTuple):
    place: Place
    message: str


class Finding(NamedTuple):
    """The order of the fields is the order of a report."""

    path: str
    place: Place
    severity: str
    rule: str
    message: str
    notes: tuple[Note, ...] = ()


class Report:
    """The outcome for any number of files. `statistics` maps a label to a count.

    `fixed` counts the ops that were upgraded, or would be. `output` holds, by path, each diff and
    the fixed standard input. `unwritten` holds, by path, why a fixed file couldn't be saved.
    """

    def __init__(self) -> None:
        self.findings: list[Finding] = []
        self.statistics: Counter[str] = Counter()
        self.files = 0
        self.fixed = 0
        self.output: dict[str, bytes] = {}
        self.unwritten: dict[str, str] = {}

    def add(self, other: "Report") -> None:
        self.findings += other.findings
        self.statistics.update(other.statistics)
        self.files += other.files
        self.fixed += other.fixed
        self.output |= other.output
        self.unwritten |= other.unwritten


def locate(diagnostic: Diagnostic, source: Source) -> Finding:
    return Finding(
        source.name,
        _place(source, diagnostic.offset),
        diagnostic.severity,
        diagnostic.rule,
        to_readable(diagnostic.message),
        tuple(Note(_place(source, n.offset), to_readable(n.message)) for n in diagnostic.notes),
    )


def _place(source: Source, offset: int) -> Place:
    text = source.text
    line, column = source.position(offset)
    before = "" if text.isascii() else text[offset - column + 1 : offset]
    character = column - len(before) + len(to_readable(before))
    token = _TOKEN.match(text, offset, offset + _LONGEST_TOKEN)
    length = len(to_readable(token[0])) if token else 0
    return Place(line, column, character, length, excerpt(source, offset))
