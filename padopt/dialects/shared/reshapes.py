"""What `reshape`, `collapse_shape` and `expand_shape` share between tensors and memrefs."""

from padopt.dialects.shared.constraints import I64_ARRAY, I64_DENSE_ARRAY, array_of
from padopt.dialects.shared.mixed import (
    index_list,
)
from padopt.ir import Operation
from padopt.ir.attributes import ArrayAttr
from padopt.ir.types import DYNAMIC

COLLAPSE_ATTRIBUTES = {
    "reassociation": array_of("Array of 64-bit integer array attributes", I64_ARRAY)
}
EXPAND_ATTRIBUTES = {**COLLAPSE_ATTRIBUTES, "static_output_shape": I64_DENSE_ARRAY}

_INTO = "attr-dict `:` type($src) `into` type($result)"
COLLAPSE_FORMAT = f"$src $reassociation {_INTO}"
EXPAND_FORMAT = f"$src $reassociation `output_shape` {index_list('output_shape')} {_INTO}"
RESHAPE_FORMAT = "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)"


def reassociation(op: Operation) -> list[list[int]]:
    """For each collapsed dimension, the expanded dimensions that make it up."""
    return [
        group.integers()
        for group in op.attr("reassociation", ArrayAttr).items
        if isinstance(group, ArrayAttr)
    ]


def check_output_operands(op: Operation) -> None:
    static = op.integers("static_output_shape")
    if static.count(DYNAMIC) != len(op.operands) - 1:
        raise op.error(
            "mismatch in dynamic dims in output_shape and static_output_shape: "
            f"static_output_shape has {static.count(DYNAMIC)} dynamic dims while output_shape "
            f"has {len(op.operands) - 1} values"
        )
