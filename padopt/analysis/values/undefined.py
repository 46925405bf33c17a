"""Carries undefined elements forward, to find those that are read and then reach a result."""

from collections.abc import Iterator, Sequence

from padopt.analysis.buffers import is_memref
from padopt.analysis.facts import Buffer, Facts, Site
from padopt.analysis.frames import Frame, Sizes
from padopt.analysis.lanes import enclosing_mask
from padopt.analysis.memory import Timeline, buffers_behind, is_allocated, is_followed
from padopt.analysis.operators import at_least, less, maximum, minimum
from padopt.analysis.terms import Term
from padopt.analysis.values.borders import (
    Border,
    borders_of,
    is_meant_to_pad,
    moved_border,
    regrouped,
    spans_of,
)
from padopt.analysis.values.dependences import (
    Axes,
    Dependence,
    dependences_of,
    in_place,
    loop_reductions,
    moved,
    sizes_of,
    steps_of,
)
from padopt.analysis.values.functions import call_of
from padopt.ir import Operation, Value
from padopt.ir.types import MemRefType
from padopt.ir.unknowns import may_be_sparse
from padopt.meaning import sole_step, steps
from padopt.schema.effects import has_own_effects
from padopt.text.records import Record

_MOST_PATCHES = 16

Box = Sequence[tuple[Term, Term]]


class UndefinedRead(Record):
    """The op reads `operand`, in which `origin` left all or some elements undefined."""

    op: Operation
    operand: Value
    origin: Operation
    is_whole: bool


class _Patch(Record):
    """The undefined elements of a value: all in a box or, with no box, some that we can't place."""

    box: Box | None
    origin: Operation
    read: UndefinedRead | None = None
    is_computed: bool = False  # and not just loaded


def undefined_reads(facts: Facts) -> list[UndefinedRead]:
    """The first for each origin."""
    found = (step for op, frame, _ in facts.trail for step in frame.steps(op))
    if not any(isinstance(step, steps.Undefined) for step in found):
        return []
    flow = _UndefinedFlow(facts)
    for moment in range(len(facts.trail)):
        flow.visit(moment)
    return list(flow.found.values())


def _all_of(sizes: Sizes) -> Box:
    return [(0, size) for size in sizes]


