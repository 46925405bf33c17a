"""Ops that make masks, and `vector.mask`, which applies one to the op inside it."""

from collections.abc import Callable

from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    ANY_TYPES,
    I64_DENSE_ARRAY,
    INDICES,
    optional,
)
from padopt.dialects.vector.common import ANY_MASK, MASK, VectorDim, extents, vector_of
from padopt.dialects.vector.contractions import iteration_space
from padopt.dialects.vector.memory import moved_vector
from padopt.dialects.vector.transfers import mask_type
from padopt.ir import Operation, Value
from padopt.ir.affine import AffineMap
from padopt.ir.operation import types_of
from padopt.ir.types import I1, VectorType
from padopt.schema import Handwritten, OpDef
from padopt.schema.effects import PURE, RECURSIVE, TOTAL
from padopt.schema.traits import NO_REGION_ARGUMENTS, TERMINATOR
from padopt.syntax.cursor import Cursor
from padopt.syntax.printer import Printer

_YIELD = "vector.yield"


def _extents_of(value: Value) -> list[VectorDim]:
    return extents(value.type_as(VectorType))


def _transferred(op: Operation) -> list[VectorDim]:
    return extents(mask_type(moved_vector(op)[1], op.attr("permutation_map", AffineMap)))


# The ops that can be masked, with the shape of their mask.
_MASK_SHAPES: dict[str, Callable[[Operation], list[VectorDim]]] = {
    "vector.contract": iteration_space,
    "vector.gather": lambda op: _extents_of(op.group("indices")[0]),
    "vector.multi_reduction": lambda op: _extents_of(op.operands[0]),
    "vector.outerproduct": lambda op: _extents_of(op.result),
    "vector.reduction": lambda op: _extents_of(op.operands[0]),
    "vector.transfer_read": _transferred,
    "vector.transfer_write": _transferred,
}


def _check_constant_mask(op: Operation) -> None:
    dims, sizes = _extents_of(op.result), op.integers("mask_dim_sizes")
    if not dims:
        if len(sizes) != 1:
            raise op.plain_error("array attr must have length 1 for 0-D vectors")
        if sizes[0] not in (0, 1):
            raise op.plain_error("mask dim size must be either 0 or 1 for 0-D vectors")
        return
    if len(sizes) != len(dims):
        raise op.error("must specify array attr of size equal vector result rank")
    for size, whole in zip(sizes, dims, strict=True):
        if not 0 <= size <= whole.size:
            raise op.error("array attr of size out of bounds of vector result dimension size")
        if whole.is_scalable and 0 < size < whole.size:
            raise op.error("only supports 'none set' or 'all set' scalable dimensions")
    if any(sizes) and not all(sizes):
        raise op.error(
            "expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim"
        )


def _check_create_mask(op: Operation) -> None:
    rank = op.result.type_as(VectorType).rank
    if not rank and len(op.operands) != 1:
        raise op.error("must specify exactly one operand for 0-D create_mask")
    if rank and len(op.operands) != rank:
        raise op.error("must specify an operand for each result vector dimension")


def _read_mask(cursor: Cursor, op: Operation) -> None:
    """VALUE ["," VALUE] region [dictionary] ":" type ["->" types]"""
    reader, refs = cursor.reader, [cursor.operand()]
    if cursor.take(","):
        refs.append(cursor.operand())
    op.set_regions(region := cursor.region())
    written = list(region.blocks[-1].operations) if region.blocks else []
    reader.ensure_terminator(op, region)
    if len(written) == 1 and (last := region.blocks[-1].operations[-1]) is not written[0]:
        last.operands = list(written[0].results)
    cursor.take_attributes(op)
    cursor.expect(":")
    mask = cursor.type()
    op.set_results(*cursor.result_types() if cursor.take("->") else ())
    if len(refs) > 1 and not op.results:
        raise cursor.error("expects a result if passthru operand is provided", op.offset)
    op.operands = reader.use_typed(refs, [mask, *types_of(op.results)][: len(refs)])


def _print_mask(p: Printer, op: Operation) -> str:
    text = f" {p.values(op.operands)} {{ {p.without_results(op.body.operations[0])} }}"
    text += f"{p.attr_dict(op)} : {p.type(op.operands[0].type)}"
    return f"{text} -> {p.types_of(op.results)}" if op.results else text


def _check_region(op: Operation) -> None:
    *masked, terminator = op.body.operations
    if any(inner.doubts for inner in op.body.operations):
        return
    if len(masked) > 1:
        raise op.error("expects only one operation to mask")
    if terminator.name != _YIELD:
        raise op.error("expects a terminator within the mask region")
    if len(terminator.operands) != len(op.results):
        raise op.error("expects number of results to match mask region yielded values")
    for inner in masked:
        is_foreign = not inner.is_understood and inner.definition is not None
        if inner.name not in _MASK_SHAPES and not is_foreign:
            raise op.error("expects a MaskableOpInterface within the mask region")
        if len(inner.results) != len(op.results):
            raise op.error(
                "expects number of results to match maskable operation number of results"
            )
        if inner.results != terminator.operands:
            raise op.error(
                "expects all the results from the MaskableOpInterface to match all the values "
                "returned by the terminator"
            )
        if types_of(inner.results) != types_of(op.results):
            raise op.error("expects result type to match maskable operation result type")


def _check_operands(op: Operation) -> None:
    """Once the op inside is known to be sound."""
    inner, (mask, *passthru) = op.body.operations[0], op.operands
    if not inner.is_understood or inner.name not in _MASK_SHAPES:
        return
    if mask.type is not (wanted := vector_of(I1, _MASK_SHAPES[inner.name](inner))):
        raise op.error(f"expects a '{wanted}' mask for the maskable operation")
    if passthru and inner.name != "vector.transfer_read":
        raise op.error("doesn't expect a passthru argument for this maskable operation")
    if passthru and passthru[0].type is not inner.result.type:
        raise op.error("expects passthru type to match result type")


OPS = [
    OpDef(
        "vector.constant_mask",
        "$mask_dim_sizes attr-dict `:` type(results)",
        results={"result": ANY_MASK},
        attributes={"mask_dim_sizes": I64_DENSE_ARRAY},
        effects=TOTAL,
        checks=[_check_constant_mask],
    ),
    OpDef(
        "vector.create_mask",
        "$operands attr-dict `:` type(results)",
        operands={"operands": INDICES},
        results={"result": ANY_MASK},
        effects=TOTAL,
        checks=[_check_create_mask],
    ),
    OpDef(
        "vector.mask",
        Handwritten(_read_mask, _print_mask),
        operands={"mask": MASK, "passthru": optional(ANY_TYPE)},
        results={"results": ANY_TYPES},
        regions={"maskRegion": 1},
        traits=NO_REGION_ARGUMENTS,
        effects=RECURSIVE,
        implicit_terminator=_YIELD,
        checks=[_check_region],
        region_checks=[_check_operands],
    ),
    OpDef(
        _YIELD,
        "attr-dict ($operands^ `:` type($operands))?",
        operands={"operands": ANY_TYPES},
        traits=TERMINATOR,
        effects=PURE,
    ),
]
