"""How long a view's copy must live, and whether anything could tell the copy from the view."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Hashable
from functools import cache
from typing import NamedTuple

from padopt.ir import Block, Operation, Value
from padopt.ir.builder import users
from padopt.rewrites.lower_padded_view.aliasing import Aliasing
from padopt.rewrites.lower_padded_view.effects import KEEP, READ, WRITE, MemoryUse, is_alias
from padopt.rewrites.lower_padded_view.read_back import Access, check_read_back
from padopt.rewrites.lower_padded_view.views import DEEPEST_VIEW, VIEW
from padopt.rewrites.shared.pads import Padding, refusal

_PARALLEL_LOOPS = ("scf.parallel", "scf.forall", "affine.parallel")


class Lifetime(NamedTuple):
    """Ops of the view's own block. `last_access` is None unless the view is written."""

    last_access: Operation | None
    last_use: Operation


class _Event(NamedTuple):
    position: int
    op: Operation
    memref: Value | None


class _Timeline:
    """The reads and writes in one block, nested ones included, by the memory that they touch."""

    def __init__(self, block: Block, effects: MemoryUse, aliasing: Aliasing) -> None:
        self.position: dict[Operation, int] = {}  # that of the block's op around it
        self.order: dict[Operation, int] = {}
        self._aliasing = aliasing
        self._events: defaultdict[tuple[Hashable, str], list[_Event]] = defaultdict(list)
        for position, outer in enumerate(block.operations):
            for op in outer.walk():
                self.position[op], self.order[op] = position, len(self.order)
                for memref, kind in effects.of(op):
                    for label in aliasing.labels(memref):
                        self._events[label, kind].append(_Event(position, op, memref))

    def first_touching(
        self, memref: Value | None, kind: str, span: range, apart_from: Container[Value | None] = ()
    ) -> Operation | None:
        """The first op at these positions that may touch the memref, but not by those names."""
        found = []
        for label in self._aliasing.rivals(memref):
            events = self._events.get((label, kind), [])
            number = bisect_left(events, span.start, key=lambda event: event.position)
            while number < len(events) and events[number].position in span:
                if events[number].memref not in apart_from:
                    found.append(events[number].op)
                    break
                number += 1
        return min(found, key=self.order.__getitem__, default=None)


class Lifetimes:
    def __init__(self, module: Operation) -> None:
        self._users = users(module)
        self._effects = MemoryUse()
        self._aliasing = Aliasing(module, self._effects)
        self._timeline = cache(lambda block: _Timeline(block, self._effects, self._aliasing))

    def of(self, view: Operation, padding: Padding) -> Lifetime:
        """Refuses the view unless a copy behaves as it does."""
        assert view.parent is not None
        timeline = self._timeline(view.parent)
        names, uses = self._names_and_uses(view)
        start = timeline.position[view]
        accesses = []
        for user in uses:
            if timeline.position.get(user, start) <= start:
                reason = "it is used in another block, so its last use isn't known"
                raise refusal(view, reason).note("the view is used here", user.offset)
            for memref, kind in self._effects.of(user):
                if memref in names and kind == KEEP:
                    reason = f"it escapes to '{user.name}', so its last use isn't known"
                    raise refusal(view, reason).note("the view is used here", user.offset)
                if memref is not None and memref in names:
                    accesses.append(Access(user, memref, kind))
        accesses.sort(key=lambda access: timeline.order[access.op])
        end = timeline.position[accesses[-1].op] if accesses else start
        writes = [timeline.position[access.op] for access in accesses if access.kind == WRITE]

        source, in_use = view.operands[0], range(start + 1, end + 1)
        self._check_region(view, timeline, in_use)
        if writer := timeline.first_touching(source, WRITE, in_use, names):
            reason = "its source may be written while the view is in use, which a copy would miss"
            raise refusal(view, reason).note("the write is here", writer.offset)
        if writes:
            if reader := timeline.first_touching(source, READ, range(writes[0], end + 1), names):
                reason = "its source may be read before the writes to the view are copied back"
                raise refusal(view, reason).note("the read is here", reader.offset)
            _check_not_parallel(view)
            check_read_back(view, padding, accesses)
        ops = view.parent.operations
        last_use = ops[max([start, *[timeline.position[user] for user in uses]])]
        if last_use.definition and last_use.definition.terminator:
            reason = "it is in use until its block ends, so nothing can follow its last use"
            raise refusal(view, reason).note("the view is used here", last_use.offset)
        return Lifetime(ops[end] if writes else None, last_use)

    def _names_and_uses(self, view: Operation) -> tuple[set[Value], list[Operation]]:
        """The view with all that is made from it, and the ops that use any of those."""
        names, uses, pending = {view.result}, {}, [(view.result, 1)]
        while pending:
            name, depth = pending.pop()
            if depth > DEEPEST_VIEW:
                raise refusal(view, f"views are nested more than {DEEPEST_VIEW} deep")
            for user in self._users.get(name, ()):
                uses[user] = True
                if is_alias(user) and user.result not in names:
                    names.add(user.result)
                    pending.append((user.result, depth + (user.name == VIEW)))
        return names, list(uses)

    def _check_region(self, view: Operation, timeline: _Timeline, in_use: range) -> None:
        """The copy runs the region once for each element, at the start, and not at each read."""
        for op in list(view.walk())[1:]:
            effects = self._effects.of(op)
            if any(kind != READ for _, kind in effects):
                reason = f"the '{op.name}' in its region may have an effect at each read"
                raise refusal(view, reason).note("the op is here", op.offset)
            for memref, _ in effects:
                if writer := timeline.first_touching(memref, WRITE, in_use):
                    reason = "its region reads memory that may be written while the view is in use"
                    raise refusal(view, reason).note("the write is here", writer.offset)


def _check_not_parallel(view: Operation) -> None:
    for loop in view.ancestors():
        if loop.name in _PARALLEL_LOOPS or loop.definition is None:
            reason = f"copying it back could undo the writes of other threads of '{loop.name}'"
            raise refusal(view, reason).note("the op is here", loop.offset)
