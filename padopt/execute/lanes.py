"""Running many iterations of a loop nest at once, each as one lane of a whole-array op.

Running as lanes is only ever an attempt. If it traps, grows too wide or diverges, its writes are
undone and fewer iterations are tried, down to one at a time. So a trap is always reported from the
first iteration that has one, with the memory as the iterations before it left it.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from padopt.execute.arrays import Array, Shape, compact, restride, spell_shape
from padopt.execute.bodies import Accumulation
from padopt.execute.buffers import Buffer, MemRef
from padopt.execute.folds import fold
from padopt.execute.indices import WIDEST, Divergent, Index, Ramp, TooWide, check_width, numbers_of
from padopt.execute.numbers import Data
from padopt.execute.stops import Stop, Trap
from padopt.ir import Operation

if TYPE_CHECKING:
    from padopt.execute.machine import Machine

_STEPS_PER_ATTEMPT = 80


class Lanes:
    """`counts` has the iterations of each axis, and `active` says which lanes a branch runs.

    `written` are the buffers whose old elements may be read, and so must be restored on failure.
    """

    def __init__(self, written: Collection[Buffer]) -> None:
        self.counts: list[int] = []
        self.active: Data | None = None
        self.written = written
        self._saved: dict[object, tuple[Data, Data]] = {}

    @property
    def shape(self) -> Shape:
        return tuple(reversed(self.counts))

    def check_width(self, arrays: Sequence[Data]) -> None:
        if prod(self.counts) > WIDEST:
            check_width(arrays)

    def save(self, view: Data) -> None:
        key = view.__array_interface__["data"][0], view.shape, view.strides
        if key not in self._saved:
            self._saved[key] = view, view.copy(order="K")

    def undo(self) -> None:
        for view, saved in reversed(self._saved.values()):
            view[...] = saved

    @contextmanager
    def only(self, condition: Data) -> Iterator[None]:
        outer = self.active
        self.active = condition if outer is None else outer & condition
        try:
            yield
        finally:
            self.active = outer


def sweep(
    m: "Machine",
    span: range,
    visit: Callable[[Index], object],
    loop: Operation,
    name: str,
    written: Collection[Buffer] | None,
) -> None:
    """Visit each index of `span`: as lanes, unless the buffers `written` are None."""
    if written is not None and m.settings.whole_arrays and span[1:]:
        if m.lanes is not None:
            _add_axis(m.lanes, span, visit)
            return
        span = _attempt(m, span, visit, written)
    index = 0
    try:
        for index in span:
            visit(index)
    except Stop as stop:
        stop.note(f"in the iteration where {name} = {index}", loop.offset)
        raise


def iterate(
    m: "Machine",
    loop: Operation,
    spans: Sequence[range],
    names: Sequence[str],
    wide: Sequence[bool],
    written: Collection[Buffer],
    visit: Callable[[list[Index]], object],
) -> None:
    """Visit each point of a nest of loops, of which those that are `wide` may run as lanes."""

    def descend(indices: list[Index]) -> None:
        depth = len(indices)
        if depth == len(spans):
            visit(indices)
        else:
            buffers = written if wide[depth] else None
            sweep(m, spans[depth], lambda i: descend([*indices, i]), loop, names[depth], buffers)

    if all(spans):
        descend([])


def _attempt(
    m: "Machine", span: range, visit: Callable[[Index], object], written: Collection[Buffer]
) -> range:
    """Run what can run as lanes, and return the iterations that are left."""
    count = WIDEST
    while len(part := span[:count]) > 1:
        m.count(_STEPS_PER_ATTEMPT)
        lanes = m.lanes = Lanes(written)
        try:
            _add_axis(lanes, part, visit)
        except (Trap, TooWide, Divergent) as failure:
            lanes.undo()
            count = 0 if isinstance(failure, Divergent) else len(part) // 2
        else:
            span = span[count:]
        finally:
            m.lanes = None
    for buffer in written:
        buffer.settle()
    return span


def _add_axis(lanes: Lanes, span: range, visit: Callable[[Index], object]) -> None:
    if span[WIDEST:]:
        raise TooWide
    lanes.counts.append(len(span))
    visit(Ramp(span.start, {len(lanes.counts) - 1: (span.step, len(span))}))
    lanes.counts.pop()


def out_of_bounds(verb: str, indices: Sequence[object], shape: Shape) -> Trap:
    place = ", ".join(map(str, indices))
    trap = Trap(f"{verb} out of bounds: [{place}] is outside the shape {spell_shape(shape)}")
    pairs = [(i, n) for i, n in zip(indices, shape, strict=False) if isinstance(i, int)]
    outside = [(i + 1, n) if i >= 0 else (i, 0) for i, n in pairs if not 0 <= i < n]
    return trap.between([i for i, _ in outside], [n for _, n in outside])


def _is_inside(index: Index, size: int) -> bool:
    if type(index) is int:
        return 0 <= index < size
    assert not isinstance(index, int)
    low, high = index.ends() if isinstance(index, Ramp) else (index.min(), index.max())
    return bool(low >= 0 and high < size)


def _inside(lanes: Lanes | None, indices: Sequence[Index], shape: Shape, verb: str) -> list[Index]:
    """The indices, with those of idle lanes moved into bounds."""
    checked = []
    for index, size in zip(indices, shape, strict=False):
        if not _is_inside(index, size):
            if lanes is None or lanes.active is None or not size:
                raise out_of_bounds(verb, indices, shape)
            index = np.where(lanes.active, numbers_of(index), 0)
            if not _is_inside(index, size):
                raise out_of_bounds(verb, indices, shape)
        checked.append(index)
    return checked


def _strided(data: Data, indices: Sequence[Index], rank: int) -> Data:
    shape, strides, corner = [1] * rank, [0] * rank, []
    for index, stride in zip(indices, data.strides, strict=True):
        if isinstance(index, Ramp):
            for axis, (step, count) in index.steps.items():
                if step:
                    shape[-1 - axis] = count
                    strides[-1 - axis] += step * stride
            index = index.start
        corner.append(slice(index, None))
    return restride(data[(*corner, ...)], shape, strides)


def read(m: "Machine", source: Array | MemRef, indices: Sequence[Index]) -> Array:
    """The element at `indices`, in each lane."""
    lanes = m.lanes
    if isinstance(source, MemRef):
        source = source.backed()
        array = source.contents()
    else:
        array = source
    indices = _inside(lanes, indices, source.shape, "reads")
    if lanes is None or all(type(index) is int for index in indices):
        place = tuple(indices)
        if not isinstance(number := array.data[place], np.generic):
            return array[place].copy()
        return Array(number, (None if array.marks is None else array.marks[place]) or None)
    if any(isinstance(index, np.ndarray) for index in indices):
        key = tuple(map(numbers_of, indices))
        lanes.check_width(key)
        return array[key]
    if array.marks is not None and array.marks.size < prod(lanes.counts):
        array = array if compact(array.marks).any() else Array(array.data)
    found = array.moved(lambda data: _strided(data, indices, len(lanes.counts)))
    if isinstance(source, MemRef) and source.buffer in lanes.written:
        lanes.check_width([found.data])
        return found.copy()
    return found


def write(m: "Machine", target: MemRef, indices: Sequence[Index], value: Array) -> None:
    """Store each lane's value. No two lanes name the same element."""
    lanes, target = m.lanes, target.backed()
    indices = _inside(lanes, indices, target.shape, "writes")
    if lanes is None:
        target.write(tuple(indices), value)
        return
    whole = target.destination(value)
    active = lanes.active
    is_strided = not any(isinstance(index, np.ndarray) for index in indices)
    for data, new in (whole.data, value.data), (whole.marks, value.marks):
        if data is None:
            continue
        new = 0 if new is None else new
        if is_strided:
            view = _strided(data, indices, len(lanes.counts))
            if target.buffer in lanes.written:
                lanes.save(view)
            np.copyto(view, new, where=True if active is None else active)
        else:
            lanes.save(data)
            *key, new, chosen = np.broadcast_arrays(
                *map(numbers_of, indices), new, True if active is None else active
            )
            data[tuple([part[chosen] for part in key])] = new[chosen]
    points = prod(lanes.counts[axis] for axis in axes_in(indices))
    target.buffer.written += points
    m.spend(points)


def accumulate(
    m: "Machine", target: MemRef, indices: Sequence[Index], how: Accumulation, op: Operation
) -> None:
    """Combine each lane's term into its element, which many lanes may share."""
    assert m.lanes is not None
    apart = axes_in(indices)
    counts = {-1 - axis: n for axis, n in enumerate(m.lanes.counts) if axis not in apart}
    factors = [m.env[factor] for factor in how.factors]
    total = fold(m, how.function, how.element, read(m, target, indices), factors, counts)
    write(m, target, indices, m.written_by(op, total))


def axes_in(indices: Sequence[Index]) -> set[int]:
    """The axes along which some index changes."""
    axes: set[int] = set()
    for index in indices:
        if isinstance(index, Ramp):
            axes.update(axis for axis, (step, _) in index.steps.items() if step)
        elif not isinstance(index, int):
            axes.update(axis for axis, size in enumerate(reversed(index.shape)) if size > 1)
    return axes
