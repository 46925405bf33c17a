"""Spaces within a line: one after a comma and around `=`, none doubled, none trailing."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from padopt.formatter.learned import AFTER, BEFORE, LearnedSpacing
from padopt.formatter.outline import Outline
from padopt.text.edits import Edit
from padopt.text.spans import Span

# A gap before a comment is left alone, as it aligns the comments of several lines.
_WRONG = re.compile(
    r""",(?P<comma>)(?![\s)\]}>]|//|\Z)
      | (?<![ \t\n])(?P<gap>(?:[ ][ \t]|\t)[ \t]*+)(?![\r\n]|//|\Z)
      | =(?:(?<![ \t\n]=)|(?![\s]|\Z))""",
    re.ASCII | re.VERBOSE,
)
_HINT = re.compile(r",\S|[^ \n] [ \t]|\t|[^ ]=|=\S")
_IN_AN_OPERATOR = re.compile(r"[<>=!+*/:|&^~-]=|.=[=>]", re.DOTALL)
_ENDS_A_TYPE = re.compile(r"[\w>\]]>=")
# mlir-opt prints these with no spaces, and its output should need no formatting.
_PRINTED_TIGHT = re.compile(r"(?<= kind)=#linalg\.|(?<=\) dimension)=\d|(?<=\) size_hint)=%")
_IN_A_COMPLEX_NUMBER = re.compile(r",[\w.+-]*+\)")


class Spans:
    """Sorted spans that don't overlap."""

    def __init__(self, spans: list[Span]) -> None:
        self._spans = spans
        self._starts = [span.start for span in spans]

    def around(self, offset: int) -> Span | None:
        index = bisect_right(self._starts, offset)
        return self._spans[index - 1] if index and offset < self._spans[index - 1].end else None


def spacing_edits(
    text: str, outline: Outline, learned: LearnedSpacing, keeps_comment_ends: bool, embedded: bool
) -> list[Edit]:
    verbatim, literals = Spans(outline.verbatim), Spans(outline.literals)
    matrices = Spans([span for span in outline.literals if text.find("\n", *span) >= 0])
    edits: list[Edit] = []
    for line in outline.lines:
        code_end = line.end if line.comment < 0 else line.comment
        if _HINT.search(text, line.first, code_end):
            for found in _WRONG.finditer(text, line.first, min(line.end, code_end + len("//"))):
                at = found.start()
                if not (verbatim.around(at) or matrices.around(at)):
                    edits += _repairs(text, found, line.first, bool(literals.around(at)), learned)
        if text[line.end - 1 : line.end] not in (" ", "\t") or line.end == line.start:
            continue
        end = line.start + len(text[line.start : line.end].rstrip(" \t"))
        is_in_angles = (span := verbatim.around(end)) is not None and text[span.start] == "<"
        is_before_marker = line.end == outline.span.end and end > line.start
        is_kept = (keeps_comment_ends and line.comment >= 0) or (embedded and end == line.start)
        if text[end - 1 : end] != "\r" and not (is_in_angles or is_before_marker or is_kept):
            edits.append(Edit(end, line.end, ""))
    return edits


def _repairs(
    text: str, found: re.Match[str], first: int, in_literal: bool, learned: LearnedSpacing
) -> Iterator[Edit]:
    start, end = found.span()
    if found["gap"]:
        yield Edit(start, end, " ")
    elif text[start] == ",":
        is_complex = in_literal and _IN_A_COMPLEX_NUMBER.match(text, start)  # mlir-opt has no space
        if not (is_complex or learned.is_tight(first, start, AFTER)):
            yield Edit(end, end, " ")
    elif _PRINTED_TIGHT.match(text, start):
        return
    elif not _IN_AN_OPERATOR.match(text, start - 1) or _closes_a_type(text, start):
        if (
            start > first
            and text[start - 1] not in " \t,"
            and not learned.is_tight(first, start, BEFORE)
        ):
            yield Edit(start, start, " ")
        if text[end : end + 1] not in " \t\r\n" and not learned.is_tight(first, start, AFTER):
            yield Edit(end, end, " ")


def _closes_a_type(text: str, equals: int) -> bool:
    """In `memref<2xf32>=`, unlike in `d0>=0`, the `>` has a partner."""
    if not _ENDS_A_TYPE.match(text, max(equals - 2, 0)):
        return False
    word = text[max(text.rfind(" ", 0, equals), equals - 200) : equals].replace("->", "")
    return word.count("<") == word.count(">") and "(" not in word
