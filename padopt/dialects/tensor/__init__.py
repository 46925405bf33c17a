"""The tensor dialect."""

from padopt.schema import Dialect, OpsByModule
from padopt.schema.traits import TYPE_BLIND

DIALECT = Dialect(OpsByModule(__name__, "creation pad shapes access slices"), traits=TYPE_BLIND)
