"""`--lower-stablehlo-pad`: a `tensor.pad` where one will do, or else a fill and slices."""

from collections.abc import Sequence

from padopt.dialects.shared.padding import HLO_PADS, padded_size, padding_of
from padopt.ir import Operation, Value
from padopt.ir.types import DYNAMIC, TensorType
from padopt.rewrites import Input
from padopt.rewrites.shared.emitter import Emitter, Index
from padopt.rewrites.shared.pad_operands import lower_pads, only_element
from padopt.rewrites.shared.pads import refusal

_Amounts = tuple[int, int, int]
"""Low, high and interior."""

_LARGEST_SIZE = 2**63 - 1


def rewrite(module: Operation, setting: None, origin: Input) -> None:
    lower_pads(module, origin, HLO_PADS, ["stablehlo.constant"], _lower)


def _lower(b: Emitter, op: Operation) -> Value:
    padding, source = padding_of(op), op.operands[0]
    if padding is None:
        raise refusal(op, "its amounts aren't constants")
    low, high = [[each for each in side if isinstance(each, int)] for side in padding.edges]
    amounts = list(zip(low, high, padding.interior, strict=True))
    source_type = source.type_as(TensorType)
    for dim, (size, each) in enumerate(zip(source_type.shape, amounts, strict=True)):
        if max(padded_size(max(size, 0), *_untrimmed(each)), *map(abs, each)) >= _LARGEST_SIZE:
            raise refusal(op, f"dimension {dim} overflows 64 bits")
        if size != DYNAMIC and padded_size(size, *each) < 0:
            raise refusal(op, f"dimension {dim} has a negative size")
    value = only_element(b, op.operands[1])
    if min(low + high, default=0) < 0 or any(padding.interior):
        return b.cast(_spread_and_trim(b, source, value, amounts), op.result.type)
    shape = [padded_size(n, *each) for n, each in zip(source_type.shape, amounts, strict=True)]
    type_ = TensorType(source_type.element, tuple(shape))
    return b.cast(b.pad(source, type_, low, high, value), op.result.type)


def _untrimmed(amounts: _Amounts) -> _Amounts:
    low, high, interior = amounts
    return max(low, 0), max(high, 0), interior


def _spread_and_trim(b: Emitter, source: Value, value: Value, amounts: list[_Amounts]) -> Value:
    def type_of(sizes: Sequence[Index]) -> TensorType:
        return TensorType(value.type, tuple([n if isinstance(n, int) else DYNAMIC for n in sizes]))

    def filled(sizes: Sequence[Index]) -> Value:
        dynamic = [size for size in sizes if isinstance(size, Value)]
        return b.fill(value, b.op("tensor.empty", dynamic, [type_of(sizes)]).result).result

    sizes = b.sizes(source)
    spread = [_spread(b, size, each[2]) for size, each in zip(sizes, amounts, strict=True)]

    def padded(edges: list[_Amounts]) -> list[Index]:
        return [b.sum(size, low, high) for size, (low, high, _) in zip(spread, edges, strict=True)]

    widened = list(map(_untrimmed, amounts))
    final = padded(amounts)
    if 0 in sizes or 0 in final:  # a slice can't be empty
        return filled(final)
    whole = filled(final if widened == amounts else padded(widened))
    starts, strides = [each[0] for each in widened], [each[2] + 1 for each in amounts]
    whole = b.slice("tensor.insert_slice", [source, whole], whole.type, starts, sizes, strides)
    if widened == amounts:
        return whole
    trimmed = [max(-low, 0) for low, _, _ in amounts]
    return b.slice("tensor.extract_slice", [whole], type_of(final), trimmed, final)


def _spread(b: Emitter, size: Index, interior: int) -> Index:
    if isinstance(size, int):
        return padded_size(size, 0, 0, interior)
    if not interior:
        return size
    return b.compute("maxsi", b.sum(b.compute("muli", size, interior + 1), -interior), 0)
