"""Integer arithmetic. A result that may be poison, such as a quotient by zero, stays hidden."""

from collections.abc import Callable

from padopt.analysis.frames import choose, width_of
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
from padopt.analysis.ops.shapes import require_same_sizes
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, apply, high, low
from padopt.ir import Operation, Value
from padopt.ir.attributes import IntegerAttr
from padopt.ir.types import I1, ShapedType

Binary = Callable[[Term, Term], Term | None]

_PREDICATES: tuple[Callable[[Term, Term], Term], ...] = (
    less,
    lambda a, b: at_least(b, a),
    lambda a, b: less(b, a),
    at_least,
)
"""The four orders of `arith.cmpi`, which numbers eq, ne, the signed ones and the unsigned ones."""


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


def _elementwise(state: State, op: Operation) -> None:
    if op.results and op.operands and isinstance(op.results[0].type, ShapedType):
        for other in range(1, len(op.operands)):
            require_same_sizes(state, op, 0, other)
        for result in op.results:
            state.frame.bind(result, state.frame.sizes(op.operands[-1]))


def _on_scalars(compute: Callable[[State, Operation, int], None]) -> Handler:
    """`compute` gets the width of the result, and only integers of widths that we follow."""

    def handle(state: State, op: Operation) -> None:
        width = width_of(op.result.type)
        if width and width_of(op.operands[0].type):
            compute(state, op, width)
        else:
            _elementwise(state, op)

    return handle


def _ring(function: Binary) -> Handler:
    def compute(state: State, op: Operation, width: int) -> None:
        a, b = (unwrapped(term, width) for term in state.frame.integers(op.operands))
        if (term := function(a, b)) is not None:
            _bind_signed(state, op.result, term, width)

    return _on_scalars(compute)


def _signed(function: Binary) -> Handler:
    def compute(state: State, op: Operation, width: int) -> None:
        if (term := function(*[signed(state, value) for value in op.operands])) is not None:
            _bind_signed(state, op.result, term, width)

    return _on_scalars(compute)


def _unsigned(function: Binary) -> Handler:
    def compute(state: State, op: Operation, width: int) -> None:
        if (term := function(*[unsigned(state, value) for value in op.operands])) is not None:
            _bind_signed(state, op.result, as_signed(term, width), width)

    return _on_scalars(compute)


def _dividing(function: Callable[[Term, Term], Term]) -> Binary:
    def divide(a: Term, b: Term) -> Term | None:
        return function(a, b) if low(b) > 0 else function(-a, -b) if high(b) < 0 else None

    return divide


def _remainder(a: Term, b: Term) -> Term | None:
    if low(b) <= 0 <= high(b):
        return None
    divisor = b if low(b) > 0 else -b
    return select(at_least(a, 0), modulo(a, divisor), -modulo(-a, divisor))


def _shift(state: State, op: Operation, width: int) -> None:
    source, amount = op.operands[0], state.frame.integer(op.operands[1])
    if low(amount) < 0 or high(amount) >= width:
        return
    scale = apply("power", (amount,), 1 << low(amount), 1 << high(amount))
    if op.name == "arith.shli":
        term = signed(state, source) * scale
    elif op.name == "arith.shrsi":
        term = floor_div(signed(state, source), scale)
    else:
        term = as_signed(floor_div(unsigned(state, source), scale), width)
    _bind_signed(state, op.result, term, width)


def _logic(state: State, op: Operation, width: int) -> None:
    kind = op.name.removeprefix("arith.").removesuffix("i")
    a, b = state.frame.integers(op.operands)
    if width > 1:
        term = wrapped(bitwise(kind, a, b), width)
    elif kind == "xor":
        term = select(b, negation(a), a) if isinstance(b, int) else select(a, negation(b), b)
    else:
        term = all_of([a, b]) if kind == "and" else any_of([a, b])
    state.frame.bind(op.result, term)


def _compare(state: State, op: Operation, width: int) -> None:
    predicate = op.integer("predicate")
    a, b = ((unsigned if predicate >= 6 else signed)(state, value) for value in op.operands)
    if predicate < 2:
        term = negation(equal(a, b)) if predicate else equal(a, b)
    else:
        term = _PREDICATES[(predicate - 2) % 4](a, b)
    state.frame.bind(op.result, term)


def _convert(state: State, op: Operation, width: int) -> None:
    term = (unsigned if op.name.endswith("ui") else signed)(state, op.operands[0])
    # Dropping the high bits of a constant is taken to be meant, unlike an overflow.
    _bind_signed(state, op.result, as_signed(term, width) if isinstance(term, int) else term, width)


def _absolute(state: State, op: Operation, width: int) -> None:
    term = signed(state, op.operands[0])
    _bind_signed(state, op.result, maximum(term, -term), width)


def _constant(state: State, op: Operation) -> None:
    value = op.attributes["value"]
    if isinstance(value, IntegerAttr) and width_of(value.type):
        state.frame.known[op.results[0]] = value.value


def _select(state: State, op: Operation) -> None:
    condition, a, b = op.operands
    if condition.type is not I1:
        _elementwise(state, op)
    elif width_of(a.type) or isinstance(a.type, ShapedType):
        frame = state.frame
        frame.bind(op.result, choose(frame.integer(condition), frame.fact(a), frame.fact(b)))


HANDLERS: dict[str, Handler] = {
    "arith.*": _elementwise,
    "math.*": _elementwise,
    "arith.constant": _constant,
    "arith.select": _select,
    "arith.cmpi": _on_scalars(_compare),
    "arith.addi": _ring(lambda a, b: a + b),
    "arith.subi": _ring(lambda a, b: a - b),
    "arith.muli": _ring(lambda a, b: a * b),
    "arith.minsi": _signed(minimum),
    "arith.maxsi": _signed(maximum),
    "arith.divsi": _signed(_dividing(truncating_div)),
    "arith.floordivsi": _signed(_dividing(floor_div)),
    "arith.ceildivsi": _signed(_dividing(ceil_div)),
    "arith.remsi": _signed(_remainder),
    "arith.minui": _unsigned(minimum),
    "arith.maxui": _unsigned(maximum),
    "arith.divui": _unsigned(_dividing(floor_div)),
    "arith.ceildivui": _unsigned(_dividing(ceil_div)),
    "arith.remui": _unsigned(_remainder),
    "math.absi": _on_scalars(_absolute),
    **dict.fromkeys(["arith.shli", "arith.shrsi", "arith.shrui"], _on_scalars(_shift)),
    **dict.fromkeys(["arith.andi", "arith.ori", "arith.xori"], _on_scalars(_logic)),
    **dict.fromkeys(
        ["arith.index_cast", "arith.index_castui", "arith.extsi", "arith.extui", "arith.trunci"],
        _on_scalars(_convert),
    ),
}
