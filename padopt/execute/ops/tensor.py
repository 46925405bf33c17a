"""The tensor dialect."""

from collections.abc import Sequence
from math import prod

import numpy as np

from padopt.dialects.shared.mixed import join_mixed
from padopt.execute.arrays import Array, Shape, defined, gathered, spell_shape, undefined_array
from padopt.execute.buffers import MemRef
from padopt.execute.indices import index_array, index_of, number_of
from padopt.execute.kernels import kernel
from padopt.execute.lanes import out_of_bounds, read
from padopt.execute.machine import Machine
from padopt.execute.movement import amounts, check_sizes, to_change
from padopt.execute.numbers import Data, dtype_of
from padopt.execute.stops import Trap
from padopt.execute.structured import generate
from padopt.ir import Operation, Value
from padopt.ir.types import RankedType


def result_shape(m: Machine, op: Operation, sizes: Sequence[Value]) -> Shape:
    """The type's shape, with these values for its dynamic sizes."""
    shape = amounts(m.env, join_mixed(op.result.type_as(RankedType).shape, sizes))
    check_sizes(shape)
    m.check_room(prod(shape) * dtype_of(op.result.type).itemsize)
    return tuple(shape)


@kernel("tensor.empty")
def _empty(m: Machine, op: Operation, *sizes: Array) -> Array:
    return undefined_array(op, op.result.type, result_shape(m, op, op.operands))


@kernel("tensor.generate")
def _generate(m: Machine, op: Operation, *sizes: Array) -> Array:
    shape = result_shape(m, op, op.operands)
    blank = Array(np.zeros(shape, dtype_of(op.result.type)))
    return generate(m, op, op.body, blank, [list(map(range, shape))])


@kernel("tensor.from_elements")
def from_elements(m: Machine, op: Operation, *elements: Array) -> Array:
    flat = gathered(lambda *each: np.stack(each) if each else np.zeros(0), *elements)
    return flat.reshape(op.result.type_as(RankedType).shape)


@kernel("tensor.dim", lanewise=True, borrows=True)
def dim(m: Machine, op: Operation, source: Array | MemRef, position: Array) -> Array:
    number = number_of(position)
    if not 0 <= number < len(source.shape):
        raise Trap(f"asks for dimension {number} of the shape {spell_shape(source.shape)}").between(
            [number], [0]
        )
    return index_array(source.shape[number])


@kernel("tensor.rank", lanewise=True, borrows=True)
def rank(m: Machine, op: Operation, source: Array | MemRef) -> Array:
    return index_array(len(source.shape))


@kernel("tensor.extract", lanewise=True, borrows=True)
def _extract(m: Machine, op: Operation, source: Array, *indices: Array) -> Array:
    return read(m, source, [index_of(index) for index in indices])


@kernel("tensor.insert")
def _insert(m: Machine, op: Operation, value: Array, dest: Array, *indices: Array) -> Array:
    place = tuple([number_of(index) for index in indices])
    if not all(0 <= index < size for index, size in zip(place, dest.shape, strict=True)):
        raise out_of_bounds("writes", place, dest.shape)
    dest = to_change(m, dest)
    dest.assign(place, m.written_by(op, value))
    dest.owned = True
    return dest


def coordinates(indices: Data, sizes: Sequence[int], verb: str) -> tuple[Data, ...]:
    """One array for each entry along the last dimension, each checked against its size."""
    outside = ((indices < 0) | (indices >= np.array(sizes))).any(-1)
    if outside.any():
        raise out_of_bounds(verb, indices[tuple(np.argwhere(outside)[0])].tolist(), tuple(sizes))
    return tuple(np.moveaxis(indices.astype(np.int64), -1, 0))


def _with_dims_first(whole: Array, dims: Sequence[int]) -> Array:
    return whole.moved(lambda data: np.moveaxis(data, dims, range(len(dims))))


@kernel("tensor.gather")
def _gather(m: Machine, op: Operation, source: Array, indices: Array) -> Array:
    dims = op.integers("gather_dims")
    ordered = _with_dims_first(source, dims)
    m.reserve(prod(indices.shape[:-1] + ordered.shape[len(dims) :]), source.data.dtype)
    found = ordered[coordinates(defined(indices, "an index"), ordered.shape[: len(dims)], "reads")]
    if len(found.shape) == op.result.type_as(RankedType).rank:
        return found
    return found.reshape(
        [*indices.shape[:-1], *[1 if d in dims else n for d, n in enumerate(source.shape)]]
    )


@kernel("tensor.scatter")
def _scatter(m: Machine, op: Operation, source: Array, dest: Array, indices: Array) -> Array:
    dims, result = op.integers("scatter_dims"), dest.copy()
    result.marks = np.array(result.all_marks())
    ordered, places = _with_dims_first(result, dims), defined(indices, "an index")
    key = coordinates(places, ordered.shape[: len(dims)], "writes")
    if len(np.unique(rows := places.reshape(-1, len(dims)), axis=0)) < len(rows):
        raise Trap("writes one slice twice, though its indices must be unique")
    slices = source.reshape(indices.shape[:-1] + ordered.shape[len(dims) :])
    ordered.assign(key, m.written_by(op, slices))
    return result
