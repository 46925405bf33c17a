"""Between offsets in byte text and the lines and columns that the client counts."""

import re
from bisect import bisect_right

from lsprotocol import types

from padopt.text.edits import Edit
from padopt.text.source import to_readable
from padopt.text.spans import Span

_BYTE_ORDER_MARK = "\xef\xbb\xbf"
_LINE_END = re.compile(r"\r\n?|\n")
_CHARACTER = re.compile(r"[^\x80-\xbf][\x80-\xbf]*")


class Positions:
    """`text` is the client's as byte text, without a byte-order mark. `encoding` is LSP's name."""

    def __init__(self, client_text: str, encoding: str) -> None:
        self._whole = client_text.encode("utf-8", "surrogatepass").decode("latin-1")
        self.text = self._whole.removeprefix(_BYTE_ORDER_MARK)
        self._skipped = len(self._whole) - len(self.text)
        self._encoding = encoding
        self._starts = [0, *(found.end() for found in _LINE_END.finditer(self._whole))]

    def position(self, offset: int) -> types.Position:
        offset = min(offset + self._skipped, len(self._whole))
        line = bisect_right(self._starts, offset) - 1
        return types.Position(line, self._units(self._whole[self._starts[line] : offset]))

    def range(self, span: Span) -> types.Range:
        return types.Range(self.position(span.start), self.position(span.end))

    def edit(self, edit: Edit) -> types.TextEdit:
        return types.TextEdit(self.range(Span(edit.start, edit.end)), to_readable(edit.new))

    def offset(self, position: types.Position) -> int:
        """A column past the end of its line means the end."""
        if position.line >= len(self._starts):
            return len(self.text)
        offset = self._starts[position.line]
        line_end = _LINE_END.search(self._whole, offset)
        end = line_end.start() if line_end else len(self._whole)
        left = position.character
        for character in _CHARACTER.finditer(self._whole, offset, end):
            left -= self._units(character[0])
            if left < 0:
                break
            offset = character.end()
        return max(offset - self._skipped, 0)

    def _units(self, byte_text: str) -> int:
        if byte_text.isascii() or self._encoding == types.PositionEncodingKind.Utf8:
            return len(byte_text)
        characters = _CHARACTER.findall(byte_text)
        is_utf16 = self._encoding == types.PositionEncodingKind.Utf16
        return len(characters) + (is_utf16 and sum(len(each) == 4 for each in characters))
