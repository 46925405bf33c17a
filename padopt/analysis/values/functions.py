"""What ops compute of single elements, and the elements that leave a reduction unchanged."""

import math
import operator
from collections.abc import Callable, Sequence
from typing import NamedTuple

from padopt.analysis.frames import WIDEST, known_op
from padopt.analysis.operators import signed_range
from padopt.ir import Operation, Type, Value
from padopt.ir.types import FloatType, IndexType, IntegerType, element_of, wrap

Number = int | float
Scalar = Number | Value | None
"""A number, whatever one value holds, or None for data, which we take to be finite."""

_OPS = {
    "add": "arith.addf arith.addi tosa.add stablehlo.add",
    "sub": "arith.subf arith.subi tosa.sub stablehlo.subtract",
    "mul": "arith.mulf arith.muli tosa.mul stablehlo.multiply",
    "div": "arith.divf stablehlo.divide",
    "max": "arith.maximumf arith.maxsi tosa.maximum stablehlo.maximum",
    "min": "arith.minimumf arith.minsi tosa.minimum stablehlo.minimum",
    "maxnum": "arith.maxnumf",
    "minnum": "arith.minnumf",
    "maxu": "arith.maxui",
    "minu": "arith.minui",
    "and": "arith.andi tosa.bitwise_and tosa.logical_and stablehlo.and",
    "or": "arith.ori tosa.bitwise_or tosa.logical_or stablehlo.or",
    "xor": "arith.xori tosa.bitwise_xor tosa.logical_xor stablehlo.xor",
    "pow": "math.powf math.fpowi tosa.pow stablehlo.power",
    "neg": "arith.negf tosa.negate stablehlo.negate",
    "abs": "math.absf math.absi tosa.abs stablehlo.abs",
    "exp": "math.exp tosa.exp stablehlo.exponential",
    "exp2": "math.exp2",
    "expm1": "math.expm1 stablehlo.exponential_minus_one",
    "log": "math.log tosa.log stablehlo.log",
    "log2": "math.log2",
    "log1p": "math.log1p stablehlo.log_plus_one",
    "sqrt": "math.sqrt stablehlo.sqrt",
    "rsqrt": "math.rsqrt tosa.rsqrt stablehlo.rsqrt",
    "reciprocal": "tosa.reciprocal",
    "sin": "math.sin tosa.sin stablehlo.sine",
    "cos": "math.cos tosa.cos stablehlo.cosine",
    "tanh": "math.tanh tosa.tanh stablehlo.tanh",
    "erf": "math.erf tosa.erf chlo.erf",
    "sigmoid": "tosa.sigmoid stablehlo.logistic",
    "cast": "arith.extf arith.truncf arith.extsi arith.trunci arith.sitofp arith.fptosi "
    "arith.index_cast tosa.cast tosa.identity stablehlo.convert",
    "castu": "arith.extui arith.uitofp arith.index_castui",
}
FUNCTION_OF = {op: function for function, ops in _OPS.items() for op in ops.split()}
"""The elementwise ops."""


def _divide(a: Number, b: Number) -> Number:
    return a / b if b else a * math.inf


def _ignoring_nan(pick: Callable[[Number, Number], Number]) -> Callable[..., Number]:
    return lambda a, b: b if math.isnan(a) else a if math.isnan(b) else pick(a, b)


_BINARY: dict[str, Callable[..., Number]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": _divide,
    "pow": math.pow,
    "and": operator.and_,
    "or": operator.or_,
    "xor": operator.xor,
    **dict.fromkeys(("max", "maxu"), max),
    **dict.fromkeys(("min", "minu"), min),
    "maxnum": _ignoring_nan(max),
    "minnum": _ignoring_nan(min),
}
_UNARY: dict[str, Callable[..., Number]] = {
    **{name: getattr(math, name) for name in "exp exp2 expm1 log1p sqrt sin cos tanh erf".split()},  # noqa: SIM905
    **dict.fromkeys(("cast", "castu"), operator.pos),
    "neg": operator.neg,
    "abs": abs,
    "log": lambda a: math.log(a) if a else -math.inf,
    "log2": lambda a: math.log2(a) if a else -math.inf,
    "rsqrt": lambda a: _divide(1, math.sqrt(a)),
    "reciprocal": lambda a: _divide(1, a),
    "sigmoid": lambda a: (1 + math.tanh(a / 2)) / 2,
}
_UNSIGNED = ("maxu", "minu", "castu")

# By the predicate of `arith.cmpf` and of `arith.cmpi`, what `select(a ? b, a, b)` gives.
_FLOAT_PICKS = {**dict.fromkeys((2, 3, 9, 10), "max"), **dict.fromkeys((4, 5, 11, 12), "min")}
_INTEGER_PICKS = dict(enumerate("min min max max minu minu maxu maxu".split(), 2))  # noqa: SIM905
_OPPOSITES = {"max": "min", "min": "max", "maxu": "minu", "minu": "maxu"}


