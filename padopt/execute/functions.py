"""Each function of `meaning.scalars`, on whole arrays.

All are total: where the function traps or gives poison, these give some number.
"""

import operator
from collections.abc import Callable
from functools import cache, partial

import numpy as np

from padopt.execute import special
from padopt.execute.numbers import (
    Data,
    Integer,
    Number,
    as_objects,
    bitcast,
    dtype_of,
    float_info,
    is_native,
    limits_of,
    narrow,
    saturate,
    signed,
    unsigned,
    widen,
)
from padopt.execute.stops import Unsupported
from padopt.ir.types import I1, ComplexType, IntegerType

Compute = Callable[..., Data]

_TESTS: dict[str, Compute] = {
    "equal": operator.eq,
    "not_equal": operator.ne,
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
}
_BITWISE: dict[str, Compute] = {
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    "not": operator.inv,
}
_COMMON: dict[str, Compute] = {
    **_TESTS,
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "neg": operator.neg,
    "abs": abs,
    "square": lambda a: a * a,
    "convert": lambda a: a,
    "to_bool": lambda a: a != 0,
}


def _divisor(b: Data) -> Data:
    return np.where(b == 0, np.ones_like(b), b)


def _quotient(a: Data, b: Data) -> Data:
    b = _divisor(b)
    return a // b + ((a % b != 0) & ((a < 0) != (b < 0)))


def _shift(width: int, amount: Data) -> Data:
    return np.where((amount < 0) | (amount >= width), np.zeros_like(amount), amount)


def _integer_power(width: int, base: Data, exponent: Data) -> Data:
    """With a negative exponent, the power of 1 / base rounded toward zero."""
    total, square = np.ones_like(base), base
    count = np.where(exponent < 0, exponent & 1, exponent)
    while np.any(count):
        total = np.where(count & 1, total * square, total)
        square, count = square * square, count >> 1
        if width > 64:
            square = square % (1 << width)
    return np.where((exponent < 0) & (abs(base) != 1), np.zeros_like(total), total)


def _bits_of(width: int, a: Data) -> list[Data]:
    return [np.asarray(a >> bit & 1, bool) for bit in range(width)]


def _zeros_before(bits: list[Data]) -> Data:
    return np.logical_and.accumulate(~np.stack(bits)).sum(0)


_INTEGER: dict[str, Compute] = {
    **_COMMON,
    **_BITWISE,
    "max": np.maximum,
    "min": np.minimum,
    "sign": np.sign,
    "clamp": lambda a, low, high: np.minimum(np.maximum(a, low), high),
    "div": _quotient,
    "rem": lambda a, b: a - _divisor(b) * _quotient(a, b),
    "floor_div": lambda a, b: a // _divisor(b),
    "ceil_div": lambda a, b: a // _divisor(b) + (a % _divisor(b) != 0),
}
_WITH_WIDTH: dict[str, Compute] = {
    "pow": _integer_power,
    "shift_left": lambda width, a, b: a << _shift(width, b),
    "shift_right": lambda width, a, b: a >> _shift(width, b),
    "shift_out_left": lambda width, a, b: (a << _shift(width, b)) * (b < width),
    "shift_out_right": lambda width, a, b: np.where(
        (b < 0) | (b >= width), a >> width - 1 >> 1, a >> _shift(width, b)
    ),
    "count_ones": lambda width, a: np.stack(_bits_of(width, a)).sum(0),
    "leading_zeros": lambda width, a: _zeros_before(_bits_of(width, a)[::-1]),
    "trailing_zeros": lambda width, a: _zeros_before(_bits_of(width, a)),
}
# These work on integers that are twice as wide as their operands.
_ROOMY: dict[str, Compute] = {
    "mul_high": lambda width, a, b: a * b >> width,
    "carry": lambda width, a, b: a + b >> width,
    "rounding_shift_right": lambda width, a, b: _rounded_shift(a, _shift(width, b)),
    "mul_shifted": lambda width, a, b, shift: _rounded_shift(a * b, _shift(64, shift)),
    "neg_saturating": lambda width, a, before, after: np.clip(
        before - a + after, *limits_of(IntegerType(width))
    ),
}


def _rounded_shift(a: Data, amount: Data) -> Data:
    return (a + (1 << amount >> 1)) >> amount


