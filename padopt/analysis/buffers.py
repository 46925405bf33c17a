"""Which memory a memref stands for, through views, casts, branches and calls."""

from collections.abc import Iterator

from padopt.analysis.frames import Alias, Frame, known_op
from padopt.analysis.operators import all_of
from padopt.ir import Value
from padopt.ir.types import ANY_MEMREF_KIND
from padopt.schema.effects import effects_of

_MOST_STEPS = 64


def is_memref(value: Value) -> bool:
    return isinstance(value.type, ANY_MEMREF_KIND)


def buffers_of(value: Value, frame: Frame) -> list[Alias]:
    """Under each condition, the earliest value that is sure to share its allocation."""
    return [source for source, is_root in _ancestry(value, frame) if is_root]


def has_unproved_view(value: Value, frame: Frame) -> bool:
    """Whether it may come from a view that isn't proved to fit its buffer."""
    return is_memref(value) and any(
        source.value in source.frame.overreaching for source, _ in _ancestry(value, frame)
    )


def viewed_by(value: Value) -> Value | None:
    """The memref of which this one is a view."""
    op = known_op(value)
    effects = effects_of(op) if op else None
    if op and effects and effects.view_of and value.index == 0:
        return next(filter(is_memref, op.group(effects.view_of)), None)
    if op and op.name == "memref.distinct_objects":
        return op.operands[value.index]
    return None


def passed_as(value: Value, frame: Frame) -> list[Alias]:
    """The values that a call, a branch or a loop passes on under this name."""
    if passed := frame.passed_for(value):
        return [passed]
    if value in frame.sources:
        return frame.sources[value]
    if value in frame.initial:
        initial, is_first = frame.initial[value]
        return [Alias(is_first, initial, frame)]
    return []


def _ancestry(value: Value, frame: Frame) -> Iterator[tuple[Alias, bool]]:
    """Each value on the way back, and whether the way ends there."""
    pending = [Alias(1, value, frame)]
    for _ in range(_MOST_STEPS):
        if not pending:
            return
        condition, value, frame = source = pending.pop()
        viewed = viewed_by(value)
        earlier = [Alias(1, viewed, frame)] if viewed else passed_as(value, frame)
        # What a loop carries is a buffer of its own too, in the iterations after the first.
        yield source, not earlier or (value in frame.initial and value not in frame.sources)
        for each in earlier:
            if (both := all_of([condition, each.condition])) != 0:
                pending.append(each._replace(condition=both))
    yield from ((source, True) for source in pending)
