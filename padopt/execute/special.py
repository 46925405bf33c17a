"""The special functions that NumPy lacks, on arrays of `f64`."""

import math
from collections.abc import Callable
from statistics import NormalDist

import numpy as np

from padopt.execute.numbers import Data

# B(2k) / (2k)! for the Bernoulli numbers B, which weigh the terms of an Euler-Maclaurin tail.
_TAIL = [
    number / math.factorial(2 * k)
    for k, number in enumerate((1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6), 1)
]
_SUMMED = 16


def _each(function: Callable[[float], float]) -> Callable[[Data], Data]:
    return lambda x: np.asarray(np.frompyfunc(function, 1, 1)(x), np.float64)


def _lgamma(x: float) -> float:
    try:
        return math.lgamma(x)
    except (ValueError, OverflowError):
        return math.inf


def _erf_inv(x: float) -> float:
    if not abs(x) < 1:
        return x * math.inf if abs(x) == 1 else math.nan
    if abs(x) < 1e-4:  # where 1 - x would lose the digits of x
        return math.sqrt(math.pi) / 2 * (x + math.pi / 12 * x**3)
    return math.copysign(NormalDist().inv_cdf((1 - abs(x)) / 2) / math.sqrt(2), x)


erf, erfc, lgamma, erf_inv = map(_each, (math.erf, math.erfc, _lgamma, _erf_inv))


def digamma(x: Data) -> Data:
    positive = np.where(x < 0.5, 1 - x, x)
    far = positive + _SUMMED
    value = np.log(far) - 0.5 / far - sum(1 / (positive + k) for k in range(_SUMMED))
    for k, weight in enumerate(_TAIL, 1):
        value = value - weight * math.factorial(2 * k - 1) / far ** (2 * k)
    reflected = value - np.pi / np.tan(np.pi * (x - np.rint(x)))
    return np.where(x < 0.5, np.where(x == np.floor(x), np.nan, reflected), value)


def zeta(s: Data, q: Data) -> Data:
    """Hurwitz's: the sum of (q + k) ** -s."""
    terms = _SUMMED + int(np.clip(-np.min(q, initial=0, where=np.isfinite(q)), 0, 1000))
    far = q + terms
    value = sum((q + k) ** -s for k in range(terms)) + far ** (1 - s) / (s - 1) + far**-s / 2
    rising = s
    for k, weight in enumerate(_TAIL, 1):
        value = value + weight * rising * far ** (1 - s - 2 * k)
        rising = rising * (s + 2 * k - 1) * (s + 2 * k)
    pole = np.where(s % 2 == 0, np.inf, np.nan)
    value = np.where((q <= 0) & (q == np.floor(q)), pole, value)
    has_none = (s < 1) | ((q <= 0) & (s != np.floor(s)))
    return np.where(s == 1, np.inf, np.where(has_none, np.nan, value))


def polygamma(n: Data, x: Data) -> Data:
    value = (2 * (n % 2) - 1) * np.exp(lgamma(n + 1)) * zeta(n + 1, x)
    return np.where((n < 0) | (n != np.floor(n)), np.nan, np.where(n == 0, digamma(x), value))


def bessel_i1e(x: Data) -> Data:
    """By the power series of I1 near 0, and by its asymptotic series far out."""
    size = abs(x)
    near = term = size / 2
    for k in range(1, 60):
        term = term * size * size / (4 * k * (k + 1))
        near = near + term
    far = term = np.ones_like(size)
    for k in range(1, 20):
        term = term * ((2 * k - 1) ** 2 - 4) / (8 * k * size)
        far = far + term
    return np.sign(x) * np.where(size < 25, near * np.exp(-size), far / np.sqrt(2 * np.pi * size))
