"""A view ignores a write to its padding, and a copy keeps it. Finds where that could be seen."""

from collections import defaultdict
from typing import NamedTuple, NoReturn

from padopt.dialects.linalg.structured import structure_of
from padopt.ir import Block, Operation, Value
from padopt.ir.types import DYNAMIC, MemRefType
from padopt.meaning import sole_step
from padopt.meaning.amounts import known_number
from padopt.meaning.steps import CountedLoop, Elementwise, Slice
from padopt.rewrites.lower_padded_view.effects import WRITE
from padopt.rewrites.lower_padded_view.views import element_access, view_behind
from padopt.rewrites.shared.emitter import Index, known
from padopt.rewrites.shared.pads import Padding, refusal

_RUNS_AT_MOST_ONCE = ("scf.if", "affine.if", "scf.index_switch", "memref.alloca_scope")
_DEEPEST_SUM = 4

Element = tuple[Index, ...]


class Access(NamedTuple):
    """A read or write of a view, under the name `memref`."""

    op: Operation
    memref: Value
    kind: str


def check_read_back(view: Operation, padding: Padding, accesses: list[Access]) -> None:
    """`accesses` are in source order."""
    risky = [access for access in accesses if not _stays_inside(view, padding, access)]
    by_op: defaultdict[Operation, list[Access]] = defaultdict(list)
    by_loop: defaultdict[Operation, list[Access]] = defaultdict(list)
    for access in risky:
        by_op[access.op].append(access)
        if loops := _loops_around(access.op, view):
            by_loop[loops[-1]].append(access)
    in_order = [
        access
        for own in by_op.values()
        for access in sorted(own, key=lambda each: (each.kind == WRITE) == _reads_first(own))
    ]
    _check_sequence(view, in_order)
    for repeated in by_loop.values():
        if not _visits_each_element_once(view, repeated):
            _check_sequence(view, sorted(repeated, key=lambda access: access.kind != WRITE))


def _check_sequence(view: Operation, accesses: list[Access]) -> None:
    written: dict[Element | None, Access] = {}  # None stands for any element
    for access in accesses:
        element = _element(view, access)
        if element is not None and not all(isinstance(index, int) for index in element):
            element = None
        if access.kind == WRITE:
            written.setdefault(element, access)
        elif element is None and written:
            _refuse(view, next(iter(written.values())), access)
        elif write := written.get(element) or written.get(None):
            _refuse(view, write, access)


def _refuse(view: Operation, write: Access, read: Access) -> NoReturn:
    fault = refusal(view, "a write to its padding may be read back, and a copy wouldn't ignore it")
    raise fault.note("the write is here", write.op.offset).note("the read is here", read.op.offset)


def _element(view: Operation, access: Access) -> Element | None:
    return _indices(access.op) if access.memref is view.result else None


def _indices(op: Operation) -> Element | None:
    """Those of a plain load or store."""
    given = step.indices if (step := element_access(op)) else None
    indices = tuple(known(each) for each in given or () if isinstance(each, int | Value))
    return indices if given is not None and len(indices) == len(given) else None


def _reads_first(accesses: list[Access]) -> bool:
    """Whether what one op writes to an element of the padding can reach no other element."""
    op = accesses[0].op
    structure = structure_of(op)
    if structure is None or len(structure.outputs) > 1:
        return False
    output, pattern = structure.outputs[0], structure.maps[-1]
    names = {access.memref for access in accesses}
    pairs = zip(structure.inputs, structure.maps, strict=False)
    return all(value is output and map_ is pattern for value, map_ in pairs if value in names)


def _loops_around(op: Operation, view: Operation) -> list[Operation]:
    """The ops after the view that may run `op` more than once, from the innermost out."""
    loops = []
    while op.parent is not view.parent:
        assert op.parent_op is not None
        op = op.parent_op
        if op.name not in _RUNS_AT_MOST_ONCE:
            loops.append(op)
    return loops


def _visits_each_element_once(view: Operation, accesses: list[Access]) -> bool:
    """Whether all the accesses are to one element, which is another in each iteration."""
    first = accesses[0]
    element, loops = _indices(first.op), _loops_around(first.op, view)
    if element is None or not _is_fixed_shift(first.memref, view):
        return False
    if any(each.memref is not first.memref or _indices(each.op) != element for each in accesses):
        return False
    if any(_loops_around(access.op, view) != loops for access in accesses):
        return False
    return all(sole_step(loop, CountedLoop) and loop.body.arguments[0] in element for loop in loops)


def _is_fixed_shift(name: Value, view: Operation) -> bool:
    """Whether it is the view, or a view of it whose amounts no loop can change."""
    while name is not view.result:
        outer = view_behind(name)
        if outer is None or outer.parent is not view.parent:
            return False
        name = outer.operands[0]
    return True


def _stays_inside(view: Operation, padding: Padding, access: Access) -> bool:
    ranges = _index_ranges(view, access)
    shape = view.operands[0].type_as(MemRefType).shape
    for bounds, low, size, high in zip(ranges, padding.low, shape, padding.high, strict=True):
        if low == 0 and high == 0:
            continue
        if bounds is None or not isinstance(low, int) or bounds[0] < low:
            return False
        if high != 0 and (size == DYNAMIC or bounds[1] >= low + size):
            return False
    return True


def _index_ranges(view: Operation, access: Access) -> list[tuple[int, int] | None]:
    """The least and greatest index in each dimension of the view, where they are known."""
    if (element := _element(view, access)) is not None:
        return [_range(index) for index in element]
    part = sole_step(access.memref.defining_op, Slice)
    if not (part and part.source is view.result):
        return [None] * view.result.type_as(MemRefType).rank
    lists = [map(known_number, each) for each in (part.offsets, part.sizes, part.strides)]
    return [
        (offset, offset + (size - 1) * stride)
        if isinstance(offset, int)
        and isinstance(size, int)
        and isinstance(stride, int)
        and stride > 0
        else None
        for offset, size, stride in zip(*lists, strict=True)
    ]


def _range(index: Index, depth: int = 0) -> tuple[int, int] | None:
    index = known(index)
    if isinstance(index, int):
        return index, index
    owner = index.owner
    if depth > _DEEPEST_SUM or owner is None:
        return None
    if isinstance(owner, Block):
        loop = owner.parent_op
        return _loop_range(loop) if loop and index.index == 0 else None
    if not ((step := sole_step(owner, Elementwise)) and step.function.name == "add"):
        return None
    left, right = (_range(operand, depth + 1) for operand in owner.operands)
    return (left[0] + right[0], left[1] + right[1]) if left and right else None


def _loop_range(loop: Operation) -> tuple[int, int] | None:
    step = sole_step(loop, CountedLoop)
    if step is None or step.is_unsigned:
        return None
    first, limit = known_number(step.firsts[0]), known_number(step.limits[0])
    return None if first is None or limit is None else (first, limit - 1)
