"""Integer arithmetic. A result that may be poison, such as a quotient by zero, stays hidden."""

from collections.abc import Callable

from padopt.analysis.buffers import is_memref
from padopt.analysis.frames import Source, choose, width_of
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
from padopt.analysis.ops.shapes import require_same_sizes
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Counter, Term, apply, high, low, variables_of
from padopt.ir import Operation, Value
from padopt.ir.attributes import IntegerAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I1, ShapedType

Binary = Callable[[Term, Term], Term | None]

_PREDICATE_NAMES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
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


def _checked(check: Handler, compute: Handler) -> Handler:
    def handle(state: State, op: Operation) -> None:
        check(state, op)
        compute(state, op)

    return handle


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
    if op.name in ("arith.shli", "index.shl"):
        term = signed(state, source) * scale
    elif op.name in ("arith.shrsi", "index.shrs"):
        term = floor_div(signed(state, source), scale)
    else:
        term = as_signed(floor_div(unsigned(state, source), scale), width)
    _bind_signed(state, op.result, term, width)


def _logic(state: State, op: Operation, width: int) -> None:
    kind = op.name.partition(".")[2].removesuffix("i")
    a, b = state.frame.integers(op.operands)
    if width > 1:
        term = wrapped(bitwise(kind, a, b), width)
    elif kind == "xor":
        term = select(b, negation(a), a) if isinstance(b, int) else select(a, negation(b), b)
    else:
        term = all_of([a, b]) if kind == "and" else any_of([a, b])
    state.frame.bind(op.result, term)


def _index_predicate(op: Operation) -> int:
    return _PREDICATE_NAMES.index(op.attr("pred", DialectAttr)["value"])


def _compare(state: State, op: Operation, width: int) -> None:
    predicate = op.integer("predicate") if op.name == "arith.cmpi" else _index_predicate(op)
    a, b = ((unsigned if predicate >= 6 else signed)(state, value) for value in op.operands)
    if predicate < 2:
        term = negation(equal(a, b)) if predicate else equal(a, b)
    else:
        term = _PREDICATES[(predicate - 2) % 4](a, b)
    state.frame.bind(op.result, term)


def _convert(state: State, op: Operation, width: int) -> None:
    term = (unsigned if op.name.endswith(("ui", "castu")) else signed)(state, op.operands[0])
    # A constant or a loop's index is sure to lose its high bits. An input is taken to fit.
    if all(isinstance(variable, Counter) for variable in variables_of(term)):
        term = as_signed(term, width)
    _bind_signed(state, op.result, term, width)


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
        if is_memref(a):
            flag = frame.integer(condition)
            frame.sources[op.result] = [Source(flag, a, frame), Source(negation(flag), b, frame)]


def _division(of: Callable[[Binary], Handler], function: Binary) -> Handler:
    return _checked(check_division, of(function))


_SHIFT = _checked(check_shift, _on_scalars(_shift))

_BY_NAMES: dict[str, Handler] = {
    "arith.* math.*": _elementwise,
    "arith.constant index.constant index.bool.constant": _constant,
    "arith.select": _select,
    "arith.cmpi index.cmp": _on_scalars(_compare),
    "arith.addi index.add": _ring(lambda a, b: a + b),
    "arith.subi index.sub": _ring(lambda a, b: a - b),
    "arith.muli index.mul": _ring(lambda a, b: a * b),
    "arith.minsi index.mins": _signed(minimum),
    "arith.maxsi index.maxs": _signed(maximum),
    "arith.minui index.minu": _unsigned(minimum),
    "arith.maxui index.maxu": _unsigned(maximum),
    "arith.divsi index.divs": _division(_signed, _dividing(truncating_div)),
    "arith.floordivsi index.floordivs": _division(_signed, _dividing(floor_div)),
    "arith.ceildivsi index.ceildivs": _division(_signed, _dividing(ceil_div)),
    "arith.remsi index.rems": _division(_signed, _remainder),
    "arith.divui index.divu": _division(_unsigned, _dividing(floor_div)),
    "arith.ceildivui index.ceildivu": _division(_unsigned, _dividing(ceil_div)),
    "arith.remui index.remu": _division(_unsigned, _remainder),
    "math.absi": _on_scalars(_absolute),
    "arith.shli arith.shrsi arith.shrui index.shl index.shrs index.shru": _SHIFT,
    "arith.andi arith.ori arith.xori index.and index.or index.xor": _on_scalars(_logic),
    "arith.index_cast arith.index_castui index.casts index.castu": _on_scalars(_convert),
    "arith.extsi arith.extui arith.trunci": _on_scalars(_convert),
}
HANDLERS = {name: handler for names, handler in _BY_NAMES.items() for name in names.split()}
