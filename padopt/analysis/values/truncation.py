"""Constants that don't survive a conversion to a narrower type."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from padopt.analysis.frames import known_op
from padopt.analysis.values.constants import number_in
from padopt.analysis.values.functions import Number
from padopt.ir import Operation, Type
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
_RIGHT_SHIFTS = ("arith.shrui", "arith.shrsi", "index.shru", "index.shrs")


class Truncation(NamedTuple):
    op: Operation
    before: Number
    after: Number


def truncations(operations: Sequence[Operation]) -> Iterator[Truncation]:
    found = [each for op in operations if op.name in _NARROWING and (each := _truncation(op))]
    # A constant whose high bits are taken too is being split into words.
    split = {
        op.operands[0]
        for op in (operations if found else ())
        if op.name in _RIGHT_SHIFTS and op.is_understood
    }
    return (each for each in found if each.op.operands[0] not in split)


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
