"""`stablehlo.convolution` and `stablehlo.dynamic_conv`."""

from padopt.dialects.shared.quantized import PerAxisType
from padopt.dialects.shared.windows import Window
from padopt.dialects.stablehlo import quantization
from padopt.dialects.stablehlo.attributes import COUNT, MAYBE_INTEGERS
from padopt.dialects.stablehlo.convolution_forms import DIMENSIONS, DIRECTIVES, layouts
from padopt.dialects.stablehlo.dots import WITH_PRECISION, check_precision_count
from padopt.dialects.stablehlo.forms import SIGNATURE
from padopt.dialects.stablehlo.rules import check_inferred_shape, constant_integers
from padopt.dialects.stablehlo.tensors import differ, tensors
from padopt.dialects.stablehlo.types import TENSOR, TENSOR_OR_PER_AXIS, static_integers
from padopt.dialects.stablehlo.windows import WITH_PADDING, edges, positions, windows
from padopt.ir import Operation
from padopt.ir.attributes import DenseArrayAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import DYNAMIC, I1, element_of
from padopt.meaning.amounts import Entry, size_of
from padopt.meaning.scalars import FUNCTIONS
from padopt.meaning.steps import Filters, Slide, Windowed
from padopt.schema import AttrConstraint, OpDef
from padopt.schema.effects import PURE
from padopt.text.diagnostics import listed

_ATTRIBUTES = {
    "window_strides": MAYBE_INTEGERS,
    "lhs_dilation": MAYBE_INTEGERS,
    "rhs_dilation": MAYBE_INTEGERS,
    "window_reversal": AttrConstraint(
        "i1 dense array attribute",
        DenseArrayAttr,
        lambda a: a.element is I1,
        optional=True,
        is_class=True,
    ),
    "dimension_numbers": DIMENSIONS.constraint("Structure of dimension information for conv op"),
    "feature_group_count": COUNT,
    "batch_group_count": COUNT,
    **WITH_PRECISION,
}


def layouts_of(op: Operation) -> list[tuple[int, ...]]:
    return layouts(op.attr("dimension_numbers", DialectAttr))


def _check_ranks(op: Operation) -> None:
    lhs, rhs = tensors(op.operands[:2])
    if lhs.rank < 2 or lhs.rank != rhs.rank:
        wanted = ">= 2" if lhs.rank < 2 else "same number of"
        raise op.plain_error(
            f"expects convolution arguments to have {wanted} dimensions. Got: '{lhs}' and '{rhs}'."
        )


def _check_layouts(op: Operation) -> None:
    places, rank = layouts_of(op), tensors(op.operands)[0].rank
    counts = [len(each) - 2 for each in places]
    if len(set(counts)) > 1:
        raise op.plain_error(
            "expects the same size for input, kernel and output spatial-dimensions, but got "
            f"{counts[0]}, {counts[1]}, and {counts[2]} resp."
        )
    if not all(0 <= place < rank for each in places for place in each):
        raise op.plain_error(
            f"expects input, kernel, and output dimension-numbers to be in-range [0, {rank})."
        )
    for noun, each in zip(("input", "kernel", "output"), places, strict=True):
        if len(set(each)) < len(each):
            raise op.plain_error(
                f"expects {noun} dimension-numbers to be unique, got {{{listed(each)}}}."
            )


def _is_split_unevenly(size: int, groups: int) -> bool:
    return size != DYNAMIC and size % groups != 0


