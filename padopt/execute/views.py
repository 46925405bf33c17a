"""Memrefs that share another's memory, and the layouts of new ones."""

from collections.abc import Callable, Sequence
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from padopt.dialects.shared.layouts import strided_layout
from padopt.execute.arrays import Array, Shape, mark_of, spell_shape
from padopt.execute.buffers import Buffer, MemRef, Storage, extent, row_major
from padopt.execute.numbers import dtype_of
from padopt.execute.stops import Trap
from padopt.ir import Operation, Type
from padopt.ir.attributes import StridedLayoutAttr
from padopt.ir.types import DYNAMIC, MemRefType, element_of, shape_of
from padopt.meaning.steps import Reshape, Slice

if TYPE_CHECKING:
    from padopt.execute.machine import Machine


def _layout(type_: Type) -> StridedLayoutAttr | None:
    return strided_layout(type_) if isinstance(type_, MemRefType) else None


def vector_of(type_: Type) -> Shape:
    """The shape of each element of a memref."""
    return shape_of(element_of(type_)) or ()


def allocate(
    m: "Machine", op: Operation, type_: Type, shape: Sequence[int], storage: Storage
) -> MemRef:
    """With undefined elements. What the layout leaves open is as tight as can be."""
    offset, strides = 0, list(row_major(shape))
    if layout := _layout(type_):
        gap = int(m.settings.slack and storage is Storage.ARGUMENT)
        offset = 3 * gap if layout.offset == DYNAMIC else layout.offset
        given = [(n, s) for n, s in zip(shape, layout.strides, strict=True) if s != DYNAMIC]
        reach = 1 + sum(max(size - 1, 0) * abs(stride) for size, stride in given)
        for dim in reversed(range(len(shape))):
            strides[dim] = layout.strides[dim]
            if strides[dim] == DYNAMIC:
                strides[dim], reach = reach + gap, (reach + gap) * shape[dim]
    first, last = extent(offset, shape, strides) if prod(shape) else (0, -1)
    vector = vector_of(type_)
    count, dtype = (last + 1 - min(first, 0)) * prod(vector), dtype_of(type_)
    m.reserve(count, dtype)
    contents = Array(np.zeros(count, dtype), np.full(count, mark_of(op), np.int32))
    m.track(contents.data)
    m.track(contents.marks)
    buffer = Buffer(contents, storage, op)
    if storage is Storage.STACK:
        m.stack.add(buffer)
    return MemRef(buffer, offset - min(first, 0), shape, strides, vector)


def check_layout(memref: MemRef, type_: Type) -> None:
    layout = _layout(type_)
    if layout is None or len(layout.strides) != len(memref.shape) or 0 in memref.shape:
        return
    assert isinstance(type_, MemRefType)
    wanted = row_major(memref.shape) if type_.layout is None else layout.strides
    rows = zip(memref.shape, memref.strides, wanted, strict=True)
    if layout.offset not in (DYNAMIC, memref.offset) or any(
        size > 1 and want not in (DYNAMIC, have) for size, have, want in rows
    ):
        raise Trap(
            f"gives the strides {list(memref.strides)} and the offset {memref.offset}, "
            f"which contradict '{type_}'"
        )


def _typed_view(
    source: MemRef, offset: int, shape: Sequence[int], strides: Sequence[int], type_: Type
) -> MemRef:
    """Any stride will do for a dimension of size 1, so the type's own is taken."""
    if (layout := _layout(type_)) and len(layout.strides) == len(shape):
        rows = zip(shape, strides, layout.strides, strict=True)
        strides = [have if size != 1 or want == DYNAMIC else want for size, have, want in rows]
    return source.view(offset, shape, strides)


def sliced(
    source: MemRef, offsets: list[int], sizes: list[int], steps: list[int], step: Slice
) -> MemRef:
    offset = source.offset + sum(a * b for a, b in zip(offsets, source.strides, strict=True))
    strides = [steps[dim] * source.strides[dim] for dim in step.kept]
    return _typed_view(source, offset, [sizes[dim] for dim in step.kept], strides, step.result.type)


def reshaped(source: MemRef, sizes: list[int], step: Reshape) -> MemRef:
    old, new = range(len(source.shape)), range(len(sizes))
    pairs: list[tuple[Sequence[int], Sequence[int]]] = [(old, new)]
    if step.groups and len(new) < len(old):
        pairs = [(group, [dim]) for dim, group in enumerate(step.groups)]
    elif step.groups:
        pairs = [([dim], group) for dim, group in enumerate(step.groups)]
    strides: list[int] = []
    for before, after in pairs:
        long = [dim for dim in before if source.shape[dim] != 1] or list(before[-1:])
        unit = source.strides[long[-1]] if long else 1
        tight = [unit * each for each in row_major([source.shape[dim] for dim in long])]
        if tight != [source.strides[dim] for dim in long] and 0 not in source.shape:
            raise Trap(
                f"joins dimensions that aren't contiguous, in a {spell_shape(source.shape)} "
                f"memref with the strides {list(source.strides)}"
            )
        strides += [unit * each for each in row_major([sizes[dim] for dim in after])]
    return _typed_view(source, source.offset, sizes, strides, step.result.type)


class _Mirror(Buffer):
    """The memory of a padded view: made anew before each access, and copied back after a write."""

    __slots__ = ("inside", "refresh", "source")

    refresh: Callable[[], Array]
    source: MemRef
    inside: Callable[[Array], Array]

    @property
    def root(self) -> Buffer:
        return self.source.buffer.root

    def check_alive(self, verb: str) -> None:
        self.source.buffer.check_alive(verb)
        fresh = self.refresh().reshape([-1])
        self.data[...] = fresh.data
        if self.marks is not None:
            self.marks[...] = fresh.all_marks()

    def settle(self) -> None:
        self.source.write(..., self.inside(Array(self.data, self.marks)).copy())


def padded(
    m: "Machine", op: Operation, source: MemRef, low: list[int], pad: Callable[[Array], Array]
) -> MemRef:
    env = dict(m.env)

    def refresh() -> Array:
        outer, m.env, m.lanes = (m.env, m.lanes), env, None
        try:
            return pad(source.contents())
        finally:
            m.env, m.lanes = outer

    first = refresh()
    mirror = _Mirror(Array(first.data, np.array(first.all_marks())).reshape([-1]), Storage.VIEW, op)
    key = tuple([slice(start, start + size) for start, size in zip(low, source.shape, strict=True)])
    mirror.refresh, mirror.source = refresh, source
    mirror.inside = lambda flat: flat.reshape(first.shape)[key]
    return MemRef(mirror, 0, first.shape, row_major(first.shape))
