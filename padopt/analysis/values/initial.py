"""Reductions that start from a total which no element can change."""

import math
from collections.abc import Iterable, Iterator

from padopt.analysis.frames import Frame
from padopt.analysis.ops.carried import yielded
from padopt.analysis.values.constants import scalar_of
from padopt.analysis.values.dependences import Reduction, dependences_of, loop_reductions
from padopt.analysis.values.functions import Scalar, combining, usual_neutral
from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import FloatAttr
from padopt.ir.floats import IEEE
from padopt.ir.types import FloatType, element_of
from padopt.meaning import meaning_of
from padopt.meaning.numbers import Number
from padopt.meaning.scalars import Function
from padopt.meaning.steps import Reduce, Structure, Windowed
from padopt.text.records import Record

_FILL_DISTANCE = 32


class AbsorbingStart(Record):
    op: Operation
    combiner: Function
    value: Number
    right: Number


def absorbing_starts(operations: Iterable[Operation]) -> Iterator[AbsorbingStart]:
    frame = Frame()
    for op in operations:
        if not op.is_understood or not (op.regions or "kind" in op.attributes):
            continue
        for combiner, term, initial in _reductions(op, frame):
            type_ = element_of(term.type)
            if initial is None or combiner.name in ("add", "xor"):
                continue
            value = scalar_of(initial, frame) if op.results else _filled_with(op, initial, frame)
            right = usual_neutral(combiner, type_)
            if not isinstance(value, Number) or right is None:
                continue
            if _absorbs(combiner, value, type_):
                yield AbsorbingStart(op, combiner, value, right)
                break


def _absorbs(combiner: Function, value: Number, type_: Type) -> bool:
    absorbing = combiner.absorbing(type_)
    if isinstance(type_, FloatType) and type_.format.specials == IEEE:
        if math.isnan(value):
            return not combiner.name.endswith("_num")
        if absorbing and math.isinf(absorbing) and value * absorbing > 0:
            # Only an infinity could beat the last finite number.
            return FloatAttr.of(absorbing, type_).bits - FloatAttr.of(value, type_).bits <= 1
    return value == absorbing


def _reductions(op: Operation, frame: Frame) -> Iterator[Reduction]:
    steps = meaning_of(op)
    if steps and isinstance(steps[0], Reduce | Windowed):
        parts = [each for step in steps for each in dependences_of(op, step, frame)]
        yield from (each.reduction for each in parts if each.reduction)
    elif op.name == "scf.parallel":
        last = op.body.operations[-1] if op.regions[0].blocks and op.body.operations else None
        if last and last.is_understood and last.name == "scf.reduce":
            for number, initial in enumerate(op.group("initVals")[: len(last.regions)]):
                for later in yielded(last, 1, number) or ():
                    if found := combining(last.regions[number].blocks[0].arguments[0], later):
                        yield Reduction(*found, initial)
    elif not (steps and isinstance(steps[0], Structure)):
        yield from loop_reductions(op).values()
    elif "reduction" in steps[0].iterators and op.regions[0].blocks and op.body.operations:
        ends = op.operands[::-1], op.body.arguments[::-1], op.body.operations[-1].operands[::-1]
        for output, total, later in zip(*ends, strict=False):
            if found := combining(total, later):
                yield Reduction(*found, output)


def _filled_with(op: Operation, buffer: Value, frame: Frame) -> Scalar:
    """The value of a `linalg.fill` just before the op, with no other use of memory between."""
    assert op.parent is not None
    end = op.parent.operations.index(op)
    for earlier in reversed(op.parent.operations[max(end - _FILL_DISTANCE, 0) : end]):
        if earlier.is_understood and earlier.name == "linalg.fill":
            if earlier.operands[1] is buffer:
                return scalar_of(earlier.operands[0], frame)
        elif earlier.regions or not earlier.results or buffer in earlier.operands:
            break
    return None
