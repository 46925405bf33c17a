"""Loads, stores and transfers of vectors."""

from math import prod

import numpy as np

from padopt.execute.arrays import Array, Shape, defined
from padopt.execute.buffers import MemRef, contents_of, row_major
from padopt.execute.indices import number_of
from padopt.execute.kernels import kernel
from padopt.execute.lanes import out_of_bounds
from padopt.execute.machine import Machine
from padopt.execute.movement import broadcast_in_dims, to_change
from padopt.execute.numbers import Data
from padopt.execute.settings import Latitude
from padopt.execute.transfers import load_vector, read_box, store_vector, write_box
from padopt.ir import Operation
from padopt.ir.affine import AffineMap, Dim
from padopt.ir.attributes import ArrayAttr
from padopt.ir.types import MemRefType, VectorType


def _starts(m: Machine, op: Operation, name: str = "indices") -> list[int]:
    return [number_of(index) for index in m.group(op, name)]


def _mask(m: Machine, op: Operation) -> Data | None:
    """The op's own, and that of a `vector.mask` around it."""
    own = [defined(mask, "a mask") for mask in m.group(op, "mask")]
    return m.mask if not own else own[0] if m.mask is None else own[0] & m.mask


def _transfer(
    m: Machine, op: Operation, base: Array | MemRef, shape: Shape
) -> tuple[dict[int, int], Shape, Data | None, set[int]]:
    """The vector's dimension for each of the base's; the box, its mask and loose dimensions."""
    results = op.attr("permutation_map", AffineMap).results
    along = {e.position: dim for dim, e in enumerate(results) if isinstance(e, Dim)}
    along = dict(sorted(along.items()))
    box = tuple([shape[along[dim]] if dim in along else 1 for dim in range(len(base.shape))])
    in_bounds, mask = op.attr("in_bounds", ArrayAttr).integers(), _mask(m, op)
    loose = {dim for dim, own in along.items() if not in_bounds[own]}
    return along, box, None if mask is None else mask.reshape(box), loose


@kernel("vector.transfer_read", borrows=True)
def _transfer_read(m: Machine, op: Operation, base: Array | MemRef, *rest: Array) -> Array:
    shape, (padding,) = op.result.type_as(VectorType).shape, m.group(op, "padding")
    along, box, mask, loose = _transfer(m, op, base, shape)
    found = read_box(base, _starts(m, op), box, padding, mask, loose)
    dims = [*along.values(), *range(len(shape) - len(padding.shape), len(shape))]
    return broadcast_in_dims(found.reshape([shape[dim] for dim in dims]), shape, dims)


@kernel("vector.transfer_write")
def _transfer_write(
    m: Machine, op: Operation, vector: Array, base: Array | MemRef, *rest: Array
) -> Array | MemRef:
    along, box, mask, loose = _transfer(m, op, base, vector.shape)
    inner = range(len(along), len(vector.shape))
    values = vector.transpose([*along.values(), *inner]).reshape(box + vector.shape[len(along) :])
    if isinstance(base, Array):
        base = to_change(m, base)
        base.owned = True
    write_box(base, _starts(m, op), m.written_by(op, values), mask, loose)
    return base


@kernel("vector.load")
def _load(m: Machine, op: Operation, base: MemRef, *indices: Array) -> Array:
    return load_vector(m, base, _starts(m, op), op.result.type_as(VectorType).shape)


@kernel("vector.store")
def _store(m: Machine, op: Operation, vector: Array, base: MemRef, *indices: Array) -> None:
    store_vector(m, base, _starts(m, op), m.written_by(op, vector))


@kernel("vector.maskedload")
def _masked_load(m: Machine, op: Operation, base: MemRef, *rest: Array) -> Array:
    return load_vector(m, base, _starts(m, op), rest[-1].shape, _mask(m, op), rest[-1])


@kernel("vector.maskedstore")
def _masked_store(m: Machine, op: Operation, base: MemRef, *rest: Array) -> None:
    store_vector(m, base, _starts(m, op), m.written_by(op, rest[-1]), _mask(m, op))


@kernel("vector.expandload")
def _expand_load(m: Machine, op: Operation, base: MemRef, *rest: Array) -> Array:
    mask, result = defined(rest[-2], "a mask"), rest[-1].copy()
    result.assign(mask, load_vector(m, base, _starts(m, op), (int(mask.sum()),)))
    return result


@kernel("vector.compressstore")
def _compress_store(m: Machine, op: Operation, base: MemRef, *rest: Array) -> None:
    store_vector(m, base, _starts(m, op), m.written_by(op, rest[-1][defined(rest[-2], "a mask")]))


def _scattered(m: Machine, op: Operation, shape: Shape, verb: str) -> tuple[Data, tuple[Data, ...]]:
    """The mask, and the element of each lane that is on. An index may run on into later rows."""
    mask, starts, (indices,) = _mask(m, op), _starts(m, op, "offsets"), m.group(op, "indices")
    steps = defined(indices[mask], "an index").astype(np.int64)
    flat = steps + sum(a * b for a, b in zip(starts, row_major(shape), strict=True))
    outside = (flat < 0) | (flat >= prod(shape))
    if shape and m.settings.latitude is Latitude.STRICT:  # one lowering keeps to the row
        outside |= (steps + starts[-1] < 0) | (steps + starts[-1] >= shape[-1])
    if outside.any():
        raise out_of_bounds(verb, [*starts[:-1], sum(starts[-1:]) + int(steps[outside][0])], shape)
    return mask, np.unravel_index(flat, shape) if shape else ()


@kernel("vector.gather", borrows=True)
def _gather(m: Machine, op: Operation, base: Array | MemRef, *rest: Array) -> Array:
    (mask, key), result = _scattered(m, op, base.shape, "reads"), rest[-1].copy()
    result.assign(mask, contents_of(base)[key])
    return result


@kernel("vector.scatter")
def _scatter(m: Machine, op: Operation, base: Array | MemRef, *rest: Array) -> Array | MemRef:
    """Of several lanes with one index, the last is kept."""
    mask, key = _scattered(m, op, base.shape, "writes")
    base = to_change(m, base) if isinstance(base, Array) else base
    (base.write if isinstance(base, MemRef) else base.assign)(key, m.written_by(op, rest[-1][mask]))
    return base


@kernel("vector.type_cast")
def _type_cast(m: Machine, op: Operation, source: MemRef) -> MemRef:
    """The same numbers, with more or fewer of their dimensions inside each element."""
    type_ = op.result.type_as(MemRefType)
    vector = type_.element.shape if isinstance(type_.element, VectorType) else ()
    result = MemRef(source.buffer, 0, type_.shape, row_major(type_.shape), vector)
    result.numbers, result.shift = source.numbers, source.shift
    return result
