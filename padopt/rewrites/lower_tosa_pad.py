"""`--lower-tosa-pad`: `tosa.pad` becomes `tensor.pad`."""

from functools import partial

from padopt.dialects.shared.padding import padded_shape
from padopt.ir import Operation, Type, Value
from padopt.ir.types import DYNAMIC, RankedType, TensorType, element_of
from padopt.rewrites import Input
from padopt.rewrites.shared.emitter import Emitter
from padopt.rewrites.shared.pad_operands import lower_pads, only_element
from padopt.rewrites.shared.pads import Padding, check_sizes, padding_of, refusal


def rewrite(module: Operation, setting: None, origin: Input) -> None:
    lower = partial(_lower, allow_negative=origin.verifying.allow_negative_padding)
    lower_pads(module, origin, lambda op: op.name == "tosa.pad", lower)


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
    value = only_element(b, op.operands[2])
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
