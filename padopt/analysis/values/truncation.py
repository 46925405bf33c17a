"""Constants that don't survive a conversion to a narrower type."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from padopt.analysis.frames import known_op
from padopt.analysis.values.constants import number_in
from padopt.analysis.values.functions import Number
from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import FloatAttr
from padopt.ir.builder import constant_of
from padopt.ir.types import FloatType, IntegerType, element_of, wrap

_NARROWING = frozenset(
    [
        "arith.trunci",
        "arith.truncf",
        "arith.index_cast",
        "arith.index_castui",
        "index.casts",
        "index.castu",
    ]
)
_WIDENING = ("arith.extsi", "arith.extui", "arith.extf")
_COMPARISONS = ("arith.cmpi", "arith.cmpf", "index.cmp")
_RIGHT_SHIFTS = ("arith.shrui", "arith.shrsi", "index.shru", "index.shrs")


class Truncation(NamedTuple):
    op: Operation
    before: Number
    after: Number


def truncations(operations: Sequence[Operation]) -> Iterator[Truncation]:
    found = [each for op in operations if op.name in _NARROWING and (each := _truncation(op))]
    meant = {value for op in (operations if found else ()) for value in _known_to_be_wide(op)}
    return (each for each in found if each.op.operands[0] not in meant)


def _known_to_be_wide(op: Operation) -> Sequence[Value]:
    """Operands that are being split into words, or tested for whether they fit."""
    if op.name in _RIGHT_SHIFTS and op.is_understood:
        return op.operands[:1]
    is_comparison = op.name in _COMPARISONS and op.is_understood
    return op.operands if is_comparison and all(map(_is_bound, op.operands)) else ()


def _is_bound(value: Value) -> bool:
    """A constant, or a value that has been narrowed and widened again."""
    op = known_op(value)
    if op and op.name in _WIDENING:
        inner = known_op(op.operands[0])
        return inner is not None and inner.name in _NARROWING
    return op is not None and constant_of(value) is not None


def _truncation(op: Operation) -> Truncation | None:
    is_known = op.is_understood and known_op(op.operands[0])
    before = number_in(constant_of(op.operands[0])) if is_known else None
    after = None if before is None else _changed(before, element_of(op.result.type))
    return None if before is None or after is None else Truncation(op, before, after)


def _changed(number: Number, type_: Type) -> Number | None:
    """What becomes of it, if that is more than rounding or another reading of the sign bit."""
    if isinstance(type_, FloatType):
        after = FloatAttr.of(number, type_).value if math.isfinite(number) else number
        is_lost = math.isfinite(after) != math.isfinite(number) or (after == 0) != (number == 0)
        return after if is_lost else None
    if isinstance(type_, IntegerType) and isinstance(number, int) and type_.width > 1:
        readings = wrap(number, type_.width), wrap(number, type_.width, signed=False)
        return None if number in readings else readings[0]
    return None
