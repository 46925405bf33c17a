"""The stablehlo dialect, as jaxlib reads it."""

from padopt.dialects.stablehlo import (
    attributes,
    calls,
    collectives,
    control,
    convolution,
    convolution_forms,
    creation,
    dots,
    elementwise,
    gathers,
    groups,
    numerics,
    pad,
    reductions,
    shapes,
    slices,
    tensors,
    transfers,
    types,
    windows,
)
from padopt.schema import Dialect

_PARTS = (
    calls,
    collectives,
    control,
    convolution,
    creation,
    dots,
    elementwise,
    gathers,
    numerics,
    pad,
    reductions,
    shapes,
    slices,
    transfers,
    windows,
)

DIALECT = Dialect(
    [op for part in _PARTS for op in part.OPS],
    attributes=[
        *attributes.ALL,
        *groups.ATTRIBUTES,
        *dots.ATTRIBUTES,
        *gathers.ATTRIBUTES,
        *tensors.ATTRIBUTES,
        calls.ALIAS,
        convolution_forms.DIMENSIONS,
    ],
    types=[types.TOKEN, types.FUTURE],
)
