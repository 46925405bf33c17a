"""The kernels of the steps that move elements: pads, slices, reshapes and their kin."""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import TYPE_CHECKING, Any

import numpy as np

from padopt.execute import views
from padopt.execute.arrays import Array, Shape, check_shape, concatenate, defined, spell_shape
from padopt.execute.buffers import MemRef, contents_of
from padopt.execute.indices import number_of
from padopt.execute.kernels import Action, Env
from padopt.execute.loops import AFFINE
from padopt.execute.settings import Latitude
from padopt.execute.stops import Trap
from padopt.execute.structured import generate
from padopt.ir import Operation, Value
from padopt.ir.builder import constant_of
from padopt.ir.types import TensorType, wrap
from padopt.meaning.amounts import Amount, Amounts, Entry, Leaf, resolve
from padopt.meaning.steps import (
    Broadcast,
    Cast,
    Concat,
    Insert,
    Pad,
    Reshape,
    Slice,
    Step,
    Transpose,
)

if TYPE_CHECKING:
    from padopt.execute.machine import Machine


def amount(env: Env, given: Amount) -> int:
    def leaf(found: Leaf) -> int:
        if isinstance(found, Value):
            return number_of(env[found], "an offset or a size")
        if isinstance(found, Entry):
            entries = contents_of(env[found.value]).reshape([-1])
            if found.position >= entries.shape[0]:
                raise Trap(f"needs more sizes than the {entries.shape[0]} that it is given")
            return int(defined(entries[found.position], "an offset or a size"))
        return int(env[found.value].shape[found.dim])

    return given if type(given) is int else resolve(given, leaf, AFFINE)


def amounts(env: Env, given: Amounts) -> list[int]:
    return [amount(env, each) for each in given]


def check_sizes(sizes: Sequence[int]) -> None:
    if min(sizes, default=0) < 0:
        raise Trap(f"has a negative size: {list(sizes)}").between([min(sizes)], [1], stage=-100)


