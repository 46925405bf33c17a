"""`--lower-stablehlo-pad`: a `tensor.pad` where one will do, or else a fill and slices."""

from collections.abc import Sequence

from padopt.dialects.shared.padding import padded_size
from padopt.ir import Operation, Value
from padopt.ir.types import DYNAMIC, INDEX, IntegerType, TensorType
from padopt.meaning import sole_step
from padopt.meaning.amounts import Amounts, known_number, values_in
from padopt.meaning.steps import Pad
from padopt.rewrites import Input
from padopt.rewrites.shared.emitter import Emitter, Index
from padopt.rewrites.shared.pad_operands import lower_pads, only_element
from padopt.rewrites.shared.pads import refusal

_Amounts = tuple[Index, Index, Index]
"""Low, high and interior."""

_PADS = ("stablehlo.pad", "stablehlo.dynamic_pad")
_LARGEST_SIZE = 2**63 - 1


def rewrite(module: Operation, setting: None, origin: Input) -> None:
    lower_pads(module, origin, lambda op: op.name in _PADS, _lower)


def _lower(b: Emitter, op: Operation) -> Value:
    source, element = op.operands[0], op.operands[0].type_as(TensorType).element
    pad = sole_step(op, Pad)
    assert pad is not None
    low, high, interior = (_amounts_in(b, each) for each in (pad.low, pad.high, pad.interior))
    amounts: list[_Amounts] = list(zip(low, high, interior, strict=True))
    shape = tuple([_checked_size(op, dim, each) for dim, each in enumerate(amounts)])
    value = only_element(b, op.operands[1])
    if all(isinstance(edge, int) and edge >= 0 for edge in (*low, *high)) and not any(interior):
        return b.cast(b.pad(source, TensorType(element, shape), low, high, value), op.result.type)
    return b.cast(_spread_and_trim(b, source, value, amounts), op.result.type)


def _amounts_in(b: Emitter, given: Amounts) -> Sequence[Index]:
    numbers = [number for number in map(known_number, given) if number is not None]
    if len(numbers) == len(given):
        return numbers
    tensor = values_in(*given)[0]
    type_ = tensor.type_as(TensorType)
    if isinstance(type_.element, IntegerType) and type_.element.signedness:
        raise refusal(b.origin, f"its amounts are computed, and arith can't read '{type_.element}'")
    amounts = [
        b.op("tensor.extract", [tensor, b.index(dim)], [type_.element]).result
        for dim in range(type_.shape[0])
    ]
    return [
        a if a.type is INDEX else b.op("arith.index_cast", [a], [INDEX]).result for a in amounts
    ]


def _checked_size(op: Operation, dim: int, amounts: _Amounts) -> int:
    size = op.operands[0].type_as(TensorType).shape[dim]
    low, high, interior = [each if isinstance(each, int) else 0 for each in amounts]
    untrimmed = padded_size(max(size, 0), max(low, 0), max(high, 0), interior)
    if max(untrimmed, -low, -high, interior) >= _LARGEST_SIZE:
        raise refusal(op, f"dimension {dim} overflows 64 bits")
    if size == DYNAMIC or amounts != (low, high, interior):
        return DYNAMIC
    if (padded := padded_size(size, low, high, interior)) < 0:
        raise refusal(op, f"dimension {dim} has a negative size")
    return padded


def _spread_and_trim(b: Emitter, source: Value, value: Value, amounts: list[_Amounts]) -> Value:
    def type_of(sizes: Sequence[Index]) -> TensorType:
        return TensorType(value.type, tuple([n if isinstance(n, int) else DYNAMIC for n in sizes]))

    def filled(sizes: Sequence[Index]) -> Value:
        dynamic = [size for size in sizes if isinstance(size, Value)]
        return b.fill(value, b.op("tensor.empty", dynamic, [type_of(sizes)]).result).result

    low, high, interior = map(list, zip(*amounts, strict=True))
    sizes, strides = b.sizes(source), [b.sum(each, 1) for each in interior]
    spread = [_spread(b, size, stride) for size, stride in zip(sizes, strides, strict=True)]
    final = list(map(b.sum, spread, low, high))
    if 0 in sizes or 0 in final:  # a slice can't be empty
        return filled(final)
    before, after = [[b.compute("maxsi", edge, 0) for edge in side] for side in (low, high)]
    trims = (before, after) != (low, high)
    whole = filled(list(map(b.sum, spread, before, after)) if trims else final)
    whole = b.slice("tensor.insert_slice", [source, whole], whole.type, before, sizes, strides)
    if not trims:
        return whole
    trimmed = [b.compute("subi", *each) for each in zip(before, low, strict=True)]
    return b.slice("tensor.extract_slice", [whole], type_of(final), trimmed, final)


def _spread(b: Emitter, size: Index, stride: Index) -> Index:
    if stride == 1 or size in (0, 1):
        return size
    length = b.sum(b.compute("muli", b.sum(size, -1), stride), 1)
    return length if isinstance(size, int) else b.compute("maxsi", length, 0)
