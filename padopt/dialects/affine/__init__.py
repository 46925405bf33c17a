"""The affine dialect."""

from padopt.dialects.affine import control, indices, memory, parallel
from padopt.schema import Dialect

DIALECT = Dialect([*indices.OPS, *control.OPS, *parallel.OPS, *memory.OPS])
