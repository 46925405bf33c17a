"""The one number that all of a value's elements hold, or bounds on them."""

import math
from collections.abc import Mapping

from padopt.analysis.frames import WIDEST, Frame, known_op
from padopt.analysis.ops.carried import yielded
from padopt.analysis.values.functions import Call, Number, Scalar, call_of, evaluate, extremes
from padopt.dialects.shared.padding import HLO_PADS, PAD_OPS
from padopt.ir import Attribute, Block, Operation, Value
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import FloatType, IndexType, IntegerType, ShapedType

_DEEPEST = 32

RESHAPES = frozenset(
    """tensor.cast tensor.collapse_shape tensor.expand_shape tensor.reshape memref.cast
    memref.collapse_shape memref.expand_shape tosa.reshape vector.shape_cast stablehlo.reshape
    """.split()  # noqa: SIM905
)
_SAME_NUMBERS = RESHAPES.union(
    """linalg.fill linalg.broadcast linalg.transpose tensor.splat tensor.extract
    tensor.extract_slice vector.broadcast vector.transpose tosa.slice tosa.tile tosa.transpose
    tosa.max_pool2d tosa.reduce_max tosa.reduce_min stablehlo.broadcast_in_dim stablehlo.slice
    stablehlo.transpose""".split()  # noqa: SIM905
)
"""Each element of the result is one of the first operand's."""

_CONCATENATIONS = ("tensor.concat", "tosa.concat", "stablehlo.concatenate")
_NEVER_NEGATIVE = ("abs", "exp", "exp2", "sqrt", "rsqrt", "sigmoid", "castu")


def number_in(attribute: Attribute | None) -> Number | None:
    """That of a scalar or a splat."""
    if isinstance(attribute, DenseElementsAttr) and attribute.is_splat:
        element = attribute.type.element
        if isinstance(element, FloatType):
            attribute = FloatAttr(attribute.stored_numbers()[0], element)
        elif isinstance(element, IntegerType | IndexType):
            attribute = IntegerAttr(attribute.stored_numbers()[0], element)
    if isinstance(attribute, IntegerAttr):
        return attribute.value if attribute.type.width <= WIDEST else None
    return attribute.value if isinstance(attribute, FloatAttr) else None


def scalar_of(
    value: Value, frame: Frame, given: Mapping[Value, Scalar] = {}, depth: int = 0
) -> Scalar:
    """What all its elements are, if the values in `given` hold those."""
    return _Evaluation(frame, dict(given)).of(value, depth)


class _Evaluation:
    def __init__(self, frame: Frame, known: dict[Value, Scalar]) -> None:
        self._frame = frame
        self._known = known

    def of(self, value: Value, depth: int) -> Scalar:
        if value not in self._known:
            found = self._work_out(value, depth + 1) if depth < _DEEPEST else None
            is_named = found is None and not isinstance(value.type, ShapedType)
            self._known[value] = value if is_named else found
        return self._known[value]

    def _work_out(self, value: Value, depth: int) -> Scalar:
        op, frame = known_op(value), self._frame
        if isinstance(fact := frame.known.get(value), int):
            return fact
        if passed := frame.passed_for(value):
            return scalar_of(passed.value, passed.frame, {}, depth)
        if op is None:
            return None
        if op.name in _SAME_NUMBERS:
            return self.of(op.operands[0], depth)
        if call := call_of(op):
            arguments = [self.of(each, depth) for each in call.arguments]
            return evaluate(call.function, arguments, call.arguments[0].type, value.type)
        return number_in(constant_of(value))


def pad_value_of(op: Operation) -> Value | None:
    """The value that a pad or a `vector.transfer_read` fills in."""
    if op.name == "vector.transfer_read":
        return op.group("padding")[0]
    if not op.regions:
        return op.operands[2 if op.name == "tosa.pad" else 1]
    return next(iter(yielded(op, 1) or ()), None)


Bounds = tuple[Number, Number]


class Ranges:
    """Bounds on elements, enough to tell that what follows a ReLU isn't negative."""

    def __init__(self) -> None:
        self._known: dict[tuple[Value, Frame], Bounds] = {}

    def of(self, value: Value, frame: Frame, depth: int = 0) -> Bounds:
        if (value, frame) not in self._known:
            self._known[value, frame] = least, most = extremes(value.type)
            found = self._work_out(value, frame, depth + 1) if depth < _DEEPEST else None
            if found and found[0] <= found[1]:
                self._known[value, frame] = max(least, found[0]), min(most, found[1])
        return self._known[value, frame]

    def _work_out(self, value: Value, frame: Frame, depth: int) -> Bounds | None:
        op = known_op(value)
        if passed := frame.passed_for(value) or frame.returned.get(value):
            return self.of(passed.value, passed.frame, depth)
        if op and (number := number_in(constant_of(value))) is not None:
            return number, number
        if op and op.name == "tosa.clamp":
            least, most = (number_in(op.attributes[name]) for name in ("min_val", "max_val"))
            return None if least is None or most is None else (least, most)
        if call := call_of(op):
            return _bounds_of(call, [self.of(each, frame, depth) for each in call.arguments])
        parts = [self.of(each, frame, depth) for each in _made_of(value, op)]
        return (min(a for a, _ in parts), max(b for _, b in parts)) if parts else None


def _made_of(value: Value, op: Operation | None) -> list[Value]:
    """The values that each of its elements comes from."""
    if isinstance(value.owner, Block):
        parent = value.owner.parent_op
        if parent and parent.is_understood and parent.name.startswith("linalg."):
            return [] if parent.name in PAD_OPS else parent.operands[value.index :][:1]
        return []
    if op is None:
        return []
    if op.name in _SAME_NUMBERS:
        return op.operands[:1]
    if op.name in _CONCATENATIONS:
        return op.operands
    if op.name in (*PAD_OPS, *HLO_PADS, "vector.transfer_read"):
        return [op.operands[0], filler] if (filler := pad_value_of(op)) else []
    if op.name in ("arith.select", "stablehlo.select", "tosa.select"):
        return op.operands[1:]
    if op.name.startswith("linalg.") and op.regions:
        return list(yielded(op, len(op.results)) or ())[value.index :][:1]
    return []


def _bounds_of(call: Call, parts: list[Bounds]) -> Bounds | None:
    function, lows, highs = call.function, [a for a, _ in parts], [b for _, b in parts]
    if function in ("max", "maxnum", "min", "minnum"):
        pick = max if function.startswith("max") else min
        return pick(lows), pick(highs)
    if function == "cast":
        return parts[0]
    if function == "neg":
        return -highs[0], -lows[0]
    is_square = function == "mul" and call.arguments[0] is call.arguments[1]
    keeps_sign = function in ("add", "mul", "div") and min(lows) >= 0
    return (0, math.inf) if function in _NEVER_NEGATIVE or is_square or keeps_sign else None
