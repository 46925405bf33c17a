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
from padopt.text.limits import NESTING

_ADDITIONS = ("arith.addi", "index.add")
_SHAPED_LIKE_OPERAND = {
    "tensor.insert": 1,
    "tensor.insert_slice": 1,
    "vector.transfer_write": 1,
    "tensor.cast": 0,
    "memref.cast": 0,
    "bufferization.materialize_in_destination": 1,
    "linalg.pack": 1,
    "linalg.unpack": 1,
}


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
    op = known_op(following)
    if op is None or op.name not in (*_ADDITIONS, "arith.subi", "index.sub"):
        return None
    a, b = op.operands
    if b is argument and op.name in _ADDITIONS:
        a, b = b, a
    gain = state.frame.known.get(b, constant_integer(b))
    if a is not argument or not isinstance(gain, int):
        return None
    return gain if op.name in _ADDITIONS else -gain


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
    if op.name in _SHAPED_LIKE_OPERAND:
        return op.operands[_SHAPED_LIKE_OPERAND[op.name]]
    from_end = value.index - len(op.results)
    if op.name in ("scf.for", "affine.for"):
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
    if op.name.startswith("linalg."):
        from padopt.dialects.linalg.structured import structure_of

        structure = structure_of(op)
        if structure and len(structure.outputs) == len(op.results):
            return structure.outputs[value.index]
    return None
