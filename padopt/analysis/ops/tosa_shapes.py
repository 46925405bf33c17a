"""The ops that compute `!tosa.shape` values."""

from collections.abc import Callable

from padopt.analysis.amounts import ARITHMETIC, entries_of
from padopt.analysis.frames import MOST_ELEMENTS, Sizes, unknown_size
from padopt.analysis.operators import ceil_div, floor_div, modulo, wrapped
from padopt.analysis.ops.arithmetic import require_divisor
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, low
from padopt.dialects.tosa.types import rank_of_shape
from padopt.ir import Operation, Value
from padopt.meaning.steps import Concat, Elementwise


def _entries(state: State, value: Value, raw: bool = False) -> Sizes:
    rank, known = rank_of_shape(value.type) or 0, entries_of(value, state.frame, raw)
    if known is not None and len(known) == rank:
        return tuple(known)
    return tuple(unknown_size() for _ in range(rank if rank <= MOST_ELEMENTS else 0))


def _dim(state: State, op: Operation) -> None:
    sizes, axis = state.frame.sizes(op.operands[0]), op.integer("axis")
    if sizes is not None and 0 <= axis < len(sizes):
        state.frame.bind(op.result, (sizes[axis],))


def _concat(state: State, op: Operation) -> None:
    rank = rank_of_shape(op.result.type)
    if rank is not None and rank <= MOST_ELEMENTS:
        parts = [_entries(state, operand, raw=True) for operand in op.operands]
        state.frame.bind(op.result, tuple(entry for part in parts for entry in part))


def _slice(state: State, op: Operation) -> None:
    whole = _entries(state, op.operands[0], raw=True)
    start, size = (next(iter(state.frame.elements(value) or ()), None) for value in op.operands[1:])
    if isinstance(start, int) and isinstance(size, int):
        state.frame.bind(op.result, whole[start : start + size])


def _entrywise(function: Callable[..., Term | None]) -> Handler:
    def handle(state: State, op: Operation) -> None:
        columns = zip(*[_entries(state, operand) for operand in op.operands], strict=False)
        results = [function(*column) for column in columns]
        known = [unknown_size() if result is None else wrapped(result, 64) for result in results]
        state.frame.bind(op.result, tuple(known))

    return handle


def _dividing(function: Callable[[Term, Term], Term]) -> Handler:
    divide = _entrywise(lambda a, b: function(a, b) if low(a) >= 0 and low(b) > 0 else None)

    def handle(state: State, op: Operation) -> None:
        for divisor in _entries(state, op.operands[1]):
            require_divisor(state, op, divisor, op.operands[1:])
        divide(state, op)

    return handle


def _of_constants(least: int, most: int, function: Callable[[int], int]) -> Handler:
    return _entrywise(lambda a: function(a) if isinstance(a, int) and least <= a <= most else None)


_BY_FUNCTION = {
    **{name: _entrywise(function) for name, function in ARITHMETIC.items()},
    "floor_div_signed": _dividing(floor_div),
    "ceil_div_signed": _dividing(ceil_div),
    "rem_signed": _dividing(modulo),
}


def computes_shape(state: State, op: Operation, step: Concat | Elementwise) -> None:
    (_concat if isinstance(step, Concat) else _BY_FUNCTION[step.function.name])(state, op)


HANDLERS: dict[str, Handler] = {
    "tosa.dim": _dim,
    "tosa.slice_shape": _slice,
    "tosa.exp2_shape": _of_constants(0, 62, lambda a: 1 << a),
    "tosa.log2_floor_shape": _of_constants(1, 2**63, lambda a: a.bit_length() - 1),
    "tosa.log2_ceil_shape": _of_constants(1, 2**63, lambda a: (a - 1).bit_length()),
}
