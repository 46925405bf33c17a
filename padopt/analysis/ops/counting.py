"""Counted loops: which iterations are sure to run, and whether a loop with its own test counts."""

from collections.abc import Callable, Iterable, Sequence

from padopt.analysis.frames import known_op, width_of
from padopt.analysis.iterations import Loop
from padopt.analysis.operators import all_of, at_least, ceil_div, equal, less, maximum, signed_range
from padopt.analysis.paths import Path
from padopt.analysis.state import State
from padopt.analysis.terms import Counter, Subject, Term, atom_of, high, low, next_serial, term_of
from padopt.ir import Block, Value
from padopt.ir.builder import constant_integer
from padopt.meaning import step_behind
from padopt.meaning.steps import Elementwise
from padopt.text.records import Record

_MOST_SURE_ITERATIONS = 16


class Range(Record):
    first: Term
    limit: Term
    step: Term = 1

    @property
    def length(self) -> Term:
        return maximum(ceil_div(self.limit - self.first, self.step), 0)


def counter_for(span: Range, subject: Subject) -> Term:
    """It means something only where the range isn't empty."""
    return term_of(Counter(*span, subject)) if less(span.first, span.limit) != 0 else span.first


def begin_loop(state: State, blocks: Sequence[Block], path: Path, counters: Iterable[Term]) -> Loop:
    return Loop(blocks, state.frame, path, counters, next_serial(), len(state.suspicions))


def end_loop(state: State, loop: Loop, end: Path) -> Term:
    """Return the condition for the body to go on, without which later iterations don't run."""
    for watcher in state.watchers.values():
        watcher.end_loop(state, loop)
    if end is loop.path or (goes_on := end.since(loop.path)) == 1:
        return 1
    atoms, raised = set(map(atom_of, loop.counters)), state.suspicions[loop.suspicions :]
    if late := [each for each in raised if not each.late_in.isdisjoint(atoms)]:
        state.suspicions[loop.suspicions :] = [e for e in raised if e.late_in.isdisjoint(atoms)]
        is_sure = _sure_iterations(state, loop, goes_on)
        for suspicion in late:
            suspicion.retry(is_sure)
    return goes_on


def _sure_iterations(state: State, loop: Loop, goes_on: Term) -> Term:
    """The condition for being in one of the first few iterations, up to one that may stop."""
    counters = [atom for atom in map(atom_of, loop.counters) if isinstance(atom, Counter)]
    firsts = all_of(equal(term_of(each), each.first) for each in counters)
    if len(counters) > 1:
        return firsts
    this, last = term_of(counters[0]), counters[0].first
    for _ in range(_MOST_SURE_ITERATIONS):
        if state.solver.decide(goes_on, loop.path.given(equal(this, last))).verdict:
            break
        last += counters[0].step
    return at_least(last, this)


def range_tested(
    state: State,
    counter: Value,
    first: Term,
    step: int | None,
    condition: Value,
    varies: Callable[[Value], bool],
) -> Range | None:
    """The values of a counter that gains `step` for as long as it is below a fixed bound."""
    compare, width = known_op(condition), width_of(counter.type) or 0
    test = step_behind(condition)
    if not (compare and isinstance(test, Elementwise) and step and step > 0 and width > 1):
        return None
    name, stem = test.function.name, test.function.stem
    if not stem.startswith(("less", "greater")) or name == stem:
        return None
    tested, bound = compare.operands[:: 1 if stem.startswith("less") else -1]
    limit = constant_integer(bound) if varies(bound) else state.frame.integer(bound)
    if tested is not counter or limit is None:
        return None
    if name.endswith("_unsigned") and min(low(first), low(limit)) < 0:
        return None
    return Range(first, limit + stem.endswith("equal"), step)


def may_wrap(counter: Value, span: Range) -> bool:
    """Whether the step past the last iteration may overflow, so that the test passes again."""
    last = high(counter_for(span, Subject()))
    return last + high(span.step) > signed_range(width_of(counter.type) or 64)[1]
