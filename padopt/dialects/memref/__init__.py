"""The memref dialect."""

from padopt.schema import Dialect, OpsByModule

DIALECT = Dialect(
    OpsByModule(
        __name__, "allocation access globals_ subview reshapes casts views metadata atomics dma"
    )
)
