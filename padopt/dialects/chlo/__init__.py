"""The chlo dialect: what JAX writes before it is spelled out in stablehlo."""

from padopt.dialects.chlo import elementwise, ragged, sequences
from padopt.schema import Dialect

DIALECT = Dialect(
    [*elementwise.OPS, ragged.OP, *sequences.OPS],
    attributes=[*elementwise.ATTRIBUTES, *ragged.ATTRIBUTES],
)
