"""The tensor dialect."""

from padopt.dialects.tensor import access, creation, pad, shapes, slices
from padopt.schema import Dialect
from padopt.schema.traits import TYPE_BLIND

DIALECT = Dialect([pad.OP, *creation.OPS, *access.OPS, *shapes.OPS, *slices.OPS], traits=TYPE_BLIND)
