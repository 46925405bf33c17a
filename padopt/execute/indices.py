"""Index arithmetic that works on one iteration of a loop nest, or on many at once.

When loops run as lanes, loop number `axis`, from the outside, is dimension `-1 - axis` of every
scalar's array. So a value made in an outer loop broadcasts against one of an inner loop.
"""

from collections.abc import Sequence
from math import prod
from typing import Any, TypeAlias

import numpy as np

from padopt.execute.arrays import Array, defined
from padopt.execute.numbers import Data
from padopt.execute.stops import Trap
from padopt.ir.types import wrap

WIDEST = 1 << 23
"""The most elements that an op computes at once for the iterations of a loop nest."""

_SAFE = 1 << 62


class TooWide(Exception):
    """These iterations must run fewer at a time."""


class Divergent(Exception):
    """These iterations don't do the same thing, so they must run one by one."""


class Ramp:
    """An index that is linear in the loops, so that an access by it is a strided view.

    `steps` has, for each axis, what one iteration adds and the number of iterations.
    """

    __slots__ = ("start", "steps")
    __array_ufunc__ = None  # so that `array + ramp` comes here too

    def __init__(self, start: int, steps: dict[int, tuple[int, int]]) -> None:
        self.start = start
        self.steps = steps

    def ends(self) -> tuple[int, int]:
        spans = [step * (count - 1) for step, count in self.steps.values()]
        low, high = sum(s for s in spans if s < 0), sum(s for s in spans if s > 0)
        return self.start + low, self.start + high

    def numbers(self) -> Data:
        if prod(count for _, count in self.steps.values()) > WIDEST:
            raise TooWide
        total: Data = np.int64(wrap(self.start))
        for axis, (step, count) in self.steps.items():
            total = total + (np.arange(count) * wrap(step)).reshape(-1, *[1] * axis)
        return total

    def __add__(self, other: "Index") -> "Index":
        if isinstance(other, int):
            return Ramp(self.start + other, self.steps)
        if not isinstance(other, Ramp):
            return _both(np.add, self, other)
        steps = dict(self.steps)
        for axis, (step, count) in other.steps.items():
            steps[axis] = step + steps.get(axis, (0,))[0], count
        return Ramp(self.start + other.start, steps)

    def __mul__(self, other: "Index") -> "Index":
        if not isinstance(other, int):
            return _both(np.multiply, self, other)
        return Ramp(self.start * other, {a: (s * other, n) for a, (s, n) in self.steps.items()})

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "Index":
        return self * -1

    def __floordiv__(self, other: "Index") -> "Index":
        return _both(np.floor_divide, self, other)

    def __mod__(self, other: "Index") -> "Index":
        return _both(np.mod, self, other)

    def __rfloordiv__(self, other: "Index") -> "Index":
        return _both(np.floor_divide, other, self)

    def __rmod__(self, other: "Index") -> "Index":
        return _both(np.mod, other, self)


Index: TypeAlias = "int | Ramp | np.ndarray[Any, Any]"


class RampArray(Array):
    """A value of type `index` whose numbers are worked out only if an op asks for them."""

    __slots__ = ("ramp",)

    def __init__(self, ramp: Ramp) -> None:
        self.ramp = ramp
        self.marks = None
        self.owned = False

    def __getattr__(self, name: str) -> Data:
        self.data = self.ramp.numbers()
        return self.data


def numbers_of(index: Index) -> Data:
    return index.numbers() if isinstance(index, Ramp) else index


def check_width(arrays: Sequence[Data]) -> None:
    if prod(np.broadcast_shapes(*map(np.shape, arrays))) > WIDEST:
        raise TooWide


def _both(function: np.ufunc, left: Index, right: Index) -> Index:
    operands = numbers_of(left), numbers_of(right)
    check_width(operands)
    result: Index = function(*operands)
    return result


def index_of(value: Array, role: str = "an index") -> Index:
    if type(value) is RampArray:
        return value.ramp
    data = value.data if value.marks is None else defined(value, role)
    return data.astype(np.int64) if data.ndim else int(data)


def number_of(value: Array, role: str = "an index") -> int:
    """A scalar that must be the same in all the iterations that run together."""
    index = index_of(value, role)
    if type(index) is not int:
        raise Divergent
    return index


def size_of(value: Array) -> int:
    size = number_of(value, "a size")
    if size < 0:
        raise Trap(f"has the negative size {size}")
    return size


def index_array(index: Index) -> Array:
    """The value of type `index`, wrapped at 64 bits."""
    if isinstance(index, int):
        return Array(np.int64(wrap(index)))
    if isinstance(index, Ramp):
        low, high = index.ends()
        return RampArray(index) if low > -_SAFE and high < _SAFE else Array(index.numbers())
    return Array(index)
