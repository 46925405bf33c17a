"""The tosa dialect."""

from padopt.dialects.tosa import (
    attributes,
    block_scaled,
    control_flow,
    convolution,
    data,
    elementwise,
    fourier,
    indexing,
    layout,
    matmul,
    pad,
    pooling,
    reductions,
    rescale,
    resize,
    shapes,
    types,
    variables,
)
from padopt.schema import Dialect

DIALECT = Dialect(
    [
        *block_scaled.OPS,
        *control_flow.OPS,
        *convolution.OPS,
        *data.OPS,
        *elementwise.OPS,
        *fourier.OPS,
        *indexing.OPS,
        *layout.OPS,
        matmul.OP,
        pad.OP,
        *pooling.OPS,
        *reductions.OPS,
        *rescale.OPS,
        resize.OP,
        *shapes.OPS,
        *variables.OPS,
    ],
    attributes.ATTRIBUTES,
    [types.SHAPE_TYPE, types.MXINT8_TYPE],
)
