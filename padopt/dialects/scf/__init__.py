"""The scf dialect."""

from padopt.dialects.scf import conditionals, forall, loops, parallel
from padopt.schema import Dialect
from padopt.schema.traits import TYPE_BLIND

DIALECT = Dialect([*loops.OPS, *conditionals.OPS, *parallel.OPS, *forall.OPS], traits=TYPE_BLIND)
