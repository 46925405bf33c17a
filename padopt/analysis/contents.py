"""What decides the value of an element, so that two writes can be told to differ."""

from collections.abc import Container, Hashable, Sequence
from functools import cached_property

from padopt.analysis.amounts import term_for
from padopt.analysis.buffers import is_memref
from padopt.analysis.elements import ElementRef, locate, touches_of
from padopt.analysis.frames import known_op, width_of
from padopt.analysis.iterations import Loop, Renaming
from padopt.analysis.lanes import reach_of
from padopt.analysis.ops.carried import yielded
from padopt.analysis.terms import Atom, Counter, Term, atom_of, is_hidden
from padopt.analysis.values.constants import spread_from
from padopt.ir import Operation, Value
from padopt.ir.affine import Dim
from padopt.ir.builder import constant_of
from padopt.ir.types import shape_of
from padopt.meaning import step_behind
from padopt.meaning.numbers import number_in
from padopt.meaning.steps import CountedLoop, Structure, Transfer, Undefined
from padopt.schema.effects import has_own_effects

_MOST_STEPS = 128
_MOST_SWAPS = 8


class Content:
    """A computation's `form`, and the integers and positions that it starts from.

    Two values of one form are the same if their `terms` are. Otherwise they are taken to differ,
    as they do unless the data that they come from happens to agree. The values in
    `swapped` are traced with their first two parts the other way round.
    """

    def __init__(
        self, sources: Sequence[ElementRef], loop: Loop, swapped: Container[Value] = ()
    ) -> None:
        self.form: list[Hashable] = []
        self.terms: list[Term] = []
        self._sources = sources
        self._loop = loop
        self._swapped = swapped
        self._forks: dict[Value, None] = {}
        self._chosen: dict[Atom, Term] = {}  # for the counters of loops that have ended
        self.is_known = self._trace(list(sources))
        self.terms = list(map(Renaming(self._chosen), self.terms))

    @cached_property
    def mirrors(self) -> "list[Content]":
        """With operands swapped, which may give the same value: `a[i] * a[j]` is `a[j] * a[i]`."""
        forks = list(self._forks)
        choices = [[fork] for fork in forks[:_MOST_SWAPS]] + [forks] * (len(forks) > 1)
        return [Content(self._sources, self._loop, swapped) for swapped in choices]

    def _trace(self, pending: list[ElementRef]) -> bool:
        for _ in range(_MOST_STEPS):
            if not pending:
                return True
            element = locate(pending.pop())
            if (parts := self._parts(element)) is None:
                break
            if len(parts) > 1:
                self._forks[element.value] = None
                if element.value in self._swapped:
                    parts = [parts[1], parts[0], *parts[2:]]
            pending += parts
        return False

    def _leaf(self, form: Hashable, terms: Sequence[Term] = ()) -> list[ElementRef]:
        self.form.append(form)
        self.terms += terms
        return []

    def _parts(self, element: ElementRef) -> list[ElementRef] | None:
        """The elements that this one is computed from. None if we can't tell."""
        value, frame, position, _ = element
        op, constant = known_op(value), constant_of(value)
        if width_of(value.type) and not is_hidden(term := frame.integer(value)):
            return self._leaf(int, [term])
        if op and constant:
            number = number_in(constant)
            return self._leaf(constant, position) if number is None else self._leaf(repr(number))
        step = step_behind(value)
        if isinstance(step, Undefined) and not is_memref(value):
            return self._leaf(Undefined)
        if scalar := spread_from(value):
            return [ElementRef(scalar, frame)]
        if not self._loop.holds(value, frame) or value.owner is self._loop.blocks[0]:
            return self._leaf((value, frame), position)
        if value in frame.initial:
            return [ElementRef(frame.initial[value][0], frame, position)]
        if returned := frame.returned.get(value):
            return [ElementRef(returned.value, returned.frame, position)]
        if op is None or is_memref(value):
            return None
        touch = None if op.regions else next(touches_of(op, frame), None)
        if touch and touch.sources is None:
            return self._loaded(op, touch.element, element)
        self.form.append(op.name)
        if isinstance(step, CountedLoop):
            return self._carried(op, element)
        if op.name == "scf.if":
            arms = [yielded(op, len(op.results), region) for region in (0, 1)]
            values = [arm[value.index] for arm in arms if arm]
            return [ElementRef(op.operands[0], frame), *(element._replace(value=v) for v in values)]
        if op.name == "tensor.generate":
            return self._generated(op, element)
        if isinstance(step, Transfer) and shape_of(value.type) == shape_of(step.vector.type):
            return [element._replace(value=op.operands[0])]
        if isinstance(step, Structure) and op in frame.loops:
            return _structured(op, step, element)
        if op.regions or has_own_effects(op):
            return None
        same = [v for v in op.operands if shape_of(v.type) == shape_of(value.type)]
        self.terms += position * (len(same) < len(op.operands))
        return [ElementRef(v, frame, position if v in same else _origin(v)) for v in op.operands]

    def _loaded(
        self, op: Operation, source: ElementRef, element: ElementRef
    ) -> list[ElementRef] | None:
        if not op.name.startswith("vector."):
            return [source]
        reach = reach_of(op, element.frame)
        if reach is None:
            return None
        lanes = dict(enumerate(element.position))
        place = [run.start + (0 if run.along is None else lanes[run.along]) for run in reach.runs]
        return [source._replace(position=tuple(place))]

    def _generated(self, op: Operation, element: ElementRef) -> list[ElementRef] | None:
        following = yielded(op, 1)
        if not following:
            return None
        for index, at in zip(op.body.arguments, element.position, strict=False):
            if counter := atom_of(element.frame.integer(index)):
                self._chosen[counter] = at
        return [ElementRef(following[0], element.frame)]

    def _carried(self, op: Operation, element: ElementRef) -> list[ElementRef] | None:
        following = yielded(op, len(op.results))
        if not following:
            return None
        if isinstance(counter := atom_of(element.frame.integer(op.body.arguments[0])), Counter):
            self._chosen[counter] = counter.first  # the first round stands for them all
        return [element._replace(value=following[element.value.index])]


def _structured(op: Operation, structure: Structure, element: ElementRef) -> list[ElementRef]:
    exprs = structure.maps[len(structure.inputs) + element.value.index].results
    pairs = zip(exprs, element.position, strict=False)
    given = {expr.position: at for expr, at in pairs if isinstance(expr, Dim)}
    point = [given.get(loop, 0) for loop in range(len(structure.iterators))]
    used = {value for inner in op.walk() if inner is not op for value in inner.operands}
    return [
        ElementRef(operand, element.frame, tuple(term_for(expr, point) for expr in map_.results))
        for operand, map_, name in zip(op.operands, structure.maps, op.body.arguments, strict=False)
        if name in used
    ]


def _origin(value: Value) -> tuple[int, ...]:
    return (0,) * len(shape_of(value.type) or ())
