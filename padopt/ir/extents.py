"""From an offset in the text to the op that is written there."""

from bisect import bisect_right
from collections.abc import Iterable

from padopt.ir.operation import Operation


class Extents:
    """Of the ops that are written, unlike an implicit module or terminator."""

    def __init__(self, ops: Iterable[Operation]) -> None:
        self._ops = sorted([op for op in ops if op.start < op.end], key=lambda op: op.start)
        self._starts = [op.start for op in self._ops]

    def op_at(self, offset: int) -> Operation | None:
        """The innermost op whose text holds the offset, or ends at it."""
        index = bisect_right(self._starts, offset)
        op = self._ops[index - 1] if index else None
        while op and not op.start <= offset <= op.end:
            op = op.parent_op
        return op if op and op.parent else None

    def op_after(self, offset: int) -> Operation | None:
        index = bisect_right(self._starts, offset)
        return self._ops[index] if index < len(self._ops) else None
