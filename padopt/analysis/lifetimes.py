"""Buffers that are used or freed after they were freed, and frees of what no one allocated."""

from collections.abc import Iterator, Sequence
from itertools import product

from padopt.analysis.buffers import buffers_of, is_memref
from padopt.analysis.facts import Kind, Origin, Role, Verdict
from padopt.analysis.frames import Alias, Frame, known_op
from padopt.analysis.iterations import Loop, Renaming
from padopt.analysis.memory import is_allocated
from padopt.analysis.operators import all_of, any_of, less, negation
from padopt.analysis.paths import Path, common_ancestor
from padopt.analysis.state import State, Watcher
from padopt.analysis.terms import (
    Counter,
    Subject,
    Term,
    atom_of,
    hidden_between,
    next_serial,
    term_of,
)
from padopt.ir import Operation, Value
from padopt.schema.effects import STACK, effects_of, touched
from padopt.text.records import Record

MOST_FREES = 16
"""Of one buffer, that are remembered."""


class _Need(Record):
    """An op uses or frees an operand. `kind` is the fault if that was freed before."""

    kind: Kind
    op: Operation
    operand: Value
    condition: Term
    frame: Frame
    path: Path
    serial: int


class _Free(Record):
    event: _Need
    condition: Term  # for it to free this buffer, once it is reached

    def origin(self, role: Role = Role.FREE) -> Origin:
        return Origin(self.event.op, self.event.operand, role=role)


class Frees(Watcher):
    def __init__(self) -> None:
        self._frees: dict[tuple[Value, Frame], list[_Free]] = {}
        self._events: list[_Need] = []
        self._freeing: list[tuple[Alias, _Free]] = []

    def see(self, state: State, op: Operation) -> None:
        if not any(map(is_memref, op.operands)):
            return
        events = [
            _Need(kind, op, operand, condition, state.frame, state.path, next_serial())
            for kind, operand, condition in _needs(state, op)
            if is_memref(operand)
        ]
        self._events += events
        for event in events if self._frees else ():
            self._check(state, event)
        for event in events:
            if event.kind is Kind.DOUBLE_FREE:
                self._free(state, event)

    def _free(self, state: State, event: _Need) -> None:
        for buffer in buffers_of(event.operand, event.frame):
            free = _Free(event, all_of([event.condition, buffer.condition]))
            frees = self._frees.setdefault((buffer.value, buffer.frame), [])
            if len(frees) < MOST_FREES:
                frees.append(free)
                self._freeing.append((buffer, free))
            owner = known_op(buffer.value)
            if owner and (is_on_stack(buffer.value) or owner.name == "memref.get_global"):
                kind = Kind.STACK_FREE if is_on_stack(buffer.value) else Kind.GLOBAL_FREE
                cause = Origin(owner, buffer.value)
                _forbid(state, event._replace(kind=kind), free.condition, event.path, [cause])

    def _check(self, state: State, event: _Need) -> None:
        """It is a fault if all that reach the op have freed, or all that free reach the op."""
        freed: list[tuple[_Free, Path, Term]] = []
        for buffer in buffers_of(event.operand, event.frame):
            for free in self._frees.get((buffer.value, buffer.frame), ()):
                if not _concerns(free, event):
                    continue
                fork = common_ancestor(free.event.path, event.path)
                same = all_of([event.condition, buffer.condition, free.condition])
                if all_of([same, free.event.path.since(fork), event.path.since(fork)]) != 0:
                    freed.append((free, fork, same))
        if not freed:
            return
        is_freed = any_of(all_of([same, free.event.path.since(fork)]) for free, fork, same in freed)
        if _forbid(state, event, is_freed, event.path, [free.origin() for free, _, _ in freed]):
            return
        for free, fork, same in freed:
            follows, path = all_of([same, event.path.since(fork)]), free.event.path
            if follows == 1 and path is fork:
                path = path.visible()  # wrong wherever the two stand
            if _forbid(state, event, follows, path.given(free.condition), [free.origin()]):
                return

    def end_loop(self, state: State, loop: Loop) -> None:
        """What one iteration frees of the buffers outside is lost to all later ones."""
        lost = []
        for buffer, free in reversed(self._freeing):
            if free.event.serial < loop.serial:
                break
            if loop.holds(buffer.value, buffer.frame):
                self._frees.pop((buffer.value, buffer.frame), None)  # a header may run once more
            else:
                lost.append((buffer, free))
        counters = [atom for atom in map(atom_of, loop.counters) if isinstance(atom, Counter)]
        for event in reversed(self._events) if lost else ():
            if event.serial < loop.serial:
                break
            for used in buffers_of(event.operand, event.frame):
                for buffer, free in lost:
                    if used[1:] == buffer[1:] and event.kind is not Kind.RETURN_AFTER_FREE:
                        needed = all_of([event.condition, used.condition])
                        for counter in counters:
                            _check_later(state, loop, counter, event, needed, free)


