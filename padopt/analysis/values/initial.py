"""Reductions that start from a total which no element can change."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from padopt.analysis.frames import Frame
from padopt.analysis.ops.carried import yielded
from padopt.analysis.values.catalogue import loop_reductions, steps_of
from padopt.analysis.values.constants import scalar_of
from padopt.analysis.values.functions import COMBINERS, Number, Scalar, combining
from padopt.analysis.values.steps import Reduction
from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import FloatAttr
from padopt.ir.floats import IEEE
from padopt.ir.types import FloatType, element_of

_STEPPED = (
    "stablehlo.reduce",
    "stablehlo.reduce_window",
    "vector.multi_reduction",
    "vector.reduction",
)
_FILL_DISTANCE = 32


class AbsorbingStart(NamedTuple):
    op: Operation
    combiner: str
    value: Number
    right: Number


def absorbing_starts(operations: Iterable[Operation]) -> Iterator[AbsorbingStart]:
    frame = Frame()
    for op in operations:
        if not (op.regions or op.name in _STEPPED) or not op.is_understood:
            continue
        for combiner, term, initial in _reductions(op, frame):
            type_ = element_of(term.type)
            if initial is None or combiner in ("add", "xor"):
                continue
            value = scalar_of(initial, frame) if op.results else _filled_with(op, initial, frame)
            right = COMBINERS[combiner].neutral(type_)
            if not isinstance(value, Number) or right is None:
                continue
            if _absorbs(combiner, value, type_) and _reduces(op):
                yield AbsorbingStart(op, combiner, value, right)
                break


def _absorbs(combiner: str, value: Number, type_: Type) -> bool:
    absorbing = COMBINERS[combiner].absorbing(type_)
    if isinstance(type_, FloatType) and type_.format.specials == IEEE:
        if math.isnan(value):
            return not combiner.endswith("num")
        if absorbing and math.isinf(absorbing) and value * absorbing > 0:
            # Only an infinity could beat the last finite number.
            return FloatAttr.of(absorbing, type_).bits - FloatAttr.of(value, type_).bits <= 1
    return value == absorbing


def _reductions(op: Operation, frame: Frame) -> Iterator[Reduction]:
    if op.name in _STEPPED:
        yield from (step.reduction for step in steps_of(op, frame) if step.reduction)
    elif op.name == "scf.parallel":
        last = op.body.operations[-1] if op.regions[0].blocks and op.body.operations else None
        if last and last.is_understood and last.name == "scf.reduce":
            for number, initial in enumerate(op.group("initVals")[: len(last.regions)]):
                for later in yielded(last, 1, number) or ():
                    if found := combining(last.regions[number].blocks[0].arguments[0], later):
                        yield Reduction(*found, initial)
    elif not op.name.startswith("linalg."):
        yield from loop_reductions(op).values()
    elif op.regions[0].blocks and op.body.operations:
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


def _reduces(op: Operation) -> bool:
    """Not so for a structured op that combines each output element with just one other."""
    if not op.name.startswith("linalg."):
        return True
    from padopt.dialects.linalg.structured import REDUCTION, structure_of

    structure = structure_of(op)
    return structure is not None and REDUCTION in structure.iterators
