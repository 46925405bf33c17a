"""The windows of any op that slides one, and the ops that reduce over them."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import I64_DENSE_ARRAY, optional_attr
from padopt.dialects.shared.windows import Window
from padopt.dialects.stablehlo.attributes import I64_ELEMENTS, MAYBE_INTEGERS
from padopt.dialects.stablehlo.reducers import (
    RETURN,
    accumulated,
    alike,
    check_reducer,
    check_same_shapes,
)
from padopt.dialects.stablehlo.rules import infers, integers_in, returned_types
from padopt.dialects.stablehlo.tensors import Extent, extents, tensor_of, tensors
from padopt.dialects.stablehlo.types import TENSOR, TENSORS
from padopt.ir import Operation, Type
from padopt.ir.attributes import DenseArrayAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.operation import types_of
from padopt.ir.types import DYNAMIC, I1, TensorType, element_of, shape_of
from padopt.meaning.steps import Slide, Step, Windowed
from padopt.schema import OpDef
from padopt.schema.effects import RECURSIVE
from padopt.text.diagnostics import listed

WITH_PADDING = {"window_strides": MAYBE_INTEGERS, "padding": optional_attr(I64_ELEMENTS)}


def _listed(op: Operation, *names: str) -> tuple[int, ...]:
    """The first of these that the op declares; empty if it isn't given."""
    assert op.definition is not None
    declared = [name for name in names if name in op.definition.attributes]
    array = op.optional_attr(declared[0], DenseArrayAttr) if declared else None
    return array.values if array else ()


def edges(op: Operation) -> list[tuple[int, int]]:
    """The low and high amounts of the `padding` attribute."""
    padding = op.optional_attr("padding", DenseElementsAttr)
    if padding is None or op.name == "stablehlo.dynamic_conv":
        return []
    numbers = integers_in(padding)
    if padding.type.shape[1:] != (2,) or numbers is None:
        raise op.plain_error(
            "expects the shape of padding-attribute to be {N, 2}, but got "
            f"{{{listed(padding.type.shape)}}}."
        )
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def windows(
    op: Operation, sizes: Sequence[int], padding: Sequence[tuple[int, int]]
) -> list[Window]:
    """One for each size, with the op's strides and dilations."""
    strides = _listed(op, "window_strides")
    spreads = _listed(op, "lhs_dilation", "base_dilations")
    dilations = _listed(op, "rhs_dilation", "window_dilations")
    for noun, count in (
        ("window-strides", len(strides)),
        ("base-dilation factors", len(spreads)),
        ("window-dilation factors", len(dilations)),
        ("padding-entries", len(padding)),
        ("window-reversal", len(_listed(op, "window_reversal"))),
    ):
        if count not in (0, len(sizes)):
            raise op.plain_error(
                f"expects {noun} to have same dimension-size as size of window dimensions "
                f"({len(sizes)}), but got: {count}."
            )
    found = []
    for dim, size in enumerate(sizes):
        stride, spread, dilation = [
            each[dim] if each else 1 for each in (strides, spreads, dilations)
        ]
        for noun, number in (
            ("value", 1 if size == DYNAMIC else size),
            ("stride", stride),
            ("base dilation factor", spread),
            ("window dilation factor", dilation),
        ):
            if number <= 0:
                raise op.plain_error(
                    f"expects window to have positive {noun} for {dim}-th window dimension, "
                    f"but got {number}."
                )
        low, high = padding[dim] if padding else (0, 0)
        found.append(Window(size, stride, low, high, dilation, spread))
    return found


def positions(window: Window, length: int) -> int:
    return DYNAMIC if DYNAMIC in (window.size, length) else window.positions(length)


def pooling_windows(op: Operation) -> list[Window]:
    """Those of a `reduce_window` or a `select_and_scatter`."""
    source, sizes = tensors(op.operands)[0], _listed(op, "window_dimensions")
    padding = edges(op)
    if len(sizes) != source.rank:
        noun, label = ("operand", "operand-type") if len(op.regions) > 1 else ("input", "input")
        raise op.plain_error(
            f"expects window-dimensions size == {noun} rank, but got window-dimensions size: "
            f"{len(sizes)} and {label}: '{source}' with rank = {source.rank}."
        )
    return windows(op, sizes, padding)


