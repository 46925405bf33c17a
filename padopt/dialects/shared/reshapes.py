"""What `reshape`, `collapse_shape` and `expand_shape` share between tensors and memrefs."""

from padopt.dialects.shared.constraints import I64_ARRAY, I64_DENSE_ARRAY, array_of
from padopt.dialects.shared.mixed import (
    index_list,
    mixed_of,
)
from padopt.ir import Operation
from padopt.ir.attributes import ArrayAttr
from padopt.ir.types import DYNAMIC, RankedType
from padopt.meaning.amounts import entries, product_of, size_of
from padopt.meaning.steps import Reshape, Step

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


def as_collapse(op: Operation) -> Reshape:
    source, groups = op.operands[0], reassociation(op)
    sizes = [product_of([size_of(source, d) for d in each]) for each in groups]
    return Reshape(op.result, source, sizes, groups)


def as_expand(op: Operation) -> Reshape:
    return Reshape(op.result, op.operands[0], mixed_of(op, "output_shape"), reassociation(op))


def as_reshape(op: Operation) -> Step | list[Step]:
    """The second operand holds the sizes. If its length is dynamic, not even the rank is known."""
    source, shape = op.operands
    sizes = entries(shape, rank := shape.type_as(RankedType).shape[0])
    return Reshape(op.result, source, sizes) if len(sizes) == rank else []


def check_output_operands(op: Operation) -> None:
    static = op.integers("static_output_shape")
    if static.count(DYNAMIC) != len(op.operands) - 1:
        raise op.error(
            "mismatch in dynamic dims in output_shape and static_output_shape: "
            f"static_output_shape has {static.count(DYNAMIC)} dynamic dims while output_shape "
            f"has {len(op.operands) - 1} values"
        )
