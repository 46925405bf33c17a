"""The arith dialect."""

from padopt.dialects.arith.modifiers import FAST_MATH, OVERFLOW
from padopt.schema import Dialect, OpsByModule

DIALECT = Dialect(
    OpsByModule(__name__, "constant operators casts"), attributes=[FAST_MATH, OVERFLOW]
)
