"""What lowering a pad op needs: amounts that have a meaning, sizes, and the test for the inside."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.dialects.shared.padding import SIDES
from padopt.ir import Block, Operation, Value
from padopt.ir.types import DYNAMIC, RankedType, Shape
from padopt.meaning import sole_step
from padopt.meaning.amounts import known_number
from padopt.meaning.steps import Pad
from padopt.rewrites.shared.emitter import Condition, Emitter, Index
from padopt.schema.effects import cannot_trap
from padopt.text.diagnostics import Fault

LARGEST_SIZE = 2**63 - 1


class Padding(NamedTuple):
    low: Sequence[Index]
    high: Sequence[Index]


def padding_of(op: Operation) -> Padding | None:
    """With constants as numbers. None if it is no pad, or a tensor or shape of them is computed."""
    if (pad := sole_step(op, Pad)) is None:
        return None
    low, high = (
        [a if (n := known_number(a)) is None else n for a in side] for side in (pad.low, pad.high)
    )
    plain = [[each for each in side if isinstance(each, int | Value)] for side in (low, high)]
    return Padding(*plain) if plain == [low, high] else None


def refusal(op: Operation, reason: str) -> Fault:
    return op.error(f"can't be lowered: {reason}")


def checked_padding(op: Operation) -> Padding:
    """The amounts of a pad with a region, with constants as numbers. Refuses a senseless pad."""
    source, result = op.operands[0].type, op.result.type
    if not (isinstance(source, RankedType) and isinstance(result, RankedType)):
        raise refusal(op, "its source or result is unranked")
    if source.element is not result.element:
        raise refusal(op, f"it has elements of '{source.element}' and of '{result.element}'")
    padding = padding_of(op)
    assert padding is not None
    for side, amounts in zip(SIDES, padding, strict=True):
        for dim, amount in enumerate(amounts):
            if isinstance(amount, int) and amount < 0:
                raise refusal(
                    op,
                    f"negative padding has no meaning, and the {side} padding "
                    f"of dimension {dim} is {amount}",
                )
    check_sizes(op, source.shape, padding, result.shape)
    return padding


def check_sizes(op: Operation, source: Shape, padding: Padding, result: Shape) -> None:
    """The verifier passes a result size that contradicts constants, or overflows."""
    for dim, (low, size, high, wanted) in enumerate(
        zip(padding.low, source, padding.high, result, strict=True)
    ):
        parts = [part for part in (low, size, high) if isinstance(part, int) and part != DYNAMIC]
        least, is_exact = sum(parts), len(parts) == 3
        if least > LARGEST_SIZE:
            raise refusal(op, f"the size of dimension {dim} overflows 64 bits")
        if wanted != DYNAMIC and (least > wanted or (is_exact and least != wanted)):
            raise refusal(
                op,
                f"dimension {dim} is padded to {'' if is_exact else 'at least '}{least}, "
                f"but the result type says {wanted}",
            )


def dynamic_sizes(
    b: Emitter, result: RankedType, padding: Padding, sizes: Sequence[Index]
) -> list[Value]:
    """A value for each `?` of the result, from the sizes of the source."""
    return [
        b.index(b.sum(padding.low[dim], sizes[dim], padding.high[dim]))
        for dim, size in enumerate(result.shape)
        if size == DYNAMIC
    ]


def has_empty_source(op: Operation, padding: Padding) -> bool:
    """Whether the types leave no room for an element of the source. A slice can't say that."""
    source, result = op.operands[0].type_as(RankedType), op.result.type_as(RankedType)
    offsets = zip(padding.low, result.shape, strict=True)
    return 0 in source.shape or any(size == 0 or low == size for low, size in offsets)


def locate(
    b: Emitter, source: Value, padding: Padding, indices: Sequence[Index]
) -> tuple[Condition, list[Index]]:
    """Whether an element of the padded shape lies in the source, and its indices there."""
    shifted = [b.compute("subi", i, low) for i, low in zip(indices, padding.low, strict=True)]
    # Unsigned, an index before the source is a large one.
    tests = [
        b.compare("ult", index, b.size(source, dim))
        for dim, index in enumerate(shifted)
        if padding.low[dim] != 0 or padding.high[dim] != 0
    ]
    return b.all_of(tests), shifted


def is_harmless(body: Block) -> bool:
    """Whether a pad's region may run for the elements of the source too."""
    return all(map(cannot_trap, body.operations))


def uniform_value(b: Emitter, body: Block) -> Value | None:
    """The region's value, computed once, if it is the same everywhere and harmless to compute."""
    if not is_harmless(body):
        return None
    needed, kept = set(body.operations[-1].operands), []
    for op in reversed(body.operations[:-1]):
        if not needed.isdisjoint(op.results):
            needed.update(op.operands)
            kept.append(op)
    if not needed.isdisjoint(body.arguments):
        return None
    for op in reversed(kept):
        b.append(op)
    return body.operations[-1].operands[0]
