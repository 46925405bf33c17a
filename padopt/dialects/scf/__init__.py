"""The scf dialect."""

from padopt.schema import Dialect, OpsByModule
from padopt.schema.traits import TYPE_BLIND

DIALECT = Dialect(OpsByModule(__name__, "loops conditionals forall parallel"), traits=TYPE_BLIND)
