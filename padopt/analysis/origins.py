"""Tracing a violation back to the constants, casts and allocations that led to it."""

from collections import deque
from collections.abc import Iterable

from padopt.analysis.facts import Origin
from padopt.analysis.frames import Frame
from padopt.ir import Block, Value
from padopt.ir.builder import constant_integer
from padopt.ir.types import RankedType, ShapedType

CASTS = ("tensor.cast", "memref.cast")

_MOST_ORIGINS = 5
_MOST_STEPS = 64


def origins(culprits: Iterable[Value | int], frame: Frame) -> list[Origin]:
    """The nearest ones. A static shape needs no tracing, since its type shows it."""
    found: dict[Value, Origin] = {}
    pending = deque((value, frame) for value in culprits if isinstance(value, Value))
    seen: set[tuple[Value, Frame]] = set()
    while pending and len(seen) < _MOST_STEPS and len(found) < _MOST_ORIGINS:
        step = value, frame = pending.popleft()
        if step in seen or value.has_unknown_origin or not _needs_tracing(value, frame):
            continue
        seen.add(step)
        owner = value.owner
        if isinstance(owner, Block):
            pending += _passed_to(value, owner, frame)
        elif owner and owner.definition:
            if owner.definition.constant or owner.name in (*CASTS, "func.call"):
                found[value] = Origin(owner, value, constant_integer(value))
            # The number of a dimension is no cause of its size.
            count = 1 if owner.name in ("tensor.dim", "memref.dim") else _MOST_STEPS
            pending += [(operand, frame) for operand in owner.operands[:count]]
    return list(found.values())


def _needs_tracing(value: Value, frame: Frame) -> bool:
    if isinstance(value.type, ShapedType):
        return not (isinstance(value.type, RankedType) and value.type.is_static)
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
    return [(parent.operands[1], frame)] if parent.name == "scf.for" else []
