"""A parsed op as a pattern, from which copies with other SSA names are made."""

import re
from bisect import bisect_left
from itertools import accumulate

from padopt.ir import Block, Operation, Region, Value
from padopt.ir.types import UNKNOWN

_split_names = re.compile(r"(%(?:\d++|[A-Za-z$._-][\w$.-]*+))", re.ASCII).split

# An offset in a statement: the characters outside names before it, and the names before it.
_Place = tuple[int, int]


class Statement:
    """A statement's text, taken apart. `shape` is the text with its names numbered."""

    __slots__ = ("gaps", "names", "shape")

    def __init__(self, text: str) -> None:
        parts = _split_names(text)
        self.names = names = parts[1::2]
        self.gaps = gaps = parts[::2]
        self.shape = ("\0".join(gaps), *map(names.index, names))

    def lengths(self) -> list[int]:
        """The total length of the first N names, for each N."""
        return [0, *accumulate(map(len, self.names))]


class Unsuitable(Exception):
    """The op can't stand for others of its shape."""


class Pattern:
    def __init__(self, op: Operation, statement: Statement) -> None:
        self._model = op
        self._statement = statement
        self._lengths = statement.lengths()
        gaps = accumulate(map(len, statement.gaps))
        self._name_starts = [a + b for a, b in zip(gaps, self._lengths, strict=True)][:-1]
        self._op_places: dict[Operation, tuple[_Place, _Place, _Place]] = {}
        self._defined: dict[Value, tuple[_Place, int | None]] = {}
        self._outer: dict[Value, int] = {}
        self._unexplained = len(statement.names)
        self._study(op)
        if self._unexplained:  # a name in a string, or one that the op's form merges or drops
            raise Unsuitable
        self._new_names = {name for _, name in self._defined.values() if name is not None}

    def _place(self, offset: int) -> _Place:
        if not self._model.start <= offset <= self._model.end:
            raise Unsuitable
        offset -= self._model.start
        names = bisect_left(self._name_starts, offset)
        return offset - self._lengths[names], names

    def _name_of(self, value: Value) -> int:
        if value.name not in self._statement.names or value.type is UNKNOWN:
            raise Unsuitable
        self._unexplained -= 1
        return self._statement.names.index(value.name)

    def _define(self, value: Value) -> None:
        if value.location or value in self._outer:
            raise Unsuitable
        self._defined[value] = (
            self._place(value.offset),
            self._name_of(value) if value.name else None,
        )

    def _study(self, op: Operation) -> None:
        is_plain = not (op.faulty or op.spelling or op.successors or op.location)
        if op.definition is None or not is_plain or len(op.results) > 1:
            raise Unsuitable
        self._op_places[op] = self._place(op.start), self._place(op.offset), self._place(op.end)
        for value in op.operands:
            if value not in self._defined:
                self._outer[value] = self._name_of(value)
            elif value.name:
                self._unexplained -= 1
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    self._define(argument)
                for inner in block.operations:
                    self._study(inner)
        for result in op.results:
            self._define(result)

    def copy(self, statement: Statement, start: int, scope: dict[str, Value]) -> Operation | None:
        """None unless the outer values have the same types, and the new names are free."""
        names, values = statement.names, {}
        for model, name in self._outer.items():
            value = scope.get(names[name])
            if value is None or value.type is not model.type:
                return None
            values[model] = value
        for name in self._new_names:
            if names[name] in scope:
                return None
        lengths = statement.lengths()
        for model, ((gap, count), own_name) in self._defined.items():
            value = values[model] = Value(
                model.type, None, model.index, start + gap + lengths[count]
            )
            if own_name is not None:
                value.name = names[own_name]
        return self._copy_op(self._model, values, start, lengths)

    def _copy_op(
        self, model: Operation, values: dict[Value, Value], start: int, lengths: list[int]
    ) -> Operation:
        first, name, last = self._op_places[model]
        op = Operation(model.name, model.definition, start + name[0] + lengths[name[1]])
        op.start = start + first[0] + lengths[first[1]]
        op.end = start + last[0] + lengths[last[1]]
        if model.attributes:
            op.attributes = model.attributes.copy()
        for operand in model.operands:
            op.operands.append(values[operand])
        for result in model.results:
            op.results.append(value := values[result])
            value.owner = op
        if model.regions:
            regions = []
            for original in model.regions:
                regions.append(region := Region())
                region.parent = op
                for block in original.blocks:
                    region.blocks.append(copy := Block())
                    copy.parent = region
                    for argument in block.arguments:
                        copy.arguments.append(value := values[argument])
                        value.owner = copy
                    for inner in block.operations:
                        copy.operations.append(made := self._copy_op(inner, values, start, lengths))
                        made.parent = copy
            op.regions = tuple(regions)
        return op
