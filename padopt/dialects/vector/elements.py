"""Ops that take elements and subvectors out of a vector, or put them in."""

from padopt.dialects.shared.constraints import ANY_TYPE, ANY_TYPES, I64_DENSE_ARRAY, INDICES
from padopt.dialects.vector.common import (
    ANY_VECTOR,
    FIXED_VECTOR,
    VECTOR,
    extents,
    same_elements,
    vector_or_scalar,
)
from padopt.ir import Operation, Type
from padopt.ir.types import DYNAMIC, VectorType, shape_of
from padopt.schema import OpDef
from padopt.schema.effects import PURE, TOTAL
from padopt.schema.type_rules import AllSameType, Infers, TypeFollows
from padopt.text import limits

POISON_INDEX = -1

_POSITION = "custom<DynamicIndexList>($dynamic_position, $static_position)"


def _check_dynamic_positions(op: Operation) -> None:
    if op.integers("static_position").count(DYNAMIC) != len(op.group("dynamic_position")):
        raise op.error(
            "mismatch between dynamic and static positions (kDynamic marker but no corresponding "
            "dynamic position) -- this can only happen due to an incorrect fold/rewrite"
        )


def _check_positions(op: Operation, vector: VectorType, limit: str) -> None:
    positions = zip(op.integers("static_position"), vector.shape, strict=False)
    for number, (position, size) in enumerate(positions, 1):
        if position != DYNAMIC and not POISON_INDEX <= position < size:
            raise op.error(
                f"expected position attribute #{number} to be a non-negative integer smaller than "
                f"the corresponding {limit}"
            )


def _check_extract(op: Operation) -> None:
    source = op.operands[0].type_as(VectorType)
    if isinstance(op.result.type, VectorType) and not op.result.type.rank:
        raise op.plain_error("expected a scalar instead of a 0-d vector as the result type")
    _check_dynamic_positions(op)
    if len(op.integers("static_position")) > source.rank:
        raise op.error("expected position attribute of rank no greater than vector rank")
    _check_positions(op, source, "vector dimension or poison (-1)")


def _extracted(op: Operation) -> list[Type]:
    source = op.operands[0].type_as(VectorType)
    rest = extents(source)[len(op.integers("static_position")) :]
    return [vector_or_scalar(source.element, rest)]


def _are_alike(inferred: list[Type], written: list[Type]) -> bool:
    """A vector of one element stands for that element; another check compares the elements."""
    return inferred == written or {shape_of(inferred[0]), shape_of(written[0])} == {(1,), None}


def _check_insert(op: Operation) -> None:
    value, dest = op.operands[0].type, op.result.type_as(VectorType)
    rank = len(op.integers("static_position"))
    if isinstance(value, VectorType) and not value.rank:
        raise op.plain_error("expected a scalar instead of a 0-d vector as the source operand")
    if rank > dest.rank:
        raise op.error("expected position attribute of rank no greater than dest vector rank")
    if isinstance(value, VectorType) and rank + value.rank != dest.rank:
        raise op.error("expected position attribute rank + source rank to match dest vector rank")
    if not isinstance(value, VectorType) and rank != dest.rank:
        raise op.error("expected position attribute rank to match the dest vector rank")
    _check_dynamic_positions(op)
    _check_positions(op, dest, "dest vector dimension")


def _has_each_element_of(name: str) -> TypeFollows:
    def elements(vector: VectorType) -> list[Type]:
        return [vector.element] * min(vector.element_count, limits.RESULTS + 1)

    summary = f"shaped type '{name}' matches 'elements' element count and types"
    return TypeFollows(summary, name, "elements", elements)


def _check_result_count(op: Operation) -> None:
    if len(op.results) > limits.RESULTS:
        raise op.error(f"has more results than the limit of {limits.RESULTS}")


def _check_shuffle(op: Operation) -> None:
    first, second, result = [value.type_as(VectorType) for value in (*op.operands, op.result)]
    mask = op.integers("mask")
    if first.rank != second.rank or result.rank != max(first.rank, 1):
        raise op.error("rank mismatch")
    if not first.shape[1:] == second.shape[1:] == result.shape[1:]:
        raise op.error("dimension mismatch")
    if not mask:
        raise op.error("invalid mask length")
    if len(mask) != result.shape[0]:
        raise op.error("mask length mismatch")
    choices = first.shape[0] + second.shape[0] if first.rank else 2
    for number, index in enumerate(mask, 1):
        if not POISON_INDEX <= index < choices:
            raise op.error(f"mask index #{number} out of range")


def _shuffled(op: Operation) -> list[Type]:
    first = op.operands[0].type_as(VectorType)
    return [first.with_shape([len(op.integers("mask")) or 1, *first.shape[1:]])]


OPS = [
    OpDef(
        "vector.extract",
        f"$source `` {_POSITION} attr-dict `:` type($result) `from` type($source)",
        operands={"source": ANY_VECTOR, "dynamic_position": INDICES},
        results={"result": ANY_TYPE},
        attributes={"static_position": I64_DENSE_ARRAY},
        effects=PURE,
        checks=[same_elements("operand and result", "source", "result"), _check_extract],
        region_checks=[Infers(_extracted, _are_alike)],
    ),
    OpDef(
        "vector.insert",
        f"$valueToStore `,` $dest {_POSITION} attr-dict `:` type($valueToStore) `into` type($dest)",
        operands={"valueToStore": ANY_TYPE, "dest": ANY_VECTOR, "dynamic_position": INDICES},
        results={"result": ANY_VECTOR},
        attributes={"static_position": I64_DENSE_ARRAY},
        effects=PURE,
        checks=[
            same_elements("source operand and result", "valueToStore", "result"),
            AllSameType("dest", "result"),
            _check_insert,
        ],
    ),
    OpDef(
        "vector.from_elements",
        "$elements attr-dict `:` type($dest)",
        operands={"elements": ANY_TYPES},
        results={"dest": FIXED_VECTOR},
        effects=TOTAL,
        checks=[_has_each_element_of("dest")],
    ),
    OpDef(
        "vector.to_elements",
        "$source attr-dict `:` type($source)",
        operands={"source": ANY_VECTOR},
        results={"elements": ANY_TYPES},
        effects=TOTAL,
        checks=[_has_each_element_of("source"), _check_result_count],
    ),
    OpDef(
        "vector.shuffle",
        "operands $mask attr-dict `:` type(operands)",
        operands={"v1": FIXED_VECTOR, "v2": FIXED_VECTOR},
        results={"vector": VECTOR},
        attributes={"mask": I64_DENSE_ARRAY},
        effects=TOTAL,
        checks=[
            same_elements("first operand v1 and result", "v1", "vector"),
            same_elements("second operand v2 and result", "v2", "vector"),
            _check_shuffle,
        ],
        region_checks=[Infers(_shuffled)],
    ),
]
