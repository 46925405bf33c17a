"""Copies an op that differs from an earlier one only in its SSA names, instead of parsing it.

Most lines of a model are such repeats. Only the plainest ops qualify: one line, no regions, no
location, at most one result, and operands that are already defined. Anything else, and so every
error, is left to the grammar.
"""

import re

from padopt.ir import Operation, Type, Value
from padopt.syntax.automaton import Lazy
from padopt.syntax.scopes import Scopes

_LONGEST_LINE = 1_000
# What follows must be plainly a new statement, or the op might go on there.
_match_gap = re.compile(r"\n[ \t]*+(?=(%[\w$.-]++ =)|(\})|(\w++\.\w))", re.ASCII).match
_split_names = re.compile(r"(%(?:\d++|[A-Za-z$._-][\w$.-]*+))", re.ASCII).split

Key = tuple[str, int | None]


# The op to copy; which of the line's names each operand is, and its type; the result's type.
_Pattern = tuple[Operation, list[tuple[int, Type]], Type | None]


def _take_apart(line: str) -> tuple[str, list[str], int]:
    """The line with its names numbered, the names, and its length without trailing space."""
    parts = _split_names(line)
    names = parts[1::2]
    parts[1::2] = [f"%{names.index(name)}" for name in names]
    return "".join(parts), names, len(line.rstrip())


class Repeats:
    def __init__(self, text: str, scopes: Scopes) -> None:
        self._text = text
        self._scopes = scopes
        self._lines = Lazy(_take_apart)
        self._patterns: dict[Key, _Pattern] = {}
        self._missed: tuple[int, Key, list[str]] = (-1, ("", None), [])

    def clear(self) -> None:
        self._patterns.clear()

    def copy_from(self, position: int) -> tuple[Operation, int] | None:
        """Add the run of repeats at `position` to the current block. Gives the last and its end."""
        text, scopes, op = self._text, self._scopes, None
        values, patterns = scopes.values, self._patterns
        while position != self._missed[0]:
            stop = text.find("\n", position, position + _LONGEST_LINE)
            if stop < 0 or text[stop - 1] == "{" or not (gap := _match_gap(text, stop)):
                break
            shape, names, length = self._lines[text[position:stop]]
            key = shape, gap.lastindex
            pattern = patterns.get(key)
            if pattern is None:
                self._missed = position, key, names
                break
            model, wanted, result_type = pattern
            operands = []
            for index, type_ in wanted:
                value = values.get(names[index])
                if value is None or value.type is not type_:
                    break
                operands.append(value)
            if len(operands) != len(wanted) or (result_type and names[0] in values):
                break
            op = Operation(model.name, model.definition, position + model.offset - model.start)
            op.start, op.end, op.operands = position, position + length, operands
            op.attributes = model.attributes.copy()
            if result_type:
                op.offset += len(names[0]) - len(model.result.name or "")
                op.results.append(scopes.define(names[0], position, Value(result_type, op)))
            scopes.current_block().append(op)
            position = gap.end()
        return (op, op.end) if op else None

    def learn(self, op: Operation) -> None:
        """Keep a newly parsed op with no region or location, if it can stand for its repeats."""
        start, key, names = self._missed
        if start != op.start or op.successors or op.definition is None:
            return
        text = self._text
        is_whole_line = not text[op.end : text.find("\n", start)].strip()
        has_full_name = text.startswith(op.name, op.offset + (text[op.offset] == '"'))
        is_named = text[start] == "%"
        if not (is_whole_line and has_full_name and len(op.results) == is_named):
            return
        # Each name must be an operand, not a part of a string.
        written = [value.name or "" for value in op.operands]
        if sorted(written) == sorted(names[is_named:]) and "\n" not in text[start : op.end]:
            operands = [(names.index(v.name or ""), v.type) for v in op.operands]
            self._patterns[key] = op, operands, op.result.type if is_named else None
