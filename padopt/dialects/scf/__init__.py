"""The scf dialect."""

from padopt.dialects.scf import conditionals, forall, loops, parallel
from padopt.ir.definition import Dialect

DIALECT = Dialect([*loops.OPS, *conditionals.OPS, *parallel.OPS, *forall.OPS])
