"""The bufferization dialect."""

from padopt.dialects.bufferization import allocation, bridges
from padopt.dialects.bufferization.annotations import check_argument_attribute, check_op_attribute
from padopt.schema import Dialect

DIALECT = Dialect(
    [*allocation.OPS, *bridges.OPS],
    check_attribute=check_op_attribute,
    check_argument_attribute=check_argument_attribute,
)
