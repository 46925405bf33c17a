"""Faults that an op's own types and constant operands spell out.

Such an op is wrong wherever it stands, as if the verifier had rejected it. So a guard that we
can't see doesn't excuse it, though dead code does.
"""

from collections.abc import Iterable

from padopt.analysis.facts import Kind
from padopt.analysis.frames import Frame, known_op
from padopt.analysis.terms import Counter, Variable
from padopt.ir import Value
from padopt.ir.types import DYNAMIC, RankedType

_SHAPE_FAULTS = frozenset(Kind) - {
    # Programs test these at run time, and may keep the test once its operands are constants.
    *(Kind.INDEX, Kind.SLICE, Kind.EMPTY_SLICE, Kind.DIMENSION, Kind.NEGATIVE_SIZE, Kind.STEP),
    *(Kind.VIEW_BYTES, Kind.VIEW_ELEMENTS, Kind.ZERO_DIVISOR, Kind.SHIFT),
    *(Kind.CLAIMED_LANES, Kind.LANES, Kind.POSITION, Kind.OVERHANG),
    # These rest on other ops.
    *(Kind.USE_AFTER_FREE, Kind.RETURN_AFTER_FREE, Kind.DOUBLE_FREE, Kind.STACK_FREE),
    *(Kind.GLOBAL_FREE, Kind.STACK_ESCAPE, Kind.WRITE_RACE, Kind.READ_RACE, Kind.OVERLAP),
}


def is_spelled_out(
    kind: Kind, variables: Iterable[Variable], culprits: Iterable[Value | int], frame: Frame
) -> bool:
    """`variables` are those of the check. Only a structured op's own loops may be among them."""
    return (
        kind in _SHAPE_FAULTS
        and all(isinstance(each, Counter) and each.subject.value is None for each in variables)
        and not any(isinstance(each, Value) and _is_worked_out(each, frame) for each in culprits)
    )


def _is_worked_out(value: Value, frame: Frame) -> bool:
    """Whether we have numbers for it that neither its type nor a constant shows."""
    op, fact = known_op(value), frame.fact(value)
    if op and op.definition and op.definition.constant:
        return False
    if isinstance(value.type, RankedType) and isinstance(fact, tuple):
        dynamic = [size for size, n in zip(fact, value.type.shape, strict=True) if n == DYNAMIC]
        return frame.elements(value) is not None or any(isinstance(n, int) for n in dynamic)
    return isinstance(fact, int | tuple)