class Call(NamedTuple):
    function: str
    arguments: Sequence[Value]


def call_of(op: Operation | None) -> Call | None:
    """What a sound op computes, if it is elementwise."""
    if op is None:
        return None
    if function := FUNCTION_OF.get(op.name):
        return Call(function, op.operands[: 1 + (function in _BINARY)])
    test = known_op(op.operands[0]) if op.name == "arith.select" else None
    if test is None or test.name not in ("arith.cmpf", "arith.cmpi"):
        return None
    picks = _FLOAT_PICKS if test.name == "arith.cmpf" else _INTEGER_PICKS
    function, arms = picks.get(test.integer("predicate")), op.operands[1:]
    if function and test.operands in (arms, arms[::-1]):
        return Call(function if test.operands == arms else _OPPOSITES[function], arms)
    return None


def evaluate(function: str, arguments: Sequence[Scalar], source: Type, result: Type) -> Scalar:
    """`source` is the type of the first argument."""
    numbers = [each for each in arguments if isinstance(each, Number)]
    if len(numbers) < len(arguments):
        return _despite_data(function, arguments, numbers)
    source = element_of(source)
    if function in _UNSIGNED and isinstance(source, IntegerType | IndexType):
        numbers = [wrap(int(each), source.width, signed=False) for each in numbers]
    try:
        return as_element((_BINARY.get(function) or _UNARY[function])(*numbers), result)
    except OverflowError:
        return math.inf if function.startswith("exp") else None
    except (ValueError, TypeError):  # outside the function's domain
        return None


def _despite_data(function: str, arguments: Sequence[Scalar], numbers: list[Number]) -> Scalar:
    first, last = arguments[0], arguments[-1]
    if function in ("cast", "castu"):
        return first
    if function == "sub" and first is last is not None:
        return 0
    if not numbers:
        return None
    number, is_first = numbers[0], isinstance(first, Number)
    if number == 0 and (function in ("mul", "and") or (function == "div" and is_first)):
        return number
    if isinstance(number, float) and math.isinf(number):
        if function in ("add", "sub"):
            return -number if function == "sub" and not is_first else number
        if function == ("max" if number > 0 else "min"):
            return number
    return None


def as_element(number: Number, type_: Type) -> Number | None:
    type_ = element_of(type_)
    if isinstance(type_, FloatType):
        return float(number)
    if isinstance(type_, IntegerType | IndexType) and math.isfinite(number):
        return wrap(int(number), type_.width, type_.width > 1 and type_.signedness != "u")
    return None


def extremes(type_: Type) -> tuple[Number, Number]:
    """The least and the greatest element."""
    type_ = element_of(type_)
    if not (isinstance(type_, IntegerType | IndexType) and 0 < type_.width <= WIDEST):
        return -math.inf, math.inf
    is_signed = type_.width > 1 and type_.signedness != "u"
    return signed_range(type_.width) if is_signed else (0, (1 << type_.width) - 1)


class Combiner(NamedTuple):
    """A function that reduces. Given a type, it tells the element that changes no total, and the
    total that no element changes."""

    noun: str
    neutral: Callable[[Type], Number | None]
    absorbing: Callable[[Type], Number | None] = lambda type_: None


def _always(number: int) -> Callable[[Type], Number | None]:
    return lambda type_: as_element(number, type_)


def _least(type_: Type) -> Number:
    return extremes(type_)[0]


def _greatest(type_: Type) -> Number:
    return extremes(type_)[1]


COMBINERS = {
    "add": Combiner("sum", _always(0)),
    "mul": Combiner("product", _always(1), _always(0)),
    "max": Combiner("maximum", _least, _greatest),
    "min": Combiner("minimum", _greatest, _least),
    "maxnum": Combiner("maximum", _least, _greatest),
    "minnum": Combiner("minimum", _greatest, _least),
    "maxu": Combiner("unsigned maximum", _always(0), _always(-1)),
    "minu": Combiner("unsigned minimum", _always(-1), _always(0)),
    "and": Combiner("conjunction", _always(-1), _always(0)),
    "or": Combiner("disjunction", _always(0), _always(-1)),
    "xor": Combiner("parity", _always(0)),
}


def combining(total: Value, following: Value) -> tuple[str, Value] | None:
    """The combiner and the term with which `total` becomes `following`."""
    call = call_of(known_op(following))
    if call is None or len(call.arguments) != 2 or call.arguments.count(total) != 1:
        return None
    a, b = call.arguments
    function = "add" if call.function == "sub" and a is total else call.function
    return (function, b if a is total else a) if function in COMBINERS else None
