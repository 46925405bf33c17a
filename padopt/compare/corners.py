"""Data that ordinary inputs never reach: beyond a clamp or a pad's value, at a threshold, NaN."""

from collections.abc import Sequence
from enum import Enum
from math import inf, nan

import numpy as np

from padopt.compare.arithmetic import Arithmetic
from padopt.execute.functions import convert
from padopt.execute.inputs import Style, draw
from padopt.execute.numbers import Data, Integer, Number, dtype_of, float_info, narrow
from padopt.ir.types import I1, INDEX, FloatType

_LEAST_SCALE, _MOST_SCALE = 64, 1 << 20


class Corner(Enum):
    MENTIONED = "the programs' constants, and numbers near them"
    LOW = "below all of those, and false"
    HIGH = "above them, and true"
    TINY = "so near 0 that an epsilon counts"
    SPECIAL = "with NaNs, infinities and both zeros"


def draw_corner(
    corner: Corner,
    shape: Sequence[int],
    element: Number,
    arithmetic: Arithmetic,
    random: np.random.Generator,
) -> Data:
    if element is I1 and corner in (Corner.LOW, Corner.HIGH):
        return np.full(shape, corner is Corner.HIGH)
    is_integer = isinstance(element, Integer) and element not in (I1, INDEX)
    is_float = isinstance(element, FloatType) and element.format.signed
    if not (is_float or (is_integer and corner not in (Corner.TINY, Corner.SPECIAL))):
        return draw(Style.MIXED, shape, element, random)
    constants = arithmetic.constants
    largest = float(float_info(dtype_of(element)).max) if is_float else inf
    usable = [0, 1, *[number for number in constants if abs(number) < min(_MOST_SCALE, largest)]]
    if corner is Corner.MENTIONED:
        near = np.array([(n, n, n + 1, n - 1, 2 * n, -n) for n in usable]).ravel()
        numbers = np.resize(random.permutation(np.unique(near)), shape)
    elif corner is Corner.TINY:
        numbers = random.integers(-9, 10, shape) / 4096
    elif corner is Corner.SPECIAL:
        # A program that starts a maximum at the lowest finite number takes that for infinity.
        infinities = [inf, -inf] * (
            arithmetic.takes_infinity and largest not in map(abs, constants)
        )
        odd = random.choice([nan, nan, *infinities, -0.0, -0.0, 0.0], shape)
        # At times so few that most windows and rows have none.
        is_odd = random.random(shape) < random.choice((0.1, 0.7) if odd.size > 4 else (0.7,))
        numbers = np.where(is_odd, odd, random.integers(-9, 10, shape) / 4)
    else:
        scale = max(_LEAST_SCALE, 1 << int(max(map(abs, usable))).bit_length())
        numbers = random.integers(1, 10, shape) * (scale if corner is Corner.HIGH else -scale)
    if is_integer:
        return narrow(np.asarray(numbers).astype(np.int64), element)
    numbers = np.asarray(numbers, float)
    data = convert(numbers, element)
    overflows = np.isfinite(numbers) & ~np.isfinite(np.asarray(data, float))
    return np.where(overflows, convert(np.sign(numbers), element), data)
