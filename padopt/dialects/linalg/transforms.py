"""`linalg.softmax` and the Winograd transforms: one input, one output, and no loop nest."""

from collections.abc import Callable

from padopt.dialects.shared.constraints import I64_ATTR, RANKED_TENSOR, SHAPED, variadic
from padopt.dialects.shared.destinations import check_destinations
from padopt.dialects.shared.traits import holds
from padopt.ir import Operation
from padopt.ir.attributes import IntegerAttr
from padopt.ir.types import (
    DYNAMIC,
    I32,
    Shape,
    TensorType,
    compatible_shapes,
    element_of,
    shape_of,
)
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import NO_EFFECT, computes
from padopt.syntax.formats.enums import Enum, IntegerEnum

# F_m_r gives m outputs from each tile, for a filter of size r.
_VARIANT = IntegerEnum(Enum("F_2_3 F_4_3 F_2_5"), I32)


def _in_and_out(source: str) -> str:
    return f"`ins` `(` ${source} `:` type(${source}) `)` `outs` `(` $output `:` type($output) `)`"


def _have_one_element_type(op: Operation) -> bool:
    return element_of(op.operands[0].type) is element_of(op.operands[1].type)


def _check_destination(op: Operation) -> None:
    check_destinations(op, op.operands[1:])


def _check_softmax(op: Operation) -> None:
    source, output = (shape_of(operand.type) or () for operand in op.operands)
    if not compatible_shapes(source, output):
        raise op.error("incompatible output shape")
    if not 0 <= op.integer("dimension") < len(source):
        raise op.error("incorrect dimension specified")


def _transformed_filter(op: Operation, shape: Shape, m: int, r: int) -> Shape:
    filters, height, width, channels = shape
    for noun, size in (("height", height), ("width", width)):
        if size not in (r, 1):
            raise op.error(f"expect filter {noun} either equals to r or 1")
    if height == width == 1:
        raise op.error("expect either filter height or width equals to r")
    return (*[1 if size == 1 else m + r - 1 for size in (height, width)], channels, filters)


def _transformed_input(op: Operation, shape: Shape, m: int, r: int) -> Shape:
    """An output whose tiles have size 1 in a direction isn't transformed in it."""
    batch, *image, channels = shape
    sizes, counts = [], []
    for size, written in zip(image, op.operands[1].type_as(TensorType).shape, strict=False):
        is_tiled = size != DYNAMIC and written != 1
        sizes.append(m + r - 1 if is_tiled or size == DYNAMIC else 1)
        covered = size - (r - 1)
        counts.append((covered // m if covered >= 0 else -(-covered // m)) if is_tiled else size)
    return (*sizes, *counts, batch, channels)


def _transformed_output(op: Operation, shape: Shape, m: int, r: int) -> Shape:
    image = []
    for noun, size, count in zip(("height", "width"), shape[:2], shape[2:4], strict=True):
        if DYNAMIC in (size, count):
            image.append(DYNAMIC)
        elif size in (1, m + r - 1):
            image.append(count if size == 1 else count * m)
        else:
            raise op.error(f"expect input {noun} equals to input tile size")
    return (shape[4], *image, shape[5])


def _tensor_of_rank(rank: int) -> TypeConstraint:
    return TypeConstraint(
        f"{rank}D tensor of any type values",
        lambda type_: isinstance(type_, TensorType) and type_.rank == rank,
        kind=TensorType,
    )


def _winograd(
    stage: str,
    source: str,
    ranks: tuple[int, int],
    transformed: Callable[[Operation, Shape, int, int], Shape],
) -> OpDef:
    def check_shape(op: Operation) -> None:
        m, r = map(int, str(_VARIANT.word(op.attr("fmr", IntegerAttr))).split("_")[1:])
        before, after = (operand.type_as(TensorType).shape for operand in op.operands)
        if not compatible_shapes(transformed(op, before, m, r), after):
            raise op.error("the output shape is not expected")

    source_type, output_type = map(_tensor_of_rank, ranks)
    return OpDef(
        f"linalg.winograd_{stage}_transform",
        f"attr-dict `fmr` `(` $fmr `)` {_in_and_out(source)} `->` type($result)",
        operands={source: source_type, "output": output_type},
        results={"result": output_type},
        attributes={"fmr": _VARIANT.constraint},
        effects=NO_EFFECT,
        checks=[
            holds(f"all of {{{source}, output}} have same element type", _have_one_element_type),
            check_shape,
            _check_destination,
        ],
    )


OPS = [
    OpDef(
        "linalg.softmax",
        f"attr-dict `dimension` `(` $dimension `)` {_in_and_out('input')} (`->` type($result)^)?",
        operands={"input": SHAPED, "output": SHAPED},
        results={"result": variadic(RANKED_TENSOR)},
        attributes={"dimension": I64_ATTR},
        effects=computes("input", "output", speculatable=False),
        checks=[
            holds("input and output have same element type", _have_one_element_type),
            _check_softmax,
            _check_destination,
        ],
    ),
    _winograd("filter", "filter", (4, 4), _transformed_filter),
    _winograd("input", "input", (4, 6), _transformed_input),
    _winograd("output", "value", (6, 4), _transformed_output),
]
