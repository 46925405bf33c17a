"""Loops. A body is walked once, with a `Counter` for each induction variable."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate, pairwise
from typing import NamedTuple

from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import known_op, width_of
from padopt.analysis.operators import (
    as_signed,
    at_least,
    ceil_div,
    equal,
    floor_div,
    less,
    maximum,
    minimum,
)
from padopt.analysis.ops.affine import applied
from padopt.analysis.ops.carried import carried_fact, increment, yielded
from padopt.analysis.ops.integers import signed, unsigned
from padopt.analysis.ops.regions import entry_block, run_region, terminator_of
from padopt.analysis.ops.shapes import create
from padopt.analysis.paths import DEAD, Path
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Counter, Subject, Term, atom_of, is_hidden, term_of
from padopt.dialects.shared.mixed import join_mixed
from padopt.ir import Block, Operation, Value
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import ArrayAttr, IntegerAttr
from padopt.ir.builder import constant_integer
from padopt.ir.elements import DenseElementsAttr

_SLT, _SLE = 2, 3


class Range(NamedTuple):
    first: Term
    limit: Term
    step: Term = 1


def counter_for(span: Range, subject: Subject) -> Term:
    """It means something only where the range isn't empty."""
    return term_of(Counter(*span, subject)) if less(span.first, span.limit) != 0 else span.first


def run_body(
    state: State, body: Block, path: Path, counters: Iterable[Term], on_data: bool = False
) -> None:
    """A body that may stop at an assertion casts doubt on later iterations and on what follows.

    With `on_data`, an assertion on hidden values is a check of the data, which we take to pass.
    """
    start = len(state.suspicions)
    end = state.walk(body, path)
    if end is path or (goes_on := end.since(path)) == 1:
        return
    atoms = set(map(atom_of, counters))
    for suspicion in state.suspicions[start:]:
        suspicion.stands &= suspicion.late_in.isdisjoint(atoms)
    if not (on_data and is_hidden(goes_on)):
        state.path = state.path.perhaps()


def run_nest(state: State, op: Operation, ranges: Sequence[Range], path: Path) -> None:
    """Run a body whose leading arguments count through the ranges."""
    body = entry_block(op)
    if body and len(body.arguments) >= len(ranges):
        counters = []
        for argument, span in zip(body.arguments, ranges, strict=False):
            path = path.given(less(span.first, span.limit))
            counters.append(counter_for(span, Subject(argument)))
            state.frame.bind(argument, counters[-1])
        run_body(state, body, path, counters)


def _checked(
    state: State, op: Operation, spans: Iterable[Range], steps: Iterable[Value | int]
) -> tuple[list[Range], Path]:
    """The ranges with steps that are plainly positive, and the path on which they are."""
    path, ranges = state.path, []
    for span, written in zip(spans, steps, strict=True):
        is_positive = at_least(span.step, 1)
        verdict = state.require(op, Kind.STEP, is_positive, [written], step=span.step)
        path = DEAD if verdict is Verdict.WRONG else path.given(is_positive)
        ranges.append(span._replace(step=maximum(span.step, 1)))
    return ranges, path


def _run_sequential(
    state: State, op: Operation, span: Range, path: Path, unsigned_width: int | None = None
) -> None:
    body, frame = entry_block(op), state.frame
    if body is None or len(body.arguments) != 1 + len(op.results):
        return
    counter = counter_for(span, Subject(body.arguments[0]))
    frame.bind(body.arguments[0], as_signed(counter, unsigned_width) if unsigned_width else counter)
    if op.results and (following := yielded(op, len(op.results))):
        done = floor_div(counter - span.first, span.step)
        total = maximum(ceil_div(span.limit - span.first, span.step), 0)
        initials = op.operands[-len(op.results) :]
        for result, *link in zip(op.results, body.arguments[1:], initials, following, strict=True):
            argument, initial, next_value = link
            frame.initial[argument] = initial, equal(counter, span.first)
            frame.bind(argument, carried_fact(state, argument, initial, next_value, done))
            frame.bind(result, carried_fact(state, argument, initial, next_value, total))
    run_body(state, body, path.given(less(span.first, span.limit)), [counter])


def _for(state: State, op: Operation) -> None:
    is_unsigned = "unsignedCmp" in op.attributes
    span = Range(*[(unsigned if is_unsigned else signed)(state, v) for v in op.operands[:3]])
    width, path = width_of(op.operands[0].type), state.path
    if not (isinstance(span.step, int) and span.step > 0):
        (span,), path = _checked(state, op, [span], op.operands[2:3])
    if width and width > 1:
        _run_sequential(state, op, span, path, width if is_unsigned else None)
    else:
        run_nest(state, op, [], path.perhaps())


def _affine_for(state: State, op: Operation) -> None:
    firsts = applied(state, op, "lowerBoundMap", op.group("lowerBoundOperands"))
    limits = applied(state, op, "upperBoundMap", op.group("upperBoundOperands"))
    step = op.integer("step")
    if firsts and limits:
        span = Range(reduce(maximum, firsts), reduce(minimum, limits), step)
        (span,), path = _checked(state, op, [span], [step])
        _run_sequential(state, op, span, path)


