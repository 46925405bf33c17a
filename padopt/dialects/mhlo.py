"""XLA's own dialect. JAX writes some of its attributes, which are carried as text, and no ops."""

from padopt.schema import Dialect

DIALECT = Dialect([], incomplete=("op", "type", "attribute"))
