"""Each finding with its highlighted source line and notes, for a rich console.

This builds segments, never markup, so that users' brackets stay text.
"""

import re
from collections.abc import Iterator, Sequence

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment, Segments
from rich.style import Style

from padopt.linter.findings import Finding, Place
from padopt.text.excerpts import Excerpt, visible

_BOLD = Style(bold=True)
_GUTTER = Style(color="bright_blue", bold=True)
_SEVERITIES = {
    "error": Style(color="bright_red", bold=True),
    "warning": Style(color="yellow", bold=True),
    "note": Style(color="cyan", bold=True),
}
_HIGHLIGHTS = {
    "comment": Style(dim=True),
    "string": Style(color="green"),
    "name": Style(color="cyan"),
    "type": Style(color="magenta"),
    "op": _BOLD,
}
_HIGHLIGHTED = re.compile(
    r"""(?P<comment>//.*) | (?P<string>"(?:[^"\\]|\\.)*") | (?P<name>[%@^][\w.$#-]+)
      | (?P<type>[!#][\w.$]+ | \b(?:tensor|memref|vector|complex|tuple)<[\w?*\[\]]*>?
                | \b(?:index|[su]?i\d+|b?f\d+\w*)\b(?!\.))
      | (?P<op>\b[a-z_]\w*\.[\w.]+)""",
    re.VERBOSE,
)
_ELLIPSIS = "..."
_NARROWEST = 40
_CONTEXT_AFTER = 30


def render(findings: Sequence[Finding], width: int) -> Segments:
    """Source lines are cut to `width`, since a wrapped line would part from its carets."""
    return Segments(segment for finding in findings for segment in _finding(finding, width))


def _finding(finding: Finding, width: int) -> Iterator[Segment]:
    places = [finding.place, *(note.place for note in finding.notes)]
    digits = max(len(str(place.line)) for place in places)
    room = max(width - digits - len(" | "), _NARROWEST)
    yield Segment(f"{finding.severity}[{finding.rule}]", _SEVERITIES[finding.severity])
    yield Segment(f": {visible(finding.message)}", _BOLD)
    yield Segment.line()
    yield from _excerpt(finding.path, finding.place, finding.severity, digits, room)
    for place, message in finding.notes:
        yield Segment("note", _SEVERITIES["note"])
        yield Segment(f": {visible(message)}")
        yield Segment.line()
        if place != finding.place:
            yield from _excerpt(finding.path, place, "note", digits, room)
    yield Segment.line()


def _excerpt(path: str, place: Place, severity: str, digits: int, room: int) -> Iterator[Segment]:
    yield Segment(" " * digits + "--> ", _GUTTER)
    yield Segment(f"{visible(path)}:{place.line}:{place.column}")
    yield Segment.line()
    if not place.excerpt.line:
        return
    line, indent = _fit(place.excerpt, room)
    yield Segment(f"{place.line:>{digits}} | ", _GUTTER)
    yield from _highlight(line)
    yield Segment.line()
    yield Segment(" " * digits + " | " + " " * indent, _GUTTER)
    yield Segment("^" * max(min(place.length, room - indent), 1), _SEVERITIES[severity])
    yield Segment.line()


def _fit(excerpt: Excerpt, room: int) -> Excerpt:
    """The part of a line that holds the caret and fits in `room` cells."""
    line, indent = excerpt
    excess = min(cell_len(line), indent + _CONTEXT_AFTER) - room
    if excess > 0:
        line = _ELLIPSIS + Segment(line).split_cells(excess + len(_ELLIPSIS))[1].text
        indent -= excess
    if cell_len(line) > room:
        line = set_cell_size(line, room - len(_ELLIPSIS)) + _ELLIPSIS
    return Excerpt(line, indent)


def _highlight(line: str) -> Iterator[Segment]:
    position = 0
    for token in _HIGHLIGHTED.finditer(line):
        yield Segment(line[position : token.start()])
        yield Segment(token[0], _HIGHLIGHTS[str(token.lastgroup)])
        position = token.end()
    yield Segment(line[position:])
