"""The sizes that padding gives, and the form and checks of the three pads with a region."""

from collections.abc import Sequence
from typing import Any

from padopt.dialects.shared.constraints import I64_DENSE_ARRAY, INDICES
from padopt.dialects.shared.forms import expect_declared, print_conversion
from padopt.dialects.shared.mixed import (
    WrittenMixed,
    mixed_of,
    print_mixed,
    resolve_mixed,
    set_mixed_operands,
)
from padopt.dialects.shared.windows import dilated
from padopt.ir import Operation, Value
from padopt.ir.attributes import UNIT
from padopt.ir.builder import constant_integer
from padopt.ir.types import DYNAMIC, Shape, wrap
from padopt.meaning.steps import Pad
from padopt.schema import Form
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import NEGATIVE_PADDING

SIDES = ("low", "high")
AMOUNT_OPERANDS = dict.fromkeys(SIDES, INDICES)
AMOUNT_ATTRIBUTES = {f"static_{side}": I64_DENSE_ARRAY for side in SIDES}


def as_pad(op: Operation) -> Pad:
    """Of the ops with a region, which the linter may have seen only in part."""
    low, high = (mixed_of(op, side) for side in SIDES)
    body = op.body if op.regions[0].blocks and op.body.operations else None
    value = next(iter(body.operations[-1].operands), None) if body else None
    return Pad(op.result, op.operands[0], low, high, [0] * len(low), value, body)


def padded_size(size: int, low: int, high: int, interior: int = 0) -> int:
    return DYNAMIC if size == DYNAMIC else low + dilated(size, interior + 1) + high


def padded_shape(shape: Shape, low: Sequence[int | Value], high: Sequence[int | Value]) -> Shape:
    """Dynamic wherever the size or an amount is."""
    return tuple(
        wrap(padded_size(size, before, after))
        if isinstance(before, int) and isinstance(after, int) and size != DYNAMIC
        else DYNAMIC
        for before, size, after in zip(low, shape, high, strict=True)
    )


def negative_amount(op: Operation, side: str) -> tuple[int, int] | None:
    """The first dimension whose amount is a negative literal or constant, and that amount."""
    for dim, amount in enumerate(mixed_of(op, side)):
        number = amount if isinstance(amount, int) else constant_integer(amount)
        if number is not None and number < 0:
            return dim, number
    return None


def check_non_negative(op: Operation) -> None:
    for side in SIDES:
        if found := negative_amount(op, side):
            raise op.error(
                f"expected {side} padding to be non-negative, "
                f"but got {found[1]} in dimension {found[0]}",
                NEGATIVE_PADDING,
            )


def check_amount_operands(op: Operation) -> None:
    """Only the generic form can break this; mlir-opt then reads past its operands."""
    for side in SIDES:
        wanted = op.integers(f"static_{side}").count(DYNAMIC)
        if len(op.group(side)) != wanted:
            raise op.error(f"expected {wanted} dynamic {side} padding values")


@action
def pad_op(
    reader: Reader,
    op: Operation,
    source: Ref,
    nofold: list[str] | None,
    low: WrittenMixed,
    high: WrittenMixed,
    body: list[Any],
) -> None:
    region, attributes, source_type, result_type = body
    if op.name == "tensor.pad":
        expect_declared(reader, op, source_type, result=result_type)
    leading = [reader.use(source, source_type)]
    set_mixed_operands(
        op, leading, low=resolve_mixed(reader, low), high=resolve_mixed(reader, high)
    )
    if nofold is not None:
        op.attributes["nofold"] = UNIT
    reader.add_attributes(op, attributes)
    op.set_results(result_type)
    op.set_regions(region)
    if op.definition and op.definition.implicit_terminator:
        reader.ensure_terminator(op, region)


def print_pad_body(p: Printer, op: Operation) -> str:
    elided = (*AMOUNT_ATTRIBUTES, "nofold")
    return f" {p.region(op.regions[0])}{p.attr_dict(op, elided)}{print_conversion(p, op)}"


def _print_pad(p: Printer, op: Operation) -> str:
    amounts = "".join([f" {side}{print_mixed(p, mixed_of(op, side))}" for side in SIDES])
    nofold = " nofold" * ("nofold" in op.attributes)
    return f" {p.value(op.operands[0])}{nofold}{amounts}{print_pad_body(p, op)}"


PAD_FORM = Form("PAD_OP", _print_pad)