class _UndefinedFlow:
    def __init__(self, facts: Facts) -> None:
        self.found: dict[Operation, UndefinedRead] = {}
        self._trail = facts.trail
        self._patches: dict[tuple[Value, Frame], list[_Patch]] = {}
        self._has_buffers = False
        self._moment = 0
        self._writes = Timeline(facts.trail)
        for moment, changes in facts.changes.items():
            for buffer in (each for change in changes for each in change.buffers):
                if is_allocated(buffer):
                    self._writes.add(buffer, moment, buffer)

    def _held(self, value: Value, frame: Frame) -> Sequence[_Patch]:
        if not is_memref(value):
            while passed := frame.passed_for(value):
                _, value, frame = passed
            return self._patches.get((value, frame), ())
        buffers = buffers_behind(value, frame) if self._has_buffers else ()
        if len(buffers) != 1 or self._may_be_written(buffers[0]):
            return ()
        origin, sizes = buffers[0][0].defining_op, sizes_of(value, frame)
        is_fresh = origin and sole_step(origin, steps.Undefined) and 0 not in sizes
        return [_Patch(_all_of(sizes), origin)] if origin and is_fresh else ()

    def _may_be_written(self, buffer: Buffer) -> bool:
        """Threads may share a memory space, and then one may be further on than another."""
        type_ = buffer[0].type
        if isinstance(type_, MemRefType) and type_.memory_space:
            return buffer in self._writes
        return self._writes.may_precede(buffer, self._moment)

    def _keep(self, value: Value, frame: Frame, patches: Sequence[_Patch]) -> None:
        if patches:
            held = self._patches.setdefault((value, frame), [])
            held += patches[: _MOST_PATCHES - len(held)]

    def _report(self, patch: _Patch) -> None:
        if patch.read and patch.read.op not in {each.op for each in self.found.values()}:
            self.found.setdefault(patch.origin, patch.read)

    def visit(self, moment: int) -> None:
        op, frame, _ = site = self._trail[moment]
        self._moment = moment
        for step in steps_of(op, frame):
            if isinstance(step, steps.Undefined):
                if may_be_sparse(step.result.type):
                    continue  # it has no entries yet, and so is zero all over
                self._has_buffers |= is_memref(step.result)
                if 0 not in (sizes := sizes_of(step.result, frame)) and not is_memref(step.result):
                    self._keep(step.result, frame, [_Patch(_all_of(sizes), op)])
            elif isinstance(step, steps.Rearrangement):
                if not is_memref(step.result) and self._held(step.source, frame):
                    self._pass_on(site, step)
            elif isinstance(step, steps.Pad) and step.value and self._held(step.value, frame):
                self._pad(site, step, step.value)
                self._pass_on(site, step)
            elif any(self._held(each, frame) for each in op.operands):
                self._pass_on(site, step)

    def _pad(self, site: Site, step: steps.Pad | steps.Transfer, filler: Value) -> None:
        op, frame, _ = site
        for patch in self._held(filler, frame)[:1]:
            for border in borders_of(op, step, frame):
                is_meant = isinstance(step, steps.Pad) or is_meant_to_pad(op, step, border)
                if (
                    step.result
                    and is_meant
                    and not border.is_scattered
                    and at_least(border.start, border.stop) != 1
                ):
                    box = list(_all_of(sizes_of(step.result, frame)))
                    box[border.dim] = border.start, border.stop
                    self._keep(step.result, frame, [patch._replace(box=box)])

    def _pass_on(self, site: Site, step: steps.Step | None) -> None:
        op, frame, _ = site
        if isinstance(step, steps.Reshape):
            self._keep(
                step.result,
                frame,
                [_reshaped(each, step, frame) for each in self._held(step.source, frame)],
            )
            return
        if isinstance(step, steps.Insert) and step.result and not step.place.clamps:
            hole = spans_of(step.place, frame)
            for patch in self._held(step.place.source, frame):
                self._keep(
                    step.result,
                    frame,
                    [patch._replace(box=box) for box in _outside(patch.box, hole)],
                )
        if isinstance(step, steps.Transfer) and step.padding:
            self._pad(site, step, step.padding)
        found = dependences_of(op, step, frame)
        for each in found:
            for value, axes, computes in _inputs(op, step, each, frame):
                for patch in self._held(value, frame):
                    self._carry(site, step, each.result, value, axes, patch, computes)
        if not found:
            self._end(site, step)

    def _carry(
        self,
        site: Site,
        step: steps.Step | None,
        result: Value,
        value: Value,
        axes: Axes,
        patch: _Patch,
        computes: bool,
    ) -> None:
        op, frame, _ = site
        before, after = sizes_of(value, frame), sizes_of(result, frame)
        is_whole = patch.box == _all_of(before)
        is_masked = enclosing_mask(op) or (isinstance(step, steps.Transfer) and step.mask)
        box = _moved(
            patch.box,
            axes,
            before,
            after,
            isinstance(step, steps.Pad | steps.Insert | steps.Concat),
        )
        takes_all = _takes_all(axes, before, after, isinstance(step, steps.Insert))
        is_lost = box is None and not (takes_all and (patch.box is None or is_memref(result)))
        if (is_masked and not is_whole) or 0 in after or is_lost:
            return
        is_read = (
            computes
            or isinstance(step, steps.Load)
            or (is_memref(value) and isinstance(step, steps.Transfer))
        )
        read = patch.read or (UndefinedRead(op, value, patch.origin, is_whole) if is_read else None)
        patch = _Patch(box, patch.origin, read, patch.is_computed or computes)
        if is_memref(result):
            self._store(patch, result, frame)
            return
        self._keep(result, frame, [patch])
        loop = op.parent_op
        if computes and loop and loop.results and op in loop_reductions(loop):
            total = loop.results[loop.body.operations[-1].operands.index(result)]
            self._keep(total, frame, [patch._replace(box=None)])

    def _store(self, patch: _Patch, target: Value, frame: Frame) -> None:
        """Undefined elements are often copied to a buffer of the program's own, and overwritten."""
        if patch.is_computed or not all(map(is_allocated, buffers_behind(target, frame))):
            self._report(patch)

    def _end(self, site: Site, step: steps.Step | None) -> None:
        """Of an op whose result we can't place the elements in."""
        op, frame, _ = site
        if isinstance(step, steps.Dimension) or is_followed(self._trail, self._moment):
            return
        is_return = op.is_understood and op.name == "func.return"
        for number, value in enumerate(op.operands):
            for patch in self._held(value, frame):
                takes_all = patch.box == _all_of(sizes_of(value, frame))
                if isinstance(step, steps.Store | steps.Transfer):
                    target = step.target if isinstance(step, steps.Store) else step.base
                    if value is target or not (takes_all or _writes_all(op, step)):
                        continue
                    if isinstance(step, steps.Transfer) and value is not step.vector:
                        continue
                    if step.result is None:
                        self._store(patch, target, frame)
                    elif patch.read:
                        self._keep(step.result, frame, [patch._replace(box=None)])
                elif is_return and frame.call and frame.caller:
                    for result in frame.call.results[number:][:1]:
                        self._keep(result, frame.caller, [patch])
                elif (
                    is_return
                    or (takes_all and _is_use(op))
                    or (op.is_understood and not op.regions and has_own_effects(op))
                ):
                    self._report(patch)


