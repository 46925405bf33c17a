"""Questions as integer sets, for isl. Importing this module fails where `islpy` is missing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import reduce
from threading import RLock

import islpy as isl

from padopt.analysis.facts import Verdict
from padopt.analysis.operators import Point
from padopt.analysis.probing import Question
from padopt.analysis.terms import (
    Application,
    Atom,
    Term,
    Variable,
    atom_of,
    atoms_in,
    depends_on_counter,
)

OPERATIONS = 50_000
"""isl's own measure of work, for one question."""

_CONDITIONS = ("nonnegative", "zero", "all")
_SET = isl.dim_type.set
_CONTEXT = isl.Context()
_ONE_QUESTION = RLock()  # threads share the context, and so its count of operations


def decide(question: Question) -> tuple[Verdict, Point] | None:
    """A verdict, and for a wrong one a point that the caller must check. None if over budget."""
    with _budget():
        return _Sets(question).decide()
    return None


def extremes(term: Term, question: Question) -> tuple[int, int] | None:
    """Bounds on a term of the question's goal, where its guards hold."""
    with _budget():
        return _Sets(question).extremes(term)
    return None


@contextmanager
def _budget() -> Iterator[None]:
    with _ONE_QUESTION:
        _CONTEXT.set_max_operations(OPERATIONS)
        _CONTEXT.reset_operations()
        try:
            yield
        except isl.Error:
            _CONTEXT.reset_operations()


def _is_nonlinear(atom: Application) -> bool:
    if atom.kind in ("floordiv", "mod"):
        return not isinstance(atom.operands[1], int)
    return atom.kind in ("product", "power", "and", "or", "xor")


def _varies(atom: Atom) -> bool:
    """Whether a value that isn't a counter may differ from one iteration to the next."""
    operands = atom.operands if isinstance(atom, Application) else ()
    return atom.hidden or any(map(depends_on_counter, operands))


def _number(number: int) -> isl.Val:
    return isl.Val.read_from_str(_CONTEXT, str(number))


