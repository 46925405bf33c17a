"""Ops that introduce or pass on tensors: `const`, `identity` and `custom`."""

from padopt.dialects.shared.constraints import STRING_ATTR
from padopt.dialects.tosa.constraints import TENSOR, TENSORS
from padopt.dialects.tosa.forms import FORMAT
from padopt.dialects.tosa.rules import element, shape
from padopt.dialects.tosa.types import storage_of
from padopt.ir import Operation
from padopt.ir.elements import ElementsAttr
from padopt.ir.types import ANY_TENSOR_KIND, shape_of
from padopt.meaning.steps import as_cast
from padopt.schema import AttrConstraint, OpDef
from padopt.schema.effects import PURE
from padopt.schema.type_rules import by_signature


@by_signature
def _verify_const(op: Operation) -> None:
    values = op.attr("values", ElementsAttr).type
    if (shape_of(values) or ()) != (shape(op.result) or ()):
        raise op.error("failed to verify that all of {values, output} have same shape")
    if not isinstance(values, ANY_TENSOR_KIND):
        raise op.error("expected tensors for attr/result type")
    is_stored = values.element is storage_of(op.result)
    if not is_stored and values.element is not element(op.result):
        raise op.error("expected same attr/result element types")


OPS = [
    OpDef(
        "tosa.const",
        None,
        attributes={"values": AttrConstraint("constant vector/tensor attribute", ElementsAttr)},
        results={"output": TENSOR},
        constant="values",
        effects=PURE,
        checks=[_verify_const],
    ),
    OpDef(
        "tosa.identity",
        FORMAT,
        operands={"input1": TENSOR},
        results={"output": TENSOR},
        meaning=as_cast,
        effects=PURE,
    ),
    OpDef(
        "tosa.custom",
        FORMAT,
        attributes=dict.fromkeys(
            ("operator_name", "domain_name", "implementation_attrs"), STRING_ATTR
        ),
        operands={"input_list": TENSORS},
        results={"output_list": TENSORS},
    ),
]
