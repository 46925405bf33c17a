"""The one number that all of a value's elements hold, or bounds on them."""

import math
from collections.abc import Mapping, Sequence

from padopt.analysis.buffers import is_memref
from padopt.analysis.facts import Buffer
from padopt.analysis.frames import Frame, known_op
from padopt.analysis.lanes import enclosing_mask
from padopt.analysis.memory import buffers_behind
from padopt.analysis.values.functions import Scalar, call_of, combiner_of, direction, evaluate
from padopt.ir import Attribute, Block, Value
from padopt.ir.builder import constant_integer, constant_of
from padopt.ir.types import ShapedType, shape_of
from padopt.meaning import meaning_of, sole_step, step_behind
from padopt.meaning.numbers import Number, extremes, is_unsigned, number_in
from padopt.meaning.scalars import Function
from padopt.meaning.steps import (
    Broadcast,
    Concat,
    Copy,
    Elementwise,
    Insert,
    Load,
    Pad,
    Rearrangement,
    Reduce,
    Structure,
    Transfer,
    Windowed,
)

_DEEPEST = 32
_NEVER_NEGATIVE = ("abs", "exp", "exp2", "sqrt", "rsqrt", "sigmoid", "square")


def _yielded_for(value: Value) -> Value | None:
    """What the body of a structured op gives to this result."""
    op = value.defining_op
    ops = op.body.operations if op and op.regions[0].blocks else ()
    return next(iter(ops[-1].operands[value.index :]), None) if ops else None


def _covers_its_base(write: Transfer, result: Value) -> bool:
    is_masked = write.mask or (result.defining_op and enclosing_mask(result.defining_op))
    shape = shape_of(write.vector.type) or ()
    return (
        not is_masked
        and shape == shape_of(write.base.type)
        and list(write.dims) == list(range(len(shape)))
        and all(constant_integer(each) == 0 for each in write.indices)
    )


def _picked_from(value: Value) -> Value | None:
    """The value among whose elements are all of this one's."""
    match step := step_behind(value):
        case Load(source=source) if not is_memref(source):
            return source
        case (
            Reduce(source=source, combiner=Function() as pick, initial=None)
            | Windowed(source=source, combiner=Function() as pick, initial=None)
        ):
            return source if direction(pick, value.type) else None
        case Transfer(vector=vector) if value is not vector and _covers_its_base(step, value):
            return vector
        case Structure(inputs=inputs) if (each := _yielded_for(value)) and each.defining_op is None:
            is_argument = each.block is not None and each.block.parent_op is value.owner
            return next(iter(inputs[each.index :]), None) if is_argument else each
        case Structure() if (each := _yielded_for(value)) and constant_of(each):
            return each
    return step.source if isinstance(step, Rearrangement) else None


def spread_from(value: Value) -> Value | None:
    """The scalar that each element of a tensor or vector is."""
    source = _picked_from(value) if isinstance(step_behind(value), Broadcast | Structure) else None
    return None if source is None or isinstance(source.type, ShapedType) else source


def scalar_of(
    value: Value, frame: Frame, given: Mapping[Value, Scalar] = {}, depth: int = 0
) -> Scalar:
    """What all its elements are, if the values in `given` hold those."""
    return _Evaluation(frame, dict(given)).of(value, depth)


class _Evaluation:
    def __init__(self, frame: Frame, known: dict[Value, Scalar]) -> None:
        self._frame = frame
        self._known = known

    def of(self, value: Value | Attribute, depth: int) -> Scalar:
        if isinstance(value, Attribute):
            return number_in(value)
        if value not in self._known:
            found = self._work_out(value, depth + 1) if depth < _DEEPEST else None
            is_named = found is None and not isinstance(value.type, ShapedType)
            self._known[value] = value if is_named else found
        return self._known[value]

    def _work_out(self, value: Value, depth: int) -> Scalar:
        frame = self._frame
        if isinstance(fact := frame.known.get(value), int):
            return fact
        if passed := frame.passed_for(value):
            return scalar_of(passed.value, passed.frame, {}, depth)
        if (op := known_op(value)) is None:
            return None
        if source := _picked_from(value):
            return self.of(source, depth)
        if call := call_of(value):
            arguments = [self.of(each, depth) for each in call.operands]
            return evaluate(call.function, arguments, call.operands[0].type, value.type)
        fill = sole_step(op, Structure)
        if (
            fill
            and not any(isinstance(each.type, ShapedType) for each in fill.inputs)
            and (each := _yielded_for(value))
        ):
            for argument, source in zip(op.body.arguments, fill.inputs, strict=False):
                self._known[argument] = self.of(source, depth)
            return number if isinstance(number := self.of(each, depth), Number) else None
        return number_in(constant_of(value))


