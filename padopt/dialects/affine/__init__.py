"""The affine dialect."""

from padopt.schema import Dialect, OpsByModule

DIALECT = Dialect(OpsByModule(__name__, "indices control memory parallel"))
