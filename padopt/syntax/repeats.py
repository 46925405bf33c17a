"""Copies an op that differs from an earlier one only in its SSA names, instead of parsing it.

Most lines of a model are such repeats. Only the plainest ops qualify: one line, no regions, no
location, at most one result, and operands that are already defined. Anything else, and so every
error, is left to the grammar.
"""

import re
from typing import NamedTuple

from padopt.ir import Operation, Type, Value
from padopt.syntax.scopes import Scopes

# What follows must be plainly a new statement, or the op might go on there.
_match_line = re.compile(
    r"([^\n\0]{1,1000}+)(?<![{,:])\n[ \t]*+(?=(%[\w$.-]++ =)|(\})|(\w++\.\w))", re.ASCII
).match
_split_names = re.compile(r"(%(?:\d++|[A-Za-z$._-][\w$.-]*+))", re.ASCII).split

Key = tuple[object, ...]


class _Pattern(NamedTuple):
    model: Operation
    operands: list[tuple[int, Type]]  # which of the line's names each is, and its type
    result: Type | None


class Repeats:
    def __init__(self, text: str, scopes: Scopes) -> None:
        self._text = text
        self._scopes = scopes
        self._patterns: dict[Key, _Pattern] = {}
        self._missed: tuple[int, Key, list[str]] = (-1, (), [])

    def clear(self) -> None:
        self._patterns.clear()

    def copy_from(self, position: int) -> tuple[Operation, int] | None:
        """Add the run of repeats at `position` to the current block. Gives the last and its end."""
        text, scopes, op = self._text, self._scopes, None
        values, patterns = scopes.values, self._patterns
        while position != self._missed[0] and (line := _match_line(text, position)):
            parts = _split_names(line[1])
            names = parts[1::2]
            key = (*parts[::2], *map(names.index, names), line.lastindex)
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
            end = position + len(line[1].rstrip())
            op = Operation(model.name, model.definition, position + model.offset - model.start)
            op.start, op.end, op.operands = position, end, operands
            op.attributes = model.attributes.copy()
            if result_type:
                op.offset += len(names[0]) - len(model.result.name or "")
                op.results.append(scopes.define(names[0], position, Value(result_type, op)))
            scopes.current_block().append(op)
            position = line.end()
        return (op, op.end) if op else None

    def learn(self, op: Operation) -> None:
        """Keep an op that the grammar has just built, if it can stand for its repeats."""
        start, key, names = self._missed
        if start != op.start or op.definition is None or op.regions or op.successors:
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
            self._patterns[key] = _Pattern(op, operands, op.result.type if is_named else None)
