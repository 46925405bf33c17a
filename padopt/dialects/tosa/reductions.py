"""Ops that reduce one axis."""

from padopt.dialects.tosa.attributes import PROPAGATES_NAN
from padopt.dialects.tosa.constraints import AT_LEAST_1D, AXIS, TENSOR
from padopt.dialects.tosa.forms import FORMAT, MODE_FORM
from padopt.dialects.tosa.rules import check_axis, check_inferred, differ, element, shape
from padopt.ir import Operation
from padopt.ir.types import IntegerType, compatible_shapes
from padopt.schema import AttrConstraint, OpDef, rows
from padopt.schema.effects import PURE
from padopt.schema.op import Syntax
from padopt.text.diagnostics import listed


def _verify_reduce(op: Operation) -> None:
    before, after, axis = shape(op.operands[0]), shape(op.result), op.integer("axis")
    if axis < 0:
        raise op.error("reduce axis must not be negative")
    check_axis(op, "reduce")
    if after is not None and differ(after[axis], 1):
        raise op.error(f"expect reduced dimension size to be 1, got {after[axis]}")
    check_inferred(op, before and (*before[:axis], 1, *before[axis + 1 :]))


def _verify_argmax(op: Operation) -> None:
    before, after, axis = shape(op.operands[0]), shape(op.result), op.integer("axis")
    if not isinstance(element(op.result), IntegerType):
        raise op.error("result tensor is not of integer type")
    if before is None:
        return
    if not 0 <= axis < len(before):
        raise op.error("specified axis is outside the rank of the tensor")
    wanted = before[:axis] + before[axis + 1 :]
    if after is not None and not compatible_shapes(wanted, after):
        raise op.error(f"expected output shape '{listed(wanted)}', got '{listed(after)}'")


def _reductions(names: str, form: Syntax, **attributes: AttrConstraint) -> list[OpDef]:
    return rows(
        "tosa",
        names,
        form,
        operands={"input": AT_LEAST_1D},
        attributes={**AXIS, **attributes},
        results={"output": AT_LEAST_1D},
        effects=PURE,
        checks=[_verify_reduce],
    )


OPS = [
    *_reductions("reduce_all reduce_any reduce_product reduce_sum", FORMAT),
    *_reductions("reduce_max reduce_min", MODE_FORM, **PROPAGATES_NAN),
    OpDef(
        "tosa.argmax",
        MODE_FORM,
        operands={"input": AT_LEAST_1D},
        attributes={**AXIS, **PROPAGATES_NAN},
        results={"output": TENSOR},
        effects=PURE,
        checks=[_verify_argmax],
    ),
]
