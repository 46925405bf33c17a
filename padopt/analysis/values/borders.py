"""The part of one dimension that padding fills, and where the steps that follow put it."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.analysis.frames import Frame
from padopt.analysis.lanes import lane_counts, reach_of
from padopt.analysis.operators import at_least, ceil_div, maximum, minimum, product
from padopt.analysis.origins import padded_dims
from padopt.analysis.terms import Term
from padopt.analysis.values.dependences import Traversal
from padopt.ir import Operation
from padopt.ir.types import VectorType
from padopt.meaning.steps import Pad, Reshape, Transfer


class Border(NamedTuple):
    """The indices of a dimension from `start` up to `stop`. A `scattered` border has only some."""

    dim: int
    start: Term
    stop: Term
    is_scattered: bool = False


def borders_of(op: Operation, step: Pad | Transfer, frame: Frame) -> list[Border]:
    """Where the step may put its pad value."""
    borders: list[Border] = []
    if isinstance(step, Pad):
        sizes = frame.sizes(step.result) or ()
        for dim, (size, amounts) in enumerate(zip(sizes, padded_dims(step, frame), strict=False)):
            borders += Border(dim, 0, amounts.low), Border(dim, size - amounts.high, size)
            borders += [Border(dim, 0, size, is_scattered=True)] * bool(amounts.interior)
    elif not step.packs and (reach := reach_of(op, frame)):
        counts = lane_counts(step.vector.type_as(VectorType))
        for run, size in zip(reach.runs, frame.sizes(step.base) or (), strict=False):
            if run.along is not None:
                stop = minimum(run.lanes[1], size - run.start) if run.is_clipped else run.lanes[1]
                borders.append(Border(run.along, maximum(stop, 0), counts[run.along]))
    return borders


def moved_border(border: Border, axis: Traversal, sizes: Sequence[Term]) -> Border | None:
    """The part of the result that draws on a border. None if its dimension is reduced away."""
    if axis.result is None:
        return None
    start = ceil_div(border.start - axis.shift - (axis.reach or 0), axis.stride)
    stop = ceil_div(border.stop - axis.shift, axis.stride)
    return border._replace(
        dim=axis.result, start=maximum(start, 0), stop=minimum(stop, sizes[axis.result])
    )


def regrouped(border: Border, step: Reshape, frame: Frame) -> Border | None:
    """Where a reshape puts a border."""
    before, after = frame.sizes(step.source), frame.sizes(step.result)
    if before is None or after is None or border.dim >= len(before):
        return None
    outer, through = product(before[: border.dim]), product(before[: border.dim + 1])
    for dim, size in enumerate(after):
        if (product(after[:dim]), size) == (outer, before[border.dim]):
            return border._replace(dim=dim)
    for dim, size in enumerate(after):
        if at_least(product(after[: dim + 1]), through) == 1:
            return Border(dim, 0, size, is_scattered=True)
    return None
