"""The ub dialect."""

from padopt.execute.arrays import Array, undefined_array
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.stops import Trap, Unsupported
from padopt.ir import Operation
from padopt.ir.types import MemRefType, RankedType


@kernel("ub.poison", lanewise=True)
def _poison(m: Machine, op: Operation) -> Array:
    type_ = op.result.type
    if isinstance(type_, MemRefType) or None in (op.result.shape or ()):
        raise Unsupported(f"can't run: padopt has no poison of type '{type_}'")
    return undefined_array(op, type_, type_.shape if isinstance(type_, RankedType) else ())


@kernel("ub.unreachable")
def _unreachable(m: Machine, op: Operation) -> None:
    raise Trap("was reached")
