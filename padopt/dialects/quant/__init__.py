"""The quant dialect."""

from padopt.dialects.quant import casts, types
from padopt.schema import Dialect

DIALECT = Dialect(casts.OPS, types=types.TYPES)
