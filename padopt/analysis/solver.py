"""Decides whether a condition holds on a path, by the cheapest means that can.

SAFE: it holds in every execution that gets there. WRONG: some inputs get there, and for all
that do, it fails in some iteration, whatever the hidden values are. Otherwise UNKNOWN.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib.util import find_spec
from itertools import islice

from padopt.analysis.facts import Facts, Verdict
from padopt.analysis.operators import Point
from padopt.analysis.paths import DEAD, Path
from padopt.analysis.probing import Question, samples, survey
from padopt.analysis.shortcuts import always_holds
from padopt.analysis.terms import Atom, Counter, Sum, Term, Variable, is_hidden, variables_of
from padopt.text.records import Record

MOST_VARIABLES = 32
"""In one question."""

FEW_POINTS = 32
"""A domain of this size is quicker to enumerate than to hand to isl."""

MANY_POINTS = 4096
"""Enumerated as a last resort, which settles nonlinear indices."""

EFFORT = 20_000
"""For one module, with one more for each of its ops. Probing a small question is free."""

_MOST_SAMPLES = 16
_ATOMS_PER_COST = 16
_COST_OF_ISL = 3
_COST_OF_ENUMERATING = 50
_COST_OF_GIVING_UP = 1000

_VAST = 1 << 40


class Decision(Record):
    verdict: Verdict
    witness: Point = {}  # noqa: RUF012


_SAFE, _UNKNOWN = Decision(Verdict.SAFE), Decision(Verdict.UNKNOWN)


@cache
def has_isl() -> bool:
    return find_spec("islpy") is not None


class Solver:
    def __init__(self, facts: Facts, ops: int) -> None:
        self._facts = facts
        self._effort_left = EFFORT + ops
        self._outcomes: dict[tuple[Term, tuple[Sum, ...]], Decision] = {}

    def decide(self, goal: Term, path: Path) -> Decision:
        if goal == 1 or path is DEAD or goal in path.guards:
            return _SAFE
        if always_holds(goal):
            return _SAFE
        if not self._spend(len(path.guards) // _ATOMS_PER_COST):
            return _UNKNOWN
        related, others = _split(path.guards, variables_of(goal))
        outcome = self._outcome(goal, related)
        if outcome.verdict is not Verdict.WRONG:
            return outcome
        if path.partial:
            return _UNKNOWN
        witness = dict(outcome.witness)
        for group in _independent_groups(others):
            # A witness against a goal that never holds shows that the guards can be passed.
            passage = self._outcome(0, group)
            if passage.verdict is not Verdict.WRONG:
                return passage
            witness.update(passage.witness)
        return Decision(Verdict.WRONG, witness)

    def extremes(self, terms: Sequence[Term], path: Path) -> tuple[int | None, int | None]:
        """The least and the greatest value of the terms. None where only an unknown limits it."""
        bounds = [self._bounds(term, path) for term in set(terms)]
        least, most = min(a for a, _ in bounds), max(b for _, b in bounds)
        if all(isinstance(v, Counter) for term in terms for v in variables_of(term)):
            return least, most
        return least if least > -_VAST else None, most if most < _VAST else None

    def _bounds(self, term: Term, path: Path) -> tuple[int, int]:
        """Exact for an affine term, if isl is there."""
        if isinstance(term, int):
            return term, term
        question = Question(term, _split(path.guards, term.variables)[0])
        is_box = not question.guards and all(map(_has_constant_bounds, term.parts))
        if is_box or not has_isl() or len(question.variables) > MOST_VARIABLES:
            return term.low, term.high
        from padopt.analysis import polyhedra

        return polyhedra.extremes(term, question) or (term.low, term.high)

    def _outcome(self, goal: Term, guards: tuple[Sum, ...]) -> Decision:
        if goal == 0 and not guards:
            return Decision(Verdict.WRONG)
        if goal == 0 and any(guard.hidden for guard in guards):
            return _UNKNOWN
        if (goal, guards) not in self._outcomes:
            self._outcomes[goal, guards] = self._answer(Question(goal, guards))
        return self._outcomes[goal, guards]

    def _answer(self, question: Question) -> Decision:
        if len(question.variables) > MOST_VARIABLES:
            self._facts.checks_over_budget += 1
            return _UNKNOWN
        terms = question.goal, *question.guards
        atoms = len(question.variables) + sum(t.weight for t in terms if isinstance(t, Sum))
        if not self._spend(atoms // _ATOMS_PER_COST):
            return _UNKNOWN
        if outcome := _probe(question):
            return outcome
        outcome = self._ask_isl(question, _COST_OF_ISL + atoms // 4)
        if outcome is _UNKNOWN and not question.unknowns and self._spend(_COST_OF_ENUMERATING):
            outcome = _enumerate(question, MANY_POINTS) or _UNKNOWN
        if outcome is _UNKNOWN and not has_isl():
            self._facts.checks_without_isl += 1
        return outcome

    def _ask_isl(self, question: Question, cost: int) -> Decision:
        if not (has_isl() and self._spend(cost)):
            return _UNKNOWN
        from padopt.analysis import polyhedra

        answer = polyhedra.decide(question)
        if answer is None:
            self._effort_left -= _COST_OF_GIVING_UP
            self._facts.checks_over_budget += 1
            return _UNKNOWN
        verdict, point = answer
        if verdict is Verdict.WRONG and question.is_witness(point):
            return Decision(verdict, point)
        return _SAFE if verdict is Verdict.SAFE else _UNKNOWN

    def _spend(self, cost: int) -> bool:
        if cost and cost > self._effort_left:
            self._facts.checks_over_budget += 1
            return False
        self._effort_left -= cost
        return True


def _has_constant_bounds(atom: Atom) -> bool:
    if isinstance(atom, Counter):
        return all(isinstance(term, int) for term in (atom.first, atom.limit, atom.step))
    return isinstance(atom, Variable)


def _enumerate(question: Question, most_points: int) -> Decision | None:
    found = survey(question, {}, most_points)
    if found.witness is not None:
        return Decision(Verdict.WRONG, found.witness)
    return _SAFE if found.complete else None


def _probe(question: Question) -> Decision | None:
    """With unknowns, one sample that fails and one that passes show that there is no proof."""
    if not question.unknowns:
        return _enumerate(question, FEW_POINTS)
    may_fail = False
    may_pass = any(map(is_hidden, question.guards))
    for sample in islice(samples(question), _MOST_SAMPLES):
        found = survey(question, sample, FEW_POINTS)
        if found.witness is not None and question.goal == 0:
            return Decision(Verdict.WRONG, found.witness)
        may_fail |= found.witness is not None
        may_pass |= found.complete and found.reached
        if may_fail and may_pass:
            return _UNKNOWN
    return None


def _split(
    guards: Sequence[Sum], variables: frozenset[Variable]
) -> tuple[tuple[Sum, ...], list[Sum]]:
    """The guards that are linked to the variables, directly or through one another; the rest."""
    related: list[Sum] = []
    others = list(guards)
    while linked := [guard for guard in others if not variables.isdisjoint(guard.variables)]:
        others = [guard for guard in others if variables.isdisjoint(guard.variables)]
        variables = variables.union(*[guard.variables for guard in linked])
        related += linked
    return tuple(related), others


def _independent_groups(guards: list[Sum]) -> Iterator[tuple[Sum, ...]]:
    while guards:
        group, guards = _split(guards, guards[0].variables)
        yield group
