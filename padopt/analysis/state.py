"""The state of the walk over a module, and the means by which an op's handler states its needs."""

from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TypeVar

from padopt.analysis.buffers import has_unproved_view, is_memref
from padopt.analysis.facts import Facts, IndexSpan, Kind, Origin, Site, Verdict, Violation, Visit
from padopt.analysis.frames import Frame, Sizes, is_unknown_size
from padopt.analysis.iterations import Loop
from padopt.analysis.operators import (
    Overflow,
    Point,
    all_of,
    any_of,
    at_least,
    evaluate,
    negation,
    within,
)
from padopt.analysis.origins import origins
from padopt.analysis.paths import ALWAYS, DEAD, Path
from padopt.analysis.solver import Solver
from padopt.analysis.spelled_out import is_spelled_out
from padopt.analysis.terms import (
    Counter,
    Term,
    Variable,
    depends_on_counter,
    high,
    is_hidden,
    low,
    variables_of,
)
from padopt.ir import Block, Operation, Value
from padopt.ir.operation import Definition
from padopt.text.records import Record

Handler = Callable[["State", Operation], None]
"""Binds the results of a verified op, checks it, and walks its regions."""

Culprits = Sequence[Value | int]

W = TypeVar("W", bound="Watcher")

_MOST_VISITS = 8


class Suspicion(Record):
    """A violation that stands unless a loop in `late_in` may stop before the witness.

    `retry` looks for another witness, which meets a further condition.
    """

    violation: Violation
    late_in: set[Counter]
    visit: Visit | None
    retry: Callable[[Term], object]


class Watcher:
    """Sees each op before its handler does. One is added only where a module calls for it."""

    def see(self, state: "State", op: Operation) -> None:
        raise NotImplementedError

    def end_loop(self, state: "State", loop: Loop) -> None:
        """The body has been walked."""


