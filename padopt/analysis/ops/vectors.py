"""Vector loads, stores and transfers, and positions within a vector."""

from functools import partial

from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import Sizes
from padopt.analysis.lanes import VSCALE, Reach, lane_counts, reach_of
from padopt.analysis.operators import (
    all_of,
    any_of,
    at_least,
    equal,
    minimum,
    negation,
    product,
    within,
)
from padopt.analysis.ops.arithmetic import add_poison
from padopt.analysis.ops.regions import execute
from padopt.analysis.shortcuts import always_holds
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, low
from padopt.dialects.shared.mixed import join_mixed
from padopt.ir import Operation, Value
from padopt.ir.types import MemRefType, VectorType
from padopt.meaning.steps import Transfer

_POISON_POSITION = -1


def transfer(state: State, op: Operation, step: Transfer) -> None:
    base, reach = step.base, reach_of(op, state.frame)
    sizes = state.frame.sizes(base)
    if step.result is not step.vector:
        state.frame.bind_all(op.results, [sizes])
    if reach is None or sizes is None or len(sizes) != len(reach.runs):
        state.count_access(op, Verdict.UNKNOWN)
        return
    verdict = Verdict.UNKNOWN if state.may_overreach(base) else Verdict.SAFE
    indices, is_idle = step.indices, negation(reach.is_active)
    for dim, (run, size) in enumerate(zip(reach.runs, sizes, strict=True)):
        first, last = run.start + run.lanes[0], run.start + run.lanes[1] - 1
        if run.is_clipped and low(first) >= 0 and not state.visit(op):
            continue
        is_plain = step.mask is None and step.in_bounds is None
        kind, excuse = Kind.OVERHANG if is_plain else Kind.LANES, is_idle
        if run.is_clipped:
            last, excuse = minimum(last, size - 1), any_of([excuse, at_least(first, size)])
        elif step.in_bounds is not None and run.along is not None:
            kind = Kind.CLAIMED_LANES
        elif run.along is not None and _spans_rows(op, reach, sizes):
            stays_in_row = all_of([within(first, size), within(last, size)])
            if not always_holds(stays_in_row):
                verdict = max(verdict, _check_rows(state, op, kind, reach, sizes))
                continue
        culprits = indices[dim], base
        found = state.require_inside(
            op, kind, base, dim, (first, last), size, culprits, None, excuse
        )
        verdict = max(verdict, found)
    state.count_access(op, verdict)


def _spans_rows(op: Operation, reach: Reach, sizes: Sizes) -> bool:
    """Whether a flat vector may run on into the next rows of a dense memref.

    Programs load so on purpose. A store would overwrite them, so it must be longer than a row.
    """
    vector, base = reach.vector.type_as(VectorType), reach.base.type
    if not (isinstance(base, MemRefType) and base.layout is None and base.rank > 1 == vector.rank):
        return False
    is_load = reach.vector in op.results and all(isinstance(size, int) for size in sizes)
    return is_load or at_least(vector.shape[0], sizes[-1] + 1) == 1


def _check_rows(state: State, op: Operation, kind: Kind, reach: Reach, sizes: Sizes) -> Verdict:
    start: Term = 0
    for run, size in zip(reach.runs, sizes, strict=True):
        start = start * size + run.start
    first, stop = (start + lane for lane in reach.runs[-1].lanes)
    size, culprits = product(sizes), [*op.group("indices"), reach.base]
    goal = any_of([negation(reach.is_active), all_of([at_least(first, 0), at_least(size, stop)])])
    return state.require(op, kind, goal, culprits, first=first, last=stop - 1, size=size)


def _check_position(
    state: State,
    op: Operation,
    vector: Value,
    dim: int,
    written: int | Value,
    count: Term,
    is_harmful: Term,
) -> Verdict:
    index, excuse = state.frame.integer(written), negation(is_harmful)
    return state.require_inside(
        op, Kind.POSITION, vector, dim, (index, index), count, [written], None, excuse
    )


def _position(operand: int) -> Handler:
    def handle(state: State, op: Operation) -> None:
        vector, verdict = op.operands[operand], Verdict.SAFE
        if len(op.operands) == operand + 1:
            return  # the verifier has checked it
        written = join_mixed(op.integers("static_position"), op.operands[operand + 1 :])
        counts = lane_counts(vector.type) if isinstance(vector.type, VectorType) else ()
        for dim, (each, count) in enumerate(zip(written, counts, strict=False)):
            index = state.frame.integer(each)
            is_fine = any_of([within(index, count), equal(index, _POISON_POSITION)])
            check = partial(_check_position, state, op, vector, dim, each, count)
            if state.solver.decide(is_fine, state.path).verdict is Verdict.SAFE:
                verdict = max(verdict, check(0))
            else:
                verdict = Verdict.UNKNOWN
                add_poison(state, op.result, negation(is_fine), check, is_whole=True)
        state.count_access(op, verdict)

    return handle


HANDLERS: dict[str, Handler] = {
    "vector.extract": _position(0),
    "vector.insert": _position(1),
    "vector.mask": execute,
    "vector.vscale": lambda state, op: state.frame.bind(op.result, VSCALE),
}
