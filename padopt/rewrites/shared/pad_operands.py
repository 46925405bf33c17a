"""For lowering pads that take their value, and perhaps their amounts, as tensors."""

from collections.abc import Callable

from padopt.ir import Operation, Value
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.builder import constant_of
from padopt.ir.changes import remove_dead
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import FloatType, IntegerType, RankedType, TensorType, element_of
from padopt.rewrites import Input
from padopt.rewrites.shared.emitter import Emitter
from padopt.rewrites.shared.replacing import rewrite_ops


def lower_pads(
    module: Operation,
    origin: Input,
    wanted: Callable[[Operation], bool],
    lower: Callable[[Emitter, Operation], Value],
) -> None:
    """Also drops the dialect's constants that only the pads used, which need a lowering too."""
    consumed: set[Operation | None] = set()

    def replace(b: Emitter, op: Operation) -> list[Value]:
        consumed.update(each.defining_op for each in op.operands[1:] if constant_of(each))
        return [lower(b, op)]

    rewrite_ops(module, origin.registry, wanted, replace)
    remove_dead(module, lambda op: op in consumed and not op.name.startswith("arith."))


def only_element(b: Emitter, tensor: Value) -> Value:
    element, constant = element_of(tensor.type), constant_of(tensor)
    if isinstance(constant, DenseElementsAttr) and constant.type.element is element:
        number = constant.stored_numbers()[0]
        if isinstance(element, FloatType):
            return b.constant(FloatAttr(number, element), element)
        if isinstance(element, IntegerType) and not element.signedness:
            return b.constant(IntegerAttr(number, element), element)
    if not isinstance(tensor.type, RankedType):
        tensor = b.cast(tensor, TensorType(element, (1,)))
    first = b.indices([0] * tensor.type_as(RankedType).rank)
    return b.op("tensor.extract", [tensor, *first], [element]).result
