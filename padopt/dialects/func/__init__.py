"""The func dialect."""

from padopt.schema import Dialect, OpsByModule
from padopt.schema.traits import TYPE_BLIND

DIALECT = Dialect(OpsByModule(__name__, "function calls"), traits=TYPE_BLIND)
