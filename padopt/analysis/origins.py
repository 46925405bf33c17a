"""Tracing a violation back to the constants, casts, pads and allocations that led to it."""

from collections import deque
from collections.abc import Iterable

from padopt.analysis.amounts import terms_of
from padopt.analysis.facts import Origin, PaddedDim
from padopt.analysis.frames import Frame, known_op
from padopt.analysis.operators import maximum
from padopt.analysis.terms import Term
from padopt.ir import Block, Value
from padopt.ir.builder import constant_integer
from padopt.ir.types import RankedType, ShapedType, shape_of
from padopt.meaning import sole_step, step_behind
from padopt.meaning.steps import Cast, CountedLoop, Dimension, Pad

_MOST_ORIGINS = 5
_MOST_STEPS = 64


def origins(culprits: Iterable[Value | int], frame: Frame) -> list[Origin]:
    """The nearest ones. A static shape is traced only to a pad, since its type shows the rest."""
    pending = deque((value, frame) for value in culprits if isinstance(value, Value))
    found = {pad.value: pad for value, _ in pending if (pad := pad_behind(value, frame))}
    seen: set[tuple[Value, Frame]] = set()
    while pending and len(seen) < _MOST_STEPS and len(found) < _MOST_ORIGINS:
        place = value, frame = pending.popleft()
        if place in seen or value.has_unknown_origin or not _needs_tracing(value, frame):
            continue
        seen.add(place)
        owner = value.owner
        if isinstance(owner, Block):
            pending += _passed_to(value, owner, frame)
        elif owner and owner.definition and owner.is_understood:
            step = step_behind(value)
            if owner.definition.constant or isinstance(step, Cast) or owner.name == "func.call":
                found[value] = Origin(owner, value, constant_integer(value))
            # The number of a dimension is no cause of its size.
            count = 1 if isinstance(step, Dimension) else _MOST_STEPS
            pending += [(operand, frame) for operand in owner.operands[:count]]
    return list(found.values())


def pad_behind(value: Value, frame: Frame) -> Origin | None:
    """The pad that gave a value its shape, through casts, calls and ops that keep the shape."""
    for _ in range(_MOST_STEPS):
        op = known_op(value)
        if passed := frame.passed_for(value):
            _, value, frame = passed
        elif op is None or not isinstance(value.type, ShapedType):
            break
        elif pad := sole_step(op, Pad):
            return Origin(op, value, padding=padded_dims(pad, frame))
        elif sole_step(op, Cast):
            value = op.operands[0]
        else:
            shape = shape_of(value.type)
            alike = [v for v in op.operands if shape_of(v.type) == shape and _is_static(v)]
            if not (shape and alike):
                break
            value = alike[0]
    return None


def _is_static(value: Value) -> bool:
    return isinstance(value.type, RankedType) and value.type.is_static


def padded_dims(pad: Pad, frame: Frame) -> list[PaddedDim]:
    """As far as the frame and the constants tell."""
    low, high, interior = (terms_of(each, frame) for each in (pad.low, pad.high, pad.interior))
    return list(map(padded_dim, low, frame.sizes(pad.source) or (), high, interior))


def padded_dim(low: Term, size: Term, high: Term, interior: Term = 0) -> PaddedDim:
    between = 0 if interior == 0 else maximum(size - 1, 0) * interior
    return PaddedDim(low, size, high, low + size + between + high, interior)


def _needs_tracing(value: Value, frame: Frame) -> bool:
    if isinstance(value.type, ShapedType):
        return not _is_static(value)
    return frame.known.get(value) is not None


def _passed_to(argument: Value, block: Block, frame: Frame) -> list[tuple[Value, Frame]]:
    parent = block.parent_op
    if argument in frame.initial:
        return [(frame.initial[argument][0], frame)]
    if parent is None or block is not parent.regions[0].blocks[0]:
        return []
    if parent is frame.function and frame.call and frame.caller:
        return [(frame.call.operands[argument.index], frame.caller)]
    # For a loop's counter, the upper bound is the likeliest cause.
    loop = sole_step(parent, CountedLoop)
    return [(limit, frame) for limit in loop.limits[:1] if isinstance(limit, Value)] if loop else []
