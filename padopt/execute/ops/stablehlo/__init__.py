"""The StableHLO dialect, on one device."""

from padopt.execute.ops.stablehlo import control, indexing, numerics, shapes

__all__ = ["control", "indexing", "numerics", "shapes"]
