"""Ops that take or replace a slice."""

from padopt.analysis.amounts import PLACEHOLDER, terms_of
from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import Sizes
from padopt.analysis.operators import (
    all_of,
    any_of,
    at_least,
    equal,
    less,
    maximum,
    minimum,
    select,
    within,
)
from padopt.analysis.ops.shapes import are_sizes, give_result, ranked_sizes, require_sizes
from padopt.analysis.state import State
from padopt.analysis.terms import (
    Counter,
    Subject,
    Term,
    Variable,
    is_hidden,
    term_of,
    variables_of,
)
from padopt.ir import Operation
from padopt.ir.types import VectorType
from padopt.meaning.amounts import values_in
from padopt.meaning.steps import Insert, Slice


def _slice(state: State, op: Operation, step: Slice) -> Sizes | None:
    """Check a slice, and return its sizes before any are dropped."""
    whole = step.source
    extents, sizes = state.frame.sizes(whole), require_sizes(state, op, step.sizes)
    if extents is None or sizes is None or len(extents) != len(sizes):
        state.trust(step.result, Verdict.UNKNOWN)
        state.count_access(op, Verdict.UNKNOWN)
        return sizes
    verdict = Verdict.SAFE
    offsets = _clamped(state, step) if step.clamps else terms_of(step.offsets, state.frame)
    rows = zip(offsets, sizes, terms_of(step.strides, state.frame), extents, strict=True)
    for dim, (offset, size, stride, extent) in enumerate(rows):
        written = values_in(step.offsets[dim], step.sizes[dim], step.strides[dim])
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
        verdict = max(verdict, _check_start(state, op, step, offsets, has_elements, verdict))
    state.count_access(op, verdict)
    state.trust(step.result, verdict)
    return sizes


def _check_start(
    state: State,
    op: Operation,
    step: Slice,
    offsets: list[Term],
    has_elements: Term,
    verdict: Verdict,
) -> Verdict:
    """An empty slice may start at the very end, but no further."""
    places = zip(offsets, state.frame.sizes(step.source) or (), strict=False)
    is_fixed = all(isinstance(variable, Counter) for variable in variables_of(has_elements))
    for dim, (offset, extent) in enumerate(places):
        culprits = [*values_in(step.offsets[dim]), step.source]
        goal = within(offset, extent + 1)
        if is_fixed:
            goal, numbers = any_of([has_elements, goal]), {"first": offset, "size": extent}
            found = state.require(op, Kind.EMPTY_SLICE, goal, culprits, dim=dim, **numbers)
            verdict = max(verdict, found)
        elif verdict is Verdict.SAFE and state.solver.decide(goal, state.path).verdict:
            verdict = Verdict.UNKNOWN  # with the inputs' sizes in it, the question is too dear
    return verdict


def _clamped(state: State, step: Slice) -> list[Term]:
    """If the slice fits at all, it fits wherever it starts."""
    frame, starts = state.frame, []
    rows = zip(
        step.offsets, terms_of(step.sizes, frame), frame.sizes(step.source) or (), strict=False
    )
    for written, length, size in rows:
        (start,), last = terms_of([written], frame), size - length
        if not is_hidden(start):
            starts.append(maximum(minimum(start, last), 0))
        elif isinstance(last, int) and last > 0:
            starts.append(term_of(Variable(0, last, Subject(values_in(written)[0]), True)))
        else:
            starts.append(0)
    return starts


def _open_ended(state: State, op: Operation, step: Slice) -> Sizes | None:
    starts, lengths = (
        terms_of(step.offsets, state.frame),
        terms_of(step.sizes, state.frame, raw=True),
    )
    if not are_sizes(state, op, lengths, op.operands[-1:], PLACEHOLDER):
        return None
    source, sizes, verdict = step.source, [], Verdict.SAFE
    path = state.nonempty(length for length in lengths if length != PLACEHOLDER)
    extents = ranked_sizes(state, source, len(starts))
    for dim, (start, length, extent) in enumerate(zip(starts, lengths, extents, strict=True)):
        to_end = equal(length, PLACEHOLDER)
        sizes.append(select(to_end, extent - start, length))
        span = start, select(to_end, extent - 1, start + length - 1)
        is_empty = equal(sizes[-1], 0)
        found = state.require_inside(
            op, Kind.TOSA_SLICE, source, dim, span, extent, op.operands[::-1], path, is_empty
        )
        verdict = max(verdict, found)
    state.count_access(op, verdict)
    return None if verdict is Verdict.WRONG else tuple(sizes)


def take_slice(state: State, op: Operation, step: Slice) -> None:
    if isinstance(step.source.type, VectorType):
        return  # the verifier has checked it
    if (sizes := (_open_ended if step.to_end else _slice)(state, op, step)) is not None:
        give_result(state, op, [sizes[dim] for dim in step.kept], op.operands[::-1])


def insert_slice(state: State, op: Operation, step: Insert) -> None:
    place = step.place
    if isinstance(place.source.type, VectorType):
        return
    sizes = _slice(state, op, place)
    if step.result:
        give_result(state, op, state.frame.sizes(place.source), [place.source])
    if sizes is None:
        return
    pairs = zip(state.frame.sizes(place.result) or (), place.kept, strict=False)
    for dim, (size, position) in enumerate(pairs):
        expected, culprits = sizes[position], [place.result, *values_in(place.sizes[position])]
        goal = equal(size, expected)
        state.require(op, Kind.INSERTED_SIZE, goal, culprits, dim=dim, size=size, expected=expected)
