"""Ops that read or write elements or slices, and `dim`."""

from collections.abc import Sequence

from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import Sizes
from padopt.analysis.operators import all_of, any_of, at_least, equal, less, select, within
from padopt.analysis.ops.affine import applied
from padopt.analysis.ops.regions import run_region
from padopt.analysis.ops.shapes import require_sizes
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Counter, Term, high, low, variables_of
from padopt.dialects.shared.mixed import mixed_of
from padopt.dialects.shared.slices import dropped_dims
from padopt.ir import Operation, Value
from padopt.ir.types import VectorType, element_of, shape_of

_LONGEST_TABLE = 16
"""Entries that a varying index may choose among."""


def _access(
    state: State, op: Operation, position: int, indices: Sequence[Term], lanes: Sequence[int] = ()
) -> None:
    """`position` is that of the operand that is accessed, which the index operands follow."""
    operand = op.operands[position]
    sizes, verdict = state.frame.sizes(operand), Verdict.UNKNOWN
    if sizes is not None and len(sizes) == len(indices):
        verdict = Verdict.SAFE
        written = op.operands[position + 1 :]
        for dim, index in enumerate(indices):
            from_end = len(sizes) - dim
            span = index, (index + (lanes[-from_end] - 1) if from_end <= len(lanes) else index)
            culprits = (*written, operand) if "map" in op.attributes else (written[dim], operand)
            found = state.require_inside(op, Kind.INDEX, operand, dim, span, sizes[dim], culprits)
            verdict = max(verdict, found)
    state.count_access(op, verdict)


def _indexed(position: int) -> Handler:
    def handle(state: State, op: Operation) -> None:
        _access(state, op, position, state.frame.integers(op.operands[position + 1 :]))

    return handle


def _mapped(position: int) -> Handler:
    def handle(state: State, op: Operation) -> None:
        moved = (op.operands[0] if position else op.result).type
        is_run = isinstance(moved, VectorType) and moved is not element_of(
            op.operands[position].type
        )
        lanes = shape_of(moved) or () if is_run else ()
        _access(state, op, position, applied(state, op, "map", op.operands[position + 1 :]), lanes)

    return handle


def _extract(state: State, op: Operation) -> None:
    indices = state.frame.integers(op.operands[1:])
    _access(state, op, 0, indices)
    shape = shape_of(op.operands[0].type)
    if shape is not None and (elements := state.frame.elements(op.operands[0])):
        position: Term = 0
        for index, size in zip(indices, shape, strict=True):
            if low(index) < 0 or high(index) >= size:
                return
            position = position * size + index
        state.frame.bind(op.result, _look_up(elements, position))


def _look_up(table: Sequence[Term], index: Term) -> Term | None:
    if low(index) < 0 or high(index) >= len(table) or high(index) - low(index) >= _LONGEST_TABLE:
        return None
    entry = table[high(index)]
    for position in reversed(range(low(index), high(index))):
        entry = select(equal(index, position), table[position], entry)
    return entry


def _insert(state: State, op: Operation) -> None:
    _access(state, op, 1, state.frame.integers(op.operands[2:]))
    state.frame.bind(op.result, state.frame.sizes(op.operands[1]))


def _update_atomically(state: State, op: Operation) -> None:
    _access(state, op, 0, state.frame.integers(op.operands[1:]))
    run_region(state, op.regions[0], state.path)


def _dim(state: State, op: Operation) -> None:
    source, written = op.operands
    sizes, index = state.frame.sizes(source), state.frame.integer(written)
    if sizes is None:
        goal = at_least(index, 0)
        state.require(op, Kind.DIMENSION, goal, [written], first=index)
        return
    culprits = [written] if shape_of(source.type) is not None else op.operands[::-1]
    state.require(
        op, Kind.DIMENSION, within(index, len(sizes)), culprits, first=index, size=len(sizes)
    )
    state.frame.bind(op.result, _look_up(sizes, index))


