"""The elements of the small integer tensors in which StableHLO programs compute sizes."""

from collections.abc import Callable, Sequence
from operator import add, mul, sub

from padopt.analysis.frames import MOST_ELEMENTS, Frame, known_op, width_of
from padopt.analysis.operators import maximum, minimum, wrapped
from padopt.analysis.terms import Term
from padopt.ir import Operation, Value
from padopt.ir.types import TensorType

Numbers = Sequence[Term]

_MOST_STEPS = 200
_ARITHMETIC: dict[str, Callable[[Term, Term], Term]] = {
    "stablehlo.add": add,
    "stablehlo.subtract": sub,
    "stablehlo.multiply": mul,
    "stablehlo.maximum": maximum,
    "stablehlo.minimum": minimum,
}
_IN_ORDER = ("stablehlo.concatenate", "stablehlo.convert", "stablehlo.reshape")


def numbers_in(value: Value, frame: Frame) -> Numbers | None:
    """Arithmetic on what isn't constant is taken not to wrap."""
    return _Tracer().numbers(value, frame)


class _Tracer:
    def __init__(self) -> None:
        self._steps = 0

    def numbers(self, value: Value, frame: Frame) -> Numbers | None:
        type_, op = value.type, known_op(value)
        self._steps += 1
        if not isinstance(type_, TensorType) or self._steps > _MOST_STEPS:
            return None
        width = width_of(type_.element) or 0
        if not (width > 1 and type_.is_static and type_.element_count <= MOST_ELEMENTS):
            return None
        if passed := frame.passed_for(value):
            return self.numbers(passed.value, passed.frame)
        found = frame.elements(value) or (self._computed(op, frame) if op else None)
        if found is None or len(found) != type_.element_count:
            return None
        return [wrapped(each, width) if isinstance(each, int) else each for each in found]

    def _computed(self, op: Operation, frame: Frame) -> Numbers | None:
        if op.name == "stablehlo.get_dimension_size":
            return (frame.sizes(op.operands[0]) or ())[op.integer("dimension") :][:1]
        is_in_order = op.name in _IN_ORDER and not (
            "dimension" in op.attributes and op.integer("dimension")
        )
        if not (is_in_order or op.name in _ARITHMETIC):
            return None
        parts = []
        for operand in op.operands:
            if (part := self.numbers(operand, frame)) is None:
                return None
            parts.append(part)
        if is_in_order:
            return [number for part in parts for number in part]
        return list(map(_ARITHMETIC[op.name], *parts))
