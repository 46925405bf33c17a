"""The part of Shardy's dialect that a sharded JAX export holds."""

from padopt.dialects.sdy import attributes, ops, shardings
from padopt.schema import Dialect

DIALECT = Dialect(
    ops.OPS,
    attributes=attributes.ALL,
    check_attribute=shardings.check_result_attribute,
    check_argument_attribute=shardings.check_argument_attribute,
    incomplete=("op", "attribute"),
)
