"""`arith.constant`."""

from padopt.dialects.shared.constraints import ANY_TYPE, TYPED_ATTR
from padopt.ir import Operation
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.elements import DenseAttr, ElementsAttr
from padopt.ir.types import I1, INDEX, IntegerType, VectorType
from padopt.schema import OpDef
from padopt.schema.effects import TOTAL
from padopt.schema.type_rules import AllSameType, by_signature


def _name(op: Operation) -> list[str]:
    value = op.attributes["value"]
    if not isinstance(value, IntegerAttr):
        return ["cst"]
    if value.type is I1:
        return ["true" if value.value else "false"]
    return [f"c{value.value}" if value.type is INDEX else f"c{value.value}_{value.type}"]


@by_signature
def _check(op: Operation) -> None:
    type_, value = op.result.type, op.attributes["value"]
    if isinstance(type_, IntegerType) and type_.signedness:
        raise op.error("integer return type must be signless")
    if not isinstance(value, IntegerAttr | FloatAttr | ElementsAttr):
        raise op.error("value must be an integer, float, or elements attribute")
    is_splat = isinstance(value, DenseAttr) and value.is_splat
    if isinstance(type_, VectorType) and type_.scalable and not is_splat:
        raise op.error(
            # The misspelling is mlir-opt's, and tests match on it.
            "intializing scalable vectors with elements attribute is not supported "
            "unless it's a vector splat"
        )


OPS = [
    OpDef(
        "arith.constant",
        "attr-dict $value",
        results={"result": ANY_TYPE},
        attributes={"value": TYPED_ATTR},
        constant="value",
        effects=TOTAL,
        result_names=_name,
        checks=[
            AllSameType("value", "result"),
            _check,
        ],
    )
]
