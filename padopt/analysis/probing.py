"""Evaluating a question at chosen points: the corners of its loops, or all of a small domain."""

from collections.abc import Iterator, Sequence
from itertools import islice

from padopt.analysis.operators import Overflow, Point, evaluate, plain_value
from padopt.analysis.terms import Application, Counter, Sum, Term, Variable, atom_of, variables_of
from padopt.text.records import Record

_MOST_CORNERS = 64
_ROOMY = 1 << 20


class Question:
    """Does `goal` hold wherever all of `guards` do?"""

    def __init__(self, goal: Term, guards: Sequence[Sum]) -> None:
        self.goal = goal
        self.guards = guards
        variables = variables_of(goal).union(*[guard.variables for guard in guards])
        # A counter is younger than all that its bounds depend on.
        self.variables = sorted(variables, key=lambda variable: variable.serial)
        self.counters = [v for v in self.variables if isinstance(v, Counter)]
        self.unknowns = [v for v in self.variables if not isinstance(v, Counter)]

    def is_witness(self, point: Point) -> bool:
        """Whether a real execution, free of overflow, gets to `point` and misses the goal."""
        try:
            in_loops = all(point[counter] in _values(counter, point) for counter in self.counters)
            return in_loops and self.is_reached(point) and not evaluate(self.goal, point)
        except Overflow:
            return False

    def is_reached(self, point: Point) -> bool:
        return all(evaluate(guard, point) for guard in self.guards)


class Probe(Record):
    """`complete` means that every iteration was tried, and `reached` that one passed the guards."""

    witness: Point | None = None
    complete: bool = False
    reached: bool = False


def survey(question: Question, unknowns: Point, most_points: int) -> Probe:
    """Look for a witness among the iterations that these values of the unknowns lead to."""
    reached = False
    try:
        for corners_only, budget in ((True, _MOST_CORNERS), (False, most_points)):
            points = _iterations(question.counters, unknowns, corners_only)
            for point in islice(points, budget):
                if point is not None and question.is_reached(point):
                    reached = True
                    if not evaluate(question.goal, point):
                        return Probe(point)
        return Probe(None, not any(True for _ in islice(points, 1)), reached)
    except Overflow:
        return Probe()


def _values(counter: Counter, point: Point) -> range:
    first, limit, step = (evaluate(t, point) for t in (counter.first, counter.limit, counter.step))
    return range(first, limit, step)


def _iterations(
    counters: Sequence[Counter], outer: Point, corners_only: bool
) -> Iterator[Point | None]:
    """None stands for an empty loop, so that a budget counts those too."""
    if not counters:
        yield dict(outer)
        return
    values = _values(counters[0], outer)
    if not values:
        yield None
        return
    for value in sorted({values[0], values[-1]}) if corners_only else values:
        yield from _iterations(counters[1:], {**outer, counters[0]: value}, corners_only)


def samples(question: Question) -> Iterator[Point]:
    """Values for the unknowns: small ones, and then with each that the goal has at an extreme."""
    base: Point = {variable: plain_value(variable) for variable in question.unknowns}
    base.update({variable: plain_value(variable, 0) for variable in _only_in_starts(question)})
    for guard in question.guards:
        base.update(_pinned(guard))
    yield dict(base)
    if pinned := _pinned(question.goal):
        yield {**base, **pinned}
    in_goal = variables_of(question.goal)
    for variable in question.unknowns:
        if variable in in_goal:
            for number in sorted({plain_value(variable, n) for n in (-1, 0, _ROOMY)}):
                yield {**base, variable: number}


def _only_in_starts(question: Question) -> set[Variable]:
    """Such as a workgroup's number. Unless they are 0, a loop with a small limit is empty."""
    starts = {each for counter in question.counters for each in variables_of(counter.first)}
    steps = {each for counter in question.counters for each in variables_of(counter.step)}
    return {each for each in starts - steps if not isinstance(each, Counter)}


def _pinned(condition: Term) -> Point:
    """The value that a condition of the form `unknown == constant` asks for."""
    test = atom_of(condition)
    if isinstance(test, Application) and test.kind == "zero":
        gap = test.operands[0]
        if isinstance(gap, Sum) and len(gap.parts) == 1:
            ((atom, factor),) = gap.parts.items()
            if isinstance(atom, Variable) and not isinstance(atom, Counter):
                return {atom: plain_value(atom, -gap.constant // factor)}
    return {}
