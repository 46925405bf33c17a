"""Ops on a window of a vector."""

from collections.abc import Iterable, Sequence
from operator import add

from padopt.dialects.shared.constraints import I64_ARRAY, I64_ATTR
from padopt.dialects.shared.traits import holds
from padopt.dialects.vector.common import NEWER, VECTOR, VectorDim, extents, same_elements, vector
from padopt.ir import Operation, Value
from padopt.ir.attributes import ArrayAttr
from padopt.ir.types import VectorType
from padopt.meaning.steps import Insert, Slice
from padopt.schema import OpDef
from padopt.schema.effects import PURE, TOTAL
from padopt.schema.type_rules import AllSameType

_LINE = vector(" of ranks 1", lambda v: v.rank == 1)
_SCALABLE_LINE = vector(" of ranks 1", lambda v: v.rank == 1 and v.scalable)


def _numbers(op: Operation, name: str) -> list[int]:
    return op.attr(name, ArrayAttr).integers()


def _check_confined(
    op: Operation, name: str, numbers: Iterable[int], shape: Sequence[int], first: int
) -> None:
    """Each number is one of the `size` that start at `first`."""
    for dim, (number, size) in enumerate(zip(numbers, shape, strict=False)):
        if not first <= number < first + size:
            raise op.error(
                f"expected {name} dimension {dim} to be confined to [{first}, {first + size})"
            )


def _check_unit_strides(op: Operation) -> None:
    if any(stride != 1 for stride in _numbers(op, "strides")):
        raise op.error("expected strides to be confined to [1, 2)")


def _check_whole_if_scalable(op: Operation, dim: int, size: int, whole: VectorDim) -> None:
    if whole.is_scalable and size != whole.size:
        raise op.error(
            f"expected size at idx={dim} to match the corresponding base size from the input "
            f"vector ({size} vs {whole.size})"
        )


def _check_extract(op: Operation) -> None:
    source = op.operands[0].type_as(VectorType)
    offsets, sizes = _numbers(op, "offsets"), _numbers(op, "sizes")
    if not len(offsets) == len(sizes) == len(_numbers(op, "strides")):
        raise op.error("expected offsets, sizes and strides attributes of same size")
    if len(offsets) > source.rank:
        raise op.error("expected offsets attribute of rank no greater than vector rank")
    _check_confined(op, "offsets", offsets, source.shape, 0)
    _check_confined(op, "sizes", sizes, source.shape, 1)
    _check_unit_strides(op)
    _check_confined(op, "sum(offsets, sizes)", map(add, offsets, sizes), source.shape, 1)
    if op.result.type is not (wanted := source.with_shape([*sizes, *source.shape[len(sizes) :]])):
        raise op.error(f"expected result type to be '{wanted}'")
    for dim, (size, whole) in enumerate(zip(sizes, extents(source), strict=False)):
        _check_whole_if_scalable(op, dim, size, whole)


def _check_insert(op: Operation) -> None:
    source, dest = [operand.type_as(VectorType) for operand in op.operands]
    offsets, leading = _numbers(op, "offsets"), dest.rank - source.rank
    if len(offsets) != dest.rank:
        raise op.error("expected offsets of same size as destination vector rank")
    if len(_numbers(op, "strides")) != source.rank:
        raise op.error("expected strides of same size as source vector rank")
    if leading < 0:
        raise op.error("expected source rank to be no greater than destination rank")
    _check_confined(op, "offsets", offsets, dest.shape, 0)
    _check_unit_strides(op)
    ends = map(add, offsets, [1] * leading + list(source.shape))
    _check_confined(op, "sum(offsets, source vector shape)", ends, dest.shape, 1)
    for dim, (part, whole) in enumerate(zip(extents(source), extents(dest)[leading:], strict=True)):
        if part.is_scalable != whole.is_scalable:
            raise op.error(f"mismatching scalable flags (at source vector idx={dim})")
        _check_whole_if_scalable(op, dim, part.size, whole)


def _is_aligned(op: Operation, part: VectorType) -> bool:
    return op.integer("pos") % 2**64 % part.element_count == 0


def _place(op: Operation, part: Value, whole: Value) -> Slice:
    shape, rank = part.type_as(VectorType).shape, whole.type_as(VectorType).rank
    offsets, leading = (_numbers(op, "offsets") + [0] * rank)[:rank], rank - len(shape)
    return Slice(part, whole, offsets, (1,) * leading + shape, [1] * rank, range(leading, rank))


OPS = [
    OpDef(
        "vector.extract_strided_slice",
        "$source `` custom<Newer>() attr-dict `:` type($source) `to` type(results)",
        directives=NEWER,
        operands={"source": VECTOR},
        results={"result": VECTOR},
        attributes=dict.fromkeys(("offsets", "sizes", "strides"), I64_ARRAY),
        meaning=lambda op: _place(op, op.result, op.operands[0]),
        effects=TOTAL,
        checks=[same_elements("operand and result", "source", "result"), _check_extract],
    ),
    OpDef(
        "vector.insert_strided_slice",
        "$valueToStore `,` $dest `` custom<Newer>() attr-dict "
        "`:` type($valueToStore) `into` type($dest)",
        directives=NEWER,
        operands={"valueToStore": VECTOR, "dest": VECTOR},
        results={"result": VECTOR},
        attributes=dict.fromkeys(("offsets", "strides"), I64_ARRAY),
        meaning=lambda op: Insert(op.result, _place(op, *op.operands)),
        effects=TOTAL,
        checks=[
            same_elements("operand #0 and result", "valueToStore", "result"),
            AllSameType("dest", "result"),
            _check_insert,
        ],
    ),
    OpDef(
        "vector.scalable.extract",
        "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
        operands={"source": _SCALABLE_LINE},
        results={"result": _LINE},
        attributes={"pos": I64_ATTR},
        effects=PURE,
        checks=[
            same_elements("all of {source, result}", "source", "result"),
            holds(
                "position is a multiple of the result length.",
                lambda op: _is_aligned(op, op.result.type_as(VectorType)),
            ),
        ],
    ),
    OpDef(
        "vector.scalable.insert",
        "$valueToStore `,` $dest `[` $pos `]` attr-dict `:` type($valueToStore) `into` type($dest)",
        operands={"valueToStore": _LINE, "dest": _SCALABLE_LINE},
        results={"result": _SCALABLE_LINE},
        attributes={"pos": I64_ATTR},
        effects=PURE,
        checks=[
            same_elements("all of {valueToStore, dest}", "valueToStore", "dest"),
            AllSameType("dest", "result"),
            holds(
                "position is a multiple of the source length.",
                lambda op: _is_aligned(op, op.operands[0].type_as(VectorType)),
            ),
        ],
    ),
]
