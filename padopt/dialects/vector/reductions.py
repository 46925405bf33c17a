"""Ops that combine elements along dimensions."""

from collections.abc import Sequence

from padopt.dialects.arith.modifiers import WITH_FAST_MATH
from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    BOOL_ATTR,
    I64_ATTR,
    I64_DENSE_ARRAY,
    optional,
)
from padopt.dialects.shared.traits import same_type
from padopt.dialects.vector.common import (
    ANY_VECTOR,
    NEWER,
    VECTOR,
    extents,
    same_elements,
    vector_or_scalar,
)
from padopt.ir import Operation, Type
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import FloatType, IndexType, IntegerType, VectorType
from padopt.meaning.scalars import FUNCTIONS, Function
from padopt.meaning.steps import Reduce
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.schema.type_rules import AllSameType, TypeFollows
from padopt.syntax.formats.enums import Enum
from padopt.syntax.formats.nodes import enum_attribute

KIND = enum_attribute(
    "vector.kind",
    Enum(
        "add mul minui minsi minnumf maxui maxsi maxnumf and or xor maximumf minimumf",
        class_name="::mlir::vector::CombiningKind",
    ),
)
KIND_ATTR = KIND.constraint("Kind of combining function for contractions and reductions")


def _kind(op: Operation) -> str:
    return str(op.attr("kind", DialectAttr)["value"])


def can_combine(op: Operation, element: Type) -> bool:
    kind = _kind(op)
    if isinstance(element, FloatType):
        return kind in ("add", "mul") or kind.endswith("f")
    return isinstance(element, IntegerType | IndexType) and not kind.endswith("f")


def _check_reduction(op: Operation) -> None:
    if (rank := op.operands[0].type_as(VectorType).rank) > 1:
        raise op.error(f"unsupported reduction rank: {rank}")
    if not can_combine(op, op.result.type):
        raise op.error(f"unsupported reduction type ''{op.result.type}'' for kind '{_kind(op)}'")


def _check_multi_reduction(op: Operation) -> None:
    source, reduced = op.operands[0].type_as(VectorType), op.integers("reduction_dims")
    kept = [extent for dim, extent in enumerate(extents(source)) if dim not in reduced]
    if op.result.type is not vector_or_scalar(source.element, kept):
        raise op.error(
            f"destination type '{op.result.type}' is incompatible with source type '{source}'"
        )


def _check_scan(op: Operation) -> None:
    source, initial = [operand.type_as(VectorType) for operand in op.operands]
    dim = op.integer("reduction_dim")
    if dim >= source.rank:
        raise op.error(f"reduction dimension {dim} has to be less than {source.rank}")
    if initial.rank != source.rank - 1:
        raise op.error(f"initial value rank {initial.rank} has to be equal to {source.rank - 1}")
    if list(initial.shape) != [size for each, size in enumerate(source.shape) if each != dim]:
        raise op.error("incompatible input/initial value shapes")
    if not can_combine(op, source.element):
        raise op.error(f"unsupported reduction type '{source.element}' for kind '{_kind(op)}'")


def combiner_of(op: Operation) -> Function:
    kind = op.keyword("kind") if "kind" in op.attributes else "add"
    suffix = {"si": "_signed", "ui": "_unsigned", "numf": "_num"}.get(kind[3:], "")
    return FUNCTIONS[kind[:3] + suffix]


def _as_reduce(op: Operation, dims: Sequence[int]) -> Reduce:
    return Reduce(
        op.result, op.operands[0], dims, combiner_of(op), next(iter(op.group("acc")), None)
    )


OPS = [
    OpDef(
        "vector.reduction",
        "$kind `,` $vector (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict "
        "`:` type($vector) `into` type($dest)",
        operands={"vector": ANY_VECTOR, "acc": optional(ANY_TYPE)},
        results={"dest": ANY_TYPE},
        attributes={"kind": KIND_ATTR, **WITH_FAST_MATH},
        meaning=lambda op: _as_reduce(op, [0]),
        effects=PURE,
        checks=[
            same_elements("source operand and result", "vector", "dest"),
            TypeFollows("dest and acc have the same type", "dest", "acc", same_type),
            _check_reduction,
        ],
    ),
    OpDef(
        "vector.multi_reduction",
        "$kind `,` $source `,` $acc attr-dict $reduction_dims `:` type($source) `to` type($dest)",
        operands={"source": VECTOR, "acc": ANY_TYPE},
        results={"dest": ANY_TYPE},
        attributes={"kind": KIND_ATTR, "reduction_dims": I64_DENSE_ARRAY},
        meaning=lambda op: _as_reduce(op, op.integers("reduction_dims")),
        effects=PURE,
        checks=[
            AllSameType("dest", "acc"),
            same_elements("source operand and result", "source", "dest"),
            _check_multi_reduction,
        ],
    ),
    OpDef(
        "vector.scan",
        "$kind `,` $source `,` $initial_value `` custom<Newer>() attr-dict "
        "`:` type($source) `,` type($initial_value)",
        directives=NEWER,
        operands={"source": VECTOR, "initial_value": ANY_VECTOR},
        results={"dest": VECTOR, "accumulated_value": ANY_VECTOR},
        attributes={"kind": KIND_ATTR, "reduction_dim": I64_ATTR, "inclusive": BOOL_ATTR},
        effects=PURE,
        checks=[
            AllSameType("source", "dest"),
            AllSameType("initial_value", "accumulated_value"),
            _check_scan,
        ],
        result_names=lambda op: ["dest", "accumulated_value"],
    ),
]
