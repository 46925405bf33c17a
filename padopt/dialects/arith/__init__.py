"""The arith dialect."""

from padopt.dialects.arith import casts, constant, operators
from padopt.dialects.arith.modifiers import FAST_MATH, OVERFLOW
from padopt.schema import Dialect

DIALECT = Dialect(
    [constant.OP, *operators.OPS, *casts.OPS],
    attributes=[FAST_MATH, OVERFLOW],
)
