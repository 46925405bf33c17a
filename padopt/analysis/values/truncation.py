"""Constants that don't survive a conversion to a narrower type."""

import math
from collections.abc import Iterator, Sequence

from padopt.analysis.frames import known_op
from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import FloatAttr
from padopt.ir.builder import constant_of
from padopt.ir.types import FloatType, IndexType, IntegerType, element_of, wrap
from padopt.meaning import sole_step
from padopt.meaning.numbers import Number, number_in
from padopt.meaning.steps import Elementwise
from padopt.text.records import Record


class Truncation(Record):
    op: Operation
    before: Number
    after: Number


def truncations(operations: Sequence[Operation]) -> Iterator[Truncation]:
    found = [each for op in operations if len(op.operands) == 1 and (each := _truncation(op))]
    meant = {value for op in (operations if found else ()) for value in _known_to_be_wide(op)}
    return (each for each in found if each.op.operands[0] not in meant)


def _stem(op: Operation | None) -> str:
    """The function of an op that computes with scalars as a processor does."""
    is_plain = op is not None and op.name.startswith(("arith.", "index."))
    return step.function.stem if is_plain and (step := sole_step(op, Elementwise)) else ""


def _narrows(op: Operation | None) -> bool:
    if op is None or _stem(op) != "convert":
        return False
    before, after = op.operands[0].element_type, op.result.element_type
    if isinstance(before, FloatType) and isinstance(after, FloatType):
        return after.width < before.width
    return (
        isinstance(before, IntegerType | IndexType)
        and isinstance(after, IntegerType)
        and after.width <= before.width
    )


def _known_to_be_wide(op: Operation) -> Sequence[Value]:
    """Operands that are being split into words, or tested for whether they fit."""
    if (stem := _stem(op)) == "shift_right":
        return op.operands[:1]
    is_comparison = any(word in stem for word in ("less", "greater", "equal"))
    return op.operands if is_comparison and all(map(_is_bound, op.operands)) else ()


def _is_bound(value: Value) -> bool:
    """A constant, or a value that has been narrowed and widened again."""
    op = known_op(value)
    if op and _stem(op) == "convert":
        return _narrows(known_op(op.operands[0]))
    return op is not None and constant_of(value) is not None


def _truncation(op: Operation) -> Truncation | None:
    is_known = known_op(op.operands[0]) and constant_of(op.operands[0]) and _narrows(op)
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