def _slice(state: State, op: Operation, whole: Value) -> Sizes | None:
    """Check a slice of `whole`, and return its sizes before any are dropped."""
    lists = [mixed_of(op, name) for name in ("offsets", "sizes", "strides")]
    extents, sizes = state.frame.sizes(whole), require_sizes(state, op, lists[1])
    if extents is None or sizes is None or len(extents) != len(sizes):
        state.count_access(op, Verdict.UNKNOWN)
        return sizes
    verdict = Verdict.SAFE
    for dim, written in enumerate(zip(*lists, strict=True)):
        (offset, size, stride), extent = state.frame.integers(written), extents[dim]
        path = state.nonempty(sizes[:dim] + sizes[dim + 1 :])
        is_empty = less(size, 1)
        if not isinstance(size, int) and not size.hidden:
            # Only at the very end is a slice meant to be empty. Elsewhere, judge it when it isn't.
            path = path.given(any_of([at_least(size, 1), equal(offset, extent)]))
        span, culprits = (offset, offset + (size - 1) * stride), (*written, whole)
        if is_empty != 1:
            found = state.require_inside(
                op, Kind.SLICE, whole, dim, span, extent, culprits, path, is_empty
            )
            verdict = max(verdict, found)
    has_elements = all_of(at_least(size, 1) for size in sizes)
    if has_elements != 1 and verdict is not Verdict.WRONG:
        verdict = max(verdict, _check_start(state, op, whole, has_elements, verdict))
    state.count_access(op, verdict)
    return sizes


def _check_start(
    state: State, op: Operation, whole: Value, has_elements: Term, verdict: Verdict
) -> Verdict:
    """An empty slice may start at the very end, but no further."""
    places = zip(mixed_of(op, "offsets"), state.frame.sizes(whole) or (), strict=False)
    is_fixed = all(isinstance(variable, Counter) for variable in variables_of(has_elements))
    for dim, (written, extent) in enumerate(places):
        offset = state.frame.integer(written)
        goal = within(offset, extent + 1)
        if is_fixed:
            goal, numbers = any_of([has_elements, goal]), {"first": offset, "size": extent}
            found = state.require(op, Kind.EMPTY_SLICE, goal, [written, whole], dim=dim, **numbers)
            verdict = max(verdict, found)
        elif verdict is Verdict.SAFE and state.solver.decide(goal, state.path).verdict:
            verdict = Verdict.UNKNOWN  # with the inputs' sizes in it, the question is too dear
    return verdict


def kept_dims(op: Operation, part: Value) -> list[int] | None:
    """Which of a slice's dimensions the type of `part` has."""
    static, shape = op.integers("static_sizes"), shape_of(part.type)
    dropped = None if shape is None else dropped_dims(static, shape)
    return None if dropped is None else [dim for dim in range(len(static)) if dim not in dropped]


def _take_slice(state: State, op: Operation) -> None:
    sizes = _slice(state, op, op.operands[0])
    if sizes is not None and (kept := kept_dims(op, op.result)):
        state.frame.bind(op.result, tuple(sizes[dim] for dim in kept))


def _insert_slice(state: State, op: Operation) -> None:
    part, whole = op.operands[:2]
    sizes = _slice(state, op, whole)
    state.frame.bind_all(op.results, [state.frame.sizes(whole)])
    given, kept = state.frame.sizes(part), kept_dims(op, part)
    if sizes is None or given is None or kept is None:
        return
    written = mixed_of(op, "sizes")
    for dim, (size, position) in enumerate(zip(given, kept, strict=True)):
        expected, culprits = sizes[position], [part, written[position]]
        goal = equal(size, expected)
        state.require(op, Kind.INSERTED_SIZE, goal, culprits, dim=dim, size=size, expected=expected)


HANDLERS: dict[str, Handler] = {
    "tensor.extract": _extract,
    "tensor.insert": _insert,
    "tensor.extract_slice": _take_slice,
    "tensor.insert_slice": _insert_slice,
    "tensor.parallel_insert_slice": _insert_slice,
    "tensor.dim": _dim,
    "memref.load": _indexed(0),
    "memref.store": _indexed(1),
    "memref.atomic_rmw": _indexed(1),
    "memref.generic_atomic_rmw": _update_atomically,
    "memref.subview": _take_slice,
    "memref.dim": _dim,
    "affine.load": _mapped(0),
    "affine.store": _mapped(1),
    "affine.vector_load": _mapped(0),
    "affine.vector_store": _mapped(1),
}
