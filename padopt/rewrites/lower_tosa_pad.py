"""`--lower-tosa-pad`: `tosa.pad` becomes `tensor.pad`."""

from padopt.dialects.shared.padding import Padding, padded_shape, padding_of
from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.builder import constant_of, users
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import DYNAMIC, FloatType, IntegerType, RankedType, TensorType, element_of
from padopt.rewrites import Input
from padopt.rewrites.shared.emitter import Emitter
from padopt.rewrites.shared.pads import check_sizes, refusal
from padopt.rewrites.shared.replacing import rewrite_ops

_CONSTANTS = ("tosa.const", "tosa.const_shape")


def rewrite(module: Operation, setting: None, origin: Input) -> None:
    consumed: set[Value] = set()

    def lower(b: Emitter, op: Operation) -> list[Value]:
        consumed.update(op.operands[1:])
        return [_lower(b, op, origin.verifying.allow_negative_padding)]

    rewrite_ops(module, origin.registry, lambda op: op.name == "tosa.pad", lower)
    # Left in place, the pads' own constants would need a TOSA lowering of their own.
    unused = consumed.difference(users(module))
    dead = {op for value in unused if (op := value.defining_op) and op.name in _CONSTANTS}
    for block in {op.parent for op in dead if op.parent}:
        block.operations = [op for op in block.operations if op not in dead]


def _lower(b: Emitter, op: Operation, allow_negative: bool) -> Value:
    padding = padding_of(op)
    if padding is None:
        raise refusal(op, "its amounts aren't a constant")
    types = [op.operands[0].type, op.operands[2].type, op.result.type]
    if len({element_of(type_) for type_ in types}) > 1:
        raise refusal(op, "its input, pad value and result differ in element type")
    source_type, result_type = (_ranked(op, type_, padding) for type_ in types[::2])
    pairs = list(zip(*padding, strict=True))
    negative = [
        (dim, n) for dim, pair in enumerate(pairs) for n in pair if isinstance(n, int) and n < 0
    ]
    if negative and not allow_negative:
        dim, amount = negative[0]
        raise refusal(
            op, f"the amount {amount} in dimension {dim} is a placeholder, and has no value"
        ).note("--allow-negative-padding lowers it as a negative amount, as mlir-opt does")
    source = b.cast(op.operands[0], source_type)
    value = _pad_value(b, op.operands[2])
    if negative:
        # As operands, the amounts leave the result type unchecked. mlir-opt does the same.
        operands = [b.indices(pair) for pair in pairs]
        padding = Padding([low for low, _ in operands], [high for _, high in operands])
    else:
        check_sizes(op, source_type.shape, padding, result_type.shape)
        inferred = zip(padded_shape(source_type.shape, *padding), result_type.shape, strict=True)
        result_type = result_type.with_shape(max(sizes) for sizes in inferred)  # `?` is the least
    return b.cast(b.pad(source, result_type, *padding, value), op.result.type)


def _ranked(op: Operation, type_: Type, padding: Padding) -> RankedType:
    """An unranked tensor has the rank that the amounts imply."""
    rank = len(padding.low)
    if len(padding.high) != rank or (isinstance(type_, RankedType) and type_.rank != rank):
        raise refusal(op, f"it doesn't have two amounts for each dimension of '{type_}'")
    return (
        type_ if isinstance(type_, RankedType) else TensorType(element_of(type_), (DYNAMIC,) * rank)
    )


def _pad_value(b: Emitter, tensor: Value) -> Value:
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
