"""`memref.subview`."""

from collections import Counter

from padopt.dialects.memref.common import check_same_space, known_layout, source_and_result
from padopt.dialects.shared.constraints import RANKED_MEMREF
from padopt.dialects.shared.layouts import plus, strided_layout, times
from padopt.dialects.shared.slices import (
    SLICE_ATTRIBUTES,
    SLICE_FORMAT,
    SLICE_OPERANDS,
    as_slice,
    check_slice_bounds,
    check_slice_lists,
    dropped_dims,
    static_slice,
)
from padopt.ir import Operation
from padopt.ir.attributes import StridedLayoutAttr
from padopt.ir.types import MemRefType, Shape
from padopt.schema import OpDef
from padopt.schema.effects import view
from padopt.schema.traits import SEGMENTED


def subview_type(source: MemRefType, offsets: Shape, sizes: Shape, steps: Shape) -> MemRefType:
    """The type of a slice of a strided memref, before any dimension is dropped."""
    layout = known_layout(source)
    offset = layout.offset
    for start, stride in zip(offsets, layout.strides, strict=True):
        offset = plus(offset, times(start, stride))
    strides = tuple(map(times, layout.strides, steps))
    return MemRefType(
        source.element, sizes, StridedLayoutAttr(strides, offset), source.memory_space
    )


def _kept_strides(full: MemRefType, wanted: tuple[int, ...]) -> tuple[int, ...]:
    """The strides of `full` without the unit dimensions whose strides `wanted` has no room for."""
    strides = known_layout(full).strides
    surplus = Counter(strides) - Counter(wanted)
    drops_all = full.shape.count(1) == full.rank - len(wanted)
    kept = []
    for size, stride in zip(full.shape, strides, strict=True):
        if size == 1 and (drops_all or surplus[stride] > 0):
            surplus[stride] -= 1
        else:
            kept.append(stride)
    return tuple(kept)


def _has_reduced_layout(full: MemRefType, result: MemRefType) -> bool:
    layout = strided_layout(result)
    return (
        layout is not None
        and layout.offset == known_layout(full).offset
        and layout.strides == _kept_strides(full, layout.strides)
    )


def _check_result_type(op: Operation, full: MemRefType, result: MemRefType) -> None:
    if result.rank > full.rank:
        wanted = "rank to be smaller or equal to the source rank"
    elif dropped_dims(full.shape, result.shape) is None:
        wanted = f"type to be '{full}' or a rank-reduced version. (mismatch of result sizes)"
    elif result.element is not full.element:
        wanted = f"element type to be '{full.element}'"
    elif not _has_reduced_layout(full, result):
        wanted = f"type to be '{full}' or a rank-reduced version. (mismatch of result layout)"
    else:
        return
    raise op.plain_error(f"expected result {wanted}, but got '{result}'")


def _check_subview(op: Operation) -> None:
    source, result = source_and_result(op)
    check_slice_lists(op, source.rank)
    check_same_space(op, "base memref", "subview memref")
    if strided_layout(source) is None:
        raise op.plain_error(f"base type '{source}' is not strided")
    _check_result_type(op, subview_type(source, *static_slice(op)), result)
    check_slice_bounds(op, source.shape)


OPS = [
    OpDef(
        "memref.subview",
        SLICE_FORMAT,
        operands={"source": RANKED_MEMREF, **SLICE_OPERANDS},
        results={"result": RANKED_MEMREF},
        attributes=SLICE_ATTRIBUTES,
        traits=SEGMENTED,
        meaning=as_slice,
        effects=view("source"),
        result_names="subview",
        checks=[_check_subview],
    )
]