class _Sets:
    """The dimensions are the inputs, then the counters, then the values that vary unseen.

    A nonlinear application is a dimension of its own, free within its interval.
    """

    def __init__(self, question: Question) -> None:
        self.question = question
        atoms = atoms_in([question.goal, *question.guards])
        free: list[Atom] = [*question.unknowns]
        free += [atom for atom in atoms if isinstance(atom, Application) and _is_nonlinear(atom)]
        self.inputs = [atom for atom in free if not _varies(atom)]
        self.unseen = [atom for atom in free if _varies(atom)]
        self.dims = [*self.inputs, *question.counters, *self.unseen]
        space = isl.Space.set_alloc(_CONTEXT, 0, len(self.dims))
        self.universe = isl.Set.universe(space)
        local = isl.LocalSpace.from_space(space)
        self.values = {
            atom: isl.PwAff.var_on_domain(local, _SET, position)
            for position, atom in enumerate(self.dims)
        }
        self.box = self._all([self._between(atom, atom.low, atom.high) for atom in self.dims])

    def decide(self) -> tuple[Verdict, Point]:
        reached = self._reached(surely=False)
        missed = self._fails(self.question.goal)
        if reached.intersect(missed).is_empty():
            return Verdict.SAFE, {}
        faulty = self._reached(surely=True).intersect(missed)
        if self.unseen:
            # A witness must stand whatever the unseen values are.
            count = len(self.unseen)
            excused = self.box.subtract(faulty).eliminate(_SET, len(self.dims) - count, count)
            faulty = faulty.subtract(excused)
        if faulty.is_empty() or not self._inputs_of(reached).is_subset(self._inputs_of(faulty)):
            return Verdict.UNKNOWN, {}
        return Verdict.WRONG, self._plainest_point(faulty)

    def extremes(self, term: Term) -> tuple[int, int] | None:
        values = self._value(term).intersect_domain(self._reached(surely=False))
        least, most = values.min_val(), values.max_val()
        return (int(str(least)), int(str(most))) if least.is_int() and most.is_int() else None

    def _reached(self, surely: bool) -> isl.Set:
        """With a step that isn't constant, only the first iteration is sure, and any may run."""
        sets = [self.box, *map(self._holds, self.question.guards)]
        for counter in self.question.counters:
            value = self.values[counter]
            advance = value.sub(self._value(counter.first))
            sets += advance.nonneg_set(), value.lt_set(self._value(counter.limit))
            if not isinstance(counter.step, int):
                sets += [advance.zero_set()] * surely
            elif counter.step > 1:
                sets.append(advance.mod_val(_number(counter.step)).zero_set())
        return self._all(sets)

    def _inputs_of(self, points: isl.Set) -> isl.Set:
        if not self.inputs:
            return isl.Set.universe(isl.Space.set_alloc(_CONTEXT, 0, 0))
        return points.project_out(_SET, len(self.inputs), len(self.dims) - len(self.inputs))

    def _plainest_point(self, points: isl.Set) -> Point:
        """The earliest iteration for small inputs, which also keeps clear of overflow."""
        for atom in self.inputs + self.unseen:
            for least, most in ((1, 1 << 20), (-(1 << 20), 1 << 20)):
                narrowed = points.intersect(self._between(atom, least, most))
                if not narrowed.is_empty():
                    points = narrowed
                    break
        point: Point = {}
        for position, atom in enumerate(self.dims):
            if isinstance(atom, Variable):
                least_value = points.dim_min_val(position)
                points = points.fix_val(_SET, position, least_value)
                point[atom] = int(str(least_value))
        return point

    def _between(self, atom: Atom, least: int, most: int) -> isl.Set:
        value = self.values[atom]
        return value.ge_set(self._value(least)).intersect(value.le_set(self._value(most)))

    def _all(self, sets: Sequence[isl.Set]) -> isl.Set:
        return reduce(isl.Set.intersect, sets, self.universe)

    def _holds(self, condition: Term) -> isl.Set:
        atom = atom_of(condition)
        if isinstance(atom, Application) and atom.kind in _CONDITIONS:
            return self._test(atom)
        if atom_of(1 - condition) is not None:
            return self._fails(1 - condition)
        return self._value(condition).pos_set()

    def _fails(self, condition: Term) -> isl.Set:
        atom = atom_of(condition)
        if isinstance(atom, Application) and atom.kind == "all":
            return reduce(isl.Set.union, map(self._fails, atom.operands))
        if isinstance(atom, Application) and atom.kind == "nonnegative":
            return self._value(atom.operands[0]).neg().pos_set()
        if isinstance(atom, Application) and atom.kind == "zero":
            return self._value(atom.operands[0]).non_zero_set()
        if atom_of(1 - condition) is not None:
            return self._holds(1 - condition)
        return self._value(condition).zero_set()

    def _test(self, atom: Application) -> isl.Set:
        if atom.kind == "all":
            return self._all([self._holds(operand) for operand in atom.operands])
        value = self._value(atom.operands[0])
        return value.zero_set() if atom.kind == "zero" else value.nonneg_set()

    def _value(self, term: Term) -> isl.PwAff:
        if isinstance(term, int):
            return isl.PwAff.val_on_domain(self.universe, _number(term))
        total = self._value(term.constant)
        for atom, factor in term.parts.items():
            if atom not in self.values:
                assert isinstance(atom, Application)
                self.values[atom] = self._applied(atom)
            total = total.add(self.values[atom].scale_val(_number(factor)))
        return total

    def _applied(self, atom: Application) -> isl.PwAff:
        if atom.kind in _CONDITIONS:
            return self._test(atom).indicator_function()
        if atom.kind == "select":
            condition, a, b = atom.operands
            chosen = self._value(a).intersect_domain(self._holds(condition))
            return chosen.union_add(self._value(b).intersect_domain(self._fails(condition)))
        a, b = atom.operands
        if atom.kind in ("min", "max"):
            pick = isl.PwAff.min if atom.kind == "min" else isl.PwAff.max
            return pick(self._value(a), self._value(b))
        assert isinstance(b, int)
        if atom.kind == "floordiv":
            return self._value(a).scale_down_val(_number(b)).floor()
        if atom.kind == "mod":
            return self._value(a).mod_val(_number(b))
        half = 1 << b - 1
        return self._value(a + half).mod_val(_number(2 * half)).sub(self._value(half))