def roomy(data: Data, width: int) -> Data:
    """The integers in a dtype that holds the product of any two."""
    data = np.asarray(data)
    has_room = width < 32 or (width == 32 and data.dtype.kind == "i")
    return data.astype(np.int64) if has_room else as_objects(data)


def _pick(pick: np.ufunc, prefers_negative_zero: bool) -> Compute:
    def compute(a: Data, b: Data) -> Data:
        picked = pick(a, b)
        if picked.dtype.kind == "c" or not (ties := a == b).any():
            return picked
        return np.where(ties, np.where(np.signbit(a) == prefers_negative_zero, a, b), picked)

    return compute


def _clamp(larger: Compute, smaller: Compute) -> Compute:
    return lambda a, low, high: smaller(larger(a, low), high)


def _complex(real: Data, imaginary: Data) -> Data:
    real, imaginary = np.broadcast_arrays(real, imaginary)
    result = real.astype(np.result_type(real, np.complex64))
    result.imag = imaginary
    return result


def total_order(a: Data) -> Data:
    bits = np.asarray(a, np.float64).view(np.int64)
    return np.where(bits < 0, ~(bits & (2**63 - 1)), bits)


def _unordered(a: Data, b: Data) -> Data:
    return np.isnan(a) | np.isnan(b)


def _round(a: Data) -> Data:
    whole = np.trunc(a)
    return np.where(abs(a - whole) >= 0.5, whole + np.sign(a), whole)


def _fma(a: Data, b: Data, c: Data) -> Data:
    """The sum, plus what rounding took from the product and from the sum."""
    product = a * b
    total = product + c
    high_a, high_b = ((x * (2**27 + 1)) - (x * (2**27 + 1) - x) for x in (a, b))
    low_a, low_b = a - high_a, b - high_b
    lost = high_a * high_b - product + high_a * low_b + low_a * high_b + low_a * low_b
    lost = lost + ((product - (total - (part := total - product))) + (c - part))
    return np.where(np.isfinite(lost) & (lost != 0), total + lost, total)


def _atan2(y: Data, x: Data) -> Data:
    if y.dtype.kind != "c":
        return np.arctan2(y, x)
    return -1j * np.log((x + 1j * y) / np.sqrt(x * x + y * y))


_MAX, _MIN = _pick(np.maximum, False), _pick(np.minimum, True)
_MAX_NUM, _MIN_NUM = _pick(np.fmax, False), _pick(np.fmin, True)

# These round once, or not at all, in their operands' own dtype.
_FLOAT: dict[str, Compute] = {
    **_COMMON,
    **{name: getattr(np, name) for name in ("sqrt", "floor", "ceil", "trunc", "copysign", "conj")},
    **{f"is_{name}": getattr(np, f"is{name}") for name in ("finite", "inf", "nan")},
    **{
        f"unordered_or_{name}": lambda a, b, test=test: test(a, b) | _unordered(a, b)
        for name, test in _TESTS.items()
    },
    **{
        f"total_{name}": lambda a, b, test=test: test(total_order(a), total_order(b))
        for name, test in _TESTS.items()
    },
    "div": operator.truediv,
    "rem": np.fmod,
    "reciprocal": lambda a: 1 / a,
    "max": _MAX,
    "min": _MIN,
    "max_num": _MAX_NUM,
    "min_num": _MIN_NUM,
    "clamp": _clamp(_MAX, _MIN),
    "clamp_num": _clamp(_MAX_NUM, _MIN_NUM),
    "sign": lambda a: np.where(a == 0, a, np.sign(a)),
    "round": _round,
    "round_even": np.rint,
    "is_pos_inf": lambda a: a == np.inf,
    "is_neg_inf": lambda a: a == -np.inf,
    "real": np.real,
    "imag": np.imag,
    "complex": _complex,
    "ordered": lambda a, b: ~_unordered(a, b),
    "unordered": _unordered,
    "ordered_not_equal": lambda a, b: (a < b) | (a > b),
    "false": lambda a, b: (a < b) & False,
    "true": lambda a, b: (a < b) | True,
}
# These are computed in `f64`, and rounded once.
_PRECISE: dict[str, Compute] = {
    **{name: getattr(np, name) for name in ("cos", "cosh", "sin", "sinh", "tan", "tanh")},
    **{f"a{f}{h}": getattr(np, f"arc{f}{h}") for f in ("cos", "sin", "tan") for h in ("", "h")},
    **{name: getattr(np, name) for name in ("exp", "exp2", "expm1", "angle")},
    **{name: getattr(np, name) for name in ("log", "log2", "log10", "log1p")},
    **{name: getattr(special, name) for name in ("erf", "erfc", "erf_inv", "lgamma", "digamma")},
    **{name: getattr(special, name) for name in ("polygamma", "zeta", "bessel_i1e")},
    "cbrt": lambda a: a ** (1 / 3) if a.dtype.kind == "c" else np.cbrt(a),
    "rsqrt": lambda a: 1 / np.sqrt(a),
    "sigmoid": lambda a: 1 / (1 + np.exp(-a)),
    "pow": np.power,
    "pow_integer": np.power,
    "atan2": _atan2,
    "fma": _fma,
}
_TO_INTEGER: dict[str, tuple[Compute, bool]] = {
    "truncate_saturating": (np.trunc, False),
    "round_saturating": (np.rint, False),
    "to_signed_integer": (np.trunc, False),
    "to_unsigned_integer": (np.trunc, True),
}


