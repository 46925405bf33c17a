"""The ops of arith that are several scalar functions in one."""

from padopt.execute.arrays import Array, computed
from padopt.execute.functions import convert, implementation
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.numbers import number_type
from padopt.ir import Operation
from padopt.ir.types import FloatType

_SCALE = FloatType("f8E8M0FNU")


@kernel("arith.scaling_extf", "arith.scaling_truncf", lanewise=True)
def _scaled(m: Machine, op: Operation, source: Array, scale: Array) -> Array:
    is_extension, target = op.name == "arith.scaling_extf", number_type(op.result.type)
    element = target if is_extension else number_type(op.operands[0].type)
    factor = convert(scale.data, _SCALE)
    apply = implementation("mul" if is_extension else "div", element)
    scaled = apply(convert(source.data, element), convert(factor, element))
    return computed(convert(scaled, target), source, scale)
