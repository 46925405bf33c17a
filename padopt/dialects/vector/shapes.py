"""Ops that give elements another shape."""

from padopt.dialects.shared.constraints import ANY_TYPE, I64_DENSE_ARRAY, RANKED_MEMREF
from padopt.dialects.shared.layouts import canonical_type, has_identity_layout
from padopt.dialects.shared.traits import holds
from padopt.dialects.vector.common import (
    ANY_VECTOR,
    VECTOR,
    extents,
    minor_bits,
    same_elements,
)
from padopt.ir import Operation, Type
from padopt.ir.types import MemRefType, ShapedType, VectorType, element_of
from padopt.meaning.amounts import sizes_of
from padopt.meaning.steps import Broadcast, Reshape, transposes
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import TOTAL, view
from padopt.schema.type_rules import AllSameType, TypeFollows

_CAST = "$source attr-dict `:` type($source) `to` type($result)"
_STATIC_MEMREF = TypeConstraint(
    "statically shaped memref of any type values",
    lambda type_: isinstance(type_, MemRefType) and type_.is_static,
    kind=MemRefType,
)


def _vectors(op: Operation) -> tuple[VectorType, VectorType]:
    return op.operands[0].type_as(VectorType), op.result.type_as(VectorType)


def _check_broadcast(op: Operation) -> None:
    source, result = op.operands[0].type, op.result.type_as(VectorType)
    if not isinstance(source, ShapedType):
        return
    if not isinstance(source, VectorType):
        raise op.error("source type is not a vector")
    if source.rank > result.rank:
        raise op.error("source rank higher than destination rank")
    trailing = extents(result)[result.rank - source.rank :]
    for before, after in zip(extents(source), trailing, strict=True):
        if before not in (after, (1, False)):
            raise op.error(f"dimension mismatch ({before} vs. {after})")


def _check_shape_cast(op: Operation) -> None:
    source, result = _vectors(op)
    if source.element is not result.element:
        raise op.error("has different source and result element types")
    for noun, before, after in (
        ("elements", source.element_count, result.element_count),
        ("scalable dims", len(source.scalable), len(result.scalable)),
    ):
        if before != after:
            raise op.error(
                f"has different number of {noun} at source ({before}) and result ({after})"
            )


def _check_bitcast(op: Operation) -> None:
    source, result = _vectors(op)
    if source.rank != result.rank:
        raise op.error("failed to verify that all of {source, result} have same rank")
    for dim in range(source.rank - 1):
        if source.shape[dim] != result.shape[dim]:
            raise op.error(f"dimension size mismatch at: {dim}")
    widths = minor_bits(source), minor_bits(result)
    if None not in widths and widths[0] != widths[1]:
        what = "minor 1-D vectors" if source.rank else "0-D vector element types"
        raise op.error(f"source/result bitwidth of the {what} must be equal")


def _check_transpose(op: Operation) -> None:
    (source, result), permutation = _vectors(op), op.integers("permutation")
    if source.rank != result.rank:
        raise op.error(f"vector result rank mismatch: {result.rank}")
    if len(permutation) != result.rank:
        raise op.error(f"transposition length mismatch: {len(permutation)}")
    for place, dim in enumerate(permutation):
        if not 0 <= dim < result.rank:
            raise op.error(f"transposition index out of range: {dim}")
        if dim in permutation[:place]:
            raise op.error(f"duplicate position index: {dim}")
        if result.shape[place] != source.shape[dim]:
            raise op.error(f"dimension size mismatch at: {dim}")


def _concatenated_shape(memref: MemRefType) -> tuple[int, ...]:
    return memref.shape + (memref.element.shape if isinstance(memref.element, VectorType) else ())


def _check_type_cast(op: Operation) -> None:
    source, result = op.operands[0].type_as(MemRefType), op.result.type_as(MemRefType)
    if not has_identity_layout(canonical_type(source)):
        raise op.error("expects operand to be a memref with identity layout")
    if not has_identity_layout(result):
        raise op.error("expects result to be a memref with identity layout")
    if result.memory_space is not source.memory_space:
        raise op.error("expects result in same memory space")
    if element_of(source.element) is not element_of(result.element):
        raise op.error(f"expects result and operand with same underlying scalar type: '{result}'")
    if _concatenated_shape(source) != _concatenated_shape(result):
        raise op.error(f"expects concatenated result and operand shapes to be equal: '{result}'")


def _doubled(vector: VectorType) -> Type:
    *leading, last = vector.shape or (1,)
    return vector.with_shape([*leading, last * 2])


def _halved(vector: VectorType) -> Type:
    return vector.with_shape([*vector.shape[:-1], (vector.shape[-1] + 1) // 2])


def _as_broadcast(op: Operation) -> Broadcast:
    sizes, rank = sizes_of(op.result), len(sizes_of(op.operands[0]))
    return Broadcast(op.result, op.operands[0], sizes, range(len(sizes) - rank, len(sizes)))


OPS = [
    OpDef(
        "vector.broadcast",
        "$source attr-dict `:` type($source) `to` type($vector)",
        operands={"source": ANY_TYPE},
        results={"vector": ANY_VECTOR},
        meaning=_as_broadcast,
        effects=TOTAL,
        checks=[same_elements("source operand and result", "source", "vector"), _check_broadcast],
    ),
    OpDef(
        "vector.shape_cast",
        _CAST,
        operands={"source": ANY_VECTOR},
        results={"result": ANY_VECTOR},
        meaning=lambda op: Reshape(op.result, op.operands[0], sizes_of(op.result)),
        effects=TOTAL,
        checks=[_check_shape_cast],
    ),
    OpDef(
        "vector.bitcast",
        _CAST,
        operands={"source": ANY_VECTOR},
        results={"result": ANY_VECTOR},
        effects=TOTAL,
        checks=[_check_bitcast],
    ),
    OpDef(
        "vector.transpose",
        "$vector `,` $permutation attr-dict `:` type($vector) `to` type($result)",
        operands={"vector": ANY_VECTOR},
        results={"result": ANY_VECTOR},
        attributes={"permutation": I64_DENSE_ARRAY},
        meaning=transposes("permutation"),
        effects=TOTAL,
        checks=[same_elements("operand and result", "vector", "result"), _check_transpose],
    ),
    OpDef(
        "vector.type_cast",
        "$memref attr-dict `:` type($memref) `to` type($result)",
        operands={"memref": _STATIC_MEMREF},
        results={"result": RANKED_MEMREF},
        effects=view("memref", reinterprets=True),
        checks=[_check_type_cast],
    ),
    OpDef(
        "vector.interleave",
        "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
        operands={"lhs": ANY_VECTOR, "rhs": ANY_VECTOR},
        results={"result": VECTOR},
        effects=TOTAL,
        checks=[
            AllSameType("lhs", "rhs"),
            TypeFollows(
                "type of 'result' is double the width of the inputs", "lhs", "result", _doubled
            ),
        ],
    ),
    OpDef(
        "vector.deinterleave",
        "$source attr-dict `:` type($source) `->` type($res1)",
        operands={"source": VECTOR},
        results={"res1": VECTOR, "res2": VECTOR},
        effects=TOTAL,
        checks=[
            holds(
                "the trailing dimension of the source vector has an even number of elements",
                lambda op: op.operands[0].type_as(VectorType).shape[-1] % 2 == 0,
            ),
            TypeFollows(
                "the trailing dimension of the results is half the width of source trailing "
                "dimension",
                "source",
                "res1",
                _halved,
            ),
            AllSameType("res1", "res2"),
        ],
        result_names=lambda op: ["res1", "res2"],
    ),
]
