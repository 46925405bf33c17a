"""Carries the border of each pad forward, to find the reductions whose results it changes."""

from collections.abc import Iterable, Sequence
from functools import cache

from padopt.analysis.amounts import terms_of
from padopt.analysis.buffers import is_memref
from padopt.analysis.facts import Buffer, BufferChange, Facts, Site, Treatment, Verdict
from padopt.analysis.frames import Frame, Sizes, known_op
from padopt.analysis.memory import buffers_behind, is_allocated
from padopt.analysis.operators import at_least
from padopt.analysis.paths import Path, common_ancestor
from padopt.analysis.solver import Solver
from padopt.analysis.terms import (
    atom_of,
    depends_on_counter,
    variables_of,
)
from padopt.analysis.values.borders import (
    Border,
    borders_around,
    borders_of,
    is_meant_to_pad,
    is_whole,
    left_of,
    may_be_cut_off,
    may_overlap,
    moved_border,
    regrouped,
    surrounded,
    within,
)
from padopt.analysis.values.constants import Bounds, Ranges, hull, scalar_of
from padopt.analysis.values.dependences import (
    Axes,
    Dependence,
    Reduction,
    Traversal,
    dependences_of,
    loop_reductions,
    placing,
    sizes_of,
    steps_of,
)
from padopt.analysis.values.functions import (
    ADD,
    Scalar,
    evaluate,
    usual_neutral,
)
from padopt.analysis.values.neutrality import (
    AS_WRITTEN,
    Elements,
    Filler,
    Judge,
    Trial,
    WrongPadValue,
    is_chosen_boundary,
)
from padopt.ir import Operation, Value
from padopt.ir.builder import constant_of
from padopt.ir.types import element_of
from padopt.meaning import step_behind
from padopt.meaning.numbers import Number, number_in
from padopt.meaning.steps import (
    Cast,
    Concat,
    Copy,
    Insert,
    Load,
    Pad,
    Rearrangement,
    Reshape,
    Slice,
    Step,
    Structure,
    Transfer,
)
from padopt.schema.effects import effects_of
from padopt.text.records import Record

_MOST_BANDS = 32
_LONGEST_WAY = 24
_CUTTING = (Slice, Load, Transfer, Insert)
_SURROUNDING = (Pad, Concat, Transfer, Insert)


class _Band(Record):
    """A border and what it holds, after `steps` ops. With a `fault`, it holds wrong results."""

    border: Border
    pad: Filler
    elements: Elements
    steps: int = 0
    fault: WrongPadValue | None = None


class _Contents(Record):
    """What a buffer holds since `site`: bands, or else one `scalar` all over."""

    site: Site
    bands: Sequence[_Band] = ()
    scalar: Scalar = None


def wrong_pad_values(facts: Facts) -> list[WrongPadValue]:
    """One for each pad at most."""
    steps = (step for op, frame, _ in facts.trail for step in frame.steps(op))
    if not any(isinstance(step, Pad | Transfer | Insert | Slice) for step in steps):
        return []
    flow = _PaddingFlow()
    for moment, site in enumerate(facts.trail):
        flow.visit(site, facts.changes.get(moment, ()))
    return list(flow.faults.values())


