"""Values that a loop carries. One is known if each iteration keeps its shape or adds a constant."""

from collections.abc import Sequence

from padopt.analysis.frames import Fact, known_op, width_of
from padopt.analysis.operators import wrapped
from padopt.analysis.ops.regions import entry_block, terminator_of
from padopt.analysis.state import State
from padopt.analysis.terms import Term
from padopt.ir import Operation, Value
from padopt.ir.builder import constant_integer
from padopt.ir.types import RankedType
from padopt.meaning import step_behind
from padopt.meaning.steps import (
    Cast,
    Copy,
    CountedLoop,
    Elementwise,
    Insert,
    Store,
    Structure,
    Transfer,
)
from padopt.schema.effects import effects_of
from padopt.text.limits import NESTING


def carried_fact(
    state: State, argument: Value, initial: Value, following: Value, rounds: Term | None
) -> Fact:
    """The fact after this many rounds, in each of which `argument` becomes `following`."""
    if isinstance(argument.type, RankedType):
        if not argument.type.is_static and _shape_root(state, following) is argument:
            return state.frame.fact(initial)
        return None
    if following is argument:
        return state.frame.fact(initial)
    width, gain = width_of(argument.type), increment(state, argument, following)
    if gain is None or rounds is None or not width or width == 1:
        return None
    return wrapped(state.frame.integer(initial) + gain * rounds, width)


def increment(state: State, argument: Value, following: Value) -> int | None:
    """The constant by which `following` exceeds `argument`. Ask before walking the body."""
    op, step = known_op(following), step_behind(following)
    if not (op and isinstance(step, Elementwise) and step.function.name in ("add", "sub")):
        return None
    is_sum = step.function.name == "add"
    a, b = op.operands
    if b is argument and is_sum:
        a, b = b, a
    gain = state.frame.known.get(b, constant_integer(b))
    if a is not argument or not isinstance(gain, int):
        return None
    return gain if is_sum else -gain


def yielded(op: Operation, count: int, region: int = 0) -> Sequence[Value] | None:
    """The operands of a region's terminator, if there are as many as there should be."""
    block = entry_block(op, region)
    last = terminator_of(block) if block else None
    return last.operands if last and len(last.operands) == count else None


def _shape_root(state: State, value: Value, depth: int = 0) -> Value:
    """The earliest value that is sure to have the same shape."""
    roots, chain = state.shape_roots, []
    while value not in roots:
        roots[value] = value
        chain.append(value)
        if depth < NESTING:
            value = _shaped_like(state, value, depth + 1) or value
    roots.update(dict.fromkeys(chain, roots[value]))
    return roots[value]


def _shaped_like(state: State, value: Value, depth: int) -> Value | None:
    op = known_op(value)
    if op is None:
        return None
    match step := step_behind(value):
        case Cast(source=like) | Store(target=like) | Copy(target=Value() as like):
            return like
        case Insert(place=place):
            return place.source
        case Transfer(base=base) if value is not step.vector:
            return base
        case Structure(outputs=outputs):
            return outputs[value.index] if len(outputs) == len(op.results) else None
    from_end = value.index - len(op.results)
    if isinstance(step, CountedLoop):
        following = yielded(op, len(op.results))
        if not following or len(op.body.arguments) <= len(op.results):
            return None
        keeps_shape = _shape_root(state, following[from_end], depth) is op.body.arguments[from_end]
        return op.operands[from_end] if keeps_shape else None
    if op.name in ("scf.if", "affine.if"):
        arms = [yielded(op, len(op.results), region) for region in (0, 1)]
        roots = {_shape_root(state, arm[from_end], depth) if arm else None for arm in arms}
        return roots.pop() if len(roots) == 1 else None
    if op.name == "scf.forall":
        return op.operands[from_end]
    effects = effects_of(op)  # the destination of a pack, for one
    return (
        op.group(effects.writes[0])[0]
        if effects and effects.memrefs_only and effects.writes
        else None
    )
