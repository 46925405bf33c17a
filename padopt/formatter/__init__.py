"""The formatter. It works on tokens, so it needs neither a dialect's definitions nor valid IR.

    outline (lines and brackets) -> spacing (within lines) -> layout (indentation) -> edits

Invariants:
- Only spaces and tabs change, and the line ends at the end of the file.
- Its own output gives no edits.
- A test that may depend on its own columns or spaces gets none.
"""

import re
from bisect import bisect_right
from typing import TYPE_CHECKING, NamedTuple

from padopt.formatter.layout import indentation_edits
from padopt.formatter.learned import LearnedSpacing
from padopt.formatter.outline import Unreadable, read_outline
from padopt.formatter.spacing import spacing_edits
from padopt.formatter.weights import WithoutWeights
from padopt.project.lit.reliance import relies_on_layout
from padopt.project.snippets import HostFile, read_document
from padopt.text.diagnostics import Diagnostic
from padopt.text.edits import Edit, apply_edits
from padopt.text.source import BLANK, Source, with_line_feeds
from padopt.text.spans import Span

if TYPE_CHECKING:
    from padopt.schema import Registry

_SWITCH = re.compile(
    rf'"(?:[^"\\\n]|\\.)*+"|//{BLANK}*padopt:{BLANK}*format(?:{BLANK}|[:-])+(on|off)\b|//.*',
    re.ASCII,
)
_TOKENS = re.compile(r'"(?:[^"\\\n]|\\.)*+"|//(?:.*[^ \t\r\n])?|[\w$.%@^#!-]++|[^ \t]', re.ASCII)
# Docs often go on with a RUN line's flags below it, with no `//`.
_COMMAND_FLAG = re.compile(r"[ \t]*+--[A-Za-z]")
_LOOKS_AHEAD = re.compile(r"expected-\w+.*@(?:\+|below)")
_SPACE = " \t\r\n"


class Formatted(NamedTuple):
    """`skipped` names the parts that were left alone."""

    edits: list[Edit]
    skipped: list[Diagnostic]


def format_source(source: Source, registry: "Registry | None" = None) -> Formatted:
    """The `registry` has the learned ops, if there are any."""
    short = WithoutWeights(source.text)
    edits, skipped = _format(Source(source.name, short.text), registry)
    for warning in skipped:
        warning.offset = short.offset_in_whole(warning.offset)
    return Formatted([short.edit_of_whole(edit) for edit in edits], skipped)


def _format(source: Source, registry: "Registry | None") -> Formatted:
    text = source.text
    host = with_line_feeds(source.name, text)
    document = read_document(host)
    if document.dumps and document.code.text != host.text:
        return Formatted([], [])  # a log with a margin has no indentation of its own
    if not document.embedded and relies_on_layout(document.code.text, document.test):
        return Formatted([], [])
    code = document.code.text
    exempt = _exempt_ranges(document)
    starts = [span.start for span in exempt]

    def is_exempt(offset: int) -> bool:
        if document.embedded and _COMMAND_FLAG.match(code, code.rfind("\n", 0, offset) + 1):
            return True
        index = bisect_right(starts, offset)
        return index > 0 and offset < exempt[index - 1].end

    test, learned = document.test, LearnedSpacing(code, registry)
    keeps_comment_ends = test is not None and any(run.options.is_strict for run in test.file_checks)
    edits: list[Edit] = []
    skipped: list[Diagnostic] = []
    for chunk in document.chunks:
        ends_file = chunk.end == len(text) and not document.embedded
        end = max(len(code.rstrip(_SPACE)), chunk.start) if ends_file else chunk.end
        try:
            outline = read_outline(code, Span(chunk.start, end))
        except Unreadable as problem:
            if not is_exempt(problem.offset):
                message = f"this part is left as it is: {problem}"
                skipped.append(Diagnostic(message, problem.offset, severity="warning"))
            continue
        within = spacing_edits(code, outline, learned, keeps_comment_ends, document.embedded)
        within = [edit for edit in within if not is_exempt(edit.start)]
        edits += within
        edits += indentation_edits(code, outline, within, is_exempt, document.embedded)
        # An annotation on the last line may expect an error at the very end of the file.
        if ends_file and not (is_exempt(end) or _LOOKS_AHEAD.search(code, outline.lines[-1].start)):
            edits += _final_newline(text, end, keeps_comment_ends)
    # What is blank in a snippet may be the host's own, such as the `>` of a quote.
    edits = sorted(edit for edit in edits if not text[edit.start : edit.end].strip(_SPACE))
    if edits and _changes_a_token(text, apply_edits(text, edits)):
        raise AssertionError("formatting would change a token")
    return Formatted(edits, skipped)


def _exempt_ranges(document: HostFile) -> list[Span]:
    """From the end of each `format off` to the `format on`, or to the end of the code block."""
    code, ranges = document.code.text, []
    if "padopt:" not in code:
        return []
    for block in document.snippets if document.embedded else [Span(0, len(code))]:
        start = None
        for switch in _SWITCH.finditer(code, *block):
            if switch[1] == "off" and start is None:
                start = switch.end()
            elif switch[1] == "on" and start is not None:
                ranges.append(Span(start, max(code.rfind("\n", 0, switch.start()), start)))
                start = None
        ranges += [] if start is None else [Span(start, block.end + 1)]
    return ranges


def _final_newline(text: str, end: int, keeps_comment_ends: bool) -> list[Edit]:
    """`end` is that of the last token."""
    if keeps_comment_ends:
        end = len(text) - len(text[end:].lstrip(" \t"))
    pattern = re.compile(r"\r?\n" if "\n" in text else r"\r")
    line_end = pattern.search(text, end) or pattern.search(text)
    new = "" if not text.strip(_SPACE) else line_end[0] if line_end else "\n"
    return [] if text[end:] == new else [Edit(end, len(text), new)]


def _changes_a_token(before: str, after: str) -> bool:
    """Or the line that one is on."""
    old, new = (
        with_line_feeds("", each.rstrip(_SPACE)).text.split("\n") for each in (before, after)
    )
    return len(old) != len(new) or any(
        ours != theirs and _TOKENS.findall(ours) != _TOKENS.findall(theirs)
        for ours, theirs in zip(old, new, strict=True)
    )
