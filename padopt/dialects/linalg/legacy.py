"""The ops that MLIR no longer has: two forerunners of `tensor.pad`, and `linalg.range`."""

from typing import Any

from padopt.dialects.linalg.attributes import RANGE
from padopt.dialects.shared.constraints import (
    ANY_TENSOR,
    INDEX_TYPE,
    RANKED_MEMREF,
    optional,
)
from padopt.dialects.shared.mixed import WrittenMixed, mixed_of, print_mixed
from padopt.dialects.shared.padding import (
    AMOUNT_ATTRIBUTES,
    AMOUNT_OPERANDS,
    SIDES,
    as_pad,
    check_amount_operands,
    check_non_negative,
    negative_amount,
    pad_op,
    padded_shape,
    print_pad_body,
)
from padopt.dialects.shared.traits import holds
from padopt.dialects.tensor.pad import check_index_arguments, check_padded_type
from padopt.ir import Operation
from padopt.ir.operation import SEGMENT_SIZES
from padopt.ir.types import DYNAMIC, RankedType, Shape, TensorType
from padopt.schema import ANY_NUMBER, Form, OpDef, split_groups
from padopt.schema.effects import PURE, Effects
from padopt.schema.traits import PAD, SEGMENTED
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import NEGATIVE_PADDING


def _shapes(op: Operation) -> tuple[Shape, Shape]:
    return op.operands[0].type_as(RankedType).shape, op.result.type_as(RankedType).shape


def _check_list_lengths(op: Operation) -> None:
    for side in SIDES:
        if len(op.integers(f"static_{side}")) != len(_shapes(op)[0]):
            raise op.plain_error(f"expected size of {side}Padding to match rank of source")


# linalg.pad_tensor, as in MLIR 13

_PADDED_TENSOR = {"source": ANY_TENSOR, **AMOUNT_OPERANDS}


@action
def pad_tensor_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    low: WrittenMixed,
    high: WrittenMixed,
    output: Ref | None,
    body: list[Any],
) -> None:
    pad_op(reader, op, source, None, low, high, body)
    groups = split_groups(_PADDED_TENSOR, op.operands, op.integers(SEGMENT_SIZES)).values()
    op.set_operand_groups(*groups, [reader.use(output, op.result.type)] if output else [])


def _print_pad_tensor(p: Printer, op: Operation) -> str:
    amounts = "".join([f" {side}{print_mixed(p, mixed_of(op, side))}" for side in SIDES])
    into = "".join([f" into {p.value(output)}" for output in op.group("output")])
    return f" {p.value(op.operands[0])}{amounts}{into}{print_pad_body(p, op)}"


def _check_ranked(op: Operation) -> None:
    if not all(isinstance(value.type, TensorType) for value in (op.operands[0], op.result)):
        raise op.error("expected the source and the result to be ranked")


def _check_pad_tensor_result(op: Operation) -> None:
    """MLIR 13 overlooks surplus dimensions of the result, so the block's error comes first."""
    source, result = _shapes(op)
    padded = padded_shape(source, *[mixed_of(op, side) for side in SIDES])
    if len(result) >= len(padded) and all(
        wanted in (DYNAMIC, size) for wanted, size in zip(padded, result, strict=False)
    ):
        check_index_arguments(op)
    check_padded_type(op)


# linalg.padded_view, which no release had


@action
def padded_view_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    low: WrittenMixed,
    high: WrittenMixed,
    body: list[Any],
) -> None:
    pad_op(reader, op, source, None, low, high, body)


def _print_padded_view(p: Printer, op: Operation) -> str:
    amounts = " ".join([print_mixed(p, mixed_of(op, side)) for side in SIDES])
    return f" {p.value(op.operands[0])}{amounts}{print_pad_body(p, op)}"


def _check_view_shape(op: Operation) -> None:
    source, result = _shapes(op)
    if len(source) != len(result):
        raise op.plain_error("expected result rank to match the rank of the source")
    for side in SIDES:
        if negative_amount(op, side):
            raise op.plain_error(f"{side} padding values cannot be negative", NEGATIVE_PADDING)
    low, high = (mixed_of(op, side) for side in SIDES)
    for dim, wanted in enumerate(padded_shape(source, low, high)):
        if DYNAMIC not in (wanted, result[dim]) and wanted != result[dim]:
            raise op.plain_error(
                f"expected output shape to be ({low[dim]} + {source[dim]} + {high[dim]}) = {wanted}"
            )


def _check_one_block(op: Operation) -> None:
    if len(op.regions[0].blocks) != 1:
        raise op.error("expected region with 1 block")


def _check_view_terminator(op: Operation) -> None:
    if op.body.operations[-1].name != "linalg.yield":
        raise op.error("expected the block to end with 'linalg.yield'")


# linalg.range


OPS = [
    OpDef(
        "linalg.pad_tensor",
        Form("PAD_TENSOR_OP", _print_pad_tensor),
        operands={**_PADDED_TENSOR, "output": optional(ANY_TENSOR)},
        results={"result": ANY_TENSOR},
        attributes=AMOUNT_ATTRIBUTES,
        regions={"region": 1},
        traits=SEGMENTED | PAD,
        meaning=as_pad,
        effects=PURE,
        checks=[
            _check_ranked,
            _check_list_lengths,
            check_amount_operands,
            _check_pad_tensor_result,
            holds(
                "the output has the result's type",
                lambda op: all(output.type is op.result.type for output in op.group("output")),
            ),
        ],
        padding_check=check_non_negative,
        replaced_by="tensor.pad",
    ),
    OpDef(
        "linalg.padded_view",
        Form("PADDED_VIEW_OP", _print_padded_view),
        operands={"source": RANKED_MEMREF, **AMOUNT_OPERANDS},
        results={"result": RANKED_MEMREF},
        attributes=AMOUNT_ATTRIBUTES,
        regions={"region": ANY_NUMBER},
        traits=SEGMENTED,
        meaning=as_pad,
        effects=Effects(reads=["source"], view_of="source"),
        checks=[
            _check_list_lengths,
            check_amount_operands,
            _check_view_shape,
            _check_one_block,
            check_index_arguments,
        ],
        region_checks=[_check_view_terminator],
    ),
    OpDef(
        "linalg.range",
        "$min `:` $max `:` $step attr-dict `:` type(results)",
        operands=dict.fromkeys(("min", "max", "step"), INDEX_TYPE),
        results={"result": RANGE.constraint("range")},
        effects=PURE,
    ),
]
