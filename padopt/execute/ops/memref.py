"""The memref dialect."""

from math import prod
from typing import Any

from padopt.dialects.shared.mixed import mixed_of
from padopt.execute.arrays import Array, computed, spell_shape
from padopt.execute.buffers import MemRef, Storage, buffer_of, row_major
from padopt.execute.functions import implementation
from padopt.execute.indices import index_array, index_of, number_of
from padopt.execute.kernels import builds, kernel
from padopt.execute.lanes import read, write
from padopt.execute.machine import Machine
from padopt.execute.movement import amounts, check_sizes
from padopt.execute.numbers import dtype_of, number_type
from padopt.execute.ops.tensor import dim, rank, result_shape
from padopt.execute.program import nothing
from padopt.execute.stops import Trap, Unsupported
from padopt.execute.views import allocate, vector_of
from padopt.ir import Operation
from padopt.ir.attributes import UNIT, TypeAttr
from padopt.ir.symbols import symbol_name
from padopt.ir.types import MemRefType

ATOMIC_FUNCTIONS = [
    *("add", "add", "and", None, "max", "max_num", "max_signed", "max_unsigned"),
    *("min", "min_num", "min_signed", "min_unsigned", "mul", "mul", "or", "xor"),
]
"""By the number of the kind. None is `assign`."""

kernel("memref.dim", lanewise=True)(dim)
kernel("memref.rank", lanewise=True)(rank)
builds("memref.prefetch", "memref.global", lanewise=True)(lambda op: nothing)


@kernel("memref.alloc", "memref.alloca")
def _alloc(m: Machine, op: Operation, *sizes: Array) -> MemRef:
    storage = Storage.HEAP if op.name == "memref.alloc" else Storage.STACK
    return allocate(m, op, op.result.type, result_shape(m, op, op.group("dynamicSizes")), storage)


@kernel("memref.dealloc")
def free(m: Machine, op: Operation, memref: MemRef) -> None:
    buffer = memref.buffer
    buffer.check_alive("frees")
    if buffer.storage not in (Storage.HEAP, Storage.ARGUMENT):
        trap = Trap(f"frees {buffer.storage.value}")
        raise trap.note("it was made here", buffer.maker.offset)
    buffer.ended_by = op


@kernel("memref.realloc")
def _realloc(m: Machine, op: Operation, source: MemRef, *size: Array) -> MemRef:
    result = allocate(m, op, op.result.type, result_shape(m, op, op.operands[1:]), Storage.HEAP)
    kept = slice(min(source.shape[0], result.shape[0]))
    result.write(kept, source.contents()[kept])
    free(m, op, source)
    return result


@kernel("memref.alloca_scope")
def _scope(m: Machine, op: Operation) -> list[Any]:
    with m.scope(op):
        return m.run_region(op.regions[0])


@kernel("memref.get_global")
def _get_global(m: Machine, op: Operation) -> MemRef:
    return global_buffer(m, m.program.lookup(op, "name"))


def global_buffer(m: Machine, variable: Operation) -> MemRef:
    if variable not in m.globals:
        type_, initial = (
            variable.attr("type", TypeAttr).value,
            variable.attributes.get("initial_value"),
        )
        assert isinstance(type_, MemRefType)
        if initial is None:
            raise Unsupported(f"can't run: @{symbol_name(variable)} is defined in another module")
        if "constant" in variable.attributes and initial is not UNIT and type_.layout is None:
            memref = buffer_of(m.constant(initial), Storage.CONSTANT, variable)
        else:
            memref = allocate(m, variable, type_, type_.shape, Storage.GLOBAL)
            if initial is not UNIT:
                memref.write(..., m.constant(initial))
            if "constant" in variable.attributes:
                memref.buffer.storage = Storage.CONSTANT
        m.globals[variable] = memref
    found: MemRef = m.globals[variable]
    return found


@kernel("memref.load", lanewise=True)
def _load(m: Machine, op: Operation, memref: MemRef, *indices: Array) -> Array:
    return read(m, memref, [index_of(index) for index in indices])


@kernel("memref.store", lanewise=True)
def _store(m: Machine, op: Operation, value: Array, memref: MemRef, *indices: Array) -> None:
    write(m, memref, [index_of(index) for index in indices], m.written_by(op, value))


@kernel("memref.atomic_rmw")
def _atomic(m: Machine, op: Operation, value: Array, memref: MemRef, *indices: Array) -> Array:
    old = _load(m, op, memref, *indices)
    if name := ATOMIC_FUNCTIONS[op.integer("kind")]:
        combine = implementation(name, number_type(op.result.type))
        value = computed(combine(old.data, value.data), old, value)
    _store(m, op, value, memref, *indices)
    return old


@kernel("memref.generic_atomic_rmw")
def _generic_atomic(m: Machine, op: Operation, memref: MemRef, *indices: Array) -> Array:
    """Its result is the value that it stored over, as its lowering has it."""
    old = _load(m, op, memref, *indices)
    _store(m, op, m.run_block(op.body, [old])[0], memref, *indices)
    return old


def copy_into(m: Machine, op: Operation, source: Array, target: MemRef) -> None:
    if source.shape != target.shape + target.vector:
        raise Trap(
            f"copies the shape {spell_shape(source.shape)} to {spell_shape(target.shape)}"
        ).between(source.shape, target.shape)
    m.spend(source.data.size)
    target.write(..., m.written_by(op, source))


@kernel("memref.copy")
def _copy(m: Machine, op: Operation, source: MemRef, target: MemRef) -> None:
    copy_into(m, op, source.contents(), target)


@kernel("memref.distinct_objects")
def _distinct(m: Machine, op: Operation, *memrefs: MemRef) -> list[MemRef]:
    return list(memrefs)


@kernel("memref.extract_aligned_pointer_as_index")
def _pointer(m: Machine, op: Operation, memref: MemRef) -> Array:
    return index_array(m.address(memref))


@kernel("memref.extract_strided_metadata")
def _metadata(m: Machine, op: Operation, memref: MemRef) -> list[Any]:
    return [
        memref.view(0, (), ()),
        *map(index_array, (memref.offset, *memref.shape, *memref.strides)),
    ]


@kernel("memref.reinterpret_cast")
def _reinterpret(m: Machine, op: Operation, source: MemRef, *given: Array) -> MemRef:
    (offset,), sizes, strides = (
        amounts(m.env, mixed_of(op, n)) for n in ("offsets", "sizes", "strides")
    )
    check_sizes(sizes)
    return source.view(offset, sizes, strides)


@kernel("memref.view")
def _view(m: Machine, op: Operation, source: MemRef, shift: Array, *sizes: Array) -> MemRef:
    shape, dtype = result_shape(m, op, op.group("sizes")), dtype_of(op.result.type)
    vector, buffer, start = vector_of(op.result.type), source.buffer, number_of(shift, "an offset")
    length = prod(shape + vector) * dtype.itemsize
    if start < 0 or start + length > source.shape[0]:
        raise Trap(
            f"is out of bounds: it takes bytes {start} to {start + length - 1} of {source.shape[0]}"
        ).between([start + length], source.shape)
    if dtype.hasobject:
        raise Unsupported("can't run on integers of more than 64 bits")
    view = MemRef(buffer, 0, shape, row_major(shape), vector)
    view.shift = source.shift + source.offset + start
    view.numbers = buffer.data[view.shift : view.shift + length].view(dtype)
    if buffer.marks is not None:
        buffer.marks[view.shift : view.shift + length].reshape(-1, dtype.itemsize)[:, 1:] = 0
    return view
