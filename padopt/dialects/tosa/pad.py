"""`tosa.pad`: the amounts are one shape operand, low and high for each dimension in turn."""

from padopt.dialects.tosa.constraints import AT_LEAST_1D, SCALAR, SHAPE
from padopt.dialects.tosa.forms import PAD_FORM
from padopt.dialects.tosa.rules import (
    check_same_elements,
    constant_shape,
    keeps_element,
    resolvable_shapes,
    shape,
    shape_rank,
)
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, wrap
from padopt.meaning.amounts import entries
from padopt.meaning.steps import Pad, Step
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.text.diagnostics import NEGATIVE_PADDING

PLACEHOLDER = -1
"""An amount that isn't known yet."""


def _verify(op: Operation) -> None:
    source, padding, value = op.operands
    check_same_elements(op, value, op.result)
    before, after = shape(source), shape(op.result)
    if before is None or after is None:
        return
    rank, count = len(before), shape_rank(padding)
    if rank != len(after):
        raise op.error(
            "expect same input and output tensor rank, "
            f"but got inputRank: {rank}, outputRank: {len(after)}"
        )
    amounts = constant_shape(padding)
    count = count if amounts is None else len(amounts)
    if count != rank * 2:
        raise op.error(
            f"padding tensor must have {rank} * 2 = {rank * 2} elements, but got {count}"
        )
    if amounts is None:
        return
    for dim, (size, padded) in enumerate(zip(before, after, strict=True)):
        low, high = amounts[2 * dim : 2 * dim + 2]
        if min(low, high) < PLACEHOLDER:
            raise op.error(
                f"invalid padding values at dimension {dim}: values must be non-negative or -1 "
                f"for dynamic padding, got [{low}, {high}]",
                NEGATIVE_PADDING,
            )
        if DYNAMIC not in (size, padded) and padded != (total := wrap(size + low + high)):
            raise op.error(
                f"mismatch in output shape at dimension {dim}: "
                f"expected {size} + {low} + {high} = {total}, but got {padded}"
            )


def _as_pad(op: Operation) -> Step | list[Step]:
    source, padding, value = op.operands
    amounts = entries(padding, shape_rank(padding))
    low, high = amounts[::2], amounts[1::2]
    return (
        Pad(op.result, source, low, high, [0] * len(low), value)
        if 0 < len(low) == len(high)
        else []
    )


OPS = [
    OpDef(
        "tosa.pad",
        PAD_FORM,
        operands={"input1": AT_LEAST_1D, "padding": SHAPE, "pad_const": SCALAR},
        results={"output": AT_LEAST_1D},
        meaning=_as_pad,
        effects=PURE,
        checks=[resolvable_shapes, keeps_element, _verify],
    )
]