def _check_reduce_window(op: Operation) -> None:
    inputs = tensors(op.group("inputs"))
    check_same_shapes(op, inputs)
    sizes = tuple([window.size for window in pooling_windows(op)])
    check_reducer(op, op.body, inputs, types_of(op.group("init_values")), sizes)


def _pooled(op: Operation) -> list[Type]:
    slid, results = pooling_windows(op), list[Type]()
    for source, element in zip(tensors(op.group("inputs")), accumulated(op.body), strict=False):
        pairs = zip(slid, extents(source), strict=True)
        dims = [Extent(*[positions(window, each) for each in extent]) for window, extent in pairs]
        results.append(tensor_of(element, dims))
    return results


def _check_selector(op: Operation) -> None:
    arguments = types_of(op.body.arguments)
    if len(arguments) != 2:
        raise op.plain_error(
            f"expects the select-region to take 2 parameters, but takes {len(arguments)}"
        )
    scalar = TensorType(element_of(op.operands[0].type), ())
    for number, argument in enumerate(arguments):
        if not alike(scalar, argument, any_precision=True):
            raise op.plain_error(
                f"expects the type of select-region's parameter at index {number} to be "
                f"'{scalar}', but got '{argument}'"
            )
    results = returned_types(op.body) if op.body.operations else []
    if len(results) != 1:
        raise op.plain_error(
            f"expects select-region to return single value, but got: {len(results)}"
        )
    if element_of(results[0]) is not I1 or shape_of(results[0]) != ():
        raise op.plain_error(
            f"expects the return-type of select-region to be tensor<i1>, but got: '{results[0]}'"
        )


def _check_select_and_scatter(op: Operation) -> None:
    operand, source, initial = tensors(op.operands)
    check_reducer(op, op.regions[1].blocks[0], [source], [initial])
    shape = tuple(map(positions, pooling_windows(op), operand.shape))
    if not alike(wanted := TensorType(operand.element, shape), source, any_precision=True):
        raise op.plain_error(f"expects source-type to be '{wanted}', but got'{source}'")


def _scattered(op: Operation) -> list[Type]:
    elements = accumulated(op.regions[1].blocks[0])
    return [tensors(op.operands)[0].with_element(element) for element in elements]


def pooling_slides(op: Operation) -> list[Slide]:
    return [Slide(dim, dim, *window) for dim, window in enumerate(pooling_windows(op))]


def _as_windowed(op: Operation) -> list[Step]:
    slides = pooling_slides(op)
    rows = zip(op.results, op.group("inputs"), op.group("init_values"), strict=False)
    blocks = op.regions[0].blocks
    return [Windowed(result, a, slides, body, b) for result, a, b in rows for body in blocks]


OPS = [
    OpDef(
        "stablehlo.reduce_window",
        None,
        operands={"inputs": TENSORS, "init_values": TENSORS},
        results={"results": TENSORS},
        attributes={
            "window_dimensions": I64_DENSE_ARRAY,
            "base_dilations": MAYBE_INTEGERS,
            "window_dilations": MAYBE_INTEGERS,
            **WITH_PADDING,
        },
        regions={"body": 1},
        meaning=_as_windowed,
        effects=RECURSIVE,
        implicit_terminator=RETURN,
        checks=[_check_reduce_window],
        region_checks=infers(_pooled),
    ),
    OpDef(
        "stablehlo.select_and_scatter",
        None,
        operands={"operand": TENSOR, "source": TENSOR, "init_value": TENSOR},
        results={"result": TENSOR},
        attributes={"window_dimensions": MAYBE_INTEGERS, **WITH_PADDING},
        regions={"select": 1, "scatter": 1},
        effects=RECURSIVE,
        checks=[_check_selector, _check_select_and_scatter],
        region_checks=infers(_scattered),
    ),
]
