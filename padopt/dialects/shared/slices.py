"""What slices of tensors and of memrefs share: offsets, sizes and strides."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import I64_DENSE_ARRAY, INDICES
from padopt.dialects.shared.mixed import (
    check_mixed,
    index_list,
    mixed_of,
)
from padopt.ir import Operation, Value
from padopt.ir.types import DYNAMIC, Shape, shape_of, wrap
from padopt.meaning.steps import Insert, Slice

_LISTS = ("offsets", "sizes", "strides")
SLICE_OPERANDS = dict.fromkeys(_LISTS, INDICES)
SLICE_ATTRIBUTES = {f"static_{name}": I64_DENSE_ARRAY for name in _LISTS}
SLICE_LISTS = " ".join([index_list(name) for name in _LISTS])
SLICE_FORMAT = f"$source `` {SLICE_LISTS} attr-dict `:` type($source) `to` type($result)"


def _place(op: Operation, part: Value, whole: Value) -> Slice:
    offsets, sizes, strides = (mixed_of(op, name) for name in _LISTS)
    dropped = dropped_dims(op.integers("static_sizes"), shape_of(part.type) or ()) or ()
    kept = [dim for dim in range(len(sizes)) if dim not in dropped]
    return Slice(part, whole, offsets, sizes, strides, kept)


def as_slice(op: Operation) -> Slice:
    return _place(op, op.result, op.operands[0])


def as_insert(op: Operation) -> Insert:
    return Insert(next(iter(op.results), None), _place(op, op.operands[0], op.operands[1]))


def static_slice(op: Operation) -> list[tuple[int, ...]]:
    """The offsets, sizes and strides, with `DYNAMIC` for each operand."""
    return [op.integers(name) for name in SLICE_ATTRIBUTES]


def check_slice_lists(op: Operation, rank: int, offset_count: int | None = None) -> None:
    """Each list has `rank` entries, unless the op has its own number of offsets."""
    offsets, sizes, strides = lists = static_slice(op)
    for name, static in ("sizes", sizes), ("strides", strides), ("offsets", offsets):
        if (found := len(op.group(name))) != (wanted := static.count(DYNAMIC)):
            raise op.plain_error(
                f"expected the number of '{name}' to match the number of dynamic entries in "
                f"'static_{name}' ({found} vs {wanted})"
            )
    lengths = rank if offset_count is None else offset_count, rank, rank
    if not (len(offsets) == 1 == lengths[0]) and len(offsets) != len(sizes):
        raise op.plain_error(
            f"expected mixed offsets rank to match mixed sizes rank ({len(offsets)} vs "
            f"{len(sizes)}) so the rank of the result type is well-formed."
        )
    if len(sizes) != len(strides):
        raise op.plain_error(
            f"expected mixed sizes rank to match mixed strides rank ({len(sizes)} vs "
            f"{len(strides)}) so the rank of the result type is well-formed."
        )
    for name, length, static in zip(_LISTS, lengths, lists, strict=True):
        check_mixed(op, name[:-1], length, static, len(op.group(name)))
    for name, static in (("offsets", offsets), ("sizes", sizes)):
        for number in static:
            if DYNAMIC < number < 0:
                raise op.plain_error(f"expected {name} to be non-negative, but got {number}")


def check_slice_bounds(op: Operation, shape: Shape) -> None:
    """The bounds that the types and the literal numbers alone decide."""
    for dim, (extent, offset, size, stride) in enumerate(
        zip(shape, *static_slice(op), strict=True)
    ):
        if DYNAMIC in (extent, offset):
            continue
        if offset >= extent:
            raise op.plain_error(f"offset {dim} is out-of-bounds: {offset} >= {extent}")
        last = wrap(offset + (size - 1) * stride)
        if DYNAMIC not in (size, stride) and last >= extent:
            raise op.plain_error(
                f"slice along dimension {dim} runs out-of-bounds: {last} >= {extent}"
            )


def dropped_dims(full: Sequence[int], reduced: Sequence[int]) -> list[int] | None:
    """The unit dimensions whose removal turns `full` into `reduced`, if there are such."""
    dropped, kept = [], 0
    for dim, size in enumerate(full):
        if kept < len(reduced) and size == reduced[kept]:
            kept += 1
        elif size == 1:
            dropped.append(dim)
        else:
            return None
    return dropped if kept == len(reduced) else None