class _PaddingFlow:
    def __init__(self) -> None:
        self.faults: dict[Operation, WrongPadValue] = {}
        self._bands: dict[tuple[Value, Frame], list[_Band]] = {}
        self._buffers: dict[Buffer, _Contents] = {}
        self._escaped: set[Buffer] = set()  # these may be written under other names
        self._solver = Solver(Facts(), 0)
        self._ranges = Ranges()
        self._judge = Judge(self._ranges)

    def visit(self, site: Site, changes: Sequence[BufferChange]) -> None:
        op, frame, _ = site
        filled: dict[Value, tuple[Step | None, Dependence, list[_Band]]] = {}
        for step in steps_of(op, frame):
            if isinstance(step, Rearrangement) and is_memref(step.result):
                continue  # a view is looked through when it is read
            if isinstance(step, Pad | Transfer | Insert) and step.result:
                self._keep(step.result, frame, self._started(site, step))
            fills_memory = isinstance(step, Structure | Copy | Insert) and any(
                map(is_memref, (*op.operands, *op.results))
            )
            sources = [step.source] if isinstance(step, Rearrangement) else op.operands
            if not (fills_memory or any(self._held(each, site) for each in sources)):
                continue
            for each, bands in self._passed_on(site, step):
                if is_memref(each.result) and not isinstance(step, Pad):
                    filled[each.result] = step, each, bands
                else:
                    self._keep(each.result, frame, bands)
        for treatment, operand, buffers in changes:
            if operand not in filled:
                self._forget(buffers)
            if treatment in (Treatment.PASSES, Treatment.UNKNOWN) and op.name != "func.return":
                self._escaped.update(buffers)
        for step, each, bands in filled.values():
            part = step.place if isinstance(step, Insert) else None
            self._write(site, each, bands, None if part and is_whole(part, frame) else part)

    def _passed_on(self, site: Site, step: Step | None) -> list[tuple[Dependence, list[_Band]]]:
        op, frame, _ = site
        if isinstance(step, Reshape):
            bands = []
            for band in self._held(step.source, site):
                for border in regrouped(band.border, step, frame) or (None,):
                    bands += self._moved(band, border)
            return [(Dependence(step.result, [], []), bands)]
        if found := dependences_of(op, step, frame):
            return [(each, self._take(site, step, each)) for each in found]
        effects, name = effects_of(op), op.name if op.is_understood else None
        if name == "func.return" and frame.call and frame.caller:
            for result, value in zip(frame.call.results, op.operands, strict=False):
                self._bands[result, frame.caller] = list(self._held(value, site))
        elif name != "func.call" and not (effects and (effects.inspects or effects.frees)):
            self._report(band for each in op.operands for band in self._held(each, site))
        return []

    def _held(self, value: Value, site: Site) -> Sequence[_Band]:
        frame = site.frame
        if not (self._bands or self._buffers):
            return ()
        while passed := frame.passed_for(value):
            _, value, frame = passed
        if (value, frame) in self._bands or not is_memref(value):
            return self._bands.get((value, frame), ())
        if isinstance(step := step_behind(value), Rearrangement) and value.defining_op:
            found = self._passed_on(Site(value.defining_op, frame, site.path), step)
            return found[0][1] if found else ()
        return contents.bands if (contents := self._contents((value, frame), site)) else ()

    def _contents(self, buffer: Buffer, site: Site) -> _Contents | None:
        """Unless they were written in a branch that needn't have run."""
        contents = self._buffers.get(buffer)
        is_sure = contents and common_ancestor(contents.site.path, site.path) is contents.site.path
        return contents if is_sure else None

    def _report(self, bands: Iterable[_Band]) -> None:
        for band in bands:
            if band.fault:
                self.faults.setdefault(band.fault.pad, band.fault)

    def _keep(self, value: Value, frame: Frame, bands: Sequence[_Band]) -> None:
        if bands:
            self._bands[value, frame] = _fewest([*self._bands.get((value, frame), ()), *bands])

    def _moved(self, band: _Band, border: Border | None) -> list[_Band]:
        """Without a border, we have lost track of the band."""
        if border is None or band.steps > _LONGEST_WAY:
            self._report([band])
        elif at_least(border.start, border.stop) != 1:
            return [band._replace(border=border, steps=band.steps + 1)]
        return []

    def _started(self, site: Site, step: Pad | Transfer | Insert) -> list[_Band]:
        op, frame, _ = site
        if isinstance(step, Insert):
            whole = step.place.source
            return self._around(site, step.place, scalar_of(whole, frame), self._held(whole, site))
        filler = step.value if isinstance(step, Pad) else step.padding
        bands = []
        for border in borders_of(op, step, frame) if filler else ():
            if filler and at_least(border.start, border.stop) != 1:
                is_sure = isinstance(step, Pad) or is_meant_to_pad(op, step, border)
                bands.append(
                    _band(op, filler, scalar_of(filler, frame) if is_sure else None, border)
                )
        return bands

    def _around(
        self, site: Site, place: Slice, scalar: Scalar, bands: Sequence[_Band]
    ) -> list[_Band]:
        """The bands of a whole, which held `bands` or all one `scalar`, once a slice is put in."""
        if scalar is not None:
            bands = [
                _band(site.op, place.source, scalar, each)
                for each in borders_around(place, site.frame)
            ]
            return [band for band in bands if at_least(band.border.start, band.border.stop) != 1]
        return [
            each
            for band in bands
            for each in self._moved(band, left_of(band.border, place, site.frame))
        ]

    def _forget(self, buffers: Iterable[Buffer]) -> None:
        for buffer in buffers:
            self._buffers.pop(buffer, None)
            self._ranges.stored.pop(buffer, None)

    def _write(self, site: Site, step: Dependence, bands: list[_Band], part: Slice | None) -> None:
        """The op fills a `part` of a buffer, or else a whole buffer or a slice of one."""
        target, frame = (step.result, site.frame) if part else _uncast(step.result, site.frame)
        buffers = buffers_behind(step.result, site.frame)
        place = part or (view if isinstance(view := step_behind(target), Slice) else None)
        buffer = _uncast(place.source, frame) if place else (target, frame)
        bounds, scalar = self._written(site, step)
        old, old_bounds = self._contents(buffer, site), self._ranges.stored.get(buffer)
        self._forget(buffers)
        if buffers != [buffer] or buffer in self._escaped or not is_allocated(buffer):
            self._report(bands)  # others can see them
        if buffers != [buffer] or buffer in self._escaped:
            return
        if place:
            inner = Site(site.op, frame, site.path)
            moves = any(map(depends_on_counter, terms_of([*place.offsets, *place.sizes], frame)))
            if old and moves and old.site.op.parent is not site.op.parent:
                old = None  # other iterations fill the rest
            if not part:  # else they are placed already
                axes, sizes = placing(place, frame), sizes_of(place.source, frame)
                before = sizes_of(place.result, frame)
                bands = [
                    each
                    for band in bands
                    for each in self._moved(band, _placed(band.border, axes, before, sizes))
                ]
            bands += self._around(inner, place, old.scalar, old.bands) if old else ()
            scalar, bounds = None, hull([bounds, old_bounds]) if bounds and old_bounds else None
        self._buffers[buffer] = _Contents(site, _fewest(bands), scalar)
        if bounds:
            self._ranges.stored[buffer] = bounds

    def _written(self, site: Site, step: Dependence) -> tuple[Bounds | None, Scalar]:
        """Bounds on what the op writes, and the one scalar that it writes, if it does."""
        op, frame, _ = site
        values = op.body.operations[-1].operands if op.regions else step.inputs
        bounds = hull([self._ranges.of(each, frame) for each in values])
        scalars = []
        for each in step.inputs:
            contents = self._contents(_uncast(each, frame), site) if is_memref(each) else None
            scalars.append(contents.scalar if contents else scalar_of(each, frame))
        scalar = None if step.reduction or None in scalars else step.compute(scalars)
        is_local = isinstance(scalar, Value) and scalar.block and scalar.block.parent_op is op
        return bounds, None if is_local else scalar

    def _take(self, site: Site, kind: Step | None, step: Dependence) -> list[_Band]:
        frame, sizes, found = site.frame, sizes_of(step.result, site.frame), []
        for number, (value, axes) in enumerate(zip(step.inputs, step.axes, strict=True)):
            has_window = any(each and each.reach is not None for each in axes)
            for band in self._held(value, site):
                before = sizes_of(value, frame)
                if isinstance(kind, _CUTTING) and may_be_cut_off(band.border, axes, before, sizes):
                    continue
                axis = axes[band.border.dim] if band.border.dim < len(axes) else None
                if axis is None or (axis.result is not None and axis.result >= len(sizes)):
                    self._report([band])
                    continue
                computed = band if band.fault else self._computed(site, step, number, band, axis)
                border, elements = moved_border(computed.border, axis, sizes), computed.elements
                if border and at_least(border.start, border.stop) == 1:
                    continue
                if border and isinstance(kind, _SURROUNDING):
                    border = surrounded(border, axes, before, sizes)
                elif not border and band.border.is_partial and set(sizes) - {1}:
                    border = Border(0, 0, sizes[0], is_scattered=True, is_partial=True)
                if band.fault:
                    found += self._moved(band, border)
                    continue
                if step.reduction and axis.combines:
                    is_meant = has_window and (
                        band.border.is_scattered or is_chosen_boundary(band.pad, step.reduction)
                    )
                    fault = None if is_meant else self._fault(site, step.reduction, band, elements)
                    if fault and not (border and self._is_empty(border, site.path)):
                        found += self._moved(band._replace(fault=fault), border)
                elif reduction := _over_iterations(site, band, value):
                    self._report(
                        [band._replace(fault=self._fault(site, reduction, band, band.elements))]
                    )
                else:
                    elements = _totals(step.reduction, elements, frame)
                    found += self._moved(band._replace(elements=elements), border)
        return found

    def _computed(
        self, site: Site, step: Dependence, number: int, band: _Band, axis: Traversal
    ) -> _Band:
        """What the step computes where one input is within the band, and others within theirs."""
        sources: list[Elements] = []
        border, meets_data = band.border, False
        for position, (value, axes) in enumerate(zip(step.inputs, step.axes, strict=True)):
            in_step = [dim for dim, each in enumerate(axes) if each and each.loop == axis.loop]
            peers = [band] if position == number else self._held(value, site)
            peer = next(
                (p for p in peers if p.border.dim in in_step and may_overlap(p.border, border)),
                None,
            )
            if peer and _is_sure_peer(peer, band):
                sources.append(peer.elements)
                border = border if step.reduction else within(border, peer.border)
            elif peer or (in_step and _is_table(value, site.frame)):
                return band._replace(elements=_unknown)  # it may be made to cancel the padding
            else:
                sources.append(_fixed(value, site.frame, is_single=not axes))
            if in_step and position != number and not isinstance(sources[-1](AS_WRITTEN), Number):
                meets_data = True
        elements = cache(lambda trial: step.compute([source(trial) for source in sources]))
        is_sum = step.reduction and step.reduction.combiner is ADD
        if meets_data and not is_sum and not isinstance(elements(AS_WRITTEN), Number):
            # Data takes the padding's place, as when padded parts are added up to a whole.
            return band._replace(elements=_unknown)
        return band._replace(border=border, elements=elements)

    def _fault(
        self, site: Site, reduction: Reduction, band: _Band, terms: Elements
    ) -> WrongPadValue | None:
        if band.pad.op in self.faults:
            return None
        fault = self._judge.fault(band.pad, site, reduction, terms)
        return None if fault is None or self._is_empty(band.border, site.path) else fault

    def _is_empty(self, border: Border, path: Path) -> bool:
        return (
            self._solver.decide(at_least(border.start, border.stop), path).verdict is Verdict.SAFE
        )


