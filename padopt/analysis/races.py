"""Iterations of a parallel loop that touch one element, when one of them changes it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from padopt.analysis.buffers import is_memref
from padopt.analysis.contents import Content
from padopt.analysis.elements import Touch, locate, touches_of
from padopt.analysis.facts import Kind, Origin, Role, Verdict
from padopt.analysis.frames import Frame
from padopt.analysis.iterations import Loop, Renaming
from padopt.analysis.operators import all_of, any_of, ceil_div, equal, less, negation
from padopt.analysis.paths import DEAD, Path
from padopt.analysis.state import State, Watcher
from padopt.analysis.terms import (
    Counter,
    Subject,
    Term,
    atom_of,
    hidden_between,
    is_hidden,
    term_of,
    variables_of,
)
from padopt.ir import Block, Operation
from padopt.meaning import sole_step
from padopt.meaning.steps import Insert

MOST_TOUCHES = 32
"""Of one buffer in one loop, that are compared with each other."""


def _inserts(op: Operation) -> bool:
    """Whether it puts a slice into a tensor that the iterations share."""
    return not op.results and sole_step(op, Insert) is not None


class _Access:
    def __init__(self, op: Operation, touch: Touch, path: Path, loop: Loop) -> None:
        self.op = op
        self.frame = touch.element.frame
        self.element = locate(touch.element)
        self.writes = touch.sources is not None
        self._sources = touch.sources or ()
        self.path = path.given(touch.condition)
        self.condition = self.path.since(loop.path)
        self._loop = loop

    @cached_property
    def content(self) -> Content:
        return Content(self._sources, self._loop)


class Races(Watcher):
    def __init__(self) -> None:
        self._seen: list[tuple[Operation, Frame, Path]] = []
        self._open: dict[tuple[Block, Frame], tuple[int, int, int]] = {}

    def begin(self, state: State, body: Block) -> None:
        self._open[body, state.frame] = (
            len(self._seen),
            state.unseen_statements,
            state.headers_rerun,
        )

    def see(self, state: State, op: Operation) -> None:
        if not (self._open and op.is_understood):
            return
        if _inserts(op) or any(map(is_memref, op.operands)):
            self._seen.append((op, state.frame, state.path))

    def end_loop(self, state: State, loop: Loop) -> None:
        if (loop.blocks[0], loop.frame) not in self._open:
            return
        start, unseen, rerun = self._open.pop((loop.blocks[0], loop.frame))
        if rerun != state.headers_rerun:
            return
        may_synchronize = unseen != state.unseen_statements  # with a barrier or a lock
        buffers: dict[object, list[_Access]] = {}
        for op, frame, path in self._seen[start:]:
            if may_synchronize and not _inserts(op):
                continue
            for touch in touches_of(op, frame):
                access = _Access(op, touch, path, loop)
                if _is_shared(access, loop):
                    buffer = access.element._replace(position=()), len(access.element.position)
                    buffers.setdefault(buffer, []).append(access)
        for accesses in buffers.values():
            if any(access.writes for access in accesses):
                _compare(state, loop, accesses[:MOST_TOUCHES])


def _is_shared(access: _Access, loop: Loop) -> bool:
    value, frame, position, _ = access.element
    if access.path is DEAD or any(map(is_hidden, [access.condition, *position])):
        return False
    if _inserts(access.op):
        return value.owner is loop.blocks[0]
    return is_memref(value) and not loop.holds(value, frame)


def _later_iterations(loop: Loop) -> Iterator[tuple[Renaming, Term]]:
    """For each dimension, the iterations that first exceed this one there, and whether any does."""
    counters = [atom for atom in map(atom_of, loop.counters) if isinstance(atom, Counter)]
    for number, counter in enumerate(counters):
        this, step = term_of(counter), counter.step
        if isinstance(step, int):  # as a distance, so that intervals can tell most indices apart
            rounds = Counter(1, ceil_div(counter.limit - this, step), 1, Subject())
            that = this + term_of(rounds) * step
        else:
            that = term_of(Counter(this + step, counter.limit, step, Subject()))
        later = Renaming({counter: that}, loop.serial)
        later.images.update({each: term_of(later.copy_of(each)) for each in counters[number + 1 :]})
        yield later, less(this + step, counter.limit)


def _compare(state: State, loop: Loop, accesses: Sequence[_Access]) -> None:
    blamed: set[Operation] = set()
    for later, exists in _later_iterations(loop):
        places = {access: list(map(later, access.element.position)) for access in accesses}
        for a, b in product(accesses, repeat=2):
            if not any(each.writes and each.op not in blamed for each in (a, b)):
                continue
            if (meet := all_of(map(equal, a.element.position, places[b]))) == 0:
                continue
            path, conflict = a.path.given(exists), meet
            if a.condition == b.condition:
                path = path.given(later(b.condition))
            else:
                conflict = all_of([meet, later(b.condition)])
            for writer, rival in ((a, b), (b, a))[: 1 + (a is not b)]:
                if not writer.writes or writer.op in blamed:
                    continue
                if rival.writes:
                    kind = Kind.OVERLAP if _inserts(writer.op) else Kind.WRITE_RACE
                    harm = _differ(a, b, later)
                else:
                    is_after = accesses.index(rival) > accesses.index(writer)
                    kind, harm = Kind.READ_RACE, int(_changes(writer, loop, is_after))
                goal, causes = negation(all_of([conflict, harm])), _causes(loop, writer, rival)
                shown = _numbers(loop, a, later, writer is a)
                with state.back_in(writer.frame):
                    verdict = state.require(writer.op, kind, goal, (), path, causes, **shown)
                if verdict is not Verdict.SAFE:
                    state.doubted.add(writer.op)
                if verdict is Verdict.WRONG:
                    blamed.add(writer.op)


def _differ(a: _Access, b: _Access, later: Renaming) -> Term:
    """The condition for two writes to store different values. Slices may overlap only if equal."""
    if not (a.content.is_known and b.content.is_known):
        return 1 if _inserts(a.op) else hidden_between(0, 1)
    return all_of(
        any_of(
            negation(equal(x, later(y))) for x, y in zip(a.content.terms, other.terms, strict=False)
        )
        for other in (b.content, *b.content.mirrors)
        if other.form == a.content.form
    )


def _changes(writer: _Access, loop: Loop, is_read_after: bool) -> bool:
    """Whether a read can tell that another iteration's write came first."""
    content, (value, frame, position, _) = writer.content, writer.element
    if not content.is_known:
        return True
    if (content.form, content.terms) == ([(value, frame)], list(position)):
        return False  # it stores what was there
    counters = set(map(atom_of, loop.counters))
    terms = [writer.condition, *position, *content.terms]
    is_repeated = all(counters.isdisjoint(variables_of(term)) for term in terms)
    return not (is_repeated and is_read_after)


def _numbers(loop: Loop, first: _Access, later: Renaming, writes_first: bool) -> dict[str, Term]:
    numbers = {f"at{dim}": index for dim, index in enumerate(first.element.position)}
    for dim, counter in enumerate(loop.counters):
        this, that = (counter, later(counter)) if writes_first else (later(counter), counter)
        numbers |= {f"this{dim}": this, f"that{dim}": that}
    return numbers


def _causes(loop: Loop, writer: _Access, rival: _Access) -> list[Origin]:
    owner, buffer = loop.blocks[0].parent_op, writer.element.value
    assert owner is not None
    causes = [Origin(owner, buffer, role=Role.LOOP)]
    if buffer.defining_op and buffer not in writer.op.operands:
        causes.append(Origin(buffer.defining_op, buffer))
    return causes + [Origin(rival.op, buffer, role=Role.RIVAL)] * (rival.op is not writer.op)
