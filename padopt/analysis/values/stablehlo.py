"""The steps of StableHLO's reductions, windows, contractions and slices."""

from collections.abc import Sequence
from itertools import count

from padopt.analysis.frames import Frame
from padopt.analysis.ops.carried import yielded
from padopt.analysis.terms import Term
from padopt.analysis.values.functions import combining
from padopt.analysis.values.steps import (
    Axis,
    Describe,
    Reduction,
    Step,
    product_of,
    rank_of,
    reducing,
    slicing,
    transposing,
)
from padopt.ir import Operation
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.parametrized import DialectAttr


def _combined(op: Operation, axes: Sequence[Axis | None]) -> list[Step]:
    """The operands are the inputs and then their initial values, and so are the body's."""
    width, steps = len(op.results), []
    following = yielded(op, width)
    if not following or len(op.body.arguments) != 2 * width:
        return []
    for number, result in enumerate(op.results):
        total, element = op.body.arguments[number::width]
        source, initial = op.operands[number::width]
        if (found := combining(total, following[number])) and found[1] is element:
            reduction = Reduction(found[0], source, initial)
            steps.append(Step(result, [source], [axes], reduction=reduction))
    return steps


def _reduce(op: Operation, frame: Frame) -> list[Step]:
    return _combined(op, reducing(rank_of(op.operands[0], frame), op.integers("dimensions")))


def _windows(
    op: Operation, widths: Sequence[Term], spread_name: str, dilation_name: str
) -> list[Axis | None]:
    """An axis for each of the window's dimensions, numbered in their order."""
    strides, spreads, dilations = (
        (op.integers(name) if name in op.attributes else ()) or [1] * len(widths)
        for name in ("window_strides", spread_name, dilation_name)
    )
    padding = op.optional_attr("padding", DenseElementsAttr)
    lows = (padding.numbers()[::2] if padding else ()) or [0] * len(widths)
    rows = enumerate(zip(widths, strides, spreads, dilations, lows, strict=False))
    return [
        Axis(dim, dim, stride, -low, (width - 1) * dilation or None) if spread == 1 else None
        for dim, (width, stride, spread, dilation, low) in rows
    ]


def _reduce_window(op: Operation, frame: Frame) -> list[Step]:
    widths = op.integers("window_dimensions")
    return _combined(op, _windows(op, widths, "base_dilations", "window_dilations"))


def _summed_products(op: Operation, *axes: Sequence[Axis | None]) -> list[Step]:
    total = Reduction("add", op.result)
    return [Step(op.result, op.operands, axes, product_of(op.result.type), total)]


def _convolve(op: Operation, frame: Frame) -> list[Step]:
    numbers, kernel = op.attr("dimension_numbers", DialectAttr), frame.sizes(op.operands[1])
    if kernel is None:
        return []
    channels = Axis("channel", None) if op.integer("feature_group_count") == 1 else None
    image = {numbers["input_feature_dimension"]: channels}
    widths = [kernel[dim] for dim in numbers["kernel_spatial_dimensions"]]
    places = numbers["input_spatial_dimensions"], numbers["output_spatial_dimensions"]
    windows = _windows(op, widths, "lhs_dilation", "rhs_dilation")
    for dim, result, axis in zip(*places, windows, strict=False):
        image[dim] = axis._replace(result=result) if axis else None
    filters = {numbers["kernel_input_feature_dimension"]: channels}
    dims = range(len(kernel))
    return _summed_products(op, list(map(image.get, dims)), list(map(filters.get, dims)))


def _dot_general(op: Operation, frame: Frame) -> list[Step]:
    """The result has the batch dimensions, and then the free ones of each side."""
    numbers, sides = op.attr("dot_dimension_numbers", DialectAttr), []
    free = count(len(numbers["lhs_batching_dimensions"]))
    for side, operand in zip(("lhs", "rhs"), op.operands, strict=True):
        batch, inner = (
            numbers[f"{side}_{role}_dimensions"] for role in ("batching", "contracting")
        )
        axes = {dim: Axis(("batch", number), number) for number, dim in enumerate(batch)}
        axes |= {dim: Axis(("inner", number), None) for number, dim in enumerate(inner)}
        dims = range(rank_of(operand, frame))
        sides.append([axes.get(dim) or Axis((side, dim), next(free)) for dim in dims])
    return _summed_products(op, *sides)


def _slice(op: Operation, frame: Frame) -> list[Step]:
    axes = slicing(op.integers("start_indices"), op.integers("strides"))
    return [Step(op.result, op.operands, [axes])]


def _broadcast(op: Operation, frame: Frame) -> list[Step]:
    axes = [Axis(dim, dim) for dim in op.integers("broadcast_dimensions")]
    return [Step(op.result, op.operands, [axes])]


STEPS: dict[str, Describe] = {
    "stablehlo.broadcast_in_dim": _broadcast,
    "stablehlo.convolution": _convolve,
    "stablehlo.dot_general": _dot_general,
    "stablehlo.reduce": _reduce,
    "stablehlo.reduce_window": _reduce_window,
    "stablehlo.slice": _slice,
    "stablehlo.transpose": transposing("permutation"),
}
