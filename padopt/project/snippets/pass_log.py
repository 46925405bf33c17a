"""The dumps that `--mlir-print-ir-after-all` and its kin write, among the compiler's messages."""

import re
from collections.abc import Iterator

from padopt.text.edits import Edit, apply_edits, offsets_after
from padopt.text.records import Record
from padopt.text.spans import Span

_TITLE_LINE = (
    r"// (?:-----//|\*\*\*) IR Dump (?P<when>After|Before) (?P<title>.*)"
    r" (?://----- //|\*\*\*)\s*?$"
)
_HEADER = re.compile(f"^{_TITLE_LINE}", re.MULTILINE)
_HEADER_AFTER_MARGIN = re.compile(
    rf"^(?![ \t]*+//)(?P<margin>.{{1,200}}?){_TITLE_LINE}", re.MULTILINE
)
_COLOUR = r"\x1b\[[\d;]*+[mK]"
_DETAILS = re.compile(r" Failed\b|\{.*\}| \('.*")  # the outcome, the options and the op
_OP = r"""(?:%\S+ = )?(?:"\w+\.[\w.]+"\(|\w+\.[\w.]+\s|(?:module|func)\b)"""
_DEFINITION = r"[#!][\w$.-]+ = "
# Printed IR has nothing else in its first column.
_OTHER_TEXT = re.compile(rf"^(?![\s{{}})\]^]|//|#-\}}|return\b|{_OP}|{_DEFINITION}).", re.MULTILINE)
_IR_AFTER_A_GAP = re.compile(rf"\n\r?\n(?={_OP}|{_DEFINITION})")
_MODULE = rf"""(?:{_DEFINITION}.*+\n)*+"?(?:builtin\.)?module\b"""
_NEXT_MODULE = re.compile(
    rf"^\}}.*+\n(?:{_DEFINITION}.*+\n)*+(?:\r?\n)++(?={_MODULE})", re.MULTILINE
)
_ROOT = re.compile(rf"^{_OP}[^(\n{{]*+", re.MULTILINE)


class Dump(Record):
    """`moment` is such as `after CSE (cse)`, and empty for IR that has no header.

    Unless it `is_module`, the dump is one op of a larger program. Its `header`, at that offset,
    has the `title` of a pass, and says whether the dump `is_after` that pass or before it.
    """

    span: Span
    moment: str
    is_module: bool
    header: int = 0
    title: str = ""
    is_after: bool = True


def blank_margins(text: str) -> str:
    """The log with spaces for what is not the compiler's, so that each offset stays."""
    return apply_edits(
        text, [Edit(start, end, " " * (end - start)) for start, end, _ in _cuts(text)]
    )


def read_dumps(text: str) -> list[Dump]:
    """Nothing if the text is no pass log."""
    cuts = _cuts(text)
    moved = offsets_after(cuts)
    back = offsets_after([Edit(moved(end), moved(end), text[start:end]) for start, end, _ in cuts])
    return [
        dump._replace(span=Span(*map(back, dump.span)), header=back(dump.header))
        for dump in _read_plain_dumps(apply_edits(text, cuts))
    ]


def _cuts(text: str) -> list[Edit]:
    """Colours, and what CI, lit or a container puts before each line, such as the time.

    That is known from a header, and may have other digits on other lines.
    """
    if " IR Dump " not in text:
        return []
    plain = re.sub(_COLOUR, "", text)
    pattern = _COLOUR
    if not _HEADER.search(plain) and (header := _HEADER_AFTER_MARGIN.search(plain)):
        margin = r"\d+".join(map(re.escape, re.split(r"\d+", header["margin"].removesuffix(" "))))
        pattern += rf"|^{margin} ?"
    return [Edit(*found.span(), "") for found in re.finditer(pattern, text, re.MULTILINE)]


def _read_plain_dumps(text: str) -> list[Dump]:
    headers = list(_HEADER.finditer(text)) if " IR Dump " in text else []
    if not headers:
        return []
    starts = [0, *(header.end() for header in headers)]
    ends = [*(header.start() for header in headers), len(text)]
    dumps = []
    last_pass: dict[str, str] = {}
    for header, start, end in zip([None, *headers], starts, ends, strict=True):
        for span in _stretches_of_ir(text, start, end):
            found = _ROOT.search(text, *span)
            root = found[0].strip() if found else ""
            dump = Dump(span, "", re.match(_MODULE, root) is not None)
            if header:
                name = _DETAILS.sub("", header["title"])
                # What is new before one pass is the work of the last one that ran on this op.
                cause = last_pass.get(root) if header["when"] == "Before" else name
                moment, last_pass[root] = f"after {cause}" if cause else f"before {name}", name
                dump = Dump(span, moment, dump.is_module, start, name, header["when"] == "After")
            dumps.append(dump)
    return dumps


def _stretches_of_ir(text: str, start: int, end: int) -> Iterator[Span]:
    """The compiler's output may follow the last dump, with no header."""
    while start < end:
        other = _OTHER_TEXT.search(text, start, end)
        stop = other.start() if other else end
        for gap in _NEXT_MODULE.finditer(text, start, stop):
            yield Span(start, gap.end() - 1)
            start = gap.end()
        if text[start:stop].strip():
            yield Span(start, stop)
        more = _IR_AFTER_A_GAP.search(text, stop, end)
        start = more.end() if more else end
