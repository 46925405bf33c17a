"""The scf dialect."""

from padopt.dialects.scf import conditionals, forall, loops, parallel
from padopt.schema import Dialect

DIALECT = Dialect([*loops.OPS, *conditionals.OPS, *parallel.OPS, *forall.OPS])