def _concerns(free: _Free, event: _Need) -> bool:
    """A function may hand back what was freed before it was called."""
    return event.kind is not Kind.RETURN_AFTER_FREE or event.frame in free.event.frame.chain()


def _check_later(
    state: State, loop: Loop, counter: Counter, event: _Need, needed: Term, free: _Free
) -> None:
    before = Counter(counter.first, term_of(counter), counter.step, Subject())
    earlier = Renaming({counter: term_of(before)}, loop.serial)
    was_freed = earlier(all_of([free.condition, free.event.path.since(loop.path)]))
    path = event.path.given(less(counter.first, term_of(counter)))
    cause = free.origin(Role.EARLIER_FREE)
    _forbid(state, event, all_of([needed, was_freed]), path, [cause], iteration=term_of(counter))


def _forbid(
    state: State, event: _Need, fault: Term, path: Path, causes: Sequence[Origin], **shown: Term
) -> bool:
    """Whether the fault is proved."""
    shown["operand"] = event.op.operands.index(event.operand)
    with state.back_in(event.frame):
        verdict = state.require(event.op, event.kind, negation(fault), (), path, causes, **shown)
    if verdict is not Verdict.SAFE:
        state.doubted.add(event.op)
    return verdict is Verdict.WRONG


def _needs(state: State, op: Operation) -> Iterator[tuple[Kind, Value, Term]]:
    """The operands that must not have been freed, each under a condition."""
    name, effects = op.name if op.is_understood else None, effects_of(op)
    if name == "bufferization.dealloc":
        for value, flag in zip(op.group("memrefs"), op.group("conditions"), strict=True):
            kept = any_of(_share_memory(value, each, state.frame) for each in op.group("retained"))
            yield Kind.DOUBLE_FREE, value, all_of([state.frame.integer(flag), negation(kept)])
    elif name == "func.return":
        yield from ((Kind.RETURN_AFTER_FREE, value, 1) for value in op.operands)
    elif name == "func.call":
        if op in state.external_calls:
            yield from ((Kind.USE_AFTER_FREE, value, 1) for value in op.operands)
    elif effects:
        # What a learned op declares, it may do only at times.
        freed = touched(op, effects.frees) if name else []
        yield from ((Kind.DOUBLE_FREE, value, 1) for value in freed)
        for value in dict.fromkeys(touched(op, [*effects.reads, *effects.writes])):
            if value not in freed:
                yield Kind.USE_AFTER_FREE, value, 1


def _share_memory(a: Value, b: Value, frame: Frame) -> Term:
    """The condition for two memrefs to have one allocation."""

    def are_one(x: Alias, y: Alias) -> Term:
        if x[1:] == y[1:]:
            return 1
        new = [is_allocated((each.value, each.frame)) for each in (x, y)]
        given = [
            each.frame.function and each.value.owner is each.frame.function.body for each in (x, y)
        ]
        return (
            0 if any(new) and all(map(any, zip(new, given, strict=True))) else hidden_between(0, 1)
        )

    pairs = product(buffers_of(a, frame), buffers_of(b, frame))
    return any_of(all_of([x.condition, y.condition, are_one(x, y)]) for x, y in pairs)


def is_on_stack(value: Value) -> bool:
    effects = effects_of(op) if (op := known_op(value)) else None
    return effects is not None and effects.allocates == STACK


def check_escape(state: State, op: Operation) -> None:
    """The terminator of a function or an `alloca_scope` may not pass on that scope's stack."""
    for operand in filter(is_memref, op.operands):
        for condition, value, frame in buffers_of(operand, state.frame):
            owner = value.defining_op
            if not (owner and is_on_stack(value) and frame is state.frame):
                continue
            if any(scope is op.parent_op for scope in owner.ancestors()):
                event = _Need(Kind.STACK_ESCAPE, op, operand, 1, frame, state.path, 0)
                _forbid(state, event, condition, state.path, [Origin(owner, value)])
