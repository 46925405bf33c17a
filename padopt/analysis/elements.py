"""The elements that an op reads and writes, as positions in the buffers behind its operands."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import NamedTuple

from padopt.analysis.amounts import term_for, terms_of
from padopt.analysis.buffers import is_memref, passed_as
from padopt.analysis.frames import Frame, Sizes, known_op
from padopt.analysis.lanes import reach_of
from padopt.analysis.operators import all_of, at_least, floor_div, less, modulo, wrapped
from padopt.analysis.ops.counting import Range, counter_for
from padopt.analysis.terms import Subject, Term, low
from padopt.dialects.shared.mixed import mixed_of
from padopt.ir import Operation, Value
from padopt.meaning import step_behind
from padopt.meaning.amounts import Amounts
from padopt.meaning.steps import (
    Cast,
    Copy,
    Insert,
    Load,
    Reshape,
    Slice,
    Store,
    Structure,
    Transfer,
    Transpose,
)

_MOST_STEPS = 32


class ElementRef(NamedTuple):
    """A scalar, or one element of a shaped value. `is_flat` positions count from the allocation."""

    value: Value
    frame: Frame
    position: Sizes = ()
    is_flat: bool = False


class Touch(NamedTuple):
    """Under `condition`, an op reads an element, or writes it with what `sources` determine.

    A counter in the position stands for each of the elements that the op goes through.
    """

    element: ElementRef
    sources: Sequence[ElementRef] | None = None
    condition: Term = 1


def touches_of(op: Operation, frame: Frame) -> Iterator[Touch]:
    """Atomic ops have none, since they don't conflict."""
    match next(iter(frame.steps(op)), None):
        case Load(result, source, indices) if result.type is source.element_type:
            yield Touch(ElementRef(source, frame, _position(indices, frame)))
        case Store(None, value, target, indices) if value.type is target.element_type:
            yield Touch(
                ElementRef(target, frame, _position(indices, frame)), [ElementRef(value, frame)]
            )
        case Copy(None, source, Value() as target):
            yield from _copied(source, target, None, frame)
        case Insert(None, place):
            yield from _copied(place.result, place.source, place, frame)
        case Transfer():
            yield from _moved(op, frame)
        case Structure() as structure:
            yield from _computed(op, structure, frame)


def _position(indices: Amounts, frame: Frame) -> Sizes:
    return tuple(wrapped(index, 64) for index in terms_of(indices, frame))


def _each(sizes: Sizes) -> tuple[Sizes, Term]:
    """A position that goes through the sizes, and the condition for there to be one."""
    position = tuple(counter_for(Range(0, size), Subject()) for size in sizes)
    return position, all_of(at_least(size, 1) for size in sizes)


def _copied(source: Value, target: Value, part: Slice | None, frame: Frame) -> Iterator[Touch]:
    if (sizes := frame.sizes(source)) is None:
        return
    position, exists = _each(sizes)
    read = ElementRef(source, frame, position)
    place = _in_whole(part, frame, position) if part else position
    if is_memref(source):
        yield Touch(read, None, exists)
    if place is not None:
        yield Touch(ElementRef(target, frame, place), [read], exists)


def _moved(op: Operation, frame: Frame) -> Iterator[Touch]:
    reach = reach_of(op, frame)
    sizes = frame.sizes(reach.base) if reach else None
    if reach is None or sizes is None:
        return
    lanes = [counter_for(Range(*run.lanes), Subject()) for run in reach.runs]
    position = tuple(run.start + lane for run, lane in zip(reach.runs, lanes, strict=True))
    places = zip(reach.runs, position, sizes, strict=False)
    exists = all_of([reach.is_active, *(less(at, n) for run, at, n in places if run.is_clipped)])
    along = {run.along: lane for run, lane in zip(reach.runs, lanes, strict=True)}
    lane = tuple(along.get(dim, 0) for dim in range(len(frame.sizes(reach.vector) or ())))
    sources = [ElementRef(reach.vector, frame, lane)] if reach.vector in op.operands else None
    yield Touch(ElementRef(reach.base, frame, position), sources, exists)


