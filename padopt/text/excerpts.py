"""Byte text made safe to show: messages, and the source line around a position."""

from padopt.text.records import Record
from padopt.text.source import Source, to_byte_text, to_readable

_REACH = 120
"""Bytes of a source line that are shown on each side of the caret."""

_TAB_STOP = 8


class Excerpt(Record):
    line: str
    indent: int
    """The terminal cells before the caret."""


def printable(byte_text: str) -> str:
    """Readable text, with control characters and invalid UTF-8 written as escapes."""
    text = to_readable(byte_text, "backslashreplace")
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in "\t\n" else ascii(c)[1:-1] for c in text)


def visible(text: str) -> str:
    """Readable text on one line, with an escape for each character that could drive a terminal."""
    return printable(to_byte_text(text)).replace("\n", "\\n")


def excerpt(source: Source, offset: int) -> Excerpt:
    """The line that holds an offset, clipped around it if it is very long."""
    first = max(0, offset - _REACH - 1)
    before = source.text[first:offset].rpartition("\n")[2]
    after = source.text[offset : offset + _REACH + 1].partition("\n")[0].removesuffix("\r")
    if not after:
        before = before.removesuffix("\r")
    if len(before) > _REACH:
        before = "..." + before[-_REACH:]
    if len(after) > _REACH:
        after = after[:_REACH] + "..."
    line = printable(before + after).expandtabs(_TAB_STOP)
    return Excerpt(line, _cells(printable(before).expandtabs(_TAB_STOP)))


def _cells(text: str) -> int:
    if text.isascii():
        return len(text)
    from unicodedata import combining, east_asian_width

    return sum(2 if east_asian_width(c) in "WF" else 1 for c in text if not combining(c))