class State:
    """`handlers` has an entry for every row. `unknown` deals with the ops that have none."""

    def __init__(
        self,
        handlers: Mapping[Definition, Handler | None],
        unknown: Handler,
        ops: int,
        detailed: Container[Operation],
    ) -> None:
        self.facts = Facts()
        self.solver = Solver(self.facts, ops)
        self.frame = Frame()
        self.path = ALWAYS
        self.depth = 0  # of blocks being walked, across calls
        self.ops_walked = 0
        self.conditions = 0  # branches that enclose the op, across calls
        self.unseen_statements = 0  # ops so far that may be a lock or a barrier
        self.headers_rerun = 0  # of `cf` loops so far, whose facts of the iterations are gone
        self.may_wrap = False  # whether an enclosing loop may run more iterations than we count
        self.doubted: set[Operation] = set()  # ops that a free or a race may affect
        self.external_calls: Container[Operation] = ()
        self.watchers: dict[type[Watcher], Watcher] = {}
        self.has_raw_views = False  # whether a memref may claim memory that its buffer lacks
        self.suspicions: list[Suspicion] = []
        self.settled: dict[Hashable, Sizes] = {}  # the loop sizes of structured ops proved safe
        self.shape_roots: dict[Value, Value] = {}
        self._handlers = handlers
        self._unknown = unknown
        self._detailed = detailed
        self._visits: dict[tuple[Operation, Frame], Visit] = {}

    def walk(self, block: Block, path: Path) -> Path:
        """Run through a block, and return the path at its end."""
        outer, self.path = self.path, path
        self.depth += 1
        self.ops_walked += len(block.operations)
        for op in block.operations:
            if self.path is DEAD:
                break
            self.facts.trail.append(Site(op, self.frame, self.path))
            if self.watchers:
                for watcher in self.watchers.values():
                    watcher.see(self, op)
            handler = self._handlers[op.definition] if op.definition and op.is_understood else None
            (handler or self._unknown)(self, op)
        self.depth -= 1
        end, self.path = self.path, outer
        return end

    def watcher(self, kind: type[W]) -> W:
        """The one of this kind, which starts watching now if it hasn't yet."""
        watcher = self.watchers.get(kind)
        if not isinstance(watcher, kind):
            self.watchers = {**self.watchers, kind: (watcher := kind())}
        return watcher

    @contextmanager
    def back_in(self, frame: Frame) -> Iterator[None]:
        """For checking an op that the walk has left behind."""
        outer, self.frame = self.frame, frame
        yield
        self.frame = outer

    def nonempty(self, sizes: Iterable[Term]) -> Path:
        """The path on which none of the sizes is 0. One that is wholly unknown needn't be."""
        path = self.path
        for size in sizes:
            if low(size) < 1 and not (is_hidden(size) and is_unknown_size(size)):
                path = path.given(at_least(size, 1))
        return path

    def visit(self, op: Operation) -> Visit | None:
        """Where to put the op's details, if they are wanted."""
        if op not in self._detailed:
            return None
        visits = self.facts.visits.setdefault(op, [])
        if (op, self.frame) not in self._visits:
            self._visits[op, self.frame] = visit = Visit(self.frame)
            if len(visits) < _MOST_VISITS:
                visits.append(visit)
        return self._visits[op, self.frame]

    def require(
        self,
        op: Operation,
        kind: Kind,
        goal: Term,
        culprits: Culprits = (),
        path: Path | None = None,
        causes: Sequence[Origin] = (),
        /,
        **numbers: Term,
    ) -> Verdict:
        """Check a condition that the op needs, on the current path unless another is given."""
        if goal == 1:
            return Verdict.SAFE
        path = path or self.path
        verdict, witness = self.solver.decide(goal, path)
        if verdict is Verdict.SAFE:
            return verdict
        relevant = variables_of(goal).union(*map(variables_of, numbers.values()))
        if verdict is Verdict.UNKNOWN and is_spelled_out(kind, relevant, culprits, self.frame):
            verdict, witness = self.solver.decide(goal, path.visible())
        visit = self.visit(op)
        if visit and verdict and kind is not Kind.UNINITIALIZED:
            visit.verdict = Verdict.UNKNOWN  # until the violation is known to stand
        if verdict is not Verdict.WRONG:
            return verdict
        try:
            shown = {name: evaluate(term, witness) for name, term in numbers.items()}
        except Overflow:
            return Verdict.UNKNOWN
        variables = sorted(relevant & witness.keys(), key=lambda variable: variable.serial)
        chosen = [variable for variable in variables if variable.subject != (None, None)]
        violation = Violation(
            kind,
            op,
            shown,
            [(variable.subject, witness[variable]) for variable in chosen],
            is_example=any(type(variable) is Variable for variable in relevant),
            origins=[*causes, *origins(culprits, self.frame)],
            calls=self.frame.calls(),
        )
        frame, searched = self.frame, path

        def retry(condition: Term) -> None:
            # The proof must cover the same inputs, so the condition can't be one more guard.
            with self.back_in(frame):
                narrowed = any_of([goal, negation(condition)])
                self.require(op, kind, narrowed, culprits, searched, causes, **numbers)

        self.suspicions.append(Suspicion(violation, _late_counters(goal, witness), visit, retry))
        return verdict

    def require_inside(
        self,
        op: Operation,
        kind: Kind,
        operand: Value,
        dim: int,
        span: tuple[Term, Term],
        size: Term,
        culprits: Culprits,
        path: Path | None = None,
        excuse: Term = 0,
        /,
        **numbers: Term,
    ) -> Verdict:
        """Check that the first and the last index of `span` are in bounds, or `excuse` holds."""
        first, last = span
        if min(low(first), low(last)) >= 0 and max(high(first), high(last)) < low(size):
            verdict = Verdict.SAFE
        else:
            goal = any_of([excuse, all_of([within(first, size), within(last, size)])])
            numbers.update(dim=dim, first=first, last=last, size=size)
            verdict = self.require(op, kind, goal, culprits, path, **numbers)
        if self.may_wrap or self.may_overreach(operand):
            verdict = max(verdict, Verdict.UNKNOWN)
        if (visit := self.visit(op)) and (path or self.path) is not DEAD:
            least, most = self.solver.extremes(span, path or self.path)
            visit.extents.append(IndexSpan(operand, dim, first, last, least, most, size, verdict))
        return verdict

    def may_overreach(self, operand: Value) -> bool:
        """Whether indices within the operand's sizes may yet miss its buffer."""
        return self.has_raw_views and has_unproved_view(operand, self.frame)

    def trust(self, view: Value, verdict: Verdict) -> None:
        """No access through a view is proved safe unless the view is proved to fit its buffer."""
        if verdict is not Verdict.SAFE and is_memref(view):
            self.has_raw_views = True
            self.frame.overreaching.add(view)

    def count_access(self, op: Operation, verdict: Verdict) -> None:
        """A wrong access counts as unknown until its violation is known to stand."""
        if verdict or self.may_wrap:
            self.facts.accesses[op] = Verdict.UNKNOWN
            self.note_doubt(op)
        else:
            self.facts.accesses.setdefault(op, verdict)
            self.visit(op)

    def note_doubt(self, op: Operation) -> None:
        if visit := self.visit(op):
            visit.verdict = Verdict.UNKNOWN


def _late_counters(goal: Term, witness: Point) -> set[Counter]:
    """Those that the proof may need past their first iteration."""
    counters = {atom for atom in witness if isinstance(atom, Counter)}
    if depends_on_counter(goal) and any(type(atom) is Variable for atom in witness):
        return counters  # other inputs than the witness's may fail only later
    return {each for each in counters if witness[each] != evaluate(each.first, witness)}
