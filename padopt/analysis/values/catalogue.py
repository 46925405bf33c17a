"""Finds the steps of an op, and the borders that it adds."""

from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from typing import NamedTuple

from padopt.analysis.elements import LOADS, touches_of
from padopt.analysis.frames import Frame
from padopt.analysis.lanes import lane_counts, reach_of
from padopt.analysis.operators import maximum, minimum
from padopt.analysis.ops.accesses import kept_dims
from padopt.analysis.ops.carried import yielded
from padopt.analysis.origins import padded_dims
from padopt.analysis.terms import Term
from padopt.analysis.values.functions import Scalar, call_of, combining, evaluate
from padopt.analysis.values.steps import Axis, Describe, Reduction, Step, in_place, rank_of, slicing
from padopt.dialects.shared.mixed import mixed_of
from padopt.dialects.shared.padding import HLO_PADS, PAD_OPS
from padopt.ir import Operation
from padopt.ir.types import VectorType

_DIALECTS = ("linalg", "stablehlo", "tosa", "vector")
"""Each has a module here, with a table `STEPS`. The key `dialect.*` serves its remaining ops."""

PADS = frozenset([*PAD_OPS, *HLO_PADS])


class Border(NamedTuple):
    """The indices of a dimension from `start` up to `stop`. A `scattered` border has only some."""

    dim: int
    start: Term
    stop: Term
    is_scattered: bool = False


def borders_of(op: Operation, frame: Frame) -> list[Border]:
    """Where a sound op may put its pad value."""
    if op.name == "vector.transfer_read":
        return _unread_lanes(op, frame)
    if op.name not in PADS:
        return []
    borders: list[Border] = []
    sizes = frame.sizes(op.result) or ()
    for dim, (size, amounts) in enumerate(zip(sizes, padded_dims(op, frame), strict=False)):
        borders += Border(dim, 0, amounts.low), Border(dim, size - amounts.high, size)
        borders += [Border(dim, 0, size, is_scattered=True)] * bool(amounts.interior)
    return borders


def _unread_lanes(op: Operation, frame: Frame) -> list[Border]:
    reach = reach_of(op, frame)
    sizes = frame.sizes(reach.base) if reach else None
    if reach is None or sizes is None:
        return []
    counts, borders = lane_counts(op.result.type_as(VectorType)), []
    for run, size in zip(reach.runs, sizes, strict=False):
        if run.along is not None:
            stop = minimum(run.lanes[1], size - run.start) if run.is_clipped else run.lanes[1]
            borders.append(Border(run.along, maximum(stop, 0), counts[run.along]))
    return borders


def steps_of(op: Operation, frame: Frame) -> Sequence[Step]:
    """Of a sound op. There are none if we can't tell what it does."""
    return describe(op, frame) if (describe := _describer(op.name)) else _elementwise(op, frame)


@lru_cache(maxsize=1024)
def _describer(name: str) -> Describe | None:
    if name in PADS:
        return _pad
    if name in ("tensor.extract_slice", "memref.subview"):
        return _slice
    if name in LOADS:
        return _load
    dialect = name.partition(".")[0]
    table = import_module(f"{__package__}.{dialect}").STEPS if dialect in _DIALECTS else {}
    return table.get(name) or table.get(f"{dialect}.*")


def _pad(op: Operation, frame: Frame) -> list[Step]:
    axes = [
        None if amounts.interior else Axis(dim, dim, 1, -amounts.low)
        for dim, amounts in enumerate(padded_dims(op, frame))
    ]
    return [Step(op.result, op.operands[:1], [axes])]


def _slice(op: Operation, frame: Frame) -> list[Step]:
    kept = kept_dims(op, op.result) or []
    offsets, strides = (frame.integers(mixed_of(op, name)) for name in ("offsets", "strides"))
    axes = [
        axis._replace(result=kept.index(dim)) if axis and dim in kept else None
        for dim, axis in enumerate(slicing(offsets, strides))
    ]
    return [Step(op.result, op.operands[:1], [axes])]


def _load(op: Operation, frame: Frame) -> list[Step]:
    (touch,) = touches_of(op, frame)
    axes = [Axis(0, 0, 1, index) for index in touch.element.position]
    return [Step(op.result, op.operands[:1], [axes])]


def _elementwise(op: Operation, frame: Frame) -> list[Step]:
    if (call := call_of(op)) is None:
        return []

    def compute(elements: Sequence[Scalar]) -> Scalar:
        return evaluate(call.function, elements, call.arguments[0].type, op.result.type)

    axes = [in_place(rank_of(each, frame)) for each in call.arguments]
    return [Step(op.result, call.arguments, axes, compute)]


def loop_reductions(loop: Operation) -> dict[Operation, Reduction]:
    """The ops with which a sequential loop accumulates into the values that it carries."""
    count, found = len(loop.results), {}
    following = yielded(loop, count) if count and loop.name in ("scf.for", "affine.for") else None
    if not following:
        return {}
    links = zip(loop.body.arguments[1:], loop.operands[-count:], following, strict=False)
    for total, initial, later in links:
        if later.defining_op and (combined := combining(total, later)):
            found[later.defining_op] = Reduction(*combined, initial)
    return found
