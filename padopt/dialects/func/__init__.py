"""The func dialect."""

from padopt.dialects.func import calls, function
from padopt.schema import Dialect
from padopt.schema.traits import TYPE_BLIND

DIALECT = Dialect([*function.OPS, *calls.OPS], traits=TYPE_BLIND)
