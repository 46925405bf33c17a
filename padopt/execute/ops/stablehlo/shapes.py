"""The ops that make or rearrange a tensor, and have no meaning on their row."""

from math import prod

import numpy as np

from padopt.execute.arrays import Array, concatenate, defined, undefined_array
from padopt.execute.functions import convert
from padopt.execute.indices import size_of
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.movement import broadcast_in_dims, check_sizes
from padopt.execute.numbers import dtype_of, number_type, width_of
from padopt.execute.ops.vector.lanes import reinterpreted
from padopt.ir import Operation
from padopt.ir.types import TensorType


@kernel("stablehlo.iota", "stablehlo.dynamic_iota")
def _iota(m: Machine, op: Operation, *sizes: Array) -> Array:
    shape = defined(sizes[0], "a size").tolist() if sizes else op.result.type_as(TensorType).shape
    check_sizes(shape)
    m.check_room(prod(shape) * dtype_of(op.result.type).itemsize)
    dim = op.integer("iota_dimension")
    line = convert(np.arange(shape[dim]), number_type(op.result.type))
    return broadcast_in_dims(Array(line), shape, [dim])


@kernel("stablehlo.broadcast")
def _broadcast(m: Machine, op: Operation, source: Array) -> Array:
    return source.broadcast(op.integers("broadcast_sizes") + source.shape)


@kernel("stablehlo.reverse")
def _reverse(m: Machine, op: Operation, source: Array) -> Array:
    return source.moved(lambda data: np.flip(data, op.integers("dimensions")))


@kernel("stablehlo.get_dimension_size")
def _size(m: Machine, op: Operation, source: Array) -> Array:
    return Array(np.int32(source.shape[op.integer("dimension")]))


@kernel("stablehlo.set_dimension_size")
def _resize(m: Machine, op: Operation, source: Array, size: Array) -> Array:
    """The elements that a larger size adds are undefined."""
    dim, wanted = op.integer("dimension"), size_of(size)
    added = [max(wanted - n, 0) if d == dim else n for d, n in enumerate(source.shape)]
    m.reserve(prod(added), source.data.dtype)
    kept = source[(slice(None),) * dim + (slice(wanted),)]
    return concatenate([kept, undefined_array(op, op.result.type, added)], dim).copy()


@kernel("stablehlo.bitcast_convert")
def _bitcast(m: Machine, op: Operation, source: Array) -> Array:
    before, after = (width_of(number_type(value.type)) for value in (op.operands[0], op.result))
    result = reinterpreted(op, source[..., None] if before > after else source)
    return result.reshape(source.shape[:-1]) if before < after else result
