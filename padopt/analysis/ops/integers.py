"""Integer arithmetic. A result that may be poison, such as a quotient by zero, stays hidden."""

from collections.abc import Callable
from operator import add, mul, sub

from padopt.analysis.buffers import is_memref
from padopt.analysis.frames import Alias, choose, width_of
from padopt.analysis.operators import (
    all_of,
    any_of,
    as_signed,
    as_unsigned,
    at_least,
    bitwise,
    ceil_div,
    equal,
    floor_div,
    less,
    maximum,
    minimum,
    modulo,
    negation,
    select,
    truncating_div,
    unwrapped,
    wrapped,
)
from padopt.analysis.ops.arithmetic import check_division, check_shift
from padopt.analysis.ops.shapes import same_sizes
from padopt.analysis.state import State
from padopt.analysis.terms import Counter, Term, apply, high, low, variables_of
from padopt.ir import Operation, Value
from padopt.ir.attributes import IntegerAttr
from padopt.ir.builder import constant_of
from padopt.ir.types import I1, ShapedType
from padopt.meaning.scalars import DIVIDES, SHIFTS
from padopt.meaning.steps import Elementwise

Binary = Callable[[Term, Term], Term | None]


def signed(state: State, value: Value) -> Term:
    term = state.frame.integer(value)
    return -term if value.type is I1 else term


def unsigned(state: State, value: Value) -> Term:
    return as_unsigned(state.frame.integer(value), width_of(value.type) or 64)


def _bind_signed(state: State, result: Value, term: Term, width: int) -> None:
    if width == 1:
        state.frame.bind(result, modulo(term, 2))
    else:
        state.frame.bind(result, wrapped(term, width))


def _dividing(function: Callable[[Term, Term], Term]) -> Binary:
    def divide(a: Term, b: Term) -> Term | None:
        return function(a, b) if low(b) > 0 else function(-a, -b) if high(b) < 0 else None

    return divide


def _remainder(a: Term, b: Term) -> Term | None:
    if low(b) <= 0 <= high(b):
        return None
    divisor = b if low(b) > 0 else -b
    return select(at_least(a, 0), modulo(a, divisor), -modulo(-a, divisor))


def _logic(kind: str, a: Term, b: Term, width: int) -> Term:
    if width > 1:
        return wrapped(bitwise(kind, a, b), width)
    if kind == "xor":
        return select(b, negation(a), a) if isinstance(b, int) else select(a, negation(b), b)
    return all_of([a, b]) if kind == "and" else any_of([a, b])


_TESTS: dict[str, Callable[[Term, Term], Term]] = {
    "equal": equal,
    "not_equal": lambda a, b: negation(equal(a, b)),
    "less": less,
    "less_equal": lambda a, b: at_least(b, a),
    "greater": lambda a, b: less(b, a),
    "greater_equal": at_least,
}
_RING: dict[str, Binary] = {"add": add, "sub": sub, "mul": mul}
_BY_STEM: dict[str, Callable[..., Term | None]] = {
    "min": minimum,
    "max": maximum,
    "div": _dividing(truncating_div),
    "floor_div": _dividing(floor_div),
    "ceil_div": _dividing(ceil_div),
    "rem": _remainder,
    "abs": lambda a: maximum(a, -a),
    "shift_left": mul,  # by the power of two
    "shift_right": floor_div,
}


def _compute(state: State, step: Elementwise, operands: list[Value], width: int) -> None:
    frame, result, stem = state.frame, step.result, step.function.stem
    is_unsigned = step.function.name.endswith("_unsigned")
    if stem in ("and", "or", "xor"):
        frame.bind(
            result, _logic(stem, frame.integer(operands[0]), frame.integer(operands[1]), width)
        )
        return
    term: Term | None = None
    if stem in _RING:
        term = _RING[stem](*[unwrapped(each, width) for each in frame.integers(operands)])
    elif stem in _TESTS:
        frame.bind(
            result,
            _TESTS[stem](*[(unsigned if is_unsigned else signed)(state, v) for v in operands]),
        )
    elif stem == "convert":
        term = (unsigned if is_unsigned else signed)(state, operands[0])
        # A constant or a loop's index is sure to lose its high bits. An input is taken to fit.
        if all(isinstance(variable, Counter) for variable in variables_of(term)):
            term = as_signed(term, width)
    elif stem in _BY_STEM:
        terms = [(unsigned if is_unsigned else signed)(state, each) for each in operands]
        if step.function.needs == SHIFTS:
            amount = frame.integer(operands[1])
            if low(amount) < 0 or high(amount) >= width:
                return
            terms[1] = apply("power", (amount,), 1 << low(amount), 1 << high(amount))
        term = _BY_STEM[stem](*terms)
        term = as_signed(term, width) if is_unsigned and term is not None else term
    if term is not None:
        _bind_signed(state, result, term, width)


def constant(state: State, op: Operation) -> None:
    value = constant_of(op.result)
    if isinstance(value, IntegerAttr) and width_of(value.type):
        state.frame.known[op.result] = value.value


def elementwise(state: State, op: Operation, step: Elementwise) -> None:
    frame, function, result = state.frame, step.function, step.result
    # StableHLO leaves a quotient by zero to the implementation.
    if function.needs == DIVIDES and not op.name.startswith(("stablehlo.", "chlo.")):
        check_division(state, op)
    elif function.needs == SHIFTS:
        check_shift(state, op)
    if function.name == "select" and op.operands[0].type is I1:
        flag, (a, b) = frame.integer(op.operands[0]), op.operands[1:]
        if width_of(a.type) or isinstance(a.type, ShapedType):
            frame.bind(result, choose(flag, frame.fact(a), frame.fact(b)))
        if is_memref(a):
            frame.sources[result] = [Alias(flag, a, frame), Alias(negation(flag), b, frame)]
    elif isinstance(result.type, ShapedType):
        same_sizes(state, op, step)
    elif (width := width_of(result.type)) and width_of(op.operands[0].type):
        _compute(state, step, op.operands, width)
