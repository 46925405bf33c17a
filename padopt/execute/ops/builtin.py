"""The builtin dialect."""

from padopt.execute.folds import converted
from padopt.execute.kernels import Action, Env, builds
from padopt.execute.machine import Machine
from padopt.execute.numbers import Integer, number_type, width_of
from padopt.execute.stops import Unsupported
from padopt.ir import Operation
from padopt.ir.types import MemRefType


@builds("builtin.unrealized_conversion_cast", lanewise=True)
def _cast(op: Operation) -> Action:
    """Lowerings use it to change an integer's signedness, which keeps its bits."""
    types = [number_type(value.type) for value in (*op.operands, *op.results)]
    is_pair = len(op.operands) == len(op.results) == 1 and op.operands[0].shape == op.result.shape
    is_memory = any(isinstance(value.type, MemRefType) for value in (*op.operands, *op.results))
    same_bits = all(isinstance(t, Integer) and t.width == width_of(types[0]) for t in types)
    if not (is_pair and (op.operands[0].type is op.result.type or (same_bits and not is_memory))):
        raise Unsupported("can't run, except between integers of one width")

    def cast(m: Machine, env: Env) -> None:
        source = env[op.operands[0]]
        env[op.result] = source if types[0] is types[1] else converted(source, types[1])

    return cast
