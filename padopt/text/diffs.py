"""Unified diffs for `--diff`."""

import os
import re
from itertools import groupby
from typing import NamedTuple

from padopt.text.source import decode_verbatim, is_utf16, to_byte_text

_CONTEXT_LINES = 3
_NO_LINE_END = "\n\\ No newline at end of file\n"


class Diff(NamedTuple):
    """`obstacle` says why `patch -p0` can't apply it in the current folder, if so."""

    text: bytes
    obstacle: str | None


def diff(path: str, before: bytes, after: bytes) -> Diff:
    """A unified diff of two contents of a file."""
    # patch follows no link, and takes no name that is absolute or has `..` in it.
    name = os.path.realpath(path).removeprefix(os.path.join(os.path.realpath(os.curdir), ""))
    obstacle = None
    if os.path.isabs(name):
        name, obstacle = path, "it is outside the current folder"
    if is_utf16(before):
        old, new, obstacle = decode_verbatim(before), decode_verbatim(after), "it is UTF-16"
    else:
        old, new = before.decode("latin-1"), after.decode("latin-1")
    header = [f"{mark} {_quoted(name.replace(os.sep, '/'))}\n" for mark in ("---", "+++")]
    return Diff("".join(header + _hunks(old, new)).encode("latin-1"), obstacle)


def _quoted(name: str) -> str:
    """As git writes it: a tab ends a name with spaces, and odd characters take C's escapes."""
    if name.isprintable() and not re.search(r'["\\]|^ | $', name):
        return to_byte_text(name) + "\t" * (" " in name)
    escaped = re.sub(r'[^ -~]|["\\]', lambda byte: f"\\{ord(byte[0]):03o}", to_byte_text(name))
    return f'"{escaped}"'


def _hunks(before: str, after: str) -> list[str]:
    """Fixes and formatting stay within a line, and drop lines only at the end.

    So the lines pair up; `difflib` would take quadratic time.
    """
    old, new = _lines(before), _lines(after)
    count = max(len(old), len(new))

    def is_same(number: int) -> bool:
        return old[number : number + 1] == new[number : number + 1]

    hunks: list[range] = []
    for number in [n for n in range(count) if not is_same(n)]:
        start, stop = max(number - _CONTEXT_LINES, 0), min(number + _CONTEXT_LINES + 1, count)
        hunks.append(range(hunks.pop().start if hunks and start <= hunks[-1].stop else start, stop))
    lines = []
    for hunk in hunks:
        lines.append(f"@@ -{_extent(hunk, old)} +{_extent(hunk, new)} @@\n")
        for same, group in groupby(hunk, is_same):
            numbers = list(group)
            run = slice(numbers[0], numbers[-1] + 1)
            lines += [(" " if same else "-") + line for line in old[run]]
            lines += [] if same else ["+" + line for line in new[run]]
    return [line if line[-1] == "\n" else line + _NO_LINE_END for line in lines]


def _extent(hunk: range, lines: list[str]) -> str:
    length = len(lines[hunk.start : hunk.stop])
    return f"{hunk.start + bool(length)},{length}"


def _lines(text: str) -> list[str]:
    """Not `splitlines`, which also splits at bytes that occur inside UTF-8 characters."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])
