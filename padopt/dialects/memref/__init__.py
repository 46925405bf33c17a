"""The memref dialect."""

from padopt.dialects.memref import (
    access,
    allocation,
    atomics,
    casts,
    dma,
    globals_,
    metadata,
    reshapes,
    subview,
    views,
)
from padopt.schema import Dialect

_PARTS = allocation, globals_, access, atomics, dma, casts, subview, views, reshapes, metadata

DIALECT = Dialect([op for part in _PARTS for op in part.OPS])
