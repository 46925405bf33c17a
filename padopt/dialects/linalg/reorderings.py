"""`linalg.transpose` and `linalg.broadcast`, which only move elements."""

from collections.abc import Callable

from padopt.dialects.linalg.bodies import Body
from padopt.dialects.linalg.forms import (
    ANY_TENSORS,
    TENSOR_OR_MEMREF,
    print_ins_outs,
)
from padopt.dialects.linalg.structured import PARALLEL, Family, Indexing, indexed_shape, projection
from padopt.dialects.linalg.verifier import structured_op
from padopt.dialects.shared.constraints import I64_DENSE_ARRAY
from padopt.dialects.shared.forms import Attributes
from padopt.ir import Operation
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import i64_array
from padopt.ir.types import element_of
from padopt.schema import Check, Form, OpDef
from padopt.schema.traits import NO_TRAITS
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader


def _list_name(op: Operation) -> str:
    return "permutation" if op.name == "linalg.transpose" else "dimensions"


@action
def reordering_op(
    reader: Reader, op: Operation, _: None, dims: list[int], attributes: Attributes
) -> None:
    reader.add_attribute(op, _list_name(op), i64_array(dims))
    reader.add_attributes(op, attributes)
    body = Body(reader, op, [element_of(operand.type) for operand in op.operands])
    body.append("linalg.yield", body.block.arguments[:1]).location = None
    for argument, operand in zip(body.block.arguments, op.operands, strict=True):
        origin = operand.defining_op or operand
        argument.offset, argument.location = origin.offset, origin.location


def _print(p: Printer, op: Operation) -> str:
    name = _list_name(op)
    return f"{print_ins_outs(p, op)} {name} = {list(op.integers(name))} {p.attr_dict(op, (name,))}"


def _transposed_dims(op: Operation) -> list[int]:
    permutation = op.integers("permutation")
    return sorted(range(len(permutation)), key=permutation.__getitem__)


def _check_transpose(op: Operation) -> None:
    permutation = op.integers("permutation")
    source, result = (indexed_shape(operand.type) for operand in op.operands)
    if sorted(permutation) != list(range(len(permutation))):
        raise op.error("permutation is not valid")
    if len(source) != len(result):
        raise op.error(f"input rank {len(source)} does not match init rank {len(result)}")
    if len(permutation) != len(source):
        raise op.error(
            f"size of permutation {len(permutation)} does not match the argument rank {len(source)}"
        )
    for dim, origin in enumerate(permutation):
        if result[dim] != source[origin]:
            raise op.error(
                f"dim(result, {dim}) = {result[dim]} doesn't match "
                f"dim(input, permutation[{dim}]) = {source[origin]}"
            )


def _kept_dims(op: Operation) -> list[int]:
    added = op.integers("dimensions")
    return [dim for dim in range(len(indexed_shape(op.operands[1].type))) if dim not in added]


def _check_broadcast(op: Operation) -> None:
    added = op.integers("dimensions")
    source, result = (indexed_shape(operand.type) for operand in op.operands)
    if len(source) + len(added) != len(result):
        raise op.error(
            "input rank plus added dimensions does not match init rank. "
            f"input rank: {len(source)}, dimensions size: {len(added)}, init rank: {len(result)}"
        )
    for number, dim in enumerate(added):
        if not 0 <= dim < len(result):
            raise op.error(
                f"dimension {number} is out of range. "
                f"expected range: [0, {len(result) - 1}], got: {dim}"
            )
    for origin, dim in enumerate(_kept_dims(op)):
        if origin == len(source):
            raise op.error("dimensions must not repeat")
        if source[origin] != result[dim]:
            raise op.error(
                f"input dim {origin} should match init dim {dim}. "
                f"input: {source[origin]}, init: {result[dim]}"
            )


def _reordering(
    name: str,
    result_name: str,
    attribute: str,
    source_dims: Callable[[Operation], list[int]],
    check: Check,
) -> OpDef:
    """The loops are the result's dimensions; `source_dims` gives those that index the input."""

    def indexing(op: Operation) -> Indexing:
        rank = len(indexed_shape(op.operands[1].type))
        return (projection(rank, source_dims(op)), AffineMap.identity(rank)), (PARALLEL,) * rank

    return structured_op(
        name,
        Form(f"{name.upper()}_OP", _print, declarative=False),
        Family(indexing),
        operands={"input": TENSOR_OR_MEMREF, "init": TENSOR_OR_MEMREF},
        results={"result": ANY_TENSORS},
        attributes={attribute: I64_DENSE_ARRAY},
        regions={"region": 1},
        traits=NO_TRAITS,
        result_names=result_name,
        checks=[check],
    )


OPS = [
    _reordering("transpose", "transposed", "permutation", _transposed_dims, _check_transpose),
    _reordering("broadcast", "broadcasted", "dimensions", _kept_dims, _check_broadcast),
]
