"""StableHLO's slices. A dynamic one moves its start back until it fits."""

from collections.abc import Sequence

from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.operators import ceil_div, equal, maximum, minimum
from padopt.analysis.ops.shapes import give_result
from padopt.analysis.ops.stablehlo import sizes_of
from padopt.analysis.ops.stablehlo_numbers import numbers_in
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Subject, Term, Variable, low, term_of
from padopt.ir import Operation


def _fits(state: State, op: Operation, starts: Sequence[Term], lengths: Sequence[Term]) -> bool:
    """Whether a box of the first operand isn't proved to reach outside it."""
    verdict, source = Verdict.SAFE, op.operands[0]
    rows = zip(starts, lengths, sizes_of(state, op), strict=True)
    for dim, (start, length, size) in enumerate(rows):
        span, is_empty = (start, start + length - 1), equal(length, 0)
        found = state.require_inside(
            op, Kind.SLICE, source, dim, span, size, op.operands, None, is_empty
        )
        verdict = max(verdict, found)
    state.count_access(op, verdict)
    return verdict is not Verdict.WRONG


def _slice(state: State, op: Operation) -> None:
    given = [numbers_in(each, state.frame) for each in op.operands[1:]]
    starts, limits, strides = given or map(
        op.integers, ("start_indices", "limit_indices", "strides")
    )
    if starts is None or limits is None or strides is None or any(low(n) < 1 for n in strides):
        state.count_access(op, Verdict.UNKNOWN)
        return
    lengths = [limit - start for start, limit in zip(starts, limits, strict=True)]
    if _fits(state, op, starts, lengths):
        give_result(state, op, list(map(ceil_div, lengths, strides)), op.operands)


def _clamped_starts(state: State, op: Operation, lengths: Sequence[Term]) -> list[Term]:
    starts = []
    rows = zip(op.group("start_indices"), lengths, sizes_of(state, op), strict=True)
    for value, length, size in rows:
        numbers, last = numbers_in(value, state.frame), size - length
        if numbers is None and isinstance(last, int):
            starts.append(term_of(Variable(0, last, Subject(value), True)) if last > 0 else 0)
        else:
            # If the box fits at all, it fits wherever it starts.
            starts.append(maximum(minimum(numbers[0], last), 0) if numbers else 0)
    return starts


def _dynamic_slice(state: State, op: Operation) -> None:
    lengths = op.integers("slice_sizes")
    _fits(state, op, _clamped_starts(state, op, lengths), lengths)


def _update(state: State, op: Operation) -> None:
    lengths = sizes_of(state, op, 1)
    if _fits(state, op, _clamped_starts(state, op, lengths), lengths):
        give_result(state, op, sizes_of(state, op), op.operands[:1])


HANDLERS: dict[str, Handler] = {
    "stablehlo.slice": _slice,
    "stablehlo.real_dynamic_slice": _slice,
    "stablehlo.dynamic_slice": _dynamic_slice,
    "stablehlo.dynamic_update_slice": _update,
}
