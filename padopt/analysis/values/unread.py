"""Padding that none of a pad's users reads."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.analysis.facts import Site
from padopt.analysis.frames import Frame
from padopt.analysis.origins import padded_dims
from padopt.analysis.terms import high, low
from padopt.analysis.values.dependences import dependences_of, sizes_of
from padopt.meaning.steps import Pad
from padopt.schema.effects import effects_of


class Unread(NamedTuple):
    """The `width` outermost indices on one side (0 for low) of a dimension."""

    dim: int
    side: int
    width: int


def unread_padding(pad: Pad, frame: Frame, users: Sequence[Site]) -> list[Unread]:
    """Of constant amounts, if every user is one whose reads we know."""
    found = []
    for dim, row in enumerate(padded_dims(pad, frame)):
        span = _span_read(pad, dim, users)
        if span and isinstance(row.low, int) and isinstance(row.high, int):
            spare = span[0], low(row.result) - 1 - span[1]
            counts = enumerate(map(min, spare, (row.low, row.high)))
            found += [Unread(dim, side, count) for side, count in counts if count > 0]
    return found


def _span_read(pad: Pad, dim: int, users: Sequence[Site]) -> tuple[int, int] | None:
    """Bounds on the indices that are read in one dimension."""
    firsts, lasts = [], []
    for op, frame, _ in users:
        if (effects := effects_of(op)) and effects.inspects:
            continue
        uses = [
            (axes[dim] if dim < len(axes) else None, sizes_of(step.result, frame))
            for each in (frame.steps(op) or (None,))
            for step in dependences_of(op, each, frame)
            for value, axes in zip(step.inputs, step.axes, strict=True)
            if value is pad.result
        ]
        if len(uses) < op.operands.count(pad.result):
            return None
        for axis, sizes in uses:
            if axis is None or axis.result is None or axis.result >= len(sizes):
                return None
            firsts.append(low(axis.shift))
            lasts.append(
                high(axis.shift + axis.stride * (sizes[axis.result] - 1) + (axis.reach or 0))
            )
    return (min(firsts), max(lasts)) if firsts else None
