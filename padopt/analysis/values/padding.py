"""Carries the border of each pad forward, to find the reductions whose results it changes."""

from functools import cache
from typing import NamedTuple

from padopt.analysis.facts import Facts, Site, Verdict
from padopt.analysis.frames import Frame, is_unknown_size
from padopt.analysis.lanes import enclosing_mask
from padopt.analysis.operators import at_least
from padopt.analysis.paths import Path
from padopt.analysis.solver import Solver
from padopt.analysis.terms import Counter, atom_of, is_hidden, term_of, variables_of
from padopt.analysis.values.borders import Border, borders_of, moved_border, regrouped
from padopt.analysis.values.constants import scalar_of
from padopt.analysis.values.dependences import (
    Dependence,
    Reduction,
    Traversal,
    dependences_of,
    loop_reductions,
    sizes_of,
)
from padopt.analysis.values.functions import (
    Scalar,
    evaluate,
    usual_neutral,
)
from padopt.analysis.values.neutrality import (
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
from padopt.meaning.numbers import Number, number_in
from padopt.meaning.steps import Pad, Rearrangement, Reshape, Step, Transfer
from padopt.schema.effects import effects_of

_MOST_BANDS = 16
_LONGEST_WAY = 24


class _Band(NamedTuple):
    """A border and what it holds, after `steps` ops. With a `fault`, it holds wrong results."""

    border: Border
    pad: Filler
    elements: Elements
    steps: int = 0
    fault: WrongPadValue | None = None


def wrong_pad_values(facts: Facts) -> list[WrongPadValue]:
    """One for each pad at most."""
    flow = _Flow()
    for site in facts.trail:
        flow.visit(site)
    return list(flow.faults.values())


class _Flow:
    def __init__(self) -> None:
        self.faults: dict[Operation, WrongPadValue] = {}
        self._bands: dict[tuple[Value, Frame], list[_Band]] = {}
        self._solver = Solver(Facts(), 0)
        self._judge = Judge()

    def visit(self, site: Site) -> None:
        op, frame, _ = site
        for step in frame.steps(op) or (None,):
            if isinstance(step, Pad | Transfer):
                self._start(site, step)
            if self._bands:
                self._pass_on(site, step)

    def _pass_on(self, site: Site, step: Step | None) -> None:
        op, frame, _ = site
        sources = [step.source] if isinstance(step, Rearrangement) else op.operands
        if not any(self._held(each, frame) for each in sources):
            return
        effects, name = effects_of(op), op.name if op.is_understood else None
        if isinstance(step, Reshape):
            for band in self._held(step.source, frame):
                self._add(site, step.result, band, regrouped(band.border, step, frame))
        elif name == "func.return" and frame.call and frame.caller:
            for result, value in zip(frame.call.results, op.operands, strict=False):
                self._bands[result, frame.caller] = self._held(value, frame)
        elif found := dependences_of(op, step, frame):
            for each in found:
                self._take(site, each)
        elif name != "func.call" and not (effects and effects.inspects):
            for band in (band for each in op.operands for band in self._held(each, frame)):
                self._report(band.fault)

    def _held(self, value: Value, frame: Frame) -> list[_Band]:
        while passed := frame.passed_for(value):
            _, value, frame = passed
        return self._bands.get((value, frame), [])

    def _report(self, fault: WrongPadValue | None) -> None:
        if fault:
            self.faults.setdefault(fault.pad, fault)

    def _start(self, site: Site, step: Pad | Transfer) -> None:
        op, frame, _ = site
        filler = step.value if isinstance(step, Pad) else step.padding
        if filler is None or step.result is None or step.result.owner is None:
            return
        for border in borders_of(op, step, frame):
            if at_least(border.start, border.stop) == 1:
                continue
            is_sure = isinstance(step, Pad) or _is_meant_to_pad(op, step, border)
            pad = Filler(op, element_of(filler.type), scalar_of(filler, frame) if is_sure else None)

            def elements(trial: Trial, pad: Filler = pad) -> Scalar:
                return trial[1] if trial[0] is op else pad.value

            self._add(site, step.result, _Band(border, pad, elements), border)

    def _add(self, site: Site, value: Value, band: _Band, border: Border | None) -> None:
        """Without a border, we have lost track of the band."""
        if border is None or band.steps > _LONGEST_WAY:
            self._report(band.fault)
        elif at_least(border.start, border.stop) != 1:
            bands = self._bands.setdefault((value, site.frame), [])
            if len(bands) < _MOST_BANDS or band.fault:
                bands.append(band._replace(border=border, steps=band.steps + 1))
                del bands[: -2 * _MOST_BANDS]

    def _take(self, site: Site, step: Dependence) -> None:
        frame, sizes = site.frame, sizes_of(step.result, site.frame)
        is_in_memory = step.result in site.op.operands
        for number, (value, axes) in enumerate(zip(step.inputs, step.axes, strict=True)):
            has_window = any(each and each.reach is not None for each in axes)
            for band in self._held(value, frame):
                axis = axes[band.border.dim] if band.border.dim < len(axes) else None
                if axis is None or (axis.result is not None and axis.result >= len(sizes)):
                    self._report(band.fault)
                    continue
                border = moved_border(band.border, axis, sizes)
                if border and at_least(border.start, border.stop) == 1:
                    continue
                if band.fault:
                    self._add(site, step.result, band, None if is_in_memory else border)
                    continue
                elements = self._computed(site, step, number, band, axis)
                if step.reduction and axis.combines:
                    is_meant = has_window and (
                        band.border.is_scattered or is_chosen_boundary(band.pad, step.reduction)
                    )
                    fault = None if is_meant else self._fault(site, step.reduction, band, elements)
                    if fault and not (border and self._is_empty(border, site.path)):
                        spoiled = band._replace(fault=fault)
                        self._add(site, step.result, spoiled, None if is_in_memory else border)
                elif reduction := _over_iterations(site, band, value):
                    self._report(self._fault(site, reduction, band, band.elements))
                elif not is_in_memory:
                    elements = _totals(step.reduction, elements, frame)
                    self._add(site, step.result, band._replace(elements=elements), border)

    def _computed(
        self, site: Site, step: Dependence, number: int, band: _Band, axis: Traversal
    ) -> Elements:
        """What the step computes where one input is within the band."""
        sources: list[Elements] = []
        for position, (value, axes) in enumerate(zip(step.inputs, step.axes, strict=True)):
            in_step = [dim for dim, each in enumerate(axes) if each and each.loop == axis.loop]
            peers = [band] if position == number else self._held(value, site.frame)
            peer = next((p for p in peers if p.border.dim in in_step and _overlap(p, band)), None)
            constant = constant_of(value)
            if peer and not peer.fault and isinstance(peer.pad.value, Number):
                sources.append(peer.elements)
            elif peer or (in_step and constant and number_in(constant) is None):
                return lambda trial: None  # it may have been made to cancel the padding
            else:
                sources.append(_fixed(value, site.frame, is_single=not axes))
        return cache(lambda trial: step.compute([source(trial) for source in sources]))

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


def _is_meant_to_pad(op: Operation, step: Transfer, border: Border) -> bool:
    """A transfer at an unknown index may just lack an `in_bounds`."""
    variables = variables_of(border.start)
    if step.mask or enclosing_mask(op) or any(isinstance(v, Counter) for v in variables):
        return not is_hidden(border.start)
    return all(is_unknown_size(term_of(variable)) for variable in variables)


def _fixed(value: Value, frame: Frame, is_single: bool) -> Elements:
    def elements(trial: Trial) -> Scalar:
        scalar = scalar_of(value, frame)
        return value if scalar is None and is_single else scalar

    return elements


def _overlap(a: _Band, b: _Band) -> bool:
    return 1 not in (
        at_least(a.border.start, b.border.stop),
        at_least(b.border.start, a.border.stop),
    )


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
