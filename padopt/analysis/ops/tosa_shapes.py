"""The ops that compute `!tosa.shape` values."""

from collections.abc import Callable

from padopt.analysis.frames import MOST_ELEMENTS, Sizes, known_op, unknown_size
from padopt.analysis.operators import ceil_div, floor_div, maximum, minimum, modulo, wrapped
from padopt.analysis.ops.arithmetic import require_divisor
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, low
from padopt.dialects.tosa.pad import PLACEHOLDER
from padopt.dialects.tosa.types import rank_of_shape
from padopt.ir import Operation, Value
from padopt.ir.elements import DenseElementsAttr

_COPYING = ("tosa.const_shape", "tosa.concat_shape", "tosa.slice_shape")


def raw_entries(state: State, value: Value) -> Sizes | None:
    rank = rank_of_shape(value.type)
    if rank is None or rank > MOST_ELEMENTS:
        return None
    known = state.frame.sizes(value)
    if known is None or len(known) != rank:
        known = tuple(unknown_size() for _ in range(rank))
        state.frame.bind(value, known)
    return known


def entries(state: State, value: Value) -> Sizes | None:
    """A -1 that is written out stands for a number that isn't known yet; a computed one is -1."""
    known, op = raw_entries(state, value), known_op(value)
    if known is None or (op and op.name not in _COPYING and op.name.endswith("_shape")):
        return known
    return tuple(unknown_size() if entry == PLACEHOLDER else entry for entry in known)


def _constant(state: State, op: Operation) -> None:
    values = op.attr("values", DenseElementsAttr)
    if values.type.element_count <= MOST_ELEMENTS:
        state.frame.bind(op.result, tuple(values.numbers()))


def _dim(state: State, op: Operation) -> None:
    sizes, axis = state.frame.sizes(op.operands[0]), op.integer("axis")
    if sizes is not None and 0 <= axis < len(sizes):
        state.frame.bind(op.result, (sizes[axis],))


def _concat(state: State, op: Operation) -> None:
    rank = rank_of_shape(op.result.type)
    if rank is not None and rank <= MOST_ELEMENTS:
        parts = [raw_entries(state, operand) or () for operand in op.operands]
        state.frame.bind(op.result, tuple(entry for part in parts for entry in part))


def _slice(state: State, op: Operation) -> None:
    whole = raw_entries(state, op.operands[0])
    start, size = (next(iter(state.frame.elements(value) or ()), None) for value in op.operands[1:])
    if whole is not None and isinstance(start, int) and isinstance(size, int):
        state.frame.bind(op.result, whole[start : start + size])


def _entrywise(function: Callable[..., Term | None]) -> Handler:
    def handle(state: State, op: Operation) -> None:
        columns = zip(*[entries(state, operand) or () for operand in op.operands], strict=False)
        results = [function(*column) for column in columns]
        known = [unknown_size() if result is None else wrapped(result, 64) for result in results]
        state.frame.bind(op.result, tuple(known))

    return handle


def _dividing(function: Callable[[Term, Term], Term]) -> Handler:
    divide = _entrywise(lambda a, b: function(a, b) if low(a) >= 0 and low(b) > 0 else None)

    def handle(state: State, op: Operation) -> None:
        for divisor in entries(state, op.operands[1]) or ():
            require_divisor(state, op, divisor, op.operands[1:])
        divide(state, op)

    return handle


def _of_constants(least: int, most: int, function: Callable[[int], int]) -> Handler:
    return _entrywise(lambda a: function(a) if isinstance(a, int) and least <= a <= most else None)


HANDLERS: dict[str, Handler] = {
    "tosa.const_shape": _constant,
    "tosa.dim": _dim,
    "tosa.concat_shape": _concat,
    "tosa.slice_shape": _slice,
    "tosa.add_shape": _entrywise(lambda a, b: a + b),
    "tosa.sub_shape": _entrywise(lambda a, b: a - b),
    "tosa.mul_shape": _entrywise(lambda a, b: a * b),
    "tosa.min_shape": _entrywise(minimum),
    "tosa.max_shape": _entrywise(maximum),
    "tosa.div_floor_shape": _dividing(floor_div),
    "tosa.div_ceil_shape": _dividing(ceil_div),
    "tosa.mod_shape": _dividing(modulo),
    "tosa.exp2_shape": _of_constants(0, 62, lambda a: 1 << a),
    "tosa.log2_floor_shape": _of_constants(1, 2**63, lambda a: a.bit_length() - 1),
    "tosa.log2_ceil_shape": _of_constants(1, 2**63, lambda a: (a - 1).bit_length()),
}
