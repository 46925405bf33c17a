"""The tosa dialect."""

from padopt.dialects.tosa import attributes, types
from padopt.schema import Dialect, OpsByModule

DIALECT = Dialect(
    OpsByModule(
        __name__,
        "data shapes elementwise layout convolution pooling pad matmul reductions rescale "
        "indexing resize control_flow variables fourier block_scaled",
    ),
    attributes.ATTRIBUTES,
    [types.SHAPE_TYPE, types.MXINT8_TYPE],
)