def _check_groups(op: Operation) -> None:
    (lhs, rhs), (inputs, kernel, _) = tensors(op.operands[:2]), layouts_of(op)
    batch, features = lhs.shape[inputs[0]], lhs.shape[inputs[1]]
    taken, given = rhs.shape[kernel[0]], rhs.shape[kernel[1]]
    groups, batch_groups = op.integer("feature_group_count"), op.integer("batch_group_count")
    if groups > 1 and batch_groups > 1:
        problem = (
            "batch_group_count and feature_group_count not to be both greater than 1. "
            f"Got {batch_groups} and {groups} resp"
        )
    elif _is_split_unevenly(batch, batch_groups):
        problem = (
            f"input batch dimension ({batch}) to be divisible by batch_group_count. "
            f"Got batch_group_count = {batch_groups}"
        )
    elif _is_split_unevenly(features, groups):
        problem = (
            f"input feature dimension ({features}) to be a multiple of feature_group_count. "
            f"Got feature_group_count = {groups}"
        )
    elif features != DYNAMIC and differ(features // groups, taken):
        problem = (
            f"input feature dimension ({features}) / feature_group_count = kernel input feature "
            f"dimension ({taken}). Got feature_group_count = {groups}"
        )
    elif _is_split_unevenly(given, batch_groups):
        problem = (
            f"output feature dimension size ({given}) to be a multiple of batch_group_count. "
            f"Got batch_group_count = {batch_groups}"
        )
    elif _is_split_unevenly(given, groups):
        problem = (
            f"kernel output feature dimension ({given}) to be divisible by feature_group_count. "
            f"For feature_group_count = {groups}"
        )
    else:
        return
    raise op.plain_error(f"expects {problem}.")


def convolution_windows(op: Operation) -> list[Window] | None:
    """One for each spatial dimension. None if the padding is only known at run time."""
    (lhs, rhs, *amounts), kernel = tensors(op.operands), layouts_of(op)[1]
    if len(kernel) != lhs.rank:
        raise op.plain_error(
            f"expects convolution arguments to have {len(kernel)} dimensions. Got: {lhs.rank}"
        )
    sizes = [rhs.shape[place] for place in kernel[2:]]
    if not amounts:
        return windows(op, sizes, edges(op))
    if amounts[0].shape != (len(sizes), 2):
        raise op.plain_error(
            f"expects padding to be of shape [{len(sizes)}, 2], "
            f"but got [{listed(amounts[0].shape)}]"
        )
    numbers = constant_integers(op.operands[2]) or ()
    found = windows(op, sizes, list(zip(numbers[::2], numbers[1::2], strict=True)))
    return found if numbers or not sizes else None


def _check_result_shape(op: Operation) -> None:
    (lhs, rhs), (inputs, kernel, outputs) = tensors(op.operands[:2]), layouts_of(op)
    slid, (batch, _, *lengths) = convolution_windows(op), [lhs.shape[place] for place in inputs]
    sizes = [
        DYNAMIC if batch == DYNAMIC else batch // op.integer("batch_group_count"),
        rhs.shape[kernel[1]],
        *([DYNAMIC] * len(lengths) if slid is None else map(positions, slid, lengths)),
    ]
    check_inferred_shape(op, tuple([size for _, size in sorted(zip(outputs, sizes, strict=True))]))


def _check_elements(op: Operation) -> None:
    lhs, rhs, result = [element_of(value.type) for value in (*op.operands[:2], op.result)]
    if not quantization.is_quantized_product(op):
        if lhs is not rhs:
            raise op.plain_error(
                f"expects lhs and rhs to have compatible element type. Got: '{lhs}' and '{rhs}'"
            )
        return
    _, kernel, outputs = layouts_of(op)
    for noun, element, axis, name in (
        ("rhs", rhs, kernel[1], "kernel_output_feature_dimension"),
        ("result", result, outputs[1], "output_feature_dimension"),
    ):
        if isinstance(element, PerAxisType) and element.axis != axis:
            raise op.plain_error(f"quantization dimension of {noun} should be same with {name}")
    quantization.check_product(op)


_CHECKS = [
    _check_ranks,
    _check_layouts,
    _check_groups,
    check_precision_count,
    _check_elements,
    _check_result_shape,
]


def _as_windowed(op: Operation) -> Windowed:
    (source, kernel, *amounts), (inputs, weights, outputs) = op.operands, layouts_of(op)
    reversal = op.integers("window_reversal") if "window_reversal" in op.attributes else ()
    slides = []
    for number, window in enumerate(windows(op, [1] * (len(inputs) - 2), edges(op))):
        dim, place, result_dim = (each[number + 2] for each in (inputs, weights, outputs))
        slide = Slide(dim, result_dim, *window, place, any(reversal[number : number + 1]))
        for each in amounts:
            slide = slide._replace(low=Entry(each, 2 * number), high=Entry(each, 2 * number + 1))
        slides.append(slide._replace(size=size_of(kernel, place)))
    places = (inputs[0], outputs[0]), (inputs[1], weights[0]), (weights[1], outputs[1])
    groups = op.integer("feature_group_count"), op.integer("batch_group_count")
    filters = Filters(kernel, *places, *groups)
    return Windowed(op.result, source, slides, FUNCTIONS["add"], filters=filters)


OPS = [
    OpDef(
        "stablehlo.convolution",
        "`(` operands `)` `dim_numbers` `=` custom<Layouts>($dimension_numbers) `,` `window` `=` "
        "`{` custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, "
        f"$window_reversal) `}}` {SIGNATURE}",
        directives=DIRECTIVES,
        operands={"lhs": TENSOR, "rhs": TENSOR_OR_PER_AXIS},
        results={"result": TENSOR_OR_PER_AXIS},
        attributes={**WITH_PADDING, **_ATTRIBUTES},
        meaning=_as_windowed,
        effects=PURE,
        checks=_CHECKS,
    ),
    OpDef(
        "stablehlo.dynamic_conv",
        None,
        operands={"lhs": TENSOR, "rhs": TENSOR, "padding": static_integers(2)},
        results={"result": TENSOR},
        attributes=_ATTRIBUTES,
        meaning=_as_windowed,
        effects=PURE,
        checks=_CHECKS,
    ),
]
