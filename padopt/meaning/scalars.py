"""The one table of scalar functions.

A name that ends in `_signed` or `_unsigned` reads integers so, whatever their type says. The rest
take floats and complex numbers, or integers whose sign makes no difference. The result is the
exact one, rounded or wrapped to the result's type.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from padopt.ir import Type
from padopt.ir.types import FloatType, IndexType, IntegerType, element_of, wrap
from padopt.meaning.numbers import WIDEST, Number, as_element, extremes, is_unsigned
from padopt.text.records import Record

DIVIDES, SHIFTS, FITS = "divides", "shifts", "fits"
"""What a function needs. It traps unless its divisor isn't 0 and the quotient fits. It is poison
unless its shift is below the width, or unless its result fits the type."""

Compute = Callable[..., Any]
OfType = Callable[[Type], Number | None]


class Function(Record):
    """`compute` is None where only a run can tell. With `takes_width`, that is its first argument.

    One that can reduce has a `noun`, a `neutral` element that changes no total, and perhaps an
    `absorbing` total that no element changes.
    """

    name: str
    arity: int
    compute: Compute | None
    needs: str | None = None
    takes_width: bool = False
    noun: str = ""
    neutral: OfType = lambda type_: None
    absorbing: OfType = lambda type_: None

    @property
    def stem(self) -> str:
        """The name without its signedness."""
        return self.name.removesuffix("_signed").removesuffix("_unsigned")

    def right_identity(self, type_: Type) -> Number | None:
        """The second operand with which it gives the first back."""
        if self.stem == "sub" or self.stem.endswith("div"):
            return as_element(self.stem != "sub", type_)
        return self.neutral(type_)


FUNCTIONS: dict[str, Function] = {}


def variant(name: str, type_: Type) -> Function:
    """The signed or unsigned function of this name, if it has one and the elements are integers."""
    if isinstance(element := element_of(type_), IntegerType | IndexType):
        suffix = "_unsigned" if is_unsigned(element) else "_signed"
        return FUNCTIONS.get(name + suffix) or FUNCTIONS[name]
    return FUNCTIONS[name]


def apply(
    function: Function, arguments: Sequence[Number], source: Type, result: Type
) -> Number | None:
    """None if it traps, is poison or isn't known. `source` is the first argument's type."""
    source, width = element_of(source), 0
    if isinstance(source, IntegerType | IndexType):
        width = source.width
        if function.stem != function.name:
            is_signed = function.name.endswith("_signed")
            arguments = [wrap(int(each), width, is_signed) for each in arguments]
    if function.compute is None or width > WIDEST or not (width or isinstance(source, FloatType)):
        return None
    if function.needs == SHIFTS and not 0 <= arguments[1] < width:
        return None
    if function.needs == DIVIDES and list(arguments) == [-(1 << width - 1), -1]:
        return None
    try:
        exact = function.compute(*[width] * function.takes_width, *arguments)
    except (ArithmeticError, ValueError):
        return None
    if function.name.endswith("_saturating"):
        least, most = extremes(result)
        exact = min(max(exact, least), most) if exact == exact else 0
    target = element_of(result)
    if function.needs == FITS and isinstance(target, IntegerType):
        return as_element(exact, target) if _fits(function, exact, target.width) else None
    return as_element(exact, target)


def _fits(function: Function, number: int, width: int) -> bool:
    return wrap(number, width, function.name == "to_signed_integer") == number


def _define(arity: int, needs: str | None = None, width: bool = False, /, **table: Any) -> None:
    for name, compute in table.items():
        FUNCTIONS[name] = Function(name, arity, compute, needs, width)


def _with_signs(**table: Compute) -> dict[str, Compute]:
    return {name + sign: f for name, f in table.items() for sign in ("_signed", "_unsigned")}


def _ieee(function: Compute, poles: Mapping[float, float] = {}, is_odd: bool = False) -> Compute:
    """Python raises where IEEE 754 gives an infinity or a NaN."""

    def compute(*arguments: float) -> Any:
        try:
            return poles[arguments[0]] if arguments[0] in poles else function(*arguments)
        except OverflowError:
            return math.copysign(math.inf, arguments[0] if is_odd else 1)
        except ValueError:
            return math.nan

    return compute


def _whole(function: Compute) -> Compute:
    return lambda a: math.copysign(function(a), a) if math.isfinite(a) else a


def _divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (-1 if (a < 0) != (b < 0) else 1)


def _pick(pick: Compute, ignores_nan: bool = False) -> Compute:
    def compute(a: float, b: float) -> Any:
        if math.isnan(a) or math.isnan(b):
            return b if math.isnan(a) == ignores_nan else a
        return pick(a, b, key=lambda each: (each, math.copysign(1, each)))

    return compute


def _clamp(ignores_nan: bool) -> Compute:
    return lambda a, low, high: _pick(min, ignores_nan)(_pick(max, ignores_nan)(a, low), high)


def _power(width: int, base: int, exponent: int) -> int:
    return pow(base, exponent, 1 << width) if exponent >= 0 else _quotient(1, base) ** -exponent


def _unordered(a: float, b: float) -> bool:
    return math.isnan(a) or math.isnan(b)


_ORDERS: dict[str, Any] = {
    "less": operator.lt,
    "less_equal": operator.le,
    "greater": operator.gt,
    "greater_equal": operator.ge,
}
_EQUALITIES: dict[str, Any] = {"equal": operator.eq, "not_equal": operator.ne}
_POLES: dict[str, Mapping[float, float]] = {
    **{name: {0: -math.inf} for name in ("log", "log2", "log10")},
    "log1p": {-1: -math.inf},
    "atanh": {-1: -math.inf, 1: math.inf},
}

# fmt: off
for _name in """acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 log log10
        log1p log2 sin sinh sqrt tan tanh""".split():  # noqa: SIM905
    _compute = _ieee(getattr(math, _name), _POLES.get(_name, {}), _name == "sinh")
    FUNCTIONS[_name] = Function(_name, 1, _compute)
_define(
    1, neg=operator.neg, abs=abs, abs_signed=abs, square=lambda a: a * a,
    sign=lambda a: math.copysign(1, a) if abs(a) > 0 else a,
    sign_signed=lambda a: (a > 0) - (a < 0),
    reciprocal=lambda a: _divide(1, a), rsqrt=_ieee(lambda a: _divide(1, math.sqrt(a))),
    sigmoid=lambda a: 1 / (1 + _ieee(math.exp)(-a)),
    floor=_whole(math.floor), ceil=_whole(math.ceil), trunc=_whole(math.trunc),
    round_even=_whole(round), round=_whole(lambda a: int(abs(a)) + (abs(a) % 1 >= 0.5)),
    is_finite=math.isfinite, is_inf=math.isinf, is_nan=math.isnan, is_normal=None,
    is_pos_inf=lambda a: a == math.inf, is_neg_inf=lambda a: a == -math.inf,
    real=operator.pos, imag=lambda a: 0, conj=operator.pos,
    bessel_i1e=None, digamma=None, erf_inv=None, lgamma=None, asin_acos_kernel=None, bitcast=None,
    # To any type of number, except from a float to an integer.
    convert=operator.pos, **_with_signs(convert=operator.pos), to_bool=bool,
    truncate_saturating=_whole(math.trunc), round_saturating=_whole(round), **{"not": operator.inv},
)
_define(1, FITS, to_signed_integer=math.trunc, to_unsigned_integer=math.trunc)
_define(
    1, None, True, count_ones=lambda width, a: wrap(a, width, False).bit_count(),
    leading_zeros=lambda width, a: width - wrap(a, width, False).bit_length(),
    trailing_zeros=lambda width, a: (a & -a).bit_length() - 1 if a else width,
)
_define(
    2, add=operator.add, sub=operator.sub, mul=operator.mul, div=_divide, rem=_ieee(math.fmod),
    pow=math.pow, pow_integer=math.pow, atan2=math.atan2, copysign=math.copysign,
    max=_pick(max), min=_pick(min), max_num=_pick(max, True), min_num=_pick(min, True),
    mul_high=None, complex=None, next_after=None, polygamma=None, zeta=None,
    **{"and": operator.and_, "or": operator.or_, "xor": operator.xor},
    **_ORDERS, **_EQUALITIES, **_with_signs(**_ORDERS, max=max, min=min),
    # Comparisons of floats that are also true of a NaN, and those in IEEE's total order.
    **{f"unordered_or_{name}": lambda a, b, test=test: _unordered(a, b) or test(a, b)
       for name, test in {**_ORDERS, "equal": operator.eq}.items()},
    **{f"total_{name}": None for name in _ORDERS | _EQUALITIES},
    ordered_not_equal=lambda a, b: a < b or a > b, ordered=lambda a, b: not _unordered(a, b),
    unordered=_unordered, false=lambda a, b: False, true=lambda a, b: True,
)
_define(
    2, DIVIDES, floor_div_signed=operator.floordiv,
    **_with_signs(div=_quotient, rem=lambda a, b: a - b * _quotient(a, b)),
    **_with_signs(ceil_div=lambda a, b: -(-a // b)),
)
_define(
    2, SHIFTS, shift_left=operator.lshift, **_with_signs(shift_right=operator.rshift),
    rounding_shift_right_signed=lambda a, b: (a + (1 << b >> 1)) >> b,
)
_define(
    2, None, True, **_with_signs(pow=_power, mul_high=lambda width, a, b: a * b >> width),
    carry_unsigned=lambda width, a, b: a + b >> width,
    # These shift all bits out if the amount, read as unsigned, is too large.
    shift_out_left_unsigned=lambda width, a, b: a << min(b, width),
    **_with_signs(shift_out_right=lambda width, a, b: a >> (b if 0 <= b < width else width)),
)
_define(
    3, select=lambda flag, a, b: a if flag else b, fma=None,
    clamp=_clamp(False), clamp_num=_clamp(True), **_with_signs(clamp=_clamp(False)),
    # TOSA's: a product that is rounded and shifted right, and a negation between zero points.
    mul_shifted_signed=lambda a, b, shift: (a * b + (1 << shift >> 1)) >> shift,
    neg_saturating=lambda a, before, after: before - a + after,
)
# fmt: on


def _always(number: Number) -> OfType:
    return lambda type_: as_element(number, type_)


def _extreme(side: int) -> OfType:
    return lambda type_: extremes(type_)[side]


def _signed_extreme(side: int) -> OfType:
    """An `i1` is held as 0 or 1, and read as 0 or -1."""
    return lambda type_: extremes(type_)[side != is_unsigned(type_)]


for _name, _noun, _neutral, _absorbing in (
    ("add", "sum", _always(0), None),
    ("mul", "product", _always(1), _always(0)),
    ("max", "maximum", _extreme(0), _extreme(1)),
    ("min", "minimum", _extreme(1), _extreme(0)),
    ("max_num", "maximum", _always(math.nan), _extreme(1)),
    ("min_num", "minimum", _always(math.nan), _extreme(0)),
    ("max_signed", "maximum", _signed_extreme(0), _signed_extreme(1)),
    ("min_signed", "minimum", _signed_extreme(1), _signed_extreme(0)),
    ("max_unsigned", "unsigned maximum", _always(0), _always(-1)),
    ("min_unsigned", "unsigned minimum", _always(-1), _always(0)),
    ("and", "conjunction", _always(-1), _always(0)),
    ("or", "disjunction", _always(0), _always(-1)),
    ("xor", "parity", _always(0), None),
):
    FUNCTIONS[_name] = FUNCTIONS[_name]._replace(
        noun=_noun, neutral=_neutral, absorbing=_absorbing or FUNCTIONS[_name].absorbing
    )
