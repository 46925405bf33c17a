"""How a function's arguments and results correspond to those of its lowered form."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product
from typing import NamedTuple

import numpy as np

from padopt.compare.verdicts import Undecided
from padopt.execute.arrays import Array
from padopt.execute.calls import Outcome, result_types, signature_of
from padopt.execute.inputs import declared_shape, shape_for
from padopt.execute.numbers import Data, Integer, dtype_of, narrow, number_type, width_of
from padopt.ir import Operation, Type
from padopt.ir.attributes import FALSE, ArrayAttr, DictionaryAttr
from padopt.ir.types import ANY_MEMREF_KIND, RankedType, ShapedType, compatible_shapes

_MOST_GUESSES = 64


class Pair(NamedTuple):
    """One thing that both runs show. `after` is None for a buffer that was freed."""

    what: str
    before: Array
    after: Array | None


def _shape(type_: Type) -> tuple[int, ...] | None:
    is_unranked = isinstance(type_, ShapedType) and not isinstance(type_, RankedType)
    return None if is_unranked else declared_shape(type_)


def _have_like_numbers(first: Type, second: Type) -> bool:
    a, b = number_type(first), number_type(second)
    return a is b or (
        isinstance(a, Integer) and isinstance(b, Integer) and width_of(a) == width_of(b)
    )


def _read_only_tensors(function: Operation) -> list[int]:
    listed = function.optional_attr("arg_attrs", ArrayAttr)
    return [
        argument.index
        for argument, own in zip(
            function.body.arguments, listed.items if listed else (), strict=False
        )
        if isinstance(own, DictionaryAttr) and own.get("bufferization.writable") is FALSE
        if not isinstance(argument.type, ANY_MEMREF_KIND)
    ]


class Signatures:
    """A tensor may have become a memref, and a result an added argument or one that is there."""

    def __init__(self, before: Operation, after: Operation) -> None:
        self.types, self._new_types = signature_of(before).inputs, signature_of(after).inputs
        self._results, new_results = result_types(before), result_types(after)
        self._arguments = before.body.arguments
        self.are_equal = self.types == self._new_types
        added = self._new_types[len(self.types) :]
        shaped = [n for n, type_ in enumerate(self._results) if isinstance(type_, ShapedType)]
        self._outputs = shaped if added else []
        rest = [t for n, t in enumerate(self._results) if n not in self._outputs]
        self._bufferized = [
            position
            for position, (old, new) in enumerate(zip(self.types, self._new_types, strict=False))
            if isinstance(new, ANY_MEMREF_KIND)
        ]
        self._read_only = [n for n in _read_only_tensors(before) if n in self._bufferized]
        self._dropped = len(rest) - len(new_results)
        is_memref = [isinstance(type_, ANY_MEMREF_KIND) for type_ in self._new_types]
        may_drop = self._bufferized and not added and not self.are_equal
        if not (
            len(self._new_types) == len(self.types) + len(self._outputs)
            and all(is_memref[len(self.types) :])
            and (self._dropped == 0 or (self._dropped > 0 and may_drop))
            and all(
                _have_like_numbers(old, new) and compatible_shapes(_shape(old), _shape(new))
                and (flag or not isinstance(old, ANY_MEMREF_KIND))
                for old, new, flag in zip(self.types, self._new_types, is_memref, strict=False)
            )
            and (self._dropped or all(map(_have_like_numbers, rest, new_results)))
        ):  # fmt: skip
            raise Undecided(
                f"the signatures differ: {signature_of(before)} and {signature_of(after)}"
            )

    def shapes(self) -> list[list[int]]:
        """Of the arguments, with each size that either function states."""
        shapes = []
        for old, new in zip(self._arguments, self._new_types, strict=False):
            known = [each for each in (_shape(old.type), _shape(new)) if each is not None]
            shapes.append([max(sizes) for sizes in zip(*known or [shape_for(old)], strict=True)])
        return shapes

    def inputs_after(self, inputs: Sequence[Data], outcome: Outcome) -> list[Data]:
        """An added argument starts with numbers that no result is likely to have."""
        given = [
            narrow(data, number_type(t)) if data.dtype != dtype_of(t) else data
            for data, t in zip(inputs, self._new_types, strict=False)
        ]
        for result, type_ in zip(self._outputs, self._new_types[len(self.types) :], strict=True):
            given.append(narrow(np.full(outcome.results[result].shape, 77), number_type(type_)))
        return given

    def pairings(
        self, inputs: Sequence[Data], before: Outcome, after: Outcome
    ) -> Iterator[list[Pair]]:
        """One, unless results were dropped for being arguments, and it isn't known which."""
        changed = [
            Pair(f"argument {position}", contents, after.memrefs.get(position))
            for position, contents in before.memrefs.items()
        ]
        changed += [
            Pair(f"global @{name}", contents, after.variables[name])
            for name, contents in before.variables.items()
        ]
        changed += [
            Pair(f"argument {position}", Array(inputs[position]), after.memrefs.get(position))
            for position in self._read_only
        ]
        for results in self._results_after(before, after):
            named = enumerate(zip(before.results, results, strict=True))
            yield [Pair(f"result {number}", *pair) for number, pair in named] + changed

    def _results_after(self, before: Outcome, after: Outcome) -> Iterator[list[Array | None]]:
        count = len(before.results)
        guesses = 0
        shapes = {p: after.memrefs[p].shape for p in self._bufferized if p in after.memrefs}
        for moved in (
            [self._outputs] if self._outputs else combinations(range(count), self._dropped)
        ):
            homes = [
                [len(self.types) + number] if self._outputs
                else [p for p in shapes if shapes[p] == before.results[result].shape]
                for number, result in enumerate(moved)
            ]  # fmt: skip
            for chosen in product(*homes):
                kept, home = iter(after.results), dict(zip(moved, chosen, strict=True))
                yield [
                    after.memrefs.get(home[n]) if n in home else next(kept) for n in range(count)
                ]
                if (guesses := guesses + 1) > _MOST_GUESSES:
                    raise Undecided(
                        "too many results were dropped to tell which arguments hold them"
                    )
        if not guesses:
            raise Undecided("a result was dropped, and no argument can hold it")