Bounds = tuple[Number, Number]


class Ranges:
    """Bounds on elements, enough to tell that what follows a ReLU isn't negative."""

    def __init__(self) -> None:
        self._known: dict[tuple[Value, Frame], Bounds] = {}
        self.stored: dict[Buffer, Bounds] = {}  # what buffers hold just now

    def of(self, value: Value | Attribute, frame: Frame, depth: int = 0) -> Bounds:
        if isinstance(value, Attribute):
            number = number_in(value)
            return (-math.inf, math.inf) if number is None else (number, number)
        if is_memref(value) and not sole_step(value.defining_op, Pad):
            anything = extremes(value.type)
            held = [self.stored.get(each, anything) for each in buffers_behind(value, frame)]
            return hull(held) or anything
        if (value, frame) not in self._known:
            self._known[value, frame] = least, most = extremes(value.type)
            found = self._work_out(value, frame, depth + 1) if depth < _DEEPEST else None
            if found and found[0] <= found[1]:
                self._known[value, frame] = max(least, found[0]), min(most, found[1])
        return self._known[value, frame]

    def _work_out(self, value: Value, frame: Frame, depth: int) -> Bounds | None:
        if passed := frame.passed_for(value) or frame.returned.get(value):
            return self.of(passed.value, passed.frame, depth)
        if known_op(value) and (constant := constant_of(value)):
            return self.of(constant, frame)
        if call := call_of(value) or _accumulation(value):
            return _bounds_of(call, [self.of(each, frame, depth) for each in call.operands])
        return hull([self.of(each, frame, depth) for each in _made_of(value)])


def hull(parts: Sequence[Bounds]) -> Bounds | None:
    return (min(a for a, _ in parts), max(b for _, b in parts)) if parts else None


def _accumulation(value: Value) -> Elementwise | None:
    """One step of the reduction that gives the value, which has the bounds of them all."""
    match step := step_behind(value):
        case Reduce() | Windowed(filters=None, zero_point=None, result_zero_point=None) if (
            combiner := combiner_of(step)
        ):
            return Elementwise(value, combiner, [step.source, *filter(None, [step.initial])])
    return None


def _made_of(value: Value) -> Sequence[Value]:
    """The values that each of its elements comes from."""
    if isinstance(value.owner, Block):
        parent = value.owner.parent_op
        return parent.operands[value.index :][:1] if parent and sole_step(parent, Structure) else []
    steps = meaning_of(value.defining_op) if value.defining_op else []
    if steps and isinstance(pad := steps[0], Pad):
        return [pad.source, pad.value] if pad.value else [] if pad.body else [pad.source]
    match step_behind(value):
        case Concat(sources=sources):
            return sources
        case Transfer(base=source, padding=Value() as filler):
            return [source, filler]
        case Insert(place=place):
            return [place.result, place.source]
        case Copy(source=source):
            return [source]
        case Structure() if each := _yielded_for(value):
            return [each]
    return [picked] if (picked := _picked_from(value)) else []


def _bounds_of(call: Elementwise, parts: list[Bounds]) -> Bounds | None:
    stem, lows, highs = call.function.stem, [a for a, _ in parts], [b for _, b in parts]
    if sign := direction(call.function, call.result.type):
        pick = max if sign > 0 else min
        return pick(lows), pick(highs)
    if stem == "select":
        return hull(parts[1:])
    if stem.startswith("clamp"):
        return min(lows[1:]), highs[2]
    if stem == "convert":
        is_reread = call.function.name.endswith("_unsigned") != is_unsigned(call.operands[0].type)
        return (
            parts[0]
            if not is_reread
            else (0, math.inf)
            if "unsigned" in call.function.name
            else None
        )
    if stem == "neg":
        return -highs[0], -lows[0]
    is_square = stem == "mul" and [call.operands[0]] == list(call.operands[1:2])
    keeps_sign = stem in ("add", "mul", "div") and min(lows) >= 0
    return (0, math.inf) if stem in _NEVER_NEGATIVE or is_square or keeps_sign else None
