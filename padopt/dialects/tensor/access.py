"""The ops that read and write elements by index."""

from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    I64_DENSE_ARRAY,
    INDICES,
    RANKED_TENSOR,
    UNIT_ATTR,
    is_signless_or_index,
)
from padopt.dialects.shared.speculation import TAKES_ELEMENT
from padopt.dialects.shared.traits import same_type
from padopt.ir import Operation, Type
from padopt.ir.types import TensorType, element_of
from padopt.meaning.steps import as_load, as_store
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import PURE
from padopt.schema.type_rules import TypeFollows

_INDEX_TENSOR = TypeConstraint(
    "ranked tensor of signless integer or index values",
    lambda type_: isinstance(type_, TensorType) and is_signless_or_index(type_.element),
)


def _check_extract(op: Operation) -> None:
    if op.operands[0].type_as(TensorType).rank != len(op.operands) - 1:
        raise op.error("incorrect number of indices for extract_element")


def _check_insert(op: Operation) -> None:
    if op.operands[1].type_as(TensorType).rank != len(op.operands) - 2:
        raise op.error("incorrect number of indices")


def _dims_name(op: Operation) -> str:
    return op.name.removeprefix("tensor.") + "_dims"


def _check_dims(op: Operation, rank: int, role: str) -> None:
    name = _dims_name(op)
    dims, index_shape = op.integers(name), op.operands[-1].type_as(TensorType).shape
    if not dims:
        raise op.error(f"{name} must be non-empty")
    if len(dims) > rank:
        raise op.error(f"{name} overflow {role} rank")
    if index_shape[-1:] != (len(dims),):
        raise op.error(f"{name} length must match the size of last dimension of indices")
    for dim in dims:
        if dim < 0:
            raise op.error(f"{name} value must be non-negative")
        if dim >= rank:
            raise op.error(f"{name} value must be smaller than {role} rank")
    if list(dims) != sorted(set(dims)):
        raise op.error(f"{name} values must be strictly increasing")


def _check_gathered_type(op: Operation, whole: TensorType, found: Type, role: str) -> None:
    dims, outer = op.integers(_dims_name(op)), op.operands[-1].type_as(TensorType).shape[:-1]
    full = whole.with_shape([*outer, *[1 if d in dims else n for d, n in enumerate(whole.shape)]])
    reduced = whole.with_shape([*outer, *[n for d, n in enumerate(whole.shape) if d not in dims]])
    if found not in (full, reduced):
        raise op.error(
            f"{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' "
            f"(got: '{found}')"
        )


def _check_gather(op: Operation) -> None:
    source = op.operands[0].type_as(TensorType)
    _check_dims(op, source.rank, "source")
    _check_gathered_type(op, source, op.result.type, "result")


def _check_scatter(op: Operation) -> None:
    dest = op.operands[1].type_as(TensorType)
    _check_dims(op, dest.rank, "dest")
    if "unique" not in op.attributes:
        raise op.error("requires 'unique' attribute to be set")
    _check_gathered_type(op, dest, op.operands[0].type, "source")


OPS = [
    OpDef(
        "tensor.extract",
        "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
        operands={"tensor": RANKED_TENSOR, "indices": INDICES},
        results={"result": ANY_TYPE},
        meaning=as_load,
        effects=TAKES_ELEMENT,
        result_names="extracted",
        checks=[
            TypeFollows(
                "result type matches element type of tensor", "tensor", "result", element_of
            ),
            _check_extract,
        ],
    ),
    OpDef(
        "tensor.insert",
        "$scalar `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
        operands={"scalar": ANY_TYPE, "dest": RANKED_TENSOR, "indices": INDICES},
        results={"result": RANKED_TENSOR},
        meaning=as_store,
        effects=PURE,
        result_names="inserted",
        checks=[
            TypeFollows("result type matches type of dest", "dest", "result", same_type),
            TypeFollows("scalar type matches element type of dest", "dest", "scalar", element_of),
            _check_insert,
        ],
    ),
    OpDef(
        "tensor.gather",
        "$source `[` $indices `]` `gather_dims` `(` $gather_dims `)` (`unique` $unique^)? "
        "attr-dict `:` functional-type(operands, results)",
        operands={"source": RANKED_TENSOR, "indices": _INDEX_TENSOR},
        results={"result": RANKED_TENSOR},
        attributes={"gather_dims": I64_DENSE_ARRAY, "unique": UNIT_ATTR},
        effects=PURE,
        result_names="gather",
        checks=[_check_gather],
    ),
    OpDef(
        "tensor.scatter",
        "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $scatter_dims `)` (`unique`"
        " $unique^)? attr-dict `:` functional-type(operands, results)",
        operands={"source": RANKED_TENSOR, "dest": RANKED_TENSOR, "indices": _INDEX_TENSOR},
        results={"result": RANKED_TENSOR},
        attributes={"scatter_dims": I64_DENSE_ARRAY, "unique": UNIT_ATTR},
        effects=PURE,
        result_names="scatter",
        checks=[_check_scatter],
    ),
]
