"""Ops that reduce one axis."""

from padopt.dialects.tosa.attributes import PROPAGATES_NAN, by_nan_mode
from padopt.dialects.tosa.constraints import AT_LEAST_1D, AXIS, TENSOR
from padopt.dialects.tosa.forms import FORMAT, MODE_FORM
from padopt.dialects.tosa.rules import check_axis, check_inferred, differ, element, shape
from padopt.ir import Operation
from padopt.ir.types import IntegerType, compatible_shapes
from padopt.meaning.steps import Reduce
from padopt.schema import AttrConstraint, OpDef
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


def _reduction(name: str, combiner: str, form: Syntax, **attributes: AttrConstraint) -> OpDef:
    def meaning(op: Operation) -> Reduce:
        dims = [op.integer("axis")]
        return Reduce(op.result, op.operands[0], dims, by_nan_mode(op, combiner), keeps_dims=True)

    return OpDef(
        f"tosa.reduce_{name}",
        form,
        operands={"input": AT_LEAST_1D},
        attributes={**AXIS, **attributes},
        results={"output": AT_LEAST_1D},
        meaning=meaning,
        effects=PURE,
        checks=[_verify_reduce],
    )


_COMBINERS = {"all": "and", "any": "or", "product": "mul", "sum": "add"}

OPS = [
    *[_reduction(name, combiner, FORMAT) for name, combiner in _COMBINERS.items()],
    *[_reduction(name, name, MODE_FORM, **PROPAGATES_NAN) for name in ("max", "min")],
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