def _run_parallel(state: State, op: Operation, *lists: Sequence[Value | int]) -> None:
    """`lists` are the lower bounds, the upper bounds and the steps."""
    spans = [Range(*state.frame.integers(bounds)) for bounds in zip(*lists, strict=True)]
    run_nest(state, op, *_checked(state, op, spans, lists[2]))


def _parallel(state: State, op: Operation) -> None:
    _run_parallel(state, op, *map(op.group, ("lowerBound", "upperBound", "step")))


def _forall(state: State, op: Operation) -> None:
    outputs, body = op.group("outputs"), entry_block(op)
    facts = state.frame.facts(outputs)
    state.frame.bind_all(op.results, facts)
    if body and outputs:
        shared = body.arguments[-len(outputs) :]
        state.frame.bind_all(shared, facts)
        for argument, output in zip(shared, outputs, strict=False):
            state.frame.initial[argument] = output, 1
    lists = [
        join_mixed(op.integers(f"static{name}"), op.group(f"dynamic{name}"))
        for name in ("LowerBound", "UpperBound", "Step")
    ]
    _run_parallel(state, op, *lists)


def _affine_parallel(state: State, op: Operation) -> None:
    split = op.attr("lowerBoundsMap", AffineMap).inputs
    firsts = _grouped_bounds(state, op, "lower", op.operands[:split])
    limits = _grouped_bounds(state, op, "upper", op.operands[split:])
    steps = [s.value for s in op.attr("steps", ArrayAttr).items if isinstance(s, IntegerAttr)]
    if all(firsts) and all(limits):
        spans = [
            Range(reduce(maximum, lower), reduce(minimum, upper), step)
            for lower, upper, step in zip(firsts, limits, steps, strict=True)
        ]
        run_nest(state, op, *_checked(state, op, spans, steps))


def _grouped_bounds(
    state: State, op: Operation, side: str, operands: Sequence[Value]
) -> list[list[Term]]:
    terms = applied(state, op, f"{side}BoundsMap", operands)
    counts = op.attr(f"{side}BoundsGroups", DenseElementsAttr).numbers()
    return [terms[start:stop] for start, stop in pairwise([0, *accumulate(counts)])]


def _generate(state: State, op: Operation) -> None:
    create(state, op, op.operands)
    run_nest(state, op, [Range(0, size) for size in state.frame.sizes(op.result) or ()], state.path)


def _while(state: State, op: Operation) -> None:
    before, after, frame = entry_block(op, 0), entry_block(op, 1), state.frame
    test = terminator_of(before) if before else None
    following = yielded(op, len(op.operands), 1)
    if not (before and after and test and following is not None):
        for region in op.regions:
            run_region(state, region, state.path.perhaps())
        return
    forwarded = dict(zip(test.operands[1:], after.arguments, strict=False))
    counted = None
    for argument, initial, next_value in zip(
        before.arguments, op.operands, following, strict=False
    ):
        if twin := forwarded.get(argument):
            frame.bind(argument, carried_fact(state, twin, initial, next_value, None))
            step, limit = increment(state, twin, next_value), _limit_on(state, argument, test)
            if step and step > 0 and limit is not None:
                counted = twin, Range(frame.integer(initial), limit, step)
    tested = state.walk(before, state.path)
    frame.bind_all(after.arguments, frame.facts(test.operands[1:]))
    condition = frame.integer(test.operands[0])
    # Hidden values change from one test to the next, so the results get their own.
    shapes = [fact if isinstance(fact, tuple) else None for fact in frame.facts(test.operands[1:])]
    frame.bind_all(op.results, shapes)
    may_stop = tested.since(state.path) != 1
    if counted and not may_stop:
        twin, span = counted
        frame.bind(twin, counter := counter_for(span, Subject(twin)))
        run_body(state, after, tested.given(less(span.first, span.limit)), [counter])
        return
    run_body(state, after, tested.given(condition), [])
    if may_stop or (condition != 0 and not is_hidden(condition)):
        state.path = state.path.perhaps()  # a test that never changes may never fail


def _limit_on(state: State, argument: Value, test: Operation) -> Term | None:
    """The bound in `argument < bound`, if that is the loop's test and the bound is fixed."""
    compare = known_op(test.operands[0])
    if not compare or compare.name != "arith.cmpi":
        return None
    (tested, bound), predicate = compare.operands, compare.integer("predicate")
    if tested is not argument or predicate not in (_SLT, _SLE):
        return None
    limit = constant_integer(bound) if bound.block is argument.block else state.frame.integer(bound)
    return None if limit is None else limit + (predicate == _SLE)


HANDLERS: dict[str, Handler] = {
    "scf.for": _for,
    "scf.parallel": _parallel,
    "scf.forall": _forall,
    "scf.while": _while,
    "affine.for": _affine_for,
    "affine.parallel": _affine_parallel,
    "tensor.generate": _generate,
}
