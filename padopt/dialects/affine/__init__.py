"""The affine dialect."""

from padopt.dialects.affine import control, indices, memory, parallel
from padopt.ir.definition import Dialect

DIALECT = Dialect([*indices.OPS, *control.OPS, *parallel.OPS, *memory.OPS])
