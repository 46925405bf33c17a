"""The tosa dialect."""

from padopt.dialects.tosa import attributes, data, pad, shapes, types
from padopt.ir.definition import Dialect

DIALECT = Dialect([*data.OPS, *shapes.OPS, pad.OP], attributes.READERS, types.READERS)
