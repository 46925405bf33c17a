"""The op that an offset belongs to, which is how a finding is known again after it has moved."""

import re

from padopt.ir.extents import Extents
from padopt.linter.rule import Context
from padopt.text.diagnostics import Diagnostic
from padopt.text.spans import Span

_DEFINED_SYMBOL = re.compile(r'[\w.$]+(?:\s+\w+)*\s+(@(?:[\w$.-]+|"[^"\n]*"))')


class Statements:
    def __init__(self, context: Context) -> None:
        self._text = context.source.text
        self.extents = Extents(context.operations[1:])

    def anchor(self, diagnostic: Diagnostic) -> None:
        """Fill in its `statement` and `symbol`."""
        op = self.extents.op_at(diagnostic.offset)
        if op is None:
            return
        following = self.extents.op_after(op.start)
        diagnostic.statement = Span(op.start, min(op.end, following.start if following else op.end))
        for each in (op, *op.ancestors()):
            if each.regions and (found := _DEFINED_SYMBOL.match(self._text, each.offset, each.end)):
                diagnostic.symbol = found[1]
                return
