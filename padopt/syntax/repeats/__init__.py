"""Copies an op that differs from an earlier one only in its SSA names, instead of parsing it.

Most of a model is such repeats. Only plain ops qualify: laid out as the printer does it, with no
location or branch, and with operands that are already defined. Anything else, and so every error,
is left to the grammar.
"""

import re

from padopt.ir import Operation
from padopt.syntax.lalr.automaton import Lazy
from padopt.syntax.repeats.pattern import Pattern, Statement, Unsuitable
from padopt.syntax.scopes import Scopes

_LONGEST = 2_000
# What follows must be plainly a new statement, or the op might go on there.
_match_gap = re.compile(r"\n[ \t]*+(?=(%[\w$.-]++ =)|(\})|(\w++\.\w))", re.ASCII).match

Key = tuple[tuple[object, ...], int | None]


class Repeats:
    def __init__(self, text: str, scopes: Scopes) -> None:
        self._text = text
        self._scopes = scopes
        self._statements = Lazy(Statement)
        # A shape that came once has its op, since most never come again to need a pattern.
        self._known: dict[Key, Pattern | tuple[Operation, Statement] | None] = {}
        self._missed: dict[int, tuple[Key, Statement, int]] = {}

    def clear(self) -> None:
        self._known.clear()

    def _likely_end(self, position: int) -> int:
        """The end of the line, or of the one that seems to close its region. -1 if too far."""
        text, limit = self._text, position + _LONGEST
        stop = text.find("\n", position, limit)
        if stop > 0 and text[stop - 1] == "{":
            line_start = text.rfind("\n", max(position - _LONGEST, 0), position)
            if line_start <= 0:
                return -1
            closer = text.find(text[line_start:position] + "}", stop, limit)
            stop = text.find("\n", closer + 1, limit) if closer > 0 else -1
        return stop

    def _pattern(self, key: Key) -> Pattern | None:
        known = self._known.get(key)
        if isinstance(known, tuple):
            try:
                known = Pattern(*known)
            except Unsuitable:
                known = None
            self._known[key] = known
        return known

    def copy_from(self, position: int) -> tuple[Operation, int] | None:
        """Add the run of repeats at `position` to the current block. Gives the last and its end."""
        text, scopes, last = self._text, self._scopes, None
        while position not in self._missed:
            stop = self._likely_end(position)
            if stop < 0 or not (gap := _match_gap(text, stop)):
                break
            statement = self._statements[text[position:stop]]
            key = statement.shape, gap.lastindex
            pattern = self._pattern(key)
            op = pattern.copy(statement, position, scopes.values) if pattern else None
            if op is None:
                self._missed[position] = key, statement, stop
                break
            for result in op.results:
                if result.name:
                    scopes.define(result.name, position, result)
            last = scopes.current_block().append(op)
            position = gap.end()
        return (last, last.end) if last else None

    def learn(self, op: Operation) -> None:
        """Keep an op that the grammar has just built without an error."""
        if missed := self._missed.pop(op.start, None):
            key, statement, stop = missed
            is_whole = op.end <= stop and not self._text[op.end : stop].strip()
            # An op's own name must say which op it is, and what the names in its regions mean.
            name = op.name if op.regions or self._text[op.offset] != '"' else f'"{op.name}'
            if is_whole and self._text.startswith(name, op.offset):
                self._known.setdefault(key, (op, statement))
