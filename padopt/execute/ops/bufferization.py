"""The bufferization dialect. A tensor and a buffer made from each other share no memory."""

from typing import Any

import numpy as np

from padopt.execute.arrays import Array, spell_shape, undefined_array
from padopt.execute.buffers import MemRef, Storage, contents_of
from padopt.execute.kernels import builds, kernel
from padopt.execute.machine import Machine
from padopt.execute.ops.memref import copy_into, free
from padopt.execute.ops.tensor import result_shape
from padopt.execute.program import nothing
from padopt.execute.stops import Trap
from padopt.execute.views import allocate
from padopt.ir import Operation

builds("bufferization.dealloc_tensor")(lambda op: nothing)


@kernel("bufferization.alloc_tensor")
def _alloc_tensor(m: Machine, op: Operation, *operands: Array) -> Array:
    if copied := m.group(op, "copy"):
        return Array(copied[0].data, copied[0].marks)
    return undefined_array(op, op.result.type, result_shape(m, op, op.group("dynamic_sizes")))


@kernel("bufferization.to_tensor")
def _to_tensor(m: Machine, op: Operation, memref: MemRef) -> Array:
    return memref.contents().copy()


@kernel("bufferization.to_buffer", "bufferization.clone")
def _to_buffer(m: Machine, op: Operation, source: Array | MemRef) -> MemRef:
    memref = allocate(m, op, op.result.type, source.shape, Storage.HEAP)
    memref.write(..., contents_of(source))
    return memref


@kernel("bufferization.materialize_in_destination")
def _materialize(m: Machine, op: Operation, source: Array, dest: Array | MemRef) -> Array:
    if isinstance(dest, MemRef):
        copy_into(m, op, source, dest)
    elif source.shape != dest.shape:
        raise Trap(
            f"copies the shape {spell_shape(source.shape)} to {spell_shape(dest.shape)}"
        ).between(source.shape, dest.shape)
    return source


@kernel("bufferization.dealloc")
def _dealloc(m: Machine, op: Operation, *operands: Any) -> list[Array]:
    pairs = zip(m.group(op, "memrefs"), m.group(op, "conditions"), strict=True)
    owned = {memref.buffer: memref for memref, flag in pairs if m.condition(flag)}
    retained = [memref.buffer for memref in m.group(op, "retained")]
    for buffer, memref in owned.items():
        if buffer not in retained:
            free(m, op, memref)
    return [Array(np.bool_(buffer in owned)) for buffer in retained]
