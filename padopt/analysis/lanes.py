"""Which elements the lanes of a vector load or store touch, with masks and permutations."""

from collections.abc import Sequence

from padopt.analysis.frames import MOST_ELEMENTS, Frame, known_op
from padopt.analysis.operators import all_of, less, maximum, minimum
from padopt.analysis.terms import Term, hidden_between, high
from padopt.ir import Operation, Value
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import MemRefType, TensorType, VectorType
from padopt.meaning import sole_step
from padopt.meaning.steps import Transfer
from padopt.text.records import Record

VSCALE = hidden_between(1, 1024)
"""The target's multiple for the scalable dimensions of all vectors."""


Span = tuple[Term, Term]
"""From a start up to a stop."""


class LaneRun(Record):
    """In one dimension of the base, lane 0 is at `start`, and those of `lanes` are switched on.

    `along` is the vector's dimension, or None if the index stays put. With `is_clipped`, lanes past
    the end are left out.
    """

    start: Term
    lanes: Span = (0, 1)
    along: int | None = None
    is_clipped: bool = False


class Reach(Record):
    base: Value
    vector: Value
    runs: list[LaneRun]

    @property
    def is_active(self) -> Term:
        return all_of(less(*run.lanes) for run in self.runs)


def reach_of(op: Operation, frame: Frame) -> Reach | None:
    """Of a transfer. None for a base of unknown rank, or one whose elements are split."""
    if (step := sole_step(op, Transfer)) is None:
        return None
    base, vector, starts = step.base, step.vector, frame.integers(step.indices)
    type_, whole = vector.type, base.type
    if not (isinstance(type_, VectorType) and isinstance(whole, MemRefType | TensorType)):
        return None
    runs = [LaneRun(start) for start in starts]
    if isinstance(whole.element, VectorType):
        return Reach(base, vector, runs) if whole.element is type_ else None
    if len(starts) != whole.rank:
        return None
    moving = sorted((dim, along) for along, dim in enumerate(step.dims) if dim is not None)
    if moving and moving[0][0] < 0:
        return None
    # A mask's dimensions are in the order of the base's.
    lanes, counts = _mask_of(op, step, frame), lane_counts(type_)
    if lanes is not None and len(lanes) != len(moving):
        return None
    for number, (dim, along) in enumerate(moving):
        span = (0, counts[along]) if lanes is None else lanes[number]
        is_clipped = step.in_bounds is not None and not step.in_bounds[along]
        runs[dim] = LaneRun(starts[dim], span, along, is_clipped)
    return Reach(base, vector, runs)


def lane_counts(type_: VectorType) -> list[Term]:
    return [
        size * VSCALE if dim in type_.scalable else size for dim, size in enumerate(type_.shape)
    ]


def enclosing_mask(op: Operation) -> Value | None:
    parent = op.parent_op
    return (
        parent.operands[0] if parent and parent.name == "vector.mask" and parent.operands else None
    )


def _mask_of(op: Operation, step: Transfer, frame: Frame) -> Sequence[Span] | None:
    """None if there is no mask."""
    mask = step.mask or enclosing_mask(op)
    if mask is None:
        return None
    if not isinstance(mask.type, VectorType):
        return ()
    counts = lane_counts(mask.type)
    spans = _box(mask, counts, frame)
    if spans is None:
        spans = [
            (hidden_between(0, high(n)), minimum(hidden_between(0, high(n)), n)) for n in counts
        ]
    elif step.packs:
        return [(0, stop - start) for start, stop in spans]  # these pack the lanes together
    return spans


def _box(mask: Value, counts: Sequence[Term], frame: Frame) -> list[Span] | None:
    """The lanes that are on, if they are known and form a box."""
    op = known_op(mask)
    if op is None:
        return None
    if op.name == "vector.create_mask":
        stops = zip(frame.integers(op.operands), counts, strict=False)
        return [(0, maximum(minimum(stop, count), 0)) for stop, count in stops]
    if op.name == "vector.constant_mask":
        sizes = zip(op.integers("mask_dim_sizes"), counts, strict=False)
        return [(0, n if isinstance(count, int) or not n else count) for n, count in sizes]
    constant = constant_of(mask)
    if not isinstance(constant, DenseElementsAttr):
        return None
    if constant.is_splat:
        return [(0, count * constant.stored_numbers()[0]) for count in counts]
    if len(counts) == 1 and constant.type.element_count <= MOST_ELEMENTS:
        on = [lane for lane, bit in enumerate(constant.numbers()) if bit]
        if on[-1] - on[0] + 1 == len(on):
            return [(on[0], on[-1] + 1)]
    return None
