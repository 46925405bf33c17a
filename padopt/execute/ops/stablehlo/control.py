"""Control flow, calls, tuples and tokens."""

from typing import Any

import numpy as np

from padopt.execute.arrays import Array
from padopt.execute.indices import number_of
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.ops.func import call
from padopt.execute.ops.tosa import while_loop
from padopt.execute.reductions import apply_block
from padopt.ir import Operation

kernel("stablehlo.while")(while_loop)


@kernel("stablehlo.if")
def _if(m: Machine, op: Operation, flag: Array) -> list[Any]:
    return m.run_region(op.regions[not m.condition(flag)])


@kernel("stablehlo.case")
def _case(m: Machine, op: Operation, selector: Array) -> list[Any]:
    number = number_of(selector, "a condition")
    return m.run_region(op.regions[number if 0 <= number < len(op.regions) else -1])


@kernel("stablehlo.composite")
def _composite(m: Machine, op: Operation, *arguments: Any) -> list[Any]:
    return call(m, op, m.program.lookup(op, "decomposition"), arguments)


@kernel("stablehlo.map")
def _map(m: Machine, op: Operation, *inputs: Array) -> list[Array]:
    return apply_block(m, op.body, inputs)


@kernel("stablehlo.optimization_barrier")
def _barrier(m: Machine, op: Operation, *operands: Any) -> list[Any]:
    return list(operands)


@kernel("stablehlo.tuple")
def _tuple(m: Machine, op: Operation, *members: Any) -> tuple[Any, ...]:
    return tuple([Array(a.data, a.marks) if isinstance(a, Array) else a for a in members])


@kernel("stablehlo.get_tuple_element")
def _member(m: Machine, op: Operation, members: tuple[Any, ...]) -> Any:
    return members[op.integer("index")]


@kernel("stablehlo.create_token", "stablehlo.after_all")
def _token(m: Machine, op: Operation, *tokens: tuple[()]) -> tuple[()]:
    return ()


@kernel("stablehlo.replica_id", "stablehlo.partition_id")
def _device(m: Machine, op: Operation) -> Array:
    return Array(np.uint32(0))
