"""The meaning of an op that converts between any two types of number."""

from padopt.ir import Operation
from padopt.ir.types import I1, FloatType, IntegerType
from padopt.meaning.scalars import variant
from padopt.meaning.steps import Elementwise, Meaning


def converts(float_to_integer: str) -> Meaning:
    def meaning(op: Operation) -> Elementwise:
        source, target = op.operands[0].element_type, op.result.element_type
        name = "to_bool" if target is I1 else "convert"
        if isinstance(source, FloatType) and isinstance(target, IntegerType) and target is not I1:
            name = float_to_integer
        return Elementwise(op.result, variant(name, source), op.operands)

    return meaning
