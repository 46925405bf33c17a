"""The steps of TOSA's reductions, windows, slices and transposes."""

from collections.abc import Sequence

from padopt.analysis.frames import Frame
from padopt.analysis.terms import Term
from padopt.analysis.values.constants import number_in
from padopt.analysis.values.functions import Number, Scalar, evaluate
from padopt.analysis.values.steps import (
    Axis,
    Describe,
    Reduction,
    Step,
    in_place,
    product_of,
    rank_of,
    reducing,
    slicing,
    transposing,
)
from padopt.ir import Operation

_REDUCTIONS = {
    "tosa.argmax": "max",
    "tosa.reduce_all": "and",
    "tosa.reduce_any": "or",
    "tosa.reduce_max": "max",
    "tosa.reduce_min": "min",
    "tosa.reduce_product": "mul",
    "tosa.reduce_sum": "add",
}


def _reduce(op: Operation, frame: Frame) -> list[Step]:
    source = op.operands[0]
    axes = reducing(rank_of(source, frame), [op.integer("axis")], op.name != "tosa.argmax")
    return [Step(op.result, [source], [axes], reduction=Reduction(_REDUCTIONS[op.name], source))]


def _windows(op: Operation, kernel: Sequence[Term]) -> list[Axis]:
    pad, strides = op.integers("pad"), op.integers("stride")
    dilations = op.integers("dilation") if "dilation" in op.attributes else [1] * len(kernel)
    return [
        Axis(dim + 1, dim + 1, max(strides[dim], 1), -pad[2 * dim], (width - 1) * dilations[dim])
        for dim, width in enumerate(kernel)
    ]


def _pool(op: Operation, frame: Frame) -> list[Step]:
    source, axes = op.operands[0], [Axis(0, 0), *_windows(op, op.integers("kernel")), Axis(3, 3)]
    if op.name == "tosa.max_pool2d":
        return [Step(op.result, [source], [axes], reduction=Reduction("max", source))]

    def less_zero_point(elements: Sequence[Scalar]) -> Scalar:
        return evaluate("sub", elements, source.type, source.type)

    return [Step(op.result, op.operands[:2], [axes, []], less_zero_point, Reduction("add", source))]


def _convolve(op: Operation, frame: Frame) -> list[Step]:
    weights, last = frame.sizes(op.operands[1]), 4 if op.name == "tosa.conv3d" else 3
    if weights is None:
        return []
    if op.name == "tosa.depthwise_conv2d":
        image, filters = [Axis(0, 0), *_windows(op, weights[:2]), None], []
    else:
        channels = Axis(last, None)
        image = [Axis(0, 0), *_windows(op, weights[1:-1]), channels]
        filters = [Axis("filter", last), *[None] * (last - 1), channels]
    inputs, total = [*op.operands[:2], *op.operands[3:]], Reduction("add", op.result)
    return [Step(op.result, inputs, [image, filters, [], []], product_of(op.result.type), total)]


def _matmul(op: Operation, frame: Frame) -> list[Step]:
    batch, inner = Axis("batch", 0), Axis("inner", None)
    axes = [[batch, Axis("row", 1), inner], [batch, inner, Axis("column", 2)], [], []]
    total = Reduction("add", op.result)
    return [Step(op.result, op.operands, axes, product_of(op.result.type), total)]


def _slice(op: Operation, frame: Frame) -> list[Step]:
    starts = frame.sizes(op.operands[1]) or ()
    return [Step(op.result, op.operands[:1], [slicing(starts, [1] * len(starts))])]


def _clamp(op: Operation, frame: Frame) -> list[Step]:
    least, most = (number_in(op.attributes[name]) for name in ("min_val", "max_val"))

    def clamp(elements: Sequence[Scalar]) -> Scalar:
        if isinstance(element := elements[0], Number) and least is not None and most is not None:
            return min(max(element, least), most)
        return None

    return [Step(op.result, op.operands, [in_place(rank_of(op.result, frame))], clamp)]


def _rescale(op: Operation, frame: Frame) -> list[Step]:
    axes = in_place(rank_of(op.result, frame))
    return [Step(op.result, op.operands[:1], [axes], lambda elements: None)]


STEPS: dict[str, Describe] = {
    **dict.fromkeys(_REDUCTIONS, _reduce),
    **dict.fromkeys(("tosa.avg_pool2d", "tosa.max_pool2d"), _pool),
    **dict.fromkeys(("tosa.conv2d", "tosa.conv3d", "tosa.depthwise_conv2d"), _convolve),
    "tosa.clamp": _clamp,
    "tosa.matmul": _matmul,
    "tosa.rescale": _rescale,
    "tosa.slice": _slice,
    "tosa.transpose": transposing("perms"),
}
