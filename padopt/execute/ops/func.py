"""Calls."""

from collections.abc import Sequence
from typing import Any

from padopt.execute.buffers import MemRef
from padopt.execute.kernels import Action, builds, kernel
from padopt.execute.machine import Machine
from padopt.execute.program import nothing
from padopt.execute.runtime import runtime_function
from padopt.execute.stops import Stop, Trap
from padopt.ir import Operation
from padopt.ir.symbols import symbol_name


@builds("func.func")
def _function(op: Operation) -> Action:
    if not op.regions[0].blocks:
        runtime_function(op)
    return nothing


def call(m: Machine, op: Operation, function: Operation, arguments: Sequence[Any]) -> list[Any]:
    if not function.regions[0].blocks:
        return m.program.remembered(runtime_function, function)(m, *arguments)
    try:
        return m.call(function, arguments)
    except Stop as stop:
        if stop.op is not None:
            stop.note(f"in this call of @{symbol_name(function)}", op.offset)
        raise


@kernel("func.call")
def _call(m: Machine, op: Operation, *arguments: Any) -> list[Any]:
    return call(m, op, m.program.lookup(op, "callee"), arguments)


@kernel("func.call_indirect")
def _call_indirect(m: Machine, op: Operation, callee: Operation, *arguments: Any) -> list[Any]:
    return call(m, op, callee, arguments)


@kernel("func.constant")
def _constant(m: Machine, op: Operation) -> Operation:
    return m.program.lookup(op, "value")


@kernel("func.return")
def _return(m: Machine, op: Operation, *results: Any) -> None:
    # An inner call may hand back a dead buffer, as long as nothing uses it.
    for memref in results if m.depth == 1 else ():
        if isinstance(memref, MemRef):
            root = memref.buffer.root
            root.check_alive("returns")
            if root in m.stack:
                trap = Trap("returns a buffer on the function's own stack")
                raise trap.note("it was allocated here", root.maker.offset)
