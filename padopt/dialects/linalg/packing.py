"""`linalg.pack` and `linalg.unpack`, between a tensor and its tiles."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, starmap
from operator import sub

from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    I64_DENSE_ARRAY,
    INDICES,
    RANKED_TENSOR,
    optional,
    with_implied,
)
from padopt.dialects.shared.mixed import (
    index_list,
    mixed_of,
)
from padopt.dialects.shared.traits import same_type
from padopt.ir import Operation, Value
from padopt.ir.attributes import i64_array
from padopt.ir.builder import constant_integer
from padopt.ir.types import DYNAMIC, TensorType, compatible_shapes
from padopt.meaning.amounts import Amount, formula, product_of, sizes_of
from padopt.meaning.steps import Pad, Reshape, Slice, Step, Transpose, intermediate
from padopt.schema import Check, OpDef
from padopt.schema.effects import computes
from padopt.schema.traits import SEGMENTED
from padopt.schema.type_rules import TypeFollows

_TILING = (
    "(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos "
    f"`inner_tiles` `=` {index_list('inner_tiles')} `into` $dest "
    "attr-dict `:` type($source) `->` type($dest)"
)
_ATTRIBUTES = {
    "outer_dims_perm": with_implied(I64_DENSE_ARRAY, i64_array(())),
    "inner_dims_pos": I64_DENSE_ARRAY,
    "static_inner_tiles": I64_DENSE_ARRAY,
}


def _outer_order(op: Operation) -> tuple[int, ...]:
    return op.integers("outer_dims_perm") if "outer_dims_perm" in op.attributes else ()


def _known_tiles(op: Operation) -> list[int | None]:
    tiles = mixed_of(op, "inner_tiles")
    return [constant_integer(tile) if isinstance(tile, Value) else tile for tile in tiles]


def _unpacked_and_packed(op: Operation) -> tuple[TensorType, TensorType]:
    source, dest = (operand.type_as(TensorType) for operand in op.operands[:2])
    return (source, dest) if op.name == "linalg.pack" else (dest, source)


def _are_distinct_dims(dims: Sequence[int], rank: int) -> bool:
    return len(set(dims)) == len(dims) and all(0 <= dim < rank for dim in dims)


def _check_tiling(op: Operation) -> None:
    tiles, positions = op.integers("static_inner_tiles"), op.integers("inner_dims_pos")
    rank, order = _unpacked_and_packed(op)[0].rank, _outer_order(op)
    if len(op.group("inner_tiles")) != tiles.count(DYNAMIC):
        raise op.error(f"expected {tiles.count(DYNAMIC)} dynamic tile sizes")
    if 0 in _known_tiles(op):
        raise op.plain_error("invalid zero tile factor")
    if not _are_distinct_dims(positions, rank):
        raise op.plain_error("invalid inner_dims_pos vector")
    if not _are_distinct_dims(order, rank):
        raise op.plain_error("invalid outer_dims_perm vector")
    if len(order) not in (0, rank):
        raise op.plain_error("outer_dims_perm must be a permutation or empty")
    if len(tiles) > rank:
        raise op.plain_error(
            "tiling factors must be less than or equal to the input rank for pack "
            "or output rank for unpack"
        )
    if len(tiles) != len(positions):
        raise op.plain_error("tiling factors must equal the number of dimensions to tile")


def _check_packed_type(op: Operation) -> None:
    unpacked, packed = _unpacked_and_packed(op)
    tiles = op.integers("static_inner_tiles")
    if packed.rank != unpacked.rank + len(tiles):
        raise op.plain_error(
            "packed rank != (unpacked rank + num tiling factors), "
            f"got {packed.rank} != {unpacked.rank + len(tiles)}"
        )
    if packed.shape[unpacked.rank :] != tiles:
        raise op.plain_error(
            "mismatch in inner tile sizes specified and shaped of tiled dimension "
            "in the packed type"
        )
    outer = list(unpacked.shape)
    for dim, tile in zip(op.integers("inner_dims_pos"), tiles, strict=True):
        outer[dim] = DYNAMIC if DYNAMIC in (outer[dim], tile) else -(-outer[dim] // tile)
    shape = (*([outer[dim] for dim in _outer_order(op)] or outer), *tiles)
    if not compatible_shapes(shape, packed.shape):
        raise op.plain_error(
            f"expected '{TensorType(unpacked.element, shape)}' for the packed domain value, "
            f"got '{packed}'"
        )


def _check_padding_value(op: Operation) -> None:
    unpacked, packed = _unpacked_and_packed(op)
    for filler in op.group("padding_value"):
        if filler.type is not unpacked.element:
            raise op.error(
                f"expected padding_value has '{unpacked.element}' but got: '{filler.type}'"
            )
        return
    counts = dict(zip(_outer_order(op) or range(unpacked.rank), packed.shape, strict=False))
    for dim, tile in zip(op.integers("inner_dims_pos"), _known_tiles(op), strict=True):
        # Where the size of a tile is unknown, their number must divide the dimension.
        size, divisor = unpacked.shape[dim], tile or counts[dim]
        if DYNAMIC not in (size, divisor) and (size % divisor if divisor else size):
            raise op.error(
                "invalid tile factor or output size provided. "
                "Only full tiles are supported when padding_value is not set"
            )


def _tiling(op: Operation, packed: Value) -> tuple[list[int], list[Amount], list[Amount]]:
    """With each tile right after its count: those dimensions' places once packed, and sizes.

    Last, the sizes once each such pair is joined.
    """
    sizes, positions = sizes_of(packed), op.integers("inner_dims_pos")
    rank = len(sizes) - len(positions)
    outer = list(_outer_order(op) or range(rank))
    groups = [[outer.index(dim)] for dim in range(rank)]
    for number, dim in enumerate(positions):
        groups[dim].append(rank + number)
    joined = [product_of([sizes[d] for d in group]) for group in groups]
    places = [dim for group in groups for dim in group]
    return places, [sizes[dim] for dim in places], joined


def _pairs(op: Operation, rank: int) -> list[range]:
    ends = accumulate(1 + (dim in op.integers("inner_dims_pos")) for dim in range(rank))
    return list(starmap(range, pairwise([0, *ends])))


def _as_pack(op: Operation) -> list[Step]:
    source, dest = op.operands[:2]
    places, split, joined = _tiling(op, dest)
    high = [formula(sub, *each) for each in zip(joined, sizes_of(source), strict=True)]
    padded, tiled = intermediate(source, joined), intermediate(source, split)
    none, value = [0] * len(high), next(iter(op.group("padding_value")), None)
    return [
        Pad(padded, source, none, high, none, value),
        Reshape(tiled, padded, split, _pairs(op, len(joined))),
        Transpose(op.result, tiled, [places.index(dim) for dim in range(len(places))]),
    ]


def _as_unpack(op: Operation) -> list[Step]:
    source, dest = op.operands[:2]
    places, split, joined = _tiling(op, source)
    tiled, padded, rank = intermediate(source, split), intermediate(source, joined), len(joined)
    return [
        Transpose(tiled, source, places),
        Reshape(padded, tiled, joined, _pairs(op, rank)),
        Slice(op.result, padded, [0] * rank, sizes_of(dest), [1] * rank, range(rank)),
    ]


_TENSORS = {"source": RANKED_TENSOR, "dest": RANKED_TENSOR}
_CHECKS: list[Check] = [
    TypeFollows("result type matches type of dest", "dest", "result", same_type),
    _check_tiling,
    _check_packed_type,
]

OPS = [
    OpDef(
        "linalg.pack",
        f"$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? {_TILING}",
        operands={**_TENSORS, "padding_value": optional(ANY_TYPE), "inner_tiles": INDICES},
        results={"result": RANKED_TENSOR},
        attributes=_ATTRIBUTES,
        traits=SEGMENTED,
        meaning=_as_pack,
        effects=computes("source", "dest"),
        result_names="pack",
        checks=[*_CHECKS, _check_padding_value],
    ),
    OpDef(
        "linalg.unpack",
        f"$source {_TILING}",
        operands={**_TENSORS, "inner_tiles": INDICES},
        results={"result": RANKED_TENSOR},
        attributes=_ATTRIBUTES,
        meaning=_as_unpack,
        effects=computes("source", "dest"),
        result_names="unpack",
        checks=_CHECKS,
    ),
]
