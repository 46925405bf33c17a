"""What a reader of one host format reports, as offsets into the host's text."""

from itertools import accumulate

from padopt.text.records import Record
from padopt.text.spans import Span


class HostLayout(Record):
    """`blocks` hold MLIR, but for the `margins` in them. `comments` are the host's own.

    `open_fences` start blocks that nothing closes.
    """

    blocks: list[Span]
    margins: list[Span]
    comments: list[Span]
    open_fences: list[Span]


def line_starts(lines: list[str], start: int, end: int) -> list[int]:
    """Where each line starts, then `end`."""
    return [*accumulate((len(line) + 1 for line in lines[:-1]), initial=start), end]
