"""The index dialect. An index has 64 bits."""

from padopt.execute.arrays import Array
from padopt.execute.indices import index_array
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.ir import Operation
from padopt.ir.types import INDEX


@kernel("index.sizeof", lanewise=True)
def _sizeof(m: Machine, op: Operation) -> Array:
    return index_array(INDEX.width)
