"""The ops of arith that are several scalar functions in one."""

import numpy as np

from padopt.execute.arrays import (
    Array,
    computed,
)
from padopt.execute.functions import convert, implementation
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.numbers import (
    number_type,
)
from padopt.ir import Operation
from padopt.ir.types import (
    FloatType,
)

_SCALE = FloatType("f8E8M0FNU")


@kernel("arith.scaling_extf", "arith.scaling_truncf", lanewise=True)
def _scaled(m: Machine, op: Operation, source: Array, scale: Array) -> Array:
    """Only the exponent of a scale counts."""
    is_extension, target = op.name == "arith.scaling_extf", number_type(op.result.type)
    element = target if is_extension else number_type(op.operands[0].type)
    factor = np.asarray(scale.data, np.float64)
    if number_type(op.operands[1].type) is not _SCALE:
        factor = np.where(np.isfinite(factor), np.exp2(np.floor(np.log2(abs(factor)))), np.nan)
    apply = implementation("mul" if is_extension else "div", element)
    scaled = apply(convert(source.data, element), convert(factor, element))
    return computed(convert(scaled, target), source, scale)