def _computed(op: Operation, structure: Structure, frame: Frame) -> Iterator[Touch]:
    if (counters := frame.loops.get(op)) is None:
        return
    position, exists = _each(counters.sizes)
    elements = [
        ElementRef(operand, frame, tuple(term_for(expr, position) for expr in map_.results))
        for operand, map_ in zip(op.operands, structure.maps, strict=True)
    ]
    used = {value for inner in op.walk() if inner is not op for value in inner.operands}
    read = [each for each, name in zip(elements, op.body.arguments, strict=False) if name in used]
    yield from (Touch(each, None, exists) for each in read)
    yield from (Touch(each, read, exists) for each in elements[len(structure.inputs) :])


def locate(element: ElementRef) -> ElementRef:
    """The same element in the earliest value that has it, as far as views can be seen through."""
    for _ in range(_MOST_STEPS):
        if (earlier := _before_view(element)) is None:
            break
        element = earlier
    return element


def _before_view(element: ElementRef) -> ElementRef | None:
    value, frame, position, is_flat = element
    op, passed = known_op(value), passed_as(value, frame)
    if len(passed) == 1 and passed[0].condition == 1 and not _is_shared_output(value):
        return element._replace(value=passed[0].value, frame=passed[0].frame)
    if op is None or is_flat:
        return None
    if op.name == "memref.reinterpret_cast":
        steps = zip(position, frame.integers(mixed_of(op, "strides")), strict=False)
        flat = frame.integer(mixed_of(op, "offsets")[0]) + sum(at * by for at, by in steps)
        return ElementRef(op.operands[0], frame, (flat,), True)
    place = _in_operand(value, frame, position)
    return None if place is None else ElementRef(op.operands[0], frame, place)


def _is_shared_output(value: Value) -> bool:
    parent = value.block.parent_op if value.block and not value.defining_op else None
    return parent is not None and parent.name == "scf.forall"


def _in_operand(view: Value, frame: Frame, position: Sizes) -> Sizes | None:
    """Where a view's source has the element that the view has at `position`."""
    match step := step_behind(view):
        case Cast():
            return position
        case Slice(clamps=False) if step.source.owner:
            return _in_whole(step, frame, position)
        case Transpose(_, source, order) if source.owner:
            return tuple(
                at for _, at in sorted(zip(order, position, strict=False), key=itemgetter(0))
            )
        case Reshape(_, source, _, groups) if groups is not None:
            before, after = frame.sizes(source) or (), frame.sizes(view) or ()
            if len(after) > len(before):
                return tuple(_flat(position, after, group) for group in groups)
            return _split(position, before, groups) if before else None
    return None


def _in_whole(part: Slice, frame: Frame, position: Sizes) -> Sizes | None:
    if len(part.kept) != len(position):
        return None
    inside = dict(zip(part.kept, position, strict=True))
    offsets, strides = terms_of(part.offsets, frame), terms_of(part.strides, frame)
    return tuple(offsets[dim] + inside.get(dim, 0) * strides[dim] for dim in range(len(offsets)))


def _flat(position: Sizes, sizes: Sizes, group: Sequence[int]) -> Term:
    total: Term = 0
    for dim in group:
        total = total * sizes[dim] + position[dim]
    return total


def _split(position: Sizes, sizes: Sizes, groups: Sequence[Sequence[int]]) -> Sizes | None:
    places: list[Term] = [0] * len(sizes)
    for rest, group in zip(position, groups, strict=False):
        for dim in group[:0:-1]:
            if low(sizes[dim]) < 1:
                return None
            rest, places[dim] = floor_div(rest, sizes[dim]), modulo(rest, sizes[dim])
        places[group[0]] = rest
    return tuple(places)
