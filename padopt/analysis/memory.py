"""What the ops on a trail may do to each buffer, and which of them may run before another."""

from collections.abc import Hashable, Iterator, Sequence

from padopt.analysis.buffers import buffers_of, is_memref, viewed_by
from padopt.analysis.facts import Buffer, BufferChange, Site, Treatment
from padopt.analysis.frames import Frame
from padopt.ir import Block, Region, Value
from padopt.meaning.steps import Copy, Elementwise, Reshape
from padopt.schema.effects import effects_of, touched

_RUN_ONCE = (".if", ".index_switch", ".execute_region", ".alloca_scope", ".mask", ".func")


def buffers_behind(value: Value, frame: Frame) -> list[Buffer]:
    return [(each.value, each.frame) for each in buffers_of(value, frame)]


def is_allocated(buffer: Buffer) -> bool:
    op = buffer[0].defining_op
    effects = effects_of(op) if op and op.is_understood else None
    return effects is not None and effects.allocates is not None


def is_followed(trail: Sequence[Site], moment: int) -> bool:
    """Whether the op is a call that the walk went into."""
    return moment + 1 < len(trail) and trail[moment + 1].frame.call is trail[moment].op


def changes_on(trail: Sequence[Site]) -> dict[int, list[BufferChange]]:
    """By the place of each op on the trail."""
    found = {}
    for moment, (op, frame, _) in enumerate(trail):
        effects = effects_of(op)
        if (effects and effects.frees) or (
            any(map(is_memref, op.operands)) and not is_followed(trail, moment)
        ):
            changes = [
                BufferChange(how, v, buffers_behind(v, frame))
                for how, v in _treatments(trail[moment])
            ]
            if changes:
                found[moment] = changes
    return found


def _treatments(site: Site) -> Iterator[tuple[Treatment, Value]]:
    op, effects = site.op, effects_of(site.op)
    rest = set(filter(is_memref, op.operands))
    step = next(iter(site.frame.steps(op)), None)
    if effects and not isinstance(step, Reshape):  # which reads its sizes and no more
        for value in touched(op, effects.frees):
            yield Treatment.FREES if op.is_understood else Treatment.UNKNOWN, value
        for value in touched(op, effects.writes):
            if is_memref(value) and not (isinstance(step, Copy) and value is not step.target):
                yield Treatment.WRITES, value
        groups = [*effects.reads, *effects.writes, *effects.frees, *effects.inspects]
        rest -= {*touched(op, groups), *map(viewed_by, op.results)}
    elif effects:
        return
    is_control = (
        op.regions or isinstance(step, Elementwise) or (op.definition and op.definition.terminator)
    )
    how = Treatment.PASSES if op.is_understood and is_control else Treatment.UNKNOWN
    yield from ((how, value) for value in op.operands if value in rest)


class Timeline:
    """Events on a trail, each under a key, so that we can ask whether one may come before an op.

    Where a buffer is given, only loops count that don't make it anew.
    """

    def __init__(self, trail: Sequence[Site]) -> None:
        self._trail = trail
        self._first: dict[Hashable, int] = {}
        self._loops: dict[Hashable, set[Hashable]] = {}
        self._cyclic: dict[Region, set[Block]] = {}

    def __bool__(self) -> bool:
        return bool(self._first)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._first

    def add(self, key: Hashable, moment: int, buffer: Buffer | None = None) -> None:
        self._first.setdefault(key, moment)
        self._loops.setdefault(key, set()).update(self._loops_around(moment, buffer))

    def may_precede(self, key: Hashable, moment: int) -> bool:
        return key in self._first and (self._first[key] < moment or self.shares_loop(key, moment))

    def shares_loop(self, key: Hashable, moment: int) -> bool:
        loops = self._loops.get(key)
        return bool(loops and not loops.isdisjoint(self._loops_around(moment, None)))

    def _loops_around(self, moment: int, buffer: Buffer | None) -> Iterator[Hashable]:
        op, frame, _ = self._trail[moment]
        home = buffer[0].block if buffer else None
        while (block := op.parent) and (region := block.parent) and (parent := region.parent):
            if len(region.blocks) > 1 and block in self._cyclic_blocks(region):
                yield region, frame
            if home and home.parent is region and buffer and buffer[1] is frame:
                return
            if parent is not frame.function:
                op = parent
                if not (op.is_understood and op.name.endswith(_RUN_ONCE)):
                    yield op, frame
            elif frame.call and frame.caller:
                op, frame = frame.call, frame.caller
            else:
                return

    def _cyclic_blocks(self, region: Region) -> set[Block]:
        """Any block on a cycle stands between the ends of a backward branch."""
        if region not in self._cyclic:
            places = {block: place for place, block in enumerate(region.blocks)}
            found, earliest = set(), len(places)
            for block, place in reversed(places.items()):
                targets = [places.get(each, 0) for op in block.operations for each in op.successors]
                earliest = min([earliest, *targets])
                if earliest <= place:
                    found.add(block)
            self._cyclic[region] = found
        return self._cyclic[region]
