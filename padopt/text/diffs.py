"""Unified diffs for `--diff`."""

from itertools import groupby

from padopt.text.source import to_byte_text

_CONTEXT_LINES = 3
_NO_LINE_END = "\n\\ No newline at end of file\n"


def diff(path: str, before: str, after: str) -> bytes:
    """A unified diff of two byte texts, which `patch -p0` applies.

    Fixes and formatting stay within a line, and drop lines only at the end. So the lines pair up;
    `difflib` would take quadratic time.
    """
    old, new = _lines(before), _lines(after)
    count = max(len(old), len(new))

    def is_same(number: int) -> bool:
        return old[number : number + 1] == new[number : number + 1]

    hunks: list[range] = []
    for number in [n for n in range(count) if not is_same(n)]:
        start, stop = max(number - _CONTEXT_LINES, 0), min(number + _CONTEXT_LINES + 1, count)
        hunks.append(range(hunks.pop().start if hunks and start <= hunks[-1].stop else start, stop))
    lines = [f"{mark} {to_byte_text(path)}\n" for mark in ("---", "+++")]
    for hunk in hunks:
        lines.append(f"@@ -{_extent(hunk, old)} +{_extent(hunk, new)} @@\n")
        for same, group in groupby(hunk, is_same):
            numbers = list(group)
            run = slice(numbers[0], numbers[-1] + 1)
            lines += [(" " if same else "-") + line for line in old[run]]
            lines += [] if same else ["+" + line for line in new[run]]
    ended = (line if line[-1] == "\n" else line + _NO_LINE_END for line in lines)
    return "".join(ended).encode("latin-1")


def _extent(hunk: range, lines: list[str]) -> str:
    length = len(lines[hunk.start : hunk.stop])
    return f"{hunk.start + bool(length)},{length}"


def _lines(text: str) -> list[str]:
    """Not `splitlines`, which also splits at bytes that occur inside UTF-8 characters."""
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])
