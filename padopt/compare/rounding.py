"""How far two correct programs may be apart, since they round at different moments."""

from collections.abc import Callable, Sequence

import numpy as np

from padopt.compare.arithmetic import Arithmetic
from padopt.compare.corners import Corner
from padopt.compare.observations import Tolerance, is_float, precise
from padopt.execute.arrays import Array
from padopt.execute.inputs import Style
from padopt.execute.numbers import Data

_NOISE_MARGIN, _MANY = 16, 64


def _floats(inputs: Sequence[Data]) -> list[Data]:
    return [precise(data) for data in inputs if is_float(data)]


def _largest(floats: Sequence[Data]) -> float:
    return max([abs(data).max(initial=1, where=np.isfinite(data)) for data in floats], default=1)


def tolerance_for(
    arithmetic: Arithmetic, terms: int, inputs: Sequence[Data], style: Style | Corner | None
) -> Tolerance:
    """For a run whose longest sum has so many `terms`."""
    # Rounding errors mostly cancel. But in a small float a long sum stops growing, unless its
    # terms are units of both signs.
    epsilon, floats = arithmetic.epsilon_for(terms), _floats(inputs)
    growth: float = terms**0.5 + (0 if _are_units(floats) else terms**2 * epsilon / 4)
    relative = max(epsilon**0.6, epsilon * growth)
    if style in (Corner.LOW, Corner.HIGH, Corner.TINY, Corner.MENTIONED):
        # Out there functions overflow or vanish, and a correct formula may do so a little sooner.
        loose = 2 if arithmetic.overflows_soon else int(arithmetic.is_fast or epsilon > 0)
        return Tolerance(relative, None, loose, _largest(floats) ** 0.5)
    has_negative_zero = any((np.signbit(data.real) & (data == 0)).any() for data in floats)
    is_signed = has_negative_zero and arithmetic.has_signed_zeros and terms == 1
    return Tolerance(relative, None, int(arithmetic.is_fast), 0, is_signed)


def _are_units(floats: Sequence[Data]) -> bool:
    return bool(floats) and all(np.isin(data, (-1, 0, 1)).all() for data in floats)


def is_exact(arithmetic: Arithmetic, terms: int, inputs: Sequence[Data], shown: Array) -> bool:
    """Whether every sum stayed a whole number that its type holds, so that no order rounds."""
    if not (arithmetic.keeps_whole and is_float(shown.data) and _are_units(_floats(inputs))):
        return False
    # A few results may be small by chance, although the sums on the way were not.
    epsilon = arithmetic.epsilon_for(2)
    is_telling = shown.data.size >= _MANY or (
        arithmetic.has_one_sum and terms * epsilon**2 <= 1 / 4
    )
    return is_telling and bool((abs(precise(shown.data)) * epsilon < 1).all())


def noise(
    epsilon: float,
    inputs: Sequence[Data],
    shown: Array,
    rerun: Callable[[list[Data]], Array | None],
) -> Data:
    """How far each element that is `shown` moves when the inputs move by a rounding error.

    Where sums cancel, that is far more than the element's own precision.
    """
    moved, floats = np.zeros(shown.shape), _floats(inputs)
    are_quarters = all((np.round(4 * data) == 4 * data)[data == data].all() for data in floats)
    if are_quarters and not is_float(shown.data):
        return moved
    # An integer that sits on a step is found by moving both ways.
    for seed, step in ((0, epsilon), (int(is_float(shown.data)), -epsilon)) if floats else ():
        random = np.random.default_rng(seed)
        other = rerun([_nudged(d, step, random) if is_float(d) else d for d in inputs])
        if other is not None and other.shape == shown.shape:
            distance = abs(precise(other.data) - precise(shown.data))
            moved = np.fmax(moved, np.where(np.isfinite(distance), distance, 0))
    if not is_float(shown.data):
        return moved
    # A jump is no rounding error: exact data sits on ties, and those must break alike.
    limit = epsilon**0.5 * _largest(floats) / _NOISE_MARGIN + epsilon**0.4 * abs(
        precise(shown.data)
    )
    smooth = np.where(moved <= limit, moved, 0)
    typical = np.median(smooth) if smooth.size else 0
    return _NOISE_MARGIN * ((smooth if are_quarters else moved) + typical)


def _nudged(data: Data, epsilon: float, random: np.random.Generator) -> Data:
    factors = 1 + epsilon * random.choice((-1, 1), data.shape)
    return np.asarray(precise(data) * factors).astype(data.dtype)
