"""The part of one dimension that padding fills, and where the steps that follow put it."""

from collections.abc import Sequence

from padopt.analysis.amounts import terms_of
from padopt.analysis.frames import Frame, Sizes, is_unknown_size
from padopt.analysis.lanes import enclosing_mask, lane_counts, reach_of
from padopt.analysis.operators import any_of, at_least, ceil_div, maximum, minimum, product
from padopt.analysis.origins import padded_dims
from padopt.analysis.terms import (
    Counter,
    Term,
    depends_on_counter,
    is_hidden,
    term_of,
    variables_of,
)
from padopt.analysis.values.dependences import Axes, Traversal
from padopt.ir import Operation
from padopt.ir.types import VectorType
from padopt.meaning.amounts import known_number
from padopt.meaning.steps import Pad, Reshape, Slice, Transfer
from padopt.text.records import Record


class Border(Record):
    """The indices of a dimension from `start` up to `stop`. A `scattered` border has only some.

    A `partial` one lies in only a part of the other dimensions.
    """

    dim: int
    start: Term
    stop: Term
    is_scattered: bool = False
    is_partial: bool = False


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


def is_meant_to_pad(op: Operation, step: Transfer, border: Border) -> bool:
    """A transfer at an unknown index may just lack an `in_bounds`."""
    variables = variables_of(border.start)
    if step.mask or enclosing_mask(op) or any(isinstance(v, Counter) for v in variables):
        return not is_hidden(border.start)
    return all(is_unknown_size(term_of(variable)) for variable in variables)


def moved_border(border: Border, axis: Traversal, sizes: Sequence[Term]) -> Border | None:
    """The part of the result that draws on a border. None if its dimension is reduced away."""
    if axis.result is None:
        return None
    start = ceil_div(border.start - axis.shift - (axis.reach or 0), axis.stride)
    stop = ceil_div(border.stop - axis.shift, axis.stride)
    return border._replace(
        dim=axis.result, start=maximum(start, 0), stop=minimum(stop, sizes[axis.result])
    )


def may_overlap(a: Border, b: Border) -> bool:
    return 1 not in (at_least(a.start, b.stop), at_least(b.start, a.stop))


def within(border: Border, other: Border) -> Border:
    """Only the ends that are sure to lie outside the other border are moved in."""
    return border._replace(
        start=other.start if at_least(other.start, border.start) == 1 else border.start,
        stop=other.stop if at_least(border.stop, other.stop) == 1 else border.stop,
    )


def may_be_cut_off(border: Border, axes: Axes, before: Sizes, after: Sizes) -> bool:
    """Whether taking a part of the source may leave out all of a border that we can't place."""
    for dim, (axis, size) in enumerate(zip(axes, before, strict=False)):
        if not (border.is_scattered if dim == border.dim else border.is_partial):
            continue
        if axis and not border.is_scattered and depends_on_counter(axis.shift):
            continue  # some tile has it
        if not (axis.takes_all(size, after) if axis else size == 1):
            return True
    return False


def surrounded(border: Border, axes: Axes, before: Sizes, after: Sizes) -> Border:
    """A moved border is partial if the result reaches past the source in another dimension."""
    filled = {
        axis.result
        for axis, size in zip(axes, before, strict=False)
        if axis
        and axis.result is not None
        and at_least(axis.shift, 0) == at_least(size, axis.shift + after[axis.result]) == 1
    }
    is_slab = all(dim in {border.dim, *filled} or size == 1 for dim, size in enumerate(after))
    return border if is_slab else border._replace(is_partial=True)


def regrouped(border: Border, step: Reshape, frame: Frame) -> list[Border]:
    """Where a reshape puts a border. There is none if we can't tell."""
    before, after = frame.sizes(step.source), frame.sizes(step.result)
    if before is None or after is None or border.dim >= len(before):
        return []
    dims = [dim for dim in _drawing_on(border.dim, before, after, step.groups) if after[dim] != 1]
    if len(dims) == 1 and after[dims[0]] == before[border.dim]:
        return [border._replace(dim=dims[0])]
    return [Border(dim, 0, after[dim], True, True) for dim in dims]


def _drawing_on(
    dim: int, before: Sizes, after: Sizes, groups: Sequence[Sequence[int]] | None
) -> Sequence[int]:
    """The dimensions of a reshape's result that have a part in one of its source's."""
    if groups and len(before) > len(after):
        return [number for number, group in enumerate(groups) if dim in group]
    if groups:
        return groups[dim]
    outer, through = product(before[:dim]), product(before[: dim + 1])
    last = next(
        (d for d in range(len(after)) if at_least(product(after[: d + 1]), through) == 1), -1
    )
    return [d for d in range(last + 1) if at_least(outer, product(after[: d + 1])) != 1]


def spans_of(place: Slice, frame: Frame) -> list[tuple[Term, Term]]:
    """Where a slice starts and stops in each dimension."""
    rows = zip(
        *[terms_of(each, frame) for each in (place.offsets, place.sizes, place.strides)],
        strict=True,
    )
    return [(offset, offset + (size - 1) * stride + 1) for offset, size, stride in rows]


def is_whole(place: Slice, frame: Frame) -> bool:
    return tuple(terms_of(place.sizes, frame)) == frame.sizes(place.source)


def borders_around(place: Slice, frame: Frame) -> list[Border]:
    """What a slice leaves of its source."""
    borders: list[Border] = []
    rows = zip(spans_of(place, frame), frame.sizes(place.source) or (), place.strides, strict=False)
    for dim, ((start, stop), size, stride) in enumerate(() if place.clamps else rows):
        if not (is_hidden(start) or is_hidden(size - stop)):
            borders += Border(dim, 0, start), Border(dim, stop, size)
            if known_number(stride) != 1:
                borders.append(Border(dim, start + 1, stop - 1, is_scattered=True))
    return borders


def left_of(border: Border, place: Slice, frame: Frame) -> Border | None:
    """What is sure to remain of a border once a slice is overwritten."""
    spans = spans_of(place, frame)
    if place.clamps or border.dim >= len(spans):
        return None
    start, stop = spans[border.dim]
    if any_of([at_least(start, border.stop), at_least(border.start, stop)]) == 1:
        return border
    if border.is_scattered:
        return None
    if at_least(border.start, start) == 1 and not is_hidden(stop):
        return border._replace(start=stop)
    return (
        border._replace(stop=start)
        if at_least(stop, border.stop) == 1 and not is_hidden(start)
        else None
    )
