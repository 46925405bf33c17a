"""`chlo.ragged_dot`: a product whose lhs is cut into groups along one dimension."""

from padopt.dialects.chlo.elementwise import TENSOR
from padopt.dialects.stablehlo.attributes import (
    PRECISIONS,
    bare_enum,
    dimension_numbers,
    precision_config,
)
from padopt.dialects.stablehlo.dots import (
    DOT_FIELDS,
    check_contraction,
    check_precision_count,
    result_dimensions,
)
from padopt.dialects.stablehlo.rules import check_distinct, check_in_range, check_inferred_shape
from padopt.dialects.stablehlo.tensors import differ, tensors
from padopt.dialects.stablehlo.types import INTEGERS
from padopt.ir import Operation
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import TensorType, compatible_shapes
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.text.diagnostics import listed

_PRECISION = bare_enum("chlo.precision", "Precision", PRECISIONS)
_NUMBERS = dimension_numbers(
    "chlo.ragged_dot", f"{DOT_FIELDS} lhs_ragged_dimensions rhs_group_dimensions"
)
ATTRIBUTES = [_PRECISION, _NUMBERS]


def _check_group_sizes(op: Operation, numbers: DialectAttr, ragged: int) -> None:
    """One list for all, or one for each index of the dimensions before the ragged one."""
    lhs, _, sizes = tensors(op.operands)
    if sizes.rank == 1:
        return
    order = [*numbers["lhs_batching_dimensions"]]
    if ragged in numbers["lhs_contracting_dimensions"]:
        order += numbers["lhs_contracting_dimensions"]
    else:
        used = *order, *numbers["lhs_contracting_dimensions"]
        order += [dim for dim in range(lhs.rank) if dim not in used]
    leading = tuple([lhs.shape[dim] for dim in order[: order.index(ragged)]])
    if sizes.rank != len(leading) + 1:
        raise op.plain_error(
            f"expected group_sizes to have rank {len(leading) + 1}, got {sizes.rank}"
        )
    if not compatible_shapes(leading, sizes.shape[:-1]):
        raise op.plain_error(
            f"group_sizes is expected to have shape [{listed(leading + sizes.shape[-1:])}], "
            f"got [{listed(sizes.shape)}]"
        )


def _check_group_dimension(op: Operation, numbers: DialectAttr, is_free: bool) -> None:
    (_, rhs, sizes), groups = tensors(op.operands), numbers["rhs_group_dimensions"]
    check_in_range(op, "rhs_group_dim", groups, rhs.rank, "rhs_rank")
    for name in ("rhs_batching_dimensions", "rhs_contracting_dimensions"):
        check_distinct(op, **{"rhs_group_dimensions": groups, name: numbers[name]})
    if groups and not is_free:
        raise op.plain_error(
            "There must be zero group dimensions in the rhs when the ragged dimension is batch or "
            "contracting."
        )
    if is_free and len(groups) != 1:
        raise op.plain_error(
            "There must be exactly one group dimension in the rhs when the lhs ragged dimension "
            "is non-contracting."
        )
    if is_free and differ(size := rhs.shape[groups[0]], sizes.shape[-1]):
        raise op.plain_error(
            f"rhs group dimension is expected to have size={sizes.shape[-1]}, got {size}"
        )


def _check(op: Operation) -> None:
    if not all(isinstance(value.type, TensorType) for value in op.operands):
        return
    numbers, operands = op.attr("ragged_dot_dimension_numbers", DialectAttr), tensors(op.operands)
    check_precision_count(op)
    check_contraction(op, numbers)
    if len(numbers["lhs_ragged_dimensions"]) != 1:
        raise op.plain_error("There must be exactly one ragged dimension in the lhs.")
    (ragged,) = numbers["lhs_ragged_dimensions"]
    check_in_range(op, "lhs_ragged_dim", [ragged], operands[0].rank, "lhs_rank")
    is_contracted = ragged in numbers["lhs_contracting_dimensions"]
    _check_group_sizes(op, numbers, ragged)
    is_free = not is_contracted and ragged not in numbers["lhs_batching_dimensions"]
    _check_group_dimension(op, numbers, is_free)
    sizes = [
        operands[side].shape[dim]
        for side, dim in result_dimensions(op, numbers)
        if not (side and dim in numbers["rhs_group_dimensions"])
    ]
    check_inferred_shape(op, (*operands[2].shape[-1:] * is_contracted, *sizes))


OP = OpDef(
    "chlo.ragged_dot",
    None,
    operands={"lhs": TENSOR, "rhs": TENSOR, "group_sizes": INTEGERS},
    results={"result": TENSOR},
    attributes={
        "ragged_dot_dimension_numbers": _NUMBERS.constraint(
            "Attribute that models the dimension information for ragged dot."
        ),
        **precision_config(_PRECISION),
    },
    effects=PURE,
    checks=[_check],
)
