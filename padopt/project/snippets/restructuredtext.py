"""`mlir` code directives in reStructuredText, and literal blocks after `.. highlight:: mlir`.

This follows indentation itself because docutils keeps no columns, and drops the content of
Sphinx's directives.
"""

import re

from padopt.project.snippets.layout import HostLayout, line_starts
from padopt.text.spans import Span

_BULLETS = r" *(?:(?:[-*+]|\(?(?:\d+|[a-zA-Z#])[.)]) +)*"
_LINE = re.compile(
    rf"(?P<lead>{_BULLETS})"
    r"(?P<markup>\.\.(?: +|$)(?:(?P<directive>[\w:.+-]+?) ?::(?: +(?P<argument>\S*)|$))?)?"
)
_OPTION = re.compile(r" *:[\w-]+:(?: |$)")
_CODE_DIRECTIVES = ("code", "code-block", "sourcecode", "code-tab")
_VERBATIM_DIRECTIVES = ("raw", "math", "parsed-literal")


def scan(text: str) -> HostLayout:
    layout = HostLayout([], [], [], [])
    raw_lines = text.split("\n")
    starts = line_starts(raw_lines, 0, len(text))
    lines = [line.expandtabs().rstrip(" \r") for line in raw_lines]
    default_language = ""
    following = 0
    while following < len(lines):
        number, following = following, following + 1
        line = _LINE.match(lines[number])
        assert line is not None
        indent = len(line["lead"])
        directive = (line["directive"] or "").lower()
        language = (line["argument"] or default_language).lower()
        first = following
        if directive == "highlight":
            default_language = language
        elif directive in _CODE_DIRECTIVES or (not line["markup"] and line.string.endswith("::")):
            following = _end_of_body(lines, first, indent)
            if directive and first < following and _OPTION.match(lines[first]):
                while first < following and lines[first]:
                    first += 1
            if language == "mlir" and first < following:
                layout.blocks.append(Span(starts[first], starts[following]))
        elif directive in _VERBATIM_DIRECTIVES:
            following = _end_of_body(lines, first, indent)
        elif line["markup"] and not directive and not _is_label(line):
            layout.comments.append(Span(starts[number], starts[first]))
            if line.end() < len(line.string) or any(lines[first : first + 1]):
                following = _end_of_body(lines, first, indent)  # a bare `..` has no body
    return layout


def _is_label(line: re.Match[str]) -> bool:
    """Footnotes, link targets and substitutions start as comments do."""
    return line.string.startswith(("[", "_", "|"), line.end())


def _end_of_body(lines: list[str], first: int, indent: int) -> int:
    """The line after the last one, from `first` on, that is indented by more than `indent`."""
    end = first
    for number in range(first, len(lines)):
        if lines[number][: indent + 1].strip(" "):
            break
        if lines[number]:
            end = number + 1
    return end