def _band(op: Operation, like: Value, scalar: Scalar, border: Border) -> _Band:
    filler = Filler(op, element_of(like.type), scalar)
    return _Band(border, filler, lambda trial: trial[1] if trial[0] is op else scalar)


def _fewest(bands: Sequence[_Band]) -> list[_Band]:
    return sorted(bands, key=lambda band: not band.fault)[:_MOST_BANDS]


def _placed(border: Border, axes: Axes, before: Sizes, after: Sizes) -> Border | None:
    axis = axes[border.dim] if border.dim < len(axes) else None
    moved = moved_border(border, axis, after) if axis else None
    return moved and surrounded(moved, axes, before, after)


def _uncast(value: Value, frame: Frame) -> Buffer:
    """The same memref, before any casts and calls."""
    while True:
        if passed := frame.passed_for(value):
            _, value, frame = passed
        elif isinstance(step := step_behind(value), Cast):
            value = step.source
        else:
            return value, frame


def _is_table(value: Value, frame: Frame) -> bool:
    """Whether it is a constant of several numbers, or a global."""
    if is_memref(value):
        makers = (known_op(each) for each, _ in buffers_behind(value, frame))
        return any(op and op.name == "memref.get_global" for op in makers)
    return (constant := constant_of(value)) is not None and number_in(constant) is None


