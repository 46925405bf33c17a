"""The linalg ops that aren't structured."""

from padopt.execute.arrays import Array, computed, spell_shape
from padopt.execute.buffers import MemRef, contents_of
from padopt.execute.folds import fold
from padopt.execute.functions import implementation
from padopt.execute.indices import index_array
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.numbers import number_type
from padopt.execute.ops.memref import copy_into
from padopt.execute.reductions import neutral
from padopt.execute.stops import Trap
from padopt.ir import Operation
from padopt.meaning.scalars import FUNCTIONS


@kernel("linalg.index", lanewise=True)
def _index(m: Machine, op: Operation) -> Array:
    return index_array(m.points[op.parent_op][op.integer("dim")])


@kernel("linalg.softmax")
def _softmax(m: Machine, op: Operation, given: Array | MemRef, output: Array | MemRef) -> Array:
    source, element = contents_of(given), number_type(op.operands[0].type)
    if source.shape != output.shape:
        raise Trap(
            f"writes the shape {spell_shape(source.shape)} to {spell_shape(output.shape)}"
        ).between(source.shape, output.shape)
    counts = {op.integer("dimension") - len(source.shape): source.shape[op.integer("dimension")]}

    def reduced(name: str, array: Array) -> Array:
        return fold(m, name, element, neutral(FUNCTIONS[name], element), [array], counts)

    def applied(name: str, *arrays: Array) -> Array:
        return computed(implementation(name, element)(*[each.data for each in arrays]), *arrays)

    powers = applied("exp", applied("sub", source, reduced("max_num", source)))
    result = applied("div", powers, reduced("add", powers))
    if isinstance(output, MemRef):
        copy_into(m, op, result, output)
    return result
