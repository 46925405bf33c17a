"""The linalg dialect."""

from padopt.dialects.linalg import attributes
from padopt.schema import Dialect, OpsByModule

DIALECT = Dialect(
    OpsByModule(
        __name__,
        "generic named reorderings elementwise contractions map_reduce packing transforms legacy",
    ),
    types=[attributes.RANGE],
    attributes=attributes.ENUMS,
    check_attribute=attributes.check_discardable,
)
