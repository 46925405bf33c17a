"""Loads and stores: plain, masked, compressed and indexed."""

from padopt.dialects.shared.constraints import (
    BOOL_ATTR,
    INDICES,
    RANKED_MEMREF,
    RANKED_TENSOR,
    optional,
    with_implied,
)
from padopt.dialects.shared.layouts import strided_layout
from padopt.dialects.vector.common import ANY_VECTOR, MASK, VECTOR, vector, vector_with
from padopt.ir import Operation
from padopt.ir.attributes import FALSE, IntegerAttr
from padopt.ir.types import (
    ANY_MEMREF_KIND,
    ANY_TENSOR_KIND,
    I1,
    I64,
    IndexType,
    IntegerType,
    MemRefType,
    RankedType,
    ShapedType,
    VectorType,
)
from padopt.meaning.steps import Transfer
from padopt.schema import AttrConstraint, Check, OpDef, TypeConstraint
from padopt.schema.effects import Effects

_ALIGNED = {
    "alignment": AttrConstraint(
        "64-bit signless integer attribute whose value is positive and whose value is a power of "
        "two > 0",
        IntegerAttr,
        lambda a: a.type is I64 and a.value > 0 and a.value.bit_count() == 1,
        optional=True,
    )
}
_PLAIN = {"nontemporal": with_implied(BOOL_ATTR, FALSE), **_ALIGNED}
_FIXED_MASK = vector(
    "fixed-length vector of 1-bit signless integer values",
    lambda v: v.rank and not v.scalable and v.element is I1,
)
_PLACE = {"base": RANKED_MEMREF, "indices": INDICES}
_SCATTERED_PLACES = {
    "base": TypeConstraint(
        "Tensor or MemRef of any type values",
        lambda type_: isinstance(type_, (*ANY_TENSOR_KIND, *ANY_MEMREF_KIND)),
        kind=ShapedType,
    ),
    "offsets": INDICES,
    "indices": vector_with("integer or index", lambda t: isinstance(t, IntegerType | IndexType)),
    "mask": MASK,
}
_MASKED_LOAD = (
    "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict "
    "`:` type($base) `,` type($mask) `,` type($pass_thru) `into` type($result)"
)
_MASKED_STORE = (
    "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict "
    "`:` type($base) `,` type($mask) `,` type($valueToStore)"
)

READS_BASE = Effects(reads=["base"], memrefs_only=True)
WRITES_BASE = Effects(writes=["base"], memrefs_only=True)


def moved_vector(op: Operation) -> tuple[str, VectorType]:
    """The vector that the op loads or stores, and what diagnostics call it."""
    assert op.definition is not None
    if "valueToStore" in op.definition.operands:
        return "valueToStore", op.group("valueToStore")[0].type_as(VectorType)
    return "result", op.result.type_as(VectorType)


def check_index_count(op: Operation, base: RankedType, group: str = "indices") -> None:
    if len(op.group(group)) != base.rank:
        raise op.error(f"requires {base.rank} indices")


def _check_plain(op: Operation) -> None:
    base, (name, moved) = op.group("base")[0].type_as(MemRefType), moved_vector(op)
    layout = strided_layout(base)
    is_contiguous = layout is not None and layout.strides[-1:] in ((), (1,))
    if (moved.scalable or moved.element_count > 1) and not is_contiguous:
        raise op.error("most minor memref dim must have unit stride")
    if base.rank < moved.rank:
        raise op.error(
            "destination memref has lower rank than the result vector"
            if op.results
            else "source memref has lower rank than the vector to store"
        )
    if isinstance(base.element, VectorType):
        if base.element is not moved:
            raise op.error(f"base memref and {name} vector types should match")
    elif base.element is not moved.element:
        raise op.error(f"base and {name} element type{'s' * len(op.results)} should match")
    check_index_count(op, base)


def _masked(noun: str, groups: list[str], dims: int | None = None) -> Check:
    """The vector agrees with `groups` in its leading `dims`, which diagnostics call a `noun`."""

    def check(op: Operation) -> None:
        base, (name, moved) = op.operands[0].type, moved_vector(op)
        if not isinstance(base, RankedType):
            raise op.error("requires base to be a memref or ranked tensor type")
        if base.element is not moved.element:
            raise op.error(f"base and {name} element type should match")
        check_index_count(op, base, "offsets" if "indices" in groups else "indices")
        for group in groups:
            if op.group(group)[0].type_as(VectorType).shape[:dims] != moved.shape[:dims]:
                raise op.error(f"expected {name} {noun} to match {group} {noun}")
        if op.operands[-1].type is not moved:
            raise op.error("expected pass_thru of same type as result type")

    return check


def _as_transfer(op: Operation) -> Transfer:
    result, indices = next(iter(op.results), None), op.group("indices")
    vector = result or op.group("valueToStore")[0]
    dims = range(len(indices) - vector.type_as(VectorType).rank, len(indices))
    plain = Transfer(result, vector, op.group("base")[0], indices, dims)
    if op.name in ("vector.load", "vector.store"):
        return plain
    padding = op.operands[-1] if result else None
    return plain._replace(mask=op.group("mask")[0], padding=padding, packs="masked" not in op.name)


def _masked_pair(load: str, store: str, mask: TypeConstraint, check: Check) -> list[OpDef]:
    return [
        OpDef(
            load,
            _MASKED_LOAD,
            operands={**_PLACE, "mask": mask, "pass_thru": VECTOR},
            results={"result": VECTOR},
            attributes=_ALIGNED,
            meaning=_as_transfer,
            effects=READS_BASE,
            checks=[check],
        ),
        OpDef(
            store,
            _MASKED_STORE,
            operands={**_PLACE, "mask": mask, "valueToStore": VECTOR},
            attributes=_ALIGNED,
            meaning=_as_transfer,
            effects=WRITES_BASE,
            checks=[check],
        ),
    ]


OPS = [
    OpDef(
        "vector.load",
        "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
        operands=_PLACE,
        results={"result": ANY_VECTOR},
        attributes=_PLAIN,
        meaning=_as_transfer,
        effects=READS_BASE,
        checks=[_check_plain],
    ),
    OpDef(
        "vector.store",
        "$valueToStore `,` $base `[` $indices `]` attr-dict "
        "`:` type($base) `,` type($valueToStore)",
        operands={"valueToStore": ANY_VECTOR, **_PLACE},
        attributes=_PLAIN,
        meaning=_as_transfer,
        effects=WRITES_BASE,
        checks=[_check_plain],
    ),
    *_masked_pair("vector.maskedload", "vector.maskedstore", MASK, _masked("shape", ["mask"])),
    *_masked_pair(
        "vector.expandload", "vector.compressstore", _FIXED_MASK, _masked("dim", ["mask"], dims=1)
    ),
    OpDef(
        "vector.gather",
        "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` "
        "type($base) `,` type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
        operands={**_SCATTERED_PLACES, "pass_thru": VECTOR},
        results={"result": VECTOR},
        attributes=_ALIGNED,
        effects=Effects(reads=["base"]),
        checks=[_masked("dim", ["indices", "mask"])],
    ),
    OpDef(
        "vector.scatter",
        "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` "
        "type($base) `,` type($indices) `,` type($mask) `,` type($valueToStore) "
        "(`->` type($result)^)?",
        operands={**_SCATTERED_PLACES, "valueToStore": VECTOR},
        results={"result": optional(RANKED_TENSOR)},
        attributes=_ALIGNED,
        effects=Effects(writes=["base"]),
        checks=[_masked("dim", ["indices", "mask"])],
    ),
]
