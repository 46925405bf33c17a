"""The ops that read and write elements by index."""

from typing import Any

from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    I64_DENSE_ARRAY,
    INDICES,
    RANKED_TENSOR,
    UNIT_ATTR,
    is_signless_or_index,
)
from padopt.dialects.shared.forms import Attributes, apply_signature
from padopt.dialects.shared.speculation import TAKES_ELEMENT
from padopt.dialects.shared.traits import holds
from padopt.ir import Operation, Type
from padopt.ir.attributes import UNIT, i64_array
from padopt.ir.types import INDEX, TensorType, element_of
from padopt.schema import Form, OpDef, TypeConstraint
from padopt.schema.effects import PURE
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_INDEX_TENSOR = TypeConstraint(
    "ranked tensor of signless integer or index values",
    lambda type_: isinstance(type_, TensorType) and is_signless_or_index(type_.element),
)


@action
def extract_op(
    reader: Reader,
    op: Operation,
    tensor: Ref,
    indices: list[Ref],
    attributes: Attributes,
    type_: Type,
) -> None:
    op.set_results(reader.expect(type_, TensorType, "a ranked tensor type").element)
    op.operands = [reader.use(tensor, type_), *reader.use_all(indices, INDEX)]
    reader.add_attributes(op, attributes)


@action
def insert_op(
    reader: Reader,
    op: Operation,
    scalar: Ref,
    tensor: Ref,
    indices: list[Ref],
    attributes: Attributes,
    type_: Type,
) -> None:
    element = reader.expect(type_, TensorType, "a ranked tensor type").element
    op.operands = [reader.use(scalar, element), reader.use(tensor, type_)]
    op.operands += reader.use_all(indices, INDEX)
    op.set_results(type_)
    reader.add_attributes(op, attributes)


def _print_extract(p: Printer, op: Operation, skipped: int = 0) -> str:
    tensor, *indices = op.operands[skipped:]
    return f" {p.value(tensor)}[{p.values(indices)}]{p.attr_dict(op)} : {p.type(tensor.type)}"


def _print_insert(p: Printer, op: Operation) -> str:
    return f" {p.value(op.operands[0])} into{_print_extract(p, op, 1)}"


def _check_extract(op: Operation) -> None:
    if op.operands[0].type_as(TensorType).rank != len(op.operands) - 1:
        raise op.error("incorrect number of indices for extract_element")


def _check_insert(op: Operation) -> None:
    if op.operands[1].type_as(TensorType).rank != len(op.operands) - 2:
        raise op.error("incorrect number of indices")


def _dims_name(op: Operation) -> str:
    return op.name.removeprefix("tensor.") + "_dims"


@action
def gather_op(reader: Reader, op: Operation, *children: Any) -> None:
    *operands, (dims, unique, attributes, type_) = children
    op.attributes[_dims_name(op)] = i64_array(dims)
    if unique is not None:
        op.attributes["unique"] = UNIT
    reader.add_attributes(op, attributes)
    apply_signature(reader, op, operands, type_)


@action
def scatter_op(reader: Reader, op: Operation, *children: Any) -> None:
    gather_op(reader, op, *children)


def _print_gather_or_scatter(p: Printer, op: Operation) -> str:
    *tensors, indices = map(p.value, op.operands)
    name = _dims_name(op)
    return (
        f" {' into '.join(tensors)}[{indices}] {name}({list(op.integers(name))})"
        f"{' unique' * ('unique' in op.attributes)}{p.attr_dict(op, (name, 'unique'))}"
        f" : {p.signature(op)}"
    )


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
        Form("EXTRACT_OP", _print_extract),
        operands={"tensor": RANKED_TENSOR, "indices": INDICES},
        results={"result": ANY_TYPE},
        effects=TAKES_ELEMENT,
        result_names="extracted",
        checks=[
            holds(
                "result type matches element type of tensor",
                lambda op: op.result.type is element_of(op.operands[0].type),
            ),
            _check_extract,
        ],
    ),
    OpDef(
        "tensor.insert",
        Form("INSERT_OP", _print_insert),
        operands={"scalar": ANY_TYPE, "dest": RANKED_TENSOR, "indices": INDICES},
        results={"result": RANKED_TENSOR},
        effects=PURE,
        result_names="inserted",
        checks=[
            holds(
                "result type matches type of dest", lambda op: op.result.type is op.operands[1].type
            ),
            holds(
                "scalar type matches element type of dest",
                lambda op: op.operands[0].type is element_of(op.operands[1].type),
            ),
            _check_insert,
        ],
    ),
    OpDef(
        "tensor.gather",
        Form("GATHER_OP", _print_gather_or_scatter),
        operands={"source": RANKED_TENSOR, "indices": _INDEX_TENSOR},
        results={"result": RANKED_TENSOR},
        attributes={"gather_dims": I64_DENSE_ARRAY, "unique": UNIT_ATTR},
        effects=PURE,
        result_names="gather",
        checks=[_check_gather],
    ),
    OpDef(
        "tensor.scatter",
        Form("SCATTER_OP", _print_gather_or_scatter),
        operands={"source": RANKED_TENSOR, "dest": RANKED_TENSOR, "indices": _INDEX_TENSOR},
        results={"result": RANKED_TENSOR},
        attributes={"scatter_dims": I64_DENSE_ARRAY, "unique": UNIT_ATTR},
        effects=PURE,
        result_names="scatter",
        checks=[_check_scatter],
    ),
]
