"""Loops. A body is walked once, with a `Counter` for each induction variable."""

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import accumulate, pairwise

from padopt.analysis.buffers import is_memref
from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import Alias, width_of
from padopt.analysis.operators import (
    as_signed,
    as_unsigned,
    at_least,
    equal,
    floor_div,
    less,
    maximum,
    minimum,
)
from padopt.analysis.ops.affine import applied, indices_for
from padopt.analysis.ops.carried import carried_fact, increment, yielded
from padopt.analysis.ops.counting import (
    Range,
    begin_loop,
    counter_for,
    end_loop,
    may_wrap,
    range_tested,
)
from padopt.analysis.ops.regions import entry_block, run_region, terminator_of
from padopt.analysis.ops.shapes import create
from padopt.analysis.paths import DEAD, Path
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Subject, Term, is_hidden
from padopt.dialects.shared.mixed import join_mixed
from padopt.ir import Block, Operation, Value
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import ArrayAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.meaning.steps import CountedLoop


def run_body(
    state: State, body: Block, path: Path, counters: Iterable[Term], on_data: bool = False
) -> None:
    """A body that may stop at an assertion casts doubt on later iterations and on what follows.

    With `on_data`, an assertion on hidden values is a check of the data, which we take to pass.
    """
    loop = begin_loop(state, [body], path, counters)
    goes_on = end_loop(state, loop, state.walk(body, path))
    if goes_on != 1 and not (on_data and is_hidden(goes_on)):
        state.path = state.path.perhaps()


def run_nest(
    state: State, op: Operation, ranges: Sequence[Range], path: Path, is_parallel: bool = False
) -> None:
    """Run a body whose leading arguments count through the ranges."""
    body = entry_block(op)
    if body and len(body.arguments) >= len(ranges):
        counters = []
        for argument, span in zip(body.arguments, ranges, strict=False):
            path = path.given(less(span.first, span.limit))
            counters.append(counter_for(span, Subject(argument)))
            state.frame.bind(argument, counters[-1])
        if is_parallel and path is not DEAD and not any(map(is_hidden, path.guards)):
            from padopt.analysis.races import Races

            state.watcher(Races).begin(state, body)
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
        total = span.length
        initials = op.operands[-len(op.results) :]
        for result, *link in zip(op.results, body.arguments[1:], initials, following, strict=True):
            argument, initial, next_value = link
            frame.initial[argument] = initial, equal(counter, span.first)
            frame.bind(argument, carried_fact(state, argument, initial, next_value, done))
            frame.bind(result, carried_fact(state, argument, initial, next_value, total))
            if next_value is argument and is_memref(argument):
                frame.sources[argument] = frame.sources[result] = [Alias(1, initial, frame)]
    run_body(state, body, path.given(less(span.first, span.limit)), [counter])


def counted_loop(state: State, op: Operation, loop: CountedLoop) -> None:
    width, path = width_of(loop.step.type) if isinstance(loop.step, Value) else 64, state.path
    firsts, limits = (indices_for(state, op, each) for each in (loop.firsts, loop.limits))
    if not (firsts and limits):
        return
    span = Range(reduce(maximum, firsts), reduce(minimum, limits), state.frame.integer(loop.step))
    if loop.is_unsigned:
        span = Range(*[as_unsigned(each, width or 64) for each in span])
    elif width == 1:
        span = Range(*[-each for each in span])
    if not (isinstance(span.step, int) and span.step > 0):
        (span,), path = _checked(state, op, [span], [loop.step])
    if width and width > 1:
        _run_sequential(state, op, span, path, width if loop.is_unsigned else None)
    else:
        run_nest(state, op, [], path.perhaps())


def _run_parallel(state: State, op: Operation, *lists: Sequence[Value | int]) -> None:
    """`lists` are the lower bounds, the upper bounds and the steps."""
    spans = [Range(*state.frame.integers(bounds)) for bounds in zip(*lists, strict=True)]
    run_nest(state, op, *_checked(state, op, spans, lists[2]), is_parallel=True)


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
    steps = op.attr("steps", ArrayAttr).integers()
    if all(firsts) and all(limits):
        spans = [
            Range(reduce(maximum, lower), reduce(minimum, upper), step)
            for lower, upper, step in zip(firsts, limits, steps, strict=True)
        ]
        run_nest(state, op, *_checked(state, op, spans, steps), is_parallel=True)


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
            first, step = frame.integer(initial), increment(state, twin, next_value)
            flag = test.operands[0]
            if span := range_tested(
                state, argument, first, step, flag, lambda value: value.block is before
            ):
                counted = twin, span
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
        outer, wraps = state.may_wrap, may_wrap(twin, span)
        state.may_wrap |= wraps
        run_body(state, after, tested.given(less(span.first, span.limit)), [counter])
        state.may_wrap = outer
        if wraps and isinstance(span.limit, int):
            state.path = state.path.perhaps()  # it may never end
        return
    run_body(state, after, tested.given(condition), [])
    if may_stop or (condition != 0 and not is_hidden(condition)):
        state.path = state.path.perhaps()  # a test that never changes may never fail


HANDLERS: dict[str, Handler] = {
    "scf.parallel": _parallel,
    "scf.forall": _forall,
    "scf.while": _while,
    "affine.parallel": _affine_parallel,
    "tensor.generate": _generate,
}