def _double(data: Data) -> Data:
    return np.asarray(data, np.complex128 if data.dtype.kind == "c" else np.float64)


def convert(data: Data, target: Number) -> Data:
    """The nearest number of another type. Floats saturate in an integer type."""
    data = np.asarray(data)
    if data.dtype == dtype_of(target) and is_native(target):
        return data
    if data.dtype.kind == "c" and not isinstance(target, ComplexType):
        data = data.real
    if target is I1:
        return data != 0
    if isinstance(target, Integer):
        return saturate(data, target) if data.dtype.kind in "fV" else narrow(data, target)
    return narrow(data.astype(np.float64) if data.dtype == object else widen(data), target)


def _on_integers(name: str, source: Integer, target: Number) -> Compute | None:
    stem = name.removesuffix("_signed").removesuffix("_unsigned")
    is_unsigned = name.endswith("_unsigned") or (stem == name and source.signedness == "u")
    read, width = unsigned if is_unsigned else signed, source.width
    if source is I1 and stem in _BITWISE:
        return _BITWISE[stem]
    if stem in _ROOMY:
        wide = partial(_ROOMY[stem], width)
        return lambda *each: narrow(wide(*[roomy(read(a, source), width) for a in each]), target)
    compute = partial(_WITH_WIDTH[stem], width) if stem in _WITH_WIDTH else _INTEGER.get(stem)
    if compute is None:
        return None
    keeps_dtype = stem in _TESTS or (stem in _INTEGER and source is target)
    if keeps_dtype and is_native(source) and is_unsigned == (source.signedness == "u"):
        return compute
    finish = narrow if isinstance(target, Integer) else convert
    return lambda *each: finish(compute(*[read(a, source) for a in each]), target)


def _on_floats(name: str, source: Number, target: Number) -> Compute | None:
    if name in _TO_INTEGER and isinstance(target, Integer):
        whole, is_unsigned = _TO_INTEGER[name]
        return lambda a: saturate(whole(_double(a)), target, is_unsigned)
    if name == "convert":
        return lambda a: convert(a, target)
    if name == "next_after":
        return np.nextafter
    if name == "is_normal":
        least = float(float_info(dtype_of(source)).smallest_normal)
        return lambda a: np.isfinite(a) & (abs(_double(a)) >= least)
    if precise := _PRECISE.get(name):
        return lambda *each: narrow(precise(*map(_double, each)), target)
    compute = _FLOAT.get(name)
    if compute is None or is_native(source):
        return compute
    return lambda *each: narrow(compute(*map(widen, each)), target)


@cache
def implementation(name: str, source: Number, target: Number | None = None) -> Compute:
    """For operands of the type `source`, and a result of that type unless `target` is another."""
    target = target or source
    if name == "bitcast":
        return lambda a: bitcast(a, source, target)
    if isinstance(source, Integer):
        found = _on_integers(name, source, target)
    else:
        found = _on_floats(name, source, target)
    if found is None:
        raise Unsupported(f"can't run: padopt has no '{name}' of '{source}'")
    return found
