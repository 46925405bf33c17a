"""The func dialect."""

from padopt.dialects.func import calls, function
from padopt.schema import Dialect

DIALECT = Dialect([*function.OPS, *calls.OPS])
