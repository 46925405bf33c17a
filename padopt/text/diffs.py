"""Unified diffs for `--diff`."""

import os
import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from io import BytesIO
from itertools import groupby
from operator import eq

from padopt.text.edits import Diff
from padopt.text.source import decode_verbatim, is_utf16, to_byte_text

_NO_LINE_END = b"\n\\ No newline at end of file\n"


def diff(path: str, before: bytes, after: bytes) -> Diff:
    """A unified diff of two contents of a file."""
    # patch follows no link, and takes no name that is absolute or has `..` in it.
    name = os.path.realpath(path).removeprefix(os.path.join(os.path.realpath(os.curdir), ""))
    obstacle = None
    if os.path.isabs(name):
        name, obstacle = path, "it is outside the current folder"
    if is_utf16(before):
        before, after = (decode_verbatim(each).encode("latin-1") for each in (before, after))
        obstacle = "it is UTF-16"
    header = "".join(f"{mark} {_quoted(name.replace(os.sep, '/'))}\n" for mark in ("---", "+++"))
    return Diff(b"".join([header.encode("latin-1"), *_hunks(before, after)]), obstacle)


def _quoted(name: str) -> str:
    """As git writes it: a tab ends a name with spaces, and odd characters take C's escapes."""
    if name.isprintable() and not re.search(r'["\\]|^ | $', name):
        return to_byte_text(name) + "\t" * (" " in name)
    escaped = re.sub(r'[^ -~]|["\\]', lambda byte: f"\\{ord(byte[0]):03o}", to_byte_text(name))
    return f'"{escaped}"'


def _hunks(before: bytes, after: bytes) -> Iterator[bytes]:
    old, new = BytesIO(before).readlines(), BytesIO(after).readlines()
    for hunk in _LineByLine(old, new).get_grouped_opcodes():
        (_, a, _, b, _), (_, _, a_end, _, b_end) = hunk[0], hunk[-1]
        yield b"@@ -%d,%d +%d,%d @@\n" % (a + (a < a_end), a_end - a, b + (b < b_end), b_end - b)
        for tag, a, a_end, b, b_end in hunk:
            sides = [(b"-", old[a:a_end]), (b"+", new[b:b_end])]
            for mark, lines in [(b" ", old[a:a_end])] if tag == "equal" else sides:
                for line in lines:
                    yield from (mark, line, b"" if line.endswith(b"\n") else _NO_LINE_END)


class _LineByLine(SequenceMatcher[bytes]):
    """Fixes and formatting move no line, and difflib's own search takes quadratic time."""

    def __init__(self, old: list[bytes], new: list[bytes]) -> None:
        super().__init__(a=(), b=())
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        blocks, start = [], 0
        for is_same, run in groupby(map(eq, self._old, self._new)):
            size = len(list(run))
            blocks += [Match(start, start, size)] if is_same else []
            start += size
        return [*blocks, Match(len(self._old), len(self._new), 0)]
