"""The steps of StableHLO's reductions, windows and slices."""

from collections.abc import Sequence

from padopt.analysis.frames import Frame
from padopt.analysis.ops.carried import yielded
from padopt.analysis.values.functions import combining
from padopt.analysis.values.steps import (
    Axis,
    Describe,
    Reduction,
    Step,
    rank_of,
    reducing,
    slicing,
    transposing,
)
from padopt.ir import Operation
from padopt.ir.elements import DenseElementsAttr


def _combined(op: Operation, axes: Sequence[Axis | None]) -> list[Step]:
    """The operands are the inputs and then their initial values, and so are the body's."""
    count, steps = len(op.results), []
    following = yielded(op, count)
    if not following or len(op.body.arguments) != 2 * count:
        return []
    for number, result in enumerate(op.results):
        total, element = op.body.arguments[number::count]
        source, initial = op.operands[number::count]
        if (found := combining(total, following[number])) and found[1] is element:
            reduction = Reduction(found[0], source, initial)
            steps.append(Step(result, [source], [axes], reduction=reduction))
    return steps


def _reduce(op: Operation, frame: Frame) -> list[Step]:
    return _combined(op, reducing(rank_of(op.operands[0], frame), op.integers("dimensions")))


def _reduce_window(op: Operation, frame: Frame) -> list[Step]:
    widths = op.integers("window_dimensions")
    strides, spreads, dilations = (
        op.integers(name) if name in op.attributes else [1] * len(widths)
        for name in ("window_strides", "base_dilations", "window_dilations")
    )
    padding = op.optional_attr("padding", DenseElementsAttr)
    lows = padding.numbers()[::2] if padding else [0] * len(widths)
    rows = enumerate(zip(widths, strides, spreads, dilations, lows, strict=False))
    axes = [
        Axis(dim, dim, stride, -low, (width - 1) * dilation or None) if spread == 1 else None
        for dim, (width, stride, spread, dilation, low) in rows
    ]
    return _combined(op, axes)


def _slice(op: Operation, frame: Frame) -> list[Step]:
    axes = slicing(op.integers("start_indices"), op.integers("strides"))
    return [Step(op.result, op.operands, [axes])]


def _broadcast(op: Operation, frame: Frame) -> list[Step]:
    axes = [Axis(dim, dim) for dim in op.integers("broadcast_dimensions")]
    return [Step(op.result, op.operands, [axes])]


STEPS: dict[str, Describe] = {
    "stablehlo.broadcast_in_dim": _broadcast,
    "stablehlo.reduce": _reduce,
    "stablehlo.reduce_window": _reduce_window,
    "stablehlo.slice": _slice,
    "stablehlo.transpose": transposing("permutation"),
}