def _fixed(value: Value, frame: Frame, is_single: bool) -> Elements:
    def elements(trial: Trial) -> Scalar:
        scalar = scalar_of(value, frame)
        return value if scalar is None and is_single else scalar

    return elements


def _unknown(trial: Trial) -> Scalar:
    return None


def _is_sure_peer(peer: _Band, band: _Band) -> bool:
    """Whether we know what it holds where the two overlap. Scattered ones may interleave."""
    is_placed = not any(b.border.is_scattered or b.border.is_partial for b in (peer, band))
    is_met = is_placed or peer.pad.op is band.pad.op
    return is_met and not peer.fault and isinstance(peer.pad.value, Number)


def _over_iterations(site: Site, band: _Band, value: Value) -> Reduction | None:
    """The reduction of the enclosing loop that the op is, if the band moves with that loop."""
    loop = site.op.parent_op
    reduction = loop_reductions(loop).get(site.op) if loop and loop.is_understood else None
    if loop and reduction and reduction.term is value:
        counter = atom_of(site.frame.integer(loop.body.arguments[0]))
        if counter in variables_of(band.border.start) | variables_of(band.border.stop):
            return reduction
    return None


def _totals(reduction: Reduction | None, terms: Elements, frame: Frame) -> Elements:
    """What a reduction along other dimensions makes of a band."""
    if reduction is None:
        return terms
    combiner, like, initial = reduction
    neutral = usual_neutral(combiner, like.type)

    def totals(trial: Trial) -> Scalar:
        term, start = terms(trial), scalar_of(initial, frame) if initial else neutral
        if term == neutral:
            return start
        is_idempotent = combiner.name not in ("add", "mul", "xor")
        return evaluate(combiner, [start, term], like.type, like.type) if is_idempotent else None

    return totals
