"""The lines of a part, its brackets, and the stretches whose spaces are not ours to change."""

import re
from typing import NamedTuple

from padopt.formatter.statements import opens_region
from padopt.text.limits import AFFINE_DEPTH, NESTING
from padopt.text.spans import Span

# Inside these, the builtin grammar says that spaces mean nothing. A dialect may think otherwise.
_BUILTIN = re.compile(
    r"(?<![\w$.!#@%])(tensor|memref|vector|tuple|complex|affine_map|affine_set|array|strided"
    r"|dense|sparse)\Z",
    re.ASCII,
)
_LITERALS = ("dense", "sparse")
_LONGEST_KEYWORD = len("affine_map")
_TOKEN = re.compile(
    r"""\n[ \t]*+ | "(?:[^"\\\n]++|\\[^\n])*+"? | //[^\n]*+ | [(\[{>}\])]
      | <[\w?*.]*+> | -> | < """,
    re.ASCII | re.VERBOSE,
)
_CLOSED_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"')
_SPACED = re.compile(r"(?<=[ \t])<[ \t]++[^\s/]")
_INDENT = re.compile(r"[ \t]*+")
_ENDS_A_TYPE_NAME = re.compile(r"(?:[!#][\w$.]+|(?<![\w$.%])(?:tensor|memref|vector))\Z", re.ASCII)
_ENDS_A_DIALECT_NAME = re.compile(r"[!#][\w$.-]+\Z", re.ASCII)
_DEEPEST = 3 * NESTING + AFFINE_DEPTH  # generic regions, around an attribute, around an expression
_OPENERS = {")": "(", "]": "[", "}": "{"}
_LONGEST_NAME = 200


class Unreadable(Exception):
    def __init__(self, message: str, offset: int) -> None:
        super().__init__(message)
        self.offset = offset


class Bracket:
    """`close` and `closing_line` are -1 for a `<` that turned out to be a comparison.

    It `is_in_body` if it is, or stands in, the `<...>` of a dialect's attribute or type. `depth`
    counts all the open brackets, and `regions` those of regions. Raises `Unreadable`.
    """

    __slots__ = (
        "char",
        "close",
        "closing_line",
        "depth",
        "is_in_body",
        "line",
        "offset",
        "outer",
        "regions",
    )

    def __init__(self, text: str, offset: int, line: int, outer: "Bracket | None") -> None:
        self.char = char = text[offset]
        self.offset = offset
        self.line = line
        self.outer = outer
        self.close = self.closing_line = -1
        self.is_in_body: bool = bool(outer and outer.is_in_body) or (
            char == "<" and _follows_dialect_name(text, offset)
        )
        self.depth: int = outer.depth + 1 if outer else 1
        self.regions: int = (outer.regions if outer else 0) + (
            char == "{" and opens_region(text, offset)
        )
        if self.regions > NESTING:
            raise Unreadable(f"regions nest deeper than the limit of {NESTING}", offset)
        if self.depth > _DEEPEST:
            raise Unreadable(f"brackets nest deeper than the limit of {_DEEPEST}", offset)


class Line:
    """`first` follows the indentation. `comment` is where one starts, or -1.

    `inside` is the innermost bracket that is open at the line's start.
    """

    __slots__ = ("comment", "end", "first", "inside", "start")

    def __init__(self, start: int, first: int, inside: Bracket | None) -> None:
        self.start = start
        self.first = first
        self.end = first
        self.comment = -1
        self.inside = inside


class Outline(NamedTuple):
    """`verbatim` holds strings, comments and dialects' `<...>`. `literals` are the builtin ones.

    A part may start and end in the middle of a line, at a split marker.
    """

    span: Span
    lines: list[Line]
    verbatim: list[Span]
    literals: list[Span]


def read_outline(text: str, span: Span) -> Outline:
    """Raises `Unreadable`."""
    indent = _INDENT.match(text, *span)
    assert indent is not None
    line = Line(span.start, indent.end(), None)
    outline = Outline(span, [line], [], [])
    lines, top = outline.lines, None
    for token in _TOKEN.finditer(text, *span):
        start, end = token.span()
        char = text[start]
        if char == "\n":
            line.end = max(line.first, start - (text[start - 1] == "\r"))
            line = Line(start + 1, end, top)
            lines.append(line)
        elif char == "/":
            line.comment = start
            outline.verbatim.append(Span(start, end))
        elif char == '"':
            if not _CLOSED_STRING.fullmatch(text, start, end):
                raise Unreadable("this string is never closed", start)
            outline.verbatim.append(Span(start, end))
        elif end - start > 1:
            continue
        elif char in "([{":
            top = Bracket(text, start, len(lines) - 1, top)
        elif char == "<":
            # In a dialect's body, MLIR pairs every `<` with a `>`, whatever they mean there.
            if (top and top.is_in_body) or not _is_comparison(text, line, start):
                top = Bracket(text, start, len(lines) - 1, top)
        elif char != ">":
            top = _without_comparisons(text, top)
            if top is None:
                raise Unreadable(f"this '{char}' closes nothing", start)
            if top.char != _OPENERS[char]:
                raise Unreadable(f"this '{top.char}' is never closed", top.offset)
            top.close, top.closing_line, top = start, len(lines) - 1, top.outer
        elif top is not None and top.char == "<":
            top.close, top.closing_line = start, len(lines) - 1
            _classify(text, top, outline)
            top = top.outer
    line.end = span.end
    if top := _without_comparisons(text, top):
        raise Unreadable(f"this '{top.char}' is never closed", top.offset)
    for line in lines:
        while line.inside and line.inside.close < 0:
            line.inside = line.inside.outer
    return outline


def _is_comparison(text: str, line: Line, offset: int) -> bool:
    """As in `%a < %b`. One that has no spaces is found out when it has no partner."""
    if text.startswith("<=", offset):
        return not _follows_dialect_name(text, offset)
    if not _SPACED.match(text, offset):
        return False
    last = text[max(line.first, offset - _LONGEST_NAME) : offset].rstrip(" \t")[-1:]
    return last.isalnum() or last in ("_", ")", "]")


def _follows_dialect_name(text: str, offset: int) -> bool:
    before = text[max(offset - _LONGEST_NAME, 0) : offset].rpartition(" ")[2]
    return bool(_ENDS_A_DIALECT_NAME.search(before))


def _without_comparisons(text: str, top: Bracket | None) -> Bracket | None:
    while top is not None and top.char == "<":
        if _ENDS_A_TYPE_NAME.search(text, max(top.offset - _LONGEST_NAME, 0), top.offset):
            break
        top = top.outer
    return top


def _classify(text: str, bracket: Bracket, outline: Outline) -> None:
    start, verbatim = bracket.offset, outline.verbatim
    body = Span(start + 1, bracket.close)
    keyword = _BUILTIN.search(text, max(start - _LONGEST_KEYWORD, 0), start)
    if keyword and keyword[1] in _LITERALS:
        while outline.literals and outline.literals[-1].start > start:
            outline.literals.pop()
        outline.literals.append(body)
    elif not (keyword or (text[start + 1] == "{" and text[start - 1] in " \t\n)]")):  # properties
        while verbatim and verbatim[-1].start > start:
            verbatim.pop()
        verbatim.append(Span(start, bracket.close + 1))
