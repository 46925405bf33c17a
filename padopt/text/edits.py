"""Text edits: what a fix, the formatter, a rename and the library's editor all come down to."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from padopt.text.records import Record


class Edit(Record):
    """`new` takes the place of `text[start:end]`. Both are byte text."""

    start: int
    end: int
    new: str


class Fix(Record):
    """The one repair of a finding. `title` is what an editor offers.

    It `is_safe` if the IR means the same after it, and a test that passed still does.
    """

    title: str
    edits: tuple[Edit, ...]
    is_safe: bool


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The edits must not overlap. Insertions at one offset keep their order."""
    pieces: list[str] = []
    done = 0
    for start, end, new in sorted(edits, key=lambda edit: edit[:2]):
        assert start >= done, "edits overlap"
        pieces += text[done:start], new
        done = end
    return "".join([*pieces, text[done:]])


def offsets_after(edits: Sequence[Edit]) -> Callable[[int], int]:
    """Maps the offset of a character that these sorted edits keep to its new place."""
    ends = [edit.end for edit in edits]
    growth = [0, *accumulate(len(new) - (end - start) for start, end, new in edits)]
    return lambda offset: offset + growth[bisect_right(ends, offset)]


class Diff(Record):
    """`obstacle` says why `patch -p0` can't apply it in the current folder, if so."""

    text: bytes
    obstacle: str | None
