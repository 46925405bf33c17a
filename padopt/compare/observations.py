"""What a run shows, and whether two runs show the same."""

import re
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from padopt.execute.arrays import Array
from padopt.execute.numbers import Data

_NUMBER = r"-?(?:nan|inf|\d+(?:\.\d+)?(?:e[-+]\d+)?)|undefined"
_WHERE_IN_MEMORY = re.compile(r"base@ = \w+| offset = -?\d+| strides = \[.*?\]")
_PRINTED_PRECISION = 2e-5


class Tolerance(NamedTuple):
    """An `absolute` one of None is `relative` times the array's typical size, or times `unit`.

    `loose` is the number of sides, from the first, whose NaNs and infinities promise nothing.
    """

    relative: float
    absolute: float | None = None
    loose: int = 0
    unit: float = 0
    tells_zeros_apart: bool = False


def is_float(data: Data) -> bool:
    return data.dtype.kind in "fVc"


def precise(data: Data) -> Data:
    return np.asarray(data, np.complex128 if data.dtype.kind == "c" else np.float64)


def is_informative(array: Array) -> Data:
    """Which elements are neither undefined nor NaN."""
    is_defined = array.all_marks() <= 0
    return is_defined & ~np.isnan(precise(array.data)) if is_float(array.data) else is_defined


def differing(before: Array, after: Array, tolerance: Tolerance, noise: Data = 0) -> Data:
    """Which elements differ. What `before` leaves undefined may become anything."""
    matters = before.all_marks() <= 0
    if is_float(before.data) or is_float(after.data):
        a, b = precise(before.data), precise(after.data)
        is_finite = np.isfinite(a)
        absolute = tolerance.absolute
        if absolute is None:
            sizes = abs(a[is_finite & matters])
            # The median, since a few huge elements must not hide what happens to the others.
            typical = float(np.median(sizes[sizes > 0])) if sizes.any() else 0
            absolute = tolerance.relative * max(typical, tolerance.unit)
        is_near = is_finite & (abs(a - b) <= absolute + noise + tolerance.relative * abs(a))
        is_same = is_near | (a == b) | (np.isnan(a) & np.isnan(b))
        if tolerance.relative:  # whether 0 meets an infinity depends on the order of a product
            is_same |= np.isnan(a) & np.isinf(b)
        if tolerance.tells_zeros_apart:
            is_same &= (a != 0) | (b != 0) | (np.signbit(a.real) == np.signbit(b.real))
        for side in (a, b)[: tolerance.loose]:
            matters = matters & np.isfinite(side)
    else:
        is_same = np.asarray(before.data).astype(after.data.dtype) == after.data
        is_same = is_same | (np.asarray(noise) > 0)
    return np.asarray(matters & ~(is_same & (after.all_marks() <= 0)))


def first_printed_difference(
    before: str, after: str, tolerance: Tolerance
) -> tuple[int, str, str] | None:
    """A line's number and its two versions. Addresses and layouts are no part of the output."""
    lines = (_WHERE_IN_MEMORY.sub("", text).split("\n") for text in (before, after))
    for number, (old, new) in enumerate(zip_longest(*lines), 1):
        if old != new and (old is None or new is None or not _is_same_line(old, new, tolerance)):
            return number, old or "", new or ""
    return None


def _is_same_line(old: str, new: str, tolerance: Tolerance) -> bool:
    if re.sub(_NUMBER, "0", old) != re.sub(_NUMBER, "0", new):
        return False
    pairs = [
        (a, b)
        for a, b in zip(re.findall(_NUMBER, old), re.findall(_NUMBER, new), strict=True)
        if a != "undefined"
    ]
    if any(
        b == "undefined" or (a != b and a.isdigit() and b.isdigit() and max(len(a), len(b)) > 6)
        for a, b in pairs
    ):
        return False
    first, second = (Array(np.array([float(pair[side]) for pair in pairs])) for side in (0, 1))
    relative = tolerance.relative and max(tolerance.relative, _PRINTED_PRECISION)
    return not differing(first, second, tolerance._replace(relative=relative)).any()
