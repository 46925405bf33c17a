"""How far two correct programs may be apart, since they round at different moments."""

from collections.abc import Callable, Sequence

import numpy as np

from padopt.compare.observations import is_float, precise
from padopt.execute.arrays import Array
from padopt.execute.numbers import Data

_NOISE_RUNS, _NOISE_MARGIN = 2, 16


def _floats(inputs: Sequence[Data]) -> list[Data]:
    return [precise(data) for data in inputs if is_float(data)]


def relative_tolerance(epsilon: float, terms: int, inputs: Sequence[Data]) -> float:
    """For a program whose longest sum has so many `terms`."""
    # Rounding errors mostly cancel. But in a small float a long sum stops growing, unless its
    # terms are units of both signs.
    floats = _floats(inputs)
    are_units = floats and all(np.isin(data, (-1, 0, 1)).all() for data in floats)
    growth: float = terms**0.5 + (0 if are_units else terms**2 * epsilon / 4)
    least: float = epsilon**0.6
    return max(least, epsilon * growth)


def noise(
    epsilon: float,
    inputs: Sequence[Data],
    shown: Array,
    rerun: Callable[[list[Data]], Array | None],
) -> Data:
    """How far each element that is `shown` moves when the inputs move by a rounding error.

    Where sums cancel, that is far more than the element's own precision.
    """
    random, moved = np.random.default_rng(0), np.zeros(shown.shape)
    floats = _floats(inputs)
    for _ in range(_NOISE_RUNS if floats else 0):
        other = rerun([_nudged(d, epsilon, random) if is_float(d) else d for d in inputs])
        if other is not None and other.shape == shown.shape:
            distance = abs(precise(other.data) - precise(shown.data))
            moved = np.fmax(moved, np.where(np.isfinite(distance), distance, 0))
    # A jump is no rounding error: exact data sits on ties, and those must break alike.
    largest = max([float(np.nanmax(abs(data), initial=1)) for data in floats], default=1)
    limit = epsilon**0.5 * largest / _NOISE_MARGIN + epsilon**0.4 * abs(precise(shown.data))
    smooth = np.where(moved <= limit, moved, 0)
    is_exact = all((np.round(4 * data) == 4 * data).all() for data in floats)
    typical = np.median(smooth) if smooth.size else 0
    return _NOISE_MARGIN * ((smooth if is_exact else moved) + typical)


def _nudged(data: Data, epsilon: float, random: np.random.Generator) -> Data:
    factors = 1 + epsilon * random.choice((-1, 1), data.shape)
    return np.asarray(precise(data) * factors).astype(data.dtype)