def padded(
    m: "Machine",
    source: Array,
    value: Array,
    low: Sequence[int],
    high: Sequence[int],
    interior: Sequence[int],
) -> Array:
    """A negative edge takes elements away. The result is a private copy."""
    shape, inside, kept = [], [], []
    for size, before, after, gap in zip(source.shape, low, high, interior, strict=True):
        shape.append(before + max(size + (size - 1) * gap, 0) + after)
        first, end = (max(-(edge // (gap + 1)), 0) for edge in (before, after))
        count = max(size - first - end, 0)
        start = before + first * (gap + 1)
        kept.append(slice(first, first + count))
        inside.append(slice(start, start + count * (gap + 1), gap + 1))
    check_sizes(shape)
    if any(size != wrap(size) for size in shape):
        raise Trap(f"has a padded size that overflows 64 bits: {shape}")
    m.reserve(prod(shape), source.data.dtype)
    result = value.reshape([]).broadcast(tuple(shape)).copy()
    result.assign(tuple(inside), source[tuple(kept)])
    return result


def _border(shape: Shape, low: Sequence[int], high: Sequence[int]) -> list[list[range]]:
    """Boxes that cover the padding once."""
    inside = [range(a, size - b) for size, a, b in zip(shape, low, high, strict=True)]
    return [
        [*inside[:dim], side, *map(range, shape[dim + 1 :])]
        for dim, size in enumerate(shape)
        for side in (range(low[dim]), range(size - high[dim], size))
    ]


def _pad(op: Operation, step: Pad, m: "Machine", env: Env) -> Array | MemRef:
    source, body = env[step.source], step.body
    low, high, interior = (amounts(env, each) for each in (step.low, step.high, step.interior))
    if min([*interior, *([] if step.trims else low + high)], default=0) < 0:
        if body is None and step.result.owner is None:
            raise Trap(
                f"has a result too small for its {spell_shape(source.shape)} source"
            ).between([min(high)], [0])
        gaps = f", interior {interior}" if any(interior) else ""
        raise Trap(f"has negative padding: low {low}, high {high}{gaps}").between(
            [min(*low, *high, *interior)], [0], stage=-200
        )
    if step.value is None and any(high):
        raise Trap(f"has no padding value, and its tiles overhang the source by {high}").between(
            high, [0] * len(high)
        )

    if not (step.trims or any(interior)):  # before memory is asked for
        check_shape(tuple(map(sum, zip(low, source.shape, high, strict=True))), step.result.type)

    def compute(contents: Array) -> Array:
        blank = Array(np.zeros((), contents.data.dtype))
        if body is None or (len(body.operations) == 1 and step.value not in body.arguments):
            return padded(
                m, contents, m.env[step.value] if step.value else blank, low, high, interior
            )
        if step.value and len(body.operations) == 2 and (literal := constant_of(step.value)):
            return padded(m, contents, m.constant(literal), low, high, interior)
        result = padded(m, contents, blank, low, high, interior)
        return generate(m, op, body, result, _border(result.shape, low, high))

    return (
        views.padded(m, op, source, low, compute) if isinstance(source, MemRef) else compute(source)
    )


def _place(m: "Machine", step: Slice, shape: Shape) -> tuple[list[int], list[int], list[int]]:
    offsets, sizes, strides = (
        amounts(m.env, each) for each in (step.offsets, step.sizes, step.strides)
    )
    if step.to_end:
        sizes = [
            n - o if size == -1 else size for n, o, size in zip(shape, offsets, sizes, strict=True)
        ]
    if step.clamps:
        offsets = [
            max(min(o, n - size), 0) for n, o, size in zip(shape, offsets, sizes, strict=True)
        ]
    check_sizes(sizes)
    for dim, (whole, offset, size, stride) in enumerate(
        zip(shape, offsets, sizes, strides, strict=True)
    ):
        last = offset + (size - 1) * stride
        if size and not (0 <= offset < whole and 0 <= last < whole):
            trap = Trap(
                f"is out of bounds: it takes indices {offset} to {last} of dimension {dim} "
                f"of the shape {spell_shape(shape)}"
            )
            low, high = sorted((offset, last))
            raise trap.between([min(low, 0), max(high + 1, whole)], [0, whole], dim - len(shape))
        if not stride and m.settings.latitude is Latitude.STRICT:
            raise Trap("has a stride of 0").between([0], [1], dim - len(shape))
        if not 0 <= offset <= whole and m.settings.latitude is not Latitude.LENIENT:
            trap = Trap(
                f"is out of bounds: it starts at index {offset} of dimension {dim} "
                f"of the shape {spell_shape(shape)}"
            )
            raise trap.between([min(offset, 0), max(offset, whole)], [0, whole], dim - len(shape))
    return offsets, sizes, strides


def _key(offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]) -> tuple[slice, ...]:
    """A stride of 0 takes its element once."""
    key = []
    for offset, size, stride in zip(offsets, sizes, strides, strict=True):
        end = offset + (size * stride if stride else 1)
        key.append(slice(offset, None if end < 0 else end, stride or 1) if size else slice(0))
    return tuple(key)


def _slice(op: Operation, step: Slice, m: "Machine", env: Env) -> Array | MemRef:
    source = env[step.source]
    offsets, sizes, strides = _place(m, step, source.shape)
    if isinstance(source, MemRef):
        return views.sliced(source, offsets, sizes, strides, step)
    part: Array = source[(*_key(offsets, sizes, strides), ...)].broadcast(tuple(sizes))
    if len(step.kept) < len(sizes):
        part = part.reshape([sizes[dim] for dim in step.kept])
    return part.copy() if source.owned else part


def insert_into(whole: Array, place: Slice, m: "Machine", op: Operation) -> None:
    part = m.env[place.result]
    offsets, sizes, strides = _place(m, place, whole.shape)
    if list(part.shape) != (wanted := [sizes[dim] for dim in place.kept]):
        raise Trap(
            f"puts the shape {spell_shape(part.shape)} into a slice of shape {spell_shape(wanted)}"
        ).between(part.shape, wanted, stage=1)
    # With a stride of 0, the last element is the one that stays.
    kept = tuple([slice(None if stride else -1, None) for stride in strides])
    whole.assign(_key(offsets, sizes, strides), m.written_by(op, part.reshape(sizes)[kept]))


def to_change(m: "Machine", tensor: Array) -> Array:
    """The tensor itself if nothing else can see it, or else a copy."""
    if not tensor.owned:
        m.reserve(prod(tensor.shape), tensor.data.dtype)
        tensor = tensor.copy()
    return tensor


def _insert(op: Operation, step: Insert, m: "Machine", env: Env) -> Array:
    whole = to_change(m, env[step.place.source])
    insert_into(whole, step.place, m, op)
    whole.owned = isinstance(step.place.source.type, TensorType)
    return whole


def reshaped(source: Array | MemRef, sizes: list[int], step: Reshape) -> Array | MemRef:
    count = prod(source.shape)
    if step.infers and sizes.count(-1) == 1:
        sizes[sizes.index(-1)] = count // (-prod(sizes) or 1)
    check_sizes(sizes)
    joined, whole = [prod(sizes)], [count]
    if step.groups and len(sizes) > len(source.shape):
        joined, whole = (
            [prod(sizes[dim] for dim in group) for group in step.groups],
            [*source.shape],
        )
    if joined != whole:
        trap = Trap(
            f"can't give the shape {spell_shape(sizes)} to {spell_shape(source.shape)} elements"
        )
        raise trap.between(joined, whole)
    return (
        views.reshaped(source, sizes, step) if isinstance(source, MemRef) else source.reshape(sizes)
    )


def _reshape(op: Operation, step: Reshape, m: "Machine", env: Env) -> Array | MemRef:
    return reshaped(env[step.source], amounts(env, step.sizes), step)


def _transpose(op: Operation, step: Transpose, m: "Machine", env: Env) -> Array | MemRef:
    source: Array | MemRef = env[step.source]
    if isinstance(source, Array):
        return source.transpose(step.order)
    shape, strides = ([each[dim] for dim in step.order] for each in (source.shape, source.strides))
    return source.view(source.offset, shape, strides)


def broadcast_in_dims(source: Array, sizes: Sequence[int], dims: Sequence[int]) -> Array:
    check_sizes(sizes)
    placed = [source.shape[dims.index(d)] if d in dims else 1 for d in range(len(sizes))]
    if any(have not in (1, want) for have, want in zip(placed, sizes, strict=True)):
        raise Trap(
            f"can't broadcast the shape {spell_shape(source.shape)} to {spell_shape(sizes)}"
        ).between([b if a == 1 else a for a, b in zip(placed, sizes, strict=True)], sizes)
    order = sorted(range(len(dims)), key=dims.__getitem__)
    return source.transpose(order).reshape(placed).broadcast(tuple(sizes))


def _broadcast(op: Operation, step: Broadcast, m: "Machine", env: Env) -> Array:
    source, sizes = env[step.source], amounts(env, step.sizes)
    m.check_room(prod(sizes) * source.data.itemsize)
    return broadcast_in_dims(source, sizes, step.dims)


def _concat(op: Operation, step: Concat, m: "Machine", env: Env) -> Array:
    parts = [env[source] for source in step.sources]
    m.reserve(sum(part.data.size for part in parts), parts[0].data.dtype)
    return concatenate(parts, step.dim)


def _cast(op: Operation, step: Cast, m: "Machine", env: Env) -> Array | MemRef:
    source: Array | MemRef = env[step.source]
    if isinstance(source, MemRef):
        views.check_layout(source, step.result.type)
    return source


_KERNELS: dict[type, Callable[..., Any]] = {
    Pad: _pad,
    Slice: _slice,
    Insert: _insert,
    Reshape: _reshape,
    Transpose: _transpose,
    Broadcast: _broadcast,
    Concat: _concat,
    Cast: _cast,
}


def build(op: Operation, step: Step) -> Action:
    run, result = partial(_KERNELS[type(step)], op, step), step[0]
    assert isinstance(result, Value) or result is None

    def action(m: "Machine", env: Env) -> None:
        assert result is not None, "the loop around it does an insertion that has no result"
        env[result] = run(m, env)

    return action