def _is_use(op: Operation) -> bool:
    """Whether it yields an element of a structured op. What other regions yield may be dropped."""
    return (
        op.is_understood and not op.results and sole_step(op.parent_op, steps.Structure) is not None
    )


def _writes_all(op: Operation, step: steps.Store | steps.Transfer) -> bool:
    return (
        isinstance(step, steps.Transfer)
        and not (step.mask or enclosing_mask(op))
        and all(step.in_bounds or ())
    )


def _inputs(
    op: Operation, step: steps.Step | None, dependence: Dependence, frame: Frame
) -> Iterator[tuple[Value, Axes, bool]]:
    """Those that the result is sure to draw on, and whether it computes with each."""
    pairs = list(zip(dependence.inputs, dependence.axes, strict=True))
    if isinstance(step, steps.Structure):
        values = op.results or step.outputs
        number = values.index(dependence.result)
        term = op.body.operations[-1].operands[number]
        needed = _needed_for(term, op)
        names = [*op.body.arguments[: len(pairs)], *op.body.arguments[len(pairs) + number :][:1]]
        pairs.append((step.outputs[number], in_place(step.outputs[number], frame)))
        yield from (
            (*pair, name is not term)
            for pair, name in zip(pairs, names, strict=False)
            if name in needed
        )
        return
    if isinstance(step, steps.Elementwise) and step.function.name == "select" and len(pairs) == 3:
        pairs = pairs[:1]
    if dependence.reduction and (initial := dependence.reduction.initial):
        pairs.append((initial, in_place(initial, frame)))
    computes = dependence.compute is not moved or dependence.reduction is not None
    yield from ((*pair, computes) for pair in pairs)


def _needed_for(term: Value, op: Operation) -> set[Value]:
    """The values in a body without which there is no `term`. The arms of a select aren't."""
    needed = {term}
    for inner in reversed(op.body.operations):
        if not needed.isdisjoint(inner.results) and inner.is_understood and not inner.regions:
            call = call_of(inner.results[0])
            is_select = call is not None and call.function.name == "select"
            needed.update(inner.operands[:1] if is_select else inner.operands)
    return needed


def _takes_all(axes: Axes, before: Sizes, after: Sizes, is_insertion: bool) -> bool:
    """An insertion has no axis where it spreads the elements out."""
    return len(axes) == len(before) and all(
        axis.takes_all(size, after) if axis else is_insertion
        for axis, size in zip(axes, before, strict=True)
    )


def _moved(box: Box | None, axes: Axes, before: Sizes, after: Sizes, surrounds: bool) -> Box | None:
    """The part of the result that is sure to draw on a box. `surrounds` if it has other parts."""
    if box is None:
        return None
    found = list(_all_of(after))
    for dim, (span, size) in enumerate(zip(box, before, strict=False)):
        axis = axes[dim] if dim < len(axes) else None
        if span == (0, size) and not surrounds:
            continue  # wherever it reads
        if axis is None or (axis.result is not None and axis.result >= len(after)):
            return None
        if border := moved_border(Border(dim, *span), axis, after):
            is_unmoved = (axis.shift, axis.stride, after[border.dim]) == (0, 1, size)
            if not (is_unmoved or span == (0, size) or less(border.start, border.stop) == 1):
                return None
            found[border.dim] = border.start, border.stop
    return None if surrounds and len(axes) < len(after) else found


def _reshaped(patch: _Patch, step: steps.Reshape, frame: Frame) -> _Patch:
    before, box = sizes_of(step.source, frame), list(_all_of(sizes_of(step.result, frame)))
    if patch.box is None:
        return patch
    for dim, (span, size) in enumerate(zip(patch.box, before, strict=False)):
        if span != (0, size):
            borders = regrouped(Border(dim, *span), step, frame)
            if len(borders) != 1 or borders[0].is_scattered:
                return patch._replace(box=None)
            box[borders[0].dim] = span
    return patch._replace(box=box)


def _outside(box: Box | None, hole: Box) -> Iterator[Box]:
    """The parts of a box that are sure to lie outside a hole, and not to be empty."""
    for dim, ((start, stop), (first, last)) in enumerate(zip(box or (), hole, strict=False)):
        for span in (start, minimum(stop, first)), (maximum(start, last), stop):
            if box and less(*span) == 1:
                yield [*box[:dim], span, *box[dim + 1 :]]
