"""Input text: decoding, positions and splitting.

MLIR strings are bytes and its columns count bytes, so the whole product holds text with one
character per byte (Latin-1). `to_byte_text` and `to_readable` convert at the edges.
"""

import codecs
import re
from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate

SPLIT_MARKER = "// -----"
END = "\0"
"""Ends each chunk's text, so that the lexer needs no bounds checks."""
BLANK = r"(?:[ \t\xa0]|\xc2\xa0|\xe2\x80[\x80-\x8b\xaf]|\xe2\x81\x9f|\xe3\x80\x80)"
"""A pattern for what looks like a space in a comment, such as a no-break space, in byte text."""

_ESCAPED_NUL = r"\00"
_UTF16 = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class UnreadableInput(Exception):
    """The input is not MLIR text. The message names the cause."""


def to_byte_text(text: str) -> str:
    return text if text.isascii() else text.encode("utf-8", "surrogateescape").decode("latin-1")


def to_readable(text: str, errors: str = "replace") -> str:
    return text if text.isascii() else text.encode("latin-1", "replace").decode("utf-8", errors)


def decode(data: bytes) -> str:
    """The byte text of a file, without its byte-order mark and its NULs."""
    text = decode_verbatim(data)
    return _without_nuls(text) if END in text else text


def decode_verbatim(data: bytes) -> str:
    """The byte text that `encode_like` turns back into the same data."""
    if data.startswith(b"ML\xefR"):
        raise UnreadableInput("this is MLIR bytecode; padopt reads textual MLIR only")
    if is_utf16(data):
        try:
            data = data.decode("utf-16").encode("utf-8")
        except UnicodeError:
            raise UnreadableInput("this starts as UTF-16 text but is not valid UTF-16") from None
    return data.removeprefix(b"\xef\xbb\xbf").decode("latin-1")


def encode_like(original: bytes, text: str) -> bytes:
    """The byte text, with the encoding and the byte-order mark of the file that it came from."""
    data = text.encode("latin-1")
    if encoding := _UTF16.get(original[:2]):
        return original[:2] + data.decode("utf-8").encode(encoding)
    return codecs.BOM_UTF8 + data if original.startswith(codecs.BOM_UTF8) else data


def is_utf16(data: bytes) -> bool:
    return data[:2] in _UTF16


def _without_nuls(text: str) -> str:
    """To MLIR a stray NUL is a space, or a byte of the string that it is in."""
    if text.count(END) * 4 > len(text) or re.search(r"[\x01-\x08\x0e-\x1a]", text):
        raise UnreadableInput(
            "this is binary data, or UTF-16 without a byte-order mark: it holds NUL bytes"
        )
    return re.sub(
        r'"(?:[^"\\\n]|\\.)*+"?|//.*|\0',
        lambda token: token[0].replace(END, _ESCAPED_NUL if token[0][0] == '"' else " "),
        text,
    )


def verbatim_offsets(verbatim: str, text: str) -> Callable[[int], int]:
    """Maps an offset in the text from `decode` to the same place in `decode_verbatim`'s."""
    growth = len(_ESCAPED_NUL) - 1
    escapes: list[int] = []
    for nul in re.finditer(END, verbatim):
        if text.startswith(_ESCAPED_NUL, at := nul.start() + growth * len(escapes)):
            escapes.append(at)
    return lambda offset: offset - growth * bisect_right(escapes, offset - 1)


class Source:
    """A named byte text. Every position in the product is an offset into `text`."""

    def __init__(self, name: str, text: str) -> None:
        self.name = name
        self.text = text
        self._line_starts: list[int] | None = None

    def position(self, offset: int) -> tuple[int, int]:
        """The line and byte column of an offset, both from 1."""
        starts = self._starts()
        line = bisect_right(starts, offset)
        return line, offset - starts[line - 1] + 1

    def line_start(self, line: int) -> int:
        return self._starts()[line - 1]

    def _starts(self) -> list[int]:
        if self._line_starts is None:
            lengths = [len(line) + 1 for line in self.text.split("\n")]
            self._line_starts = [0, *accumulate(lengths[:-1])]
        return self._line_starts

    def chunks(self, marker: str | None = None) -> "list[Chunk]":
        """The independent parts between markers; the whole text if there is no marker."""
        pieces = self.text.split(marker) if marker else [self.text]
        gap = len(marker or "")
        buffer = (END * gap).join(pieces) + END
        chunks, start = [], 0
        for piece in pieces:
            chunks.append(Chunk(self, buffer, start, start + len(piece)))
            start += len(piece) + gap
        return chunks


def with_line_feeds(name: str, text: str) -> Source:
    """A source in which lone carriage returns end lines, if nothing else does. No offset moves."""
    return Source(name, text if "\n" in text else text.replace("\r", "\n"))


class Chunk:
    """One unit of parsing: `buffer[start:end]`, where `buffer[end]` is `END`.

    The buffer is the source's text with its markers blanked, so offsets are whole-file.
    """

    __slots__ = ("buffer", "end", "source", "start")

    def __init__(self, source: Source, buffer: str, start: int, end: int) -> None:
        self.source = source
        self.buffer = buffer
        self.start = start
        self.end = end
