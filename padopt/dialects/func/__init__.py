"""The func dialect."""

from padopt.dialects.func import calls, function
from padopt.ir.definition import Dialect

DIALECT = Dialect([*function.OPS, *calls.OPS])
