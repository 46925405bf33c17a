"""The op that an offset belongs to, which is how a finding is known again after it has moved."""

import re
from bisect import bisect_right

from padopt.ir import Operation
from padopt.lint.rule import Context
from padopt.text.diagnostics import Diagnostic
from padopt.text.spans import Span
from padopt.verify.doubts import is_unwritten

_DEFINED_SYMBOL = re.compile(r'[\w.$]+(?:\s+\w+)*\s+(@(?:[\w$.-]+|"[^"\n]*"))')


class Statements:
    def __init__(self, context: Context) -> None:
        self._text = context.source.text
        written = [op for op in context.operations[1:] if not is_unwritten(op)]
        self._ops = sorted(written, key=lambda op: op.start)
        self._starts = [op.start for op in self._ops]

    def op_at(self, offset: int) -> Operation | None:
        """The innermost op whose text holds the offset, or ends at it."""
        index = bisect_right(self._starts, offset)
        if not index:
            return None
        last = self._ops[index - 1]
        return next((op for op in (last, *last.ancestors()) if op.start <= offset <= op.end), None)

    def anchor(self, diagnostic: Diagnostic) -> None:
        """Fill in its `statement` and `symbol`."""
        op = self.op_at(diagnostic.offset)
        if op is None or op.parent is None:
            return
        index = bisect_right(self._starts, op.start)
        diagnostic.statement = Span(op.start, min([op.end, *self._starts[index : index + 1]]))
        for each in (op, *op.ancestors()):
            if each.regions and (found := _DEFINED_SYMBOL.match(self._text, each.offset, each.end)):
                diagnostic.symbol = found[1]
                return
