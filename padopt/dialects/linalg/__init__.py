"""The linalg dialect."""

from padopt.dialects.linalg import (
    attributes,
    contractions,
    elementwise,
    generic,
    legacy,
    map_reduce,
    named,
    packing,
    reorderings,
    transforms,
)
from padopt.schema import Dialect

DIALECT = Dialect(
    [
        *generic.OPS,
        *named.OPS,
        *elementwise.OPS,
        *contractions.OPS,
        *map_reduce.OPS,
        *reorderings.OPS,
        *packing.OPS,
        *transforms.OPS,
        *legacy.OPS,
    ],
    types=[legacy.RANGE],
    attributes=attributes.ENUMS,
    check_attribute=attributes.check_discardable,
)
