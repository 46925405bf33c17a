"""Shardy's hints, which change no value."""

from padopt.execute.arrays import Array
from padopt.execute.kernels import builds, kernel
from padopt.execute.machine import Machine
from padopt.execute.program import nothing
from padopt.ir import Operation

builds("sdy.sharding_group", "sdy.mesh")(lambda op: nothing)


@kernel("sdy.sharding_constraint", "sdy.reshard", "sdy.propagation_barrier")
def _same(m: Machine, op: Operation, source: Array) -> Array:
    return source
