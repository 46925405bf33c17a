"""The elements that an op reads and writes, as positions in the buffers behind its operands."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from padopt.analysis.buffers import is_memref, passed_as
from padopt.analysis.frames import Frame, Sizes, known_op
from padopt.analysis.lanes import MASKED, TRANSFERS, UNMASKED, reach_of
from padopt.analysis.operators import all_of, at_least, floor_div, less, modulo
from padopt.analysis.ops.accesses import kept_dims
from padopt.analysis.ops.affine import term_for
from padopt.analysis.ops.counting import Range, counter_for
from padopt.analysis.terms import Subject, Term, low
from padopt.dialects.shared.mixed import mixed_of
from padopt.dialects.shared.reshapes import reassociation
from padopt.ir import Operation, Value
from padopt.ir.affine import AffineMap, Dim

LOADS = ("memref.load", "affine.load", "tensor.extract")
_SAME_POSITIONS = (
    "memref.cast",
    "memref.memory_space_cast",
    "memref.assume_alignment",
    "tensor.cast",
)
_MOST_STEPS = 32


class Element(NamedTuple):
    """A scalar, or one element of a shaped value. `is_flat` positions count from the allocation."""

    value: Value
    frame: Frame
    position: Sizes = ()
    is_flat: bool = False


class Touch(NamedTuple):
    """Under `condition`, an op reads an element, or writes it with what `sources` determine.

    A counter in the position stands for each of the elements that the op goes through.
    """

    element: Element
    sources: Sequence[Element] | None = None
    condition: Term = 1


def touches_of(op: Operation, frame: Frame) -> Iterator[Touch]:
    """Atomic ops have none, since they don't conflict."""
    name, operands = op.name, op.operands
    if name in LOADS:
        yield Touch(Element(operands[0], frame, _indices(op, frame, operands[1:])))
    elif name in ("memref.store", "affine.store"):
        element = Element(operands[1], frame, _indices(op, frame, operands[2:]))
        yield Touch(element, [Element(operands[0], frame)])
    elif name in ("memref.copy", "tensor.parallel_insert_slice"):
        yield from _copied(op, frame)
    elif name in (*TRANSFERS, *MASKED, *UNMASKED):
        yield from _moved(op, frame)
    elif name.startswith("linalg."):
        yield from _computed(op, frame)


def _indices(op: Operation, frame: Frame, operands: Sequence[Value]) -> Sizes:
    terms = frame.integers(operands)
    map_ = op.attr("map", AffineMap) if op.name.startswith("affine.") else None
    return tuple([term_for(e, terms, terms[map_.dims :]) for e in map_.results] if map_ else terms)


def _each(sizes: Sizes) -> tuple[Sizes, Term]:
    """A position that goes through the sizes, and the condition for there to be one."""
    position = tuple(counter_for(Range(0, size), Subject()) for size in sizes)
    return position, all_of(at_least(size, 1) for size in sizes)


def _copied(op: Operation, frame: Frame) -> Iterator[Touch]:
    source, target = op.operands[:2]
    if (sizes := frame.sizes(source)) is None:
        return
    position, exists = _each(sizes)
    read = Element(source, frame, position)
    place = position if op.name == "memref.copy" else _in_whole(op, frame, source, position)
    if is_memref(source):
        yield Touch(read, None, exists)
    if place is not None:
        yield Touch(Element(target, frame, place), [read], exists)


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
    sources = [Element(reach.vector, frame, lane)] if reach.vector in op.operands else None
    yield Touch(Element(reach.base, frame, position), sources, exists)


def _computed(op: Operation, frame: Frame) -> Iterator[Touch]:
    from padopt.dialects.linalg.structured import structure_of

    structure, counters = structure_of(op), frame.loops.get(op)
    if structure is None or counters is None:
        return
    position, exists = _each(counters.sizes)
    elements = [
        Element(operand, frame, tuple(term_for(expr, position) for expr in map_.results))
        for operand, map_ in zip(op.operands, structure.maps, strict=True)
    ]
    used = {value for inner in op.walk() if inner is not op for value in inner.operands}
    read = [each for each, name in zip(elements, op.body.arguments, strict=False) if name in used]
    yield from (Touch(each, None, exists) for each in read)
    yield from (Touch(each, read, exists) for each in elements[len(structure.inputs) :])


def locate(element: Element) -> Element:
    """The same element in the earliest value that has it, as far as views can be seen through."""
    for _ in range(_MOST_STEPS):
        if (earlier := _before_view(element)) is None:
            break
        element = earlier
    return element


def _before_view(element: Element) -> Element | None:
    value, frame, position, is_flat = element
    op, passed = known_op(value), passed_as(value, frame)
    if len(passed) == 1 and passed[0].condition == 1 and not _is_shared_output(value):
        return element._replace(value=passed[0].value, frame=passed[0].frame)
    if op is None or is_flat:
        return None
    place = _in_operand(op, frame, position)
    if place is None:
        return None
    return Element(op.operands[0], frame, place, op.name == "memref.reinterpret_cast")


def _is_shared_output(value: Value) -> bool:
    parent = value.block.parent_op if value.block and not value.defining_op else None
    return parent is not None and parent.name == "scf.forall"


def _in_operand(op: Operation, frame: Frame, position: Sizes) -> Sizes | None:
    """Where a view's first operand has the element that its result has at `position`."""
    kind = op.name.partition(".")[2]
    if op.name in _SAME_POSITIONS:
        return position
    if op.name in ("memref.subview", "tensor.extract_slice"):
        return _in_whole(op, frame, op.result, position)
    if op.name == "memref.reinterpret_cast":
        steps = zip(position, frame.integers(mixed_of(op, "strides")), strict=False)
        return (frame.integer(mixed_of(op, "offsets")[0]) + sum(at * by for at, by in steps),)
    if op.name == "memref.transpose":
        exprs = zip(op.attr("permutation", AffineMap).results, position, strict=False)
        order = {expr.position: at for expr, at in exprs if isinstance(expr, Dim)}
        return tuple(order[dim] for dim in sorted(order))
    if kind == "expand_shape" and (sizes := frame.sizes(op.result)):
        return tuple(_flat(position, sizes, group) for group in reassociation(op))
    if kind == "collapse_shape" and (sizes := frame.sizes(op.operands[0])):
        return _split(position, sizes, reassociation(op))
    return None


def _in_whole(op: Operation, frame: Frame, part: Value, position: Sizes) -> Sizes | None:
    kept = kept_dims(op, part)
    if kept is None or len(kept) != len(position):
        return None
    inside = dict(zip(kept, position, strict=True))
    offsets, strides = (frame.integers(mixed_of(op, name)) for name in ("offsets", "strides"))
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
