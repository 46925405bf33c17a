"""StableHLO's pads, and the windows that pad their input. A negative edge is lawful: it trims."""

from collections.abc import Sequence

from padopt.analysis.facts import Kind, PaddedDim, Verdict, Window
from padopt.analysis.frames import unknown_size
from padopt.analysis.operators import at_least, equal, floor_div, maximum
from padopt.analysis.ops.regions import visit_unknown
from padopt.analysis.ops.shapes import agree, give_result
from padopt.analysis.ops.stablehlo import sizes_of
from padopt.analysis.ops.stablehlo_numbers import numbers_in
from padopt.analysis.origins import padded_dim
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term
from padopt.dialects.shared import windows
from padopt.dialects.shared.padding import HLO_AMOUNTS, HLO_PADS
from padopt.dialects.stablehlo.convolution import convolution_windows, layouts_of
from padopt.dialects.stablehlo.windows import pooling_windows
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, TensorType


def _pad(state: State, op: Operation) -> None:
    given = [numbers_in(each, state.frame) for each in op.operands[2:]]
    low, high, interior = given or map(op.integers, HLO_AMOUNTS)
    if low is None or high is None or interior is None:
        state.note_doubt(op)
        return
    rows = list(map(padded_dim, low, sizes_of(state, op), high, interior))
    if visit := state.visit(op):
        visit.padding = [
            row if declared == DYNAMIC else row._replace(result=declared)
            for row, declared in zip(rows, op.result.type_as(TensorType).shape, strict=False)
        ]
    for dim, row in enumerate(rows):
        goal = at_least(row.result, 0)
        found = state.require(op, Kind.NEGATIVE_SIZE, goal, op.operands, dim=dim, size=row.result)
        if found is Verdict.WRONG:
            return
    give_result(state, op, [row.result for row in rows], op.operands)


def _slide(
    state: State, op: Operation, slid: dict[int, windows.Window], widths: Sequence[Term]
) -> list[Term]:
    """How many times each window fits along its dimension of the first operand."""
    rows: list[PaddedDim] = [padded_dim(0, size, 0) for size in sizes_of(state, op)]
    counts, visit = [], state.visit(op)
    for (dim, window), width in zip(slid.items(), widths, strict=True):
        rows[dim] = padded_dim(window.low, rows[dim].size, window.high, window.base_dilation - 1)
        slack = maximum(rows[dim].result - (width - 1) * window.dilation - 1, -1)
        counts.append(floor_div(slack, window.stride) + 1)
        if visit and window != windows.Window(1):
            visit.windows.append(Window(dim, width, window.stride, window.dilation, slack))
    if visit:
        visit.padding = rows
    return counts


def _pool(state: State, op: Operation) -> list[Term]:
    slid = pooling_windows(op)
    visit_unknown(state, op)
    return _slide(state, op, dict(enumerate(slid)), [window.size for window in slid])


def _reduce_window(state: State, op: Operation) -> None:
    counts = _pool(state, op)
    give_result(state, op, counts, op.operands[:1])
    for result in op.results[1:]:
        state.frame.bind(result, tuple(counts))


def _select_and_scatter(state: State, op: Operation) -> None:
    pairs = zip(sizes_of(state, op, 1), _pool(state, op), strict=True)
    for dim, (size, count) in enumerate(pairs):
        numbers = {"dim": dim, "size": size, "expected": count}
        state.require(op, Kind.WINDOW_COUNT, equal(size, count), op.operands[:2], **numbers)
    give_result(state, op, sizes_of(state, op), op.operands[:1])


def _convolve(state: State, op: Operation) -> None:
    (inputs, kernel, outputs), slid = layouts_of(op), convolution_windows(op)
    batch, channels, *_ = [sizes_of(state, op)[place] for place in inputs]
    taken, filters, *widths = [sizes_of(state, op, 1)[place] for place in kernel]
    agree(state, op, Kind.CHANNELS, channels, taken * op.integer("feature_group_count"))
    if slid is None:
        state.note_doubt(op)
        space = [unknown_size() for _ in widths]
    else:
        space = _slide(state, op, dict(zip(inputs[2:], slid, strict=True)), widths)
    sizes = floor_div(batch, op.integer("batch_group_count")), filters, *space
    placed = dict(zip(outputs, sizes, strict=True))
    give_result(state, op, [placed[dim] for dim in range(len(placed))], op.operands[:2])


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(HLO_PADS, _pad),
    "stablehlo.convolution": _convolve,
    "stablehlo.dynamic_conv": _convolve,
    "stablehlo.reduce_window": _reduce_window,
    "stablehlo.select_and_scatter": _select_and_scatter,
}
