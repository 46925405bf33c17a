"""Tells an op's first line from the lines that go on with it, in any dialect."""

import re
from typing import NamedTuple

_SPACE = r"(?:\s|//[^\n]*+)*+"
_NAME = r"[\w$.-]++"
_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_RESULT = rf"%{_NAME}(?:\s*+:\s*+\d++)?"
_BINDING = rf"{_RESULT}(?:\s*+,{_SPACE}{_RESULT})*+\s*+={_SPACE}"
_DOTTED = r"[A-Za-z_][\w$]*+\.[\w$.]++"
_OP = rf"(?:{_DOTTED}|{_STRING}\s*+\()"
_BARE_OP = r"(?:return|call|call_indirect|module|func)(?![\w$.])"

_match_certain = re.compile(rf"{_BINDING}{_OP}|\{{-#", re.ASCII).match
_match_likely = re.compile(
    rf"{_BINDING}[A-Za-z_.]|{_OP}(?![ \t]*+[=,])|{_BARE_OP}(?![ \t]*+[=,])|[#!]{_NAME}\s*+=",
    re.ASCII,
).match
_match_word = re.compile(r"[A-Za-z_]|\.\.\.|\xe2\x80\xa6").match
_match_region = re.compile(
    rf"\{{{_SPACE}(?:[\^}}]|{_BINDING}[A-Za-z_\".]|{_STRING}\s*+\(|\.\.\.|\xe2\x80\xa6"
    rf"|[A-Za-z_][\w$.]*+(?![ \t]*+[=,:-]))",
    re.ASCII,
).match
_match_label = re.compile(rf"\^{_NAME}\s*+(?:\((?:[^()]++|\([^()]*+\))*+\))?\s*+:", re.ASCII).match
_match_flush_op = re.compile(
    rf'(?:{_BINDING})?"?(?:(?:affine|builtin|linalg|scf|tensor|tosa|stablehlo)\.'
    rf"|[\w$.]*(?:func|module)\b|[\w$.]++(?:[ \t]++\w++)?[ \t]*+@)",
    re.ASCII,
).match
_GOES_ON = re.compile(r"(?:[,:=]|->|\b(?:to|into))\Z")


class PrintedLine(NamedTuple):
    """A line that mlir-opt itself starts in the middle of an op, `indent` past the op's own.

    If it `carries_region`, the region that it opens is indented from it.
    """

    op: re.Pattern[str]
    line: re.Pattern[str]
    indent: int
    carries_region: bool = False


def _printed(op: str, line: str, indent: int, carries_region: bool = False) -> PrintedLine:
    return PrintedLine(
        re.compile(rf"(?:{_BINDING})?{op}"), re.compile(line), indent, carries_region
    )


_PRINTED_LINES = [
    _printed(r"linalg\.(?:map|reduce)\b.*\bouts\(", r"\(.*\{", 2, carries_region=True),
    _printed(r"scf\.index_switch\b", r"(?:case|default)\b", 0),
    _printed(r"(?:cf|llvm)\.switch\b.*\[\s*\n", r"\]", 0),
    _printed(r"(?:cf|llvm)\.switch\b.*\[\s*\n", r"(?:default|-?\d+)\s*:", 2),
    _printed(r"(?:stable|m)hlo\.while\b", r"cond\b", 0),
    _printed(r"(?:stable|m)hlo\.reduce\b", r"reducer\b", 1),
]
_match_any_printed = re.compile("|".join(printed.line.pattern for printed in _PRINTED_LINES)).match


def printed_line(text: str, op: int, first: int) -> PrintedLine | None:
    if _match_any_printed(text, first):
        for printed in _PRINTED_LINES:
            if printed.line.match(text, first) and printed.op.match(text, op):
                return printed
    return None


def opens_region(text: str, brace: int) -> bool:
    return bool(_match_region(text, brace))


def may_hang_region(text: str, op: int) -> bool:
    """Whether its printer might indent a region from a later line of the header.

    That of a function or another symbol doesn't, and `_PRINTED_LINES` has MLIR's own that do.
    """
    return not _match_flush_op(text, op)


def is_label(text: str, first: int, before: str) -> bool:
    return text[first] == "^" and not before.endswith(",") and bool(_match_label(text, first))


def starts_statement(text: str, first: int, before: str, is_deeper: bool) -> bool:
    """`before` ends the previous line of code.

    Only its indentation tells a bare op of an unknown dialect from a keyword of the op before it.
    """
    if _match_certain(text, first):
        return not (before.endswith(",") and text[first] == "%")  # results over several lines
    if _GOES_ON.search(before) and (is_deeper or before.endswith(",")):
        return False
    return bool(_match_likely(text, first) or (not is_deeper and _match_word(text, first)))
