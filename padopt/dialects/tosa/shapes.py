"""Ops that compute `!tosa.shape` values."""

from padopt.dialects.shared.constraints import variadic
from padopt.dialects.tosa.constraints import (
    AT_LEAST_1D,
    AXIS,
    INDEX_ELEMENTS,
    SHAPE,
    named,
    one_of,
    scalar_of,
)
from padopt.dialects.tosa.forms import FORMAT
from padopt.dialects.tosa.rules import (
    SHAPE_OPERATOR,
    constant_scalar,
    resolvable_shapes,
    shape,
    shape_rank,
)
from padopt.ir import Operation
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import I32
from padopt.meaning.steps import Concat, Meaning
from padopt.schema import AttrConstraint, Check, OpDef, TypeConstraint, elementwise_rows, rows
from padopt.schema.effects import PURE


def _same_ranks(op: Operation) -> None:
    if len(set(map(shape_rank, op.operands))) > 1:
        raise op.error("operands don't have matching ranks")
    if shape_rank(op.result) != shape_rank(op.operands[0]):
        raise op.error("result shape has different rank than operands")


def _verify_constant(op: Operation) -> None:
    values, rank = op.attr("values", DenseElementsAttr).type, shape_rank(op.result)
    if values.rank != 1:
        raise op.error("expect elements in attribute values with rank 1")
    count = values.element_count
    if count != rank and (count, rank) != (1, 0):
        raise op.error(
            f"expect number of elements in attribute values ({count}) "
            f"to be equal to the rank ({rank}) for the result shape type"
        )


def _verify_dim(op: Operation) -> None:
    if shape_rank(op.result) != 1:
        raise op.error(f"expect output shape type to contain one element, got '{op.result.type}'")
    source, axis = shape(op.operands[0]), op.integer("axis")
    if source is not None and not 0 <= axis < len(source):
        raise op.error(f"expect axis to be in the range [0, {len(source)}), got {axis}")


def _verify_concat(op: Operation) -> None:
    total = sum(map(shape_rank, op.operands))
    if shape_rank(op.result) != total:
        raise op.error(
            "requires output shape rank to be equal to the sum of the input shape ranks "
            f"({total}), got {shape_rank(op.result)}"
        )


def _verify_slice(op: Operation) -> None:
    start, size = map(constant_scalar, op.operands[1:])
    if start is not None and start < 0:
        raise op.error(f"expected non-negative start index, got {start}")
    if size is None:
        return
    if size <= 0:
        raise op.error(f"expected positive size, got {size}")
    if shape_rank(op.result) != size:
        raise op.error(
            "expected output type size to be equal to size attribute, "
            f"got {shape_rank(op.result)} vs {size}"
        )
    if start is not None and start + size > (rank := shape_rank(op.operands[0])):
        raise op.error(
            f"expected start + size to be less than or equal to input shape rank ({rank}), "
            f"got {start + size}"
        )


def _shape_ops(
    names: str,
    operands: dict[str, TypeConstraint],
    *checks: Check,
    attributes: dict[str, AttrConstraint] | None = None,
    constant: str | None = None,
    meaning: Meaning | None = None,
) -> list[OpDef]:
    return (elementwise_rows if "=" in names else rows)(
        "tosa",
        names,
        FORMAT,
        operands=operands,
        attributes=attributes or {},
        results={"output": SHAPE},
        traits=frozenset([SHAPE_OPERATOR]),
        constant=constant,
        meaning=meaning,
        effects=PURE,
        checks=checks,
    )


_BOUND = scalar_of("32-bit signless integer", one_of(I32))

OPS = [
    *_shape_ops(
        "const_shape",
        {},
        _verify_constant,
        attributes={"values": INDEX_ELEMENTS},
        constant="values",
    ),
    *_shape_ops("dim", {"input1": AT_LEAST_1D}, _verify_dim, attributes=AXIS),
    *_shape_ops(
        "concat_shape",
        {"input": variadic(SHAPE)},
        resolvable_shapes,
        _verify_concat,
        meaning=lambda op: Concat(op.result, op.operands, 0),
    ),
    *_shape_ops(
        "slice_shape",
        {"input": SHAPE, **named("start size", _BOUND)},
        resolvable_shapes,
        _verify_slice,
    ),
    *_shape_ops(
        "exp2_shape log2_ceil_shape log2_floor_shape",
        {"input": SHAPE},
        _same_ranks,
        resolvable_shapes,
    ),
    *_shape_ops(
        "add_shape=add sub_shape=sub mul_shape=mul div_ceil_shape=ceil_div_signed "
        "div_floor_shape=floor_div_signed mod_shape=rem_signed max_shape=max_signed "
        "min_shape=min_signed",
        named("input1 input2", SHAPE),
        _same_ranks,
        resolvable_shapes,
    ),
]
