"""Moving a box of lanes between a vector and a memref or a tensor."""

from collections.abc import Collection, Sequence
from math import prod
from typing import Any

import numpy as np

from padopt.execute.arrays import Array, Shape, choose, spell_shape
from padopt.execute.buffers import MemRef, contents_of, row_major
from padopt.execute.lanes import out_of_bounds
from padopt.execute.machine import Machine
from padopt.execute.numbers import Data
from padopt.execute.settings import Latitude
from padopt.execute.stops import Trap


def _overlap(
    shape: Shape,
    starts: Sequence[int],
    box: Shape,
    mask: Data | None,
    loose: Collection[int],
    verb: str,
) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The part of the box that is inside, as a key of the whole and of the box.

    A lane may be outside only if it is masked off, or past the end of a `loose` dimension.
    """
    rows = list(zip(starts, box, shape, strict=True))
    ends = [(min(max(-at, 0), n), min(max(size - at, 0), n)) for at, n, size in rows]
    if any(end != (0, n) for end, n in zip(ends, box, strict=True)):
        wrong = np.zeros(box, bool)
        for dim, (first, end) in enumerate(ends):
            before = (slice(None),) * dim
            wrong[(*before, slice(first))] = True
            wrong[(*before, slice(end, None))] |= dim not in loose
        if mask is not None:
            wrong &= mask
        if wrong.any():
            lane = np.argwhere(wrong)[0 if min(starts) < 0 else -1].tolist()
            raise out_of_bounds(verb, [at + n for at, n in zip(starts, lane, strict=True)], shape)
    whole = [
        slice(at + a, at + b) if a < b else slice(0)
        for at, (a, b) in zip(starts, ends, strict=True)
    ]
    return (*whole, ...), (*[slice(a, b) for a, b in ends], ...)


def _backed(
    whole: Array | MemRef, loose: Collection[int]
) -> tuple[Array | MemRef, Collection[int]]:
    """The end of the buffer is no end of the memref, so a lane past it isn't skipped."""
    if isinstance(whole, MemRef) and (part := whole.backed()) is not whole:
        return part, [dim for dim in loose if dim]
    return whole, loose


def read_box(
    source: Array | MemRef,
    starts: Sequence[int],
    box: Shape,
    padding: Array | None = None,
    mask: Data | None = None,
    loose: Collection[int] = (),
) -> Array:
    source, loose = _backed(source, loose)
    contents = contents_of(source)
    whole, part = _overlap(source.shape, starts, box, mask, loose, "reads")
    found, shape = contents[whole], box + contents.shape[len(box) :]
    if padding is None or (found.shape == shape and mask is None):
        return found.copy()
    result = padding.broadcast(shape).copy()
    result.assign(part, found)
    return result if mask is None else choose(_over(mask, shape), result, padding).copy()


def write_box(
    target: Array | MemRef,
    starts: Sequence[int],
    values: Array,
    mask: Data | None = None,
    loose: Collection[int] = (),
) -> None:
    """`values` has the target's rank. A tensor must be one that nothing else can see."""
    target, loose = _backed(target, loose)
    box = values.shape[: len(starts)]
    whole, part = _overlap(target.shape, starts, box, mask, loose, "writes")
    new = values[part]
    if mask is not None:
        old = target.contents("writes to") if isinstance(target, MemRef) else target
        new = choose(_over(mask, values.shape)[part], new, old[whole])
    (target.write if isinstance(target, MemRef) else target.assign)(whole, new)


def _over(mask: Data, shape: Shape) -> Data:
    return np.broadcast_to(mask.reshape(mask.shape + (1,) * (len(shape) - mask.ndim)), shape)


def _as_rows(
    m: Machine, memref: MemRef, starts: Sequence[int], lanes: Shape
) -> tuple[MemRef, Sequence[int]]:
    """As one row, if the memref has no dimension or the vector may cross the end of a row."""
    shape = memref.shape
    may_cross = (
        m.settings.latitude is Latitude.LENIENT
        and len(lanes) == 1
        and memref.strides == row_major(shape)
    )
    if shape and not may_cross:
        return memref, starts
    start = sum(at * stride for at, stride in zip(starts, memref.strides, strict=True))
    return memref.view(memref.offset, [prod(shape)], [1]), [start]


def _trailing_box(memref: MemRef, shape: Shape) -> Shape:
    """The box of a vector that lies along the memref's last dimensions."""
    own = shape[: len(shape) - len(memref.vector)]
    if prod(own[: max(len(own) - len(memref.shape), 0)]) > 1:
        raise Trap(f"has more lanes than fit the shape {spell_shape(memref.shape)}")
    return ((1,) * len(memref.shape) + own)[len(own) :]


def load_vector(
    m: Machine,
    memref: MemRef,
    starts: Sequence[int],
    shape: Shape,
    mask: Data | None = None,
    other: Array | None = None,
) -> Array:
    memref, starts = _as_rows(m, memref, starts, shape)
    box = _trailing_box(memref, shape)
    if mask is None or other is None:
        return read_box(memref, starts, box).reshape(shape)
    return read_box(memref, starts, box, other.reshape(box), mask.reshape(box)).reshape(shape)


def store_vector(
    m: Machine, memref: MemRef, starts: Sequence[int], values: Array, mask: Data | None = None
) -> None:
    memref, starts = _as_rows(m, memref, starts, values.shape)
    box = _trailing_box(memref, values.shape)
    write_box(
        memref,
        starts,
        values.reshape(box + memref.vector),
        None if mask is None else mask.reshape(box),
    )
