"""What ops that slide a window over an image share: names of dimensions, and accumulators."""

from padopt.dialects.tosa.rules import differ
from padopt.ir import Operation, Type
from padopt.ir.attributes import TypeAttr
from padopt.ir.types import BF16, F16, F32
from padopt.meaning.amounts import Amounts
from padopt.meaning.steps import Slide
from padopt.text.diagnostics import listed
from padopt.text.records import Record


class Direction(Record):
    """How diagnostics name a spatial dimension, its axis and its two sides."""

    name: str
    axis: str
    before: str
    after: str


DEPTH = Direction("depth", "d", "front", "back")
HEIGHT = Direction("height", "y", "top", "bottom")
WIDTH = Direction("width", "x", "left", "right")

FLOAT_ACCUMULATORS: dict[Type, tuple[Type, ...]] = {F16: (F16, F32), BF16: (F32,), F32: (F32,)}


def slides(op: Operation, sizes: Amounts, first_kernel_dim: int | None = None) -> list[Slide]:
    """Along the dimensions between the batch and the channels."""
    pad, strides = op.integers("pad"), op.integers("stride")
    dilations = [1] * len(sizes) if first_kernel_dim is None else op.integers("dilation")
    rows = zip(sizes, strides, pad[::2], pad[1::2], dilations, strict=True)
    return [
        Slide(
            dim + 1, dim + 1, *row, 1, None if first_kernel_dim is None else first_kernel_dim + dim
        )
        for dim, row in enumerate(rows)
    ]


def check_accumulator(op: Operation, kind: str, allowed: tuple[Type, ...]) -> None:
    if op.attr("acc_type", TypeAttr).value not in allowed:
        raise op.error(f"accumulator type for {kind} tensor is not {'/'.join(map(str, allowed))}")


def check_at_least(op: Operation, attribute: str, least: int) -> None:
    numbers = op.integers(attribute)
    if min(numbers) < least:
        noun = "padding" if attribute == "pad" else attribute
        raise op.error(f"expect all {noun} values to be >= {least}, got {listed(numbers)}")


def check_output_size(op: Operation, direction: Direction, calculated: int, written: int) -> None:
    if differ(calculated, written):
        raise op.error(
            f"calculated output {direction.name} did not match expected: "
            f"calculated={calculated}, expected={written}"
        )
