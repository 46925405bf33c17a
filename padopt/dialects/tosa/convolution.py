"""The four convolutions."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import is_float
from padopt.dialects.shared.windows import Window
from padopt.dialects.tosa.constraints import (
    ACCUMULATOR,
    I48,
    LOCAL_BOUND,
    TENSOR_1D,
    ZERO_POINT,
    i64_array_of,
    named,
    of_rank,
)
from padopt.dialects.tosa.forms import FORMAT
from padopt.dialects.tosa.rules import (
    check_zero_point_type,
    check_zero_point_value,
    differ,
    shape,
    sizes,
)
from padopt.dialects.tosa.types import storage_of
from padopt.dialects.tosa.windows import (
    DEPTH,
    FLOAT_ACCUMULATORS,
    HEIGHT,
    WIDTH,
    Direction,
    check_accumulator,
    check_at_least,
    check_output_size,
    slides,
)
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, F16, I32, FloatType, IntegerType, wrap
from padopt.meaning.amounts import formula, size_of
from padopt.meaning.scalars import FUNCTIONS
from padopt.meaning.steps import Filters, Slide, Windowed
from padopt.schema import AttrConstraint, Check, OpDef
from padopt.schema.effects import PURE
from padopt.text.diagnostics import listed

_FLOAT8 = (FloatType("f8E5M2"), FloatType("f8E4M3FN"))
# mlir-opt names f8E4M3 in this rule, so f8E4M3FN may have any accumulator.
_FLOAT8_WITH_HALF_ACCUMULATOR = (FloatType("f8E5M2"), FloatType("f8E4M3"))
_INTEGER_ACCUMULATORS = {8: I32, 16: I48}


def _check_elements(op: Operation) -> None:
    source, weight, bias, result = map(storage_of, (*op.operands[:3], op.result))
    if is_float(bias) and is_float(result) and bias is not result:
        raise op.error(
            f"expect both bias and result to have same element type, got '{bias}' and '{result}'"
        )
    if source is not weight and (source in _FLOAT8 or weight in _FLOAT8):
        raise op.error(
            f"expect both input and weight to have same element type, got '{source}' and '{weight}'"
        )
    if is_float(source) != is_float(weight):
        raise op.error(
            "expect both input and weight to be float or not together, "
            f"got '{source}' and '{weight}'"
        )
    check_zero_point_type(op, "input", op.operands[0], op.operands[3])
    check_zero_point_type(op, "weight", op.operands[1], op.operands[4])
    check_zero_point_value(op, "input", op.operands[3])
    check_zero_point_value(op, "weight", op.operands[4])
    if isinstance(source, IntegerType) and source.width in _INTEGER_ACCUMULATORS:
        check_accumulator(op, f"i{source.width}", (_INTEGER_ACCUMULATORS[source.width],))
    elif source in _FLOAT8_WITH_HALF_ACCUMULATOR:
        check_accumulator(op, "f8", (F16,))
    elif source in FLOAT_ACCUMULATORS:
        check_accumulator(op, str(source), FLOAT_ACCUMULATORS[source])


def _check_bias(op: Operation) -> None:
    found, channels = sizes(op.operands[2], 1)[0], sizes(op.result, 1)[-1]
    if found != 1 and differ(found, channels):
        raise op.error(
            f"bias channels expected to be equal to output channels ({channels}) or 1, got {found}"
        )


def _forward(directions: Sequence[Direction], first_kernel_dim: int) -> Check:
    def check(op: Operation) -> None:
        for attribute, least in (("pad", 0), ("stride", 1), ("dilation", 1)):
            check_at_least(op, attribute, least)
        source, weight, result = map(shape, (*op.operands[:2], op.result))
        if source is None or weight is None or result is None:
            return
        for dim, direction in enumerate(directions):
            size, kernel = source[dim + 1], weight[dim + first_kernel_dim]
            if DYNAMIC in (size, kernel):
                continue
            stride, dilation = op.integers("stride")[dim], op.integers("dilation")[dim]
            low, high = op.integers("pad")[2 * dim : 2 * dim + 2]
            steps, rest = divmod(
                wrap(Window(kernel, stride, low, high, dilation).travel(size)), stride
            )
            if rest:
                name, axis, before, after = direction
                raise op.error(
                    f"expected input_{name} - 1 + pad_{before} + pad_{after} - (kernel_{name} - 1) "
                    f"* dilation_{axis} to be wholly divisible by stride_{axis}, got "
                    f"({size} - 1 + {low} + {high} - ({kernel} - 1) * {dilation}) / {stride}"
                )
            check_output_size(op, direction, steps + 1, result[dim + 1])

    return check


def _check_transposed(op: Operation) -> None:
    strides, amounts = op.integers("stride"), op.integers("out_pad")
    if min(strides) < 1:
        raise op.error(f"expect all stride values to be >= 1, got [{listed(strides)}]")
    source, weight, result = (sizes(value, 4)[1:3] for value in (*op.operands[:2], op.result))
    for index, side in enumerate(("top", "bottom", "left", "right")):
        amount, kernel, letter = amounts[index], weight[index // 2], "HW"[index // 2]
        if kernel != DYNAMIC and amount <= -kernel:
            raise op.error(
                f"expected out_pad_{side} > -K{letter}, "
                f"but got: out_pad_{side}={amount} and K{letter}={kernel}"
            )
    if shape(op.operands[1]) is None:
        return
    for dim, (_, axis, before, after) in enumerate((HEIGHT, WIDTH)):
        size, kernel, found, letter = source[dim], weight[dim], result[dim], "HW"[dim]
        low, high = amounts[2 * dim : 2 * dim + 2]
        wanted = wrap((size - 1) * strides[dim] + low + high + kernel)
        # As in mlir-opt, a dynamic kernel size can't give a static output size.
        if DYNAMIC not in (size, found) and found != wanted:
            raise op.error(
                f"dimension mismatch: expected O{letter} == (I{letter} - 1) * stride_{axis} + "
                f"out_pad_{before} + out_pad_{after} + K{letter}, but got "
                f"{found} != ({size} - 1) * {strides[dim]} + {low} + {high} + {kernel}"
            )


def _as_windowed(op: Operation) -> Windowed:
    source, kernel, bias, zero_point, kernel_zero_point = op.operands
    last, is_depthwise = len(op.integers("stride")) + 1, op.name == "tosa.depthwise_conv2d"
    first, channels, features = (0, 2, 3) if is_depthwise else (1, last, 0)
    widths = [size_of(kernel, first + dim) for dim in range(last - 1)]
    is_transposed = op.name == "tosa.transpose_conv2d"
    windows = _transposed_slides(op) if is_transposed else slides(op, widths, first)
    places = (0, 0), (last, channels), (features, last)
    filters = Filters(kernel, *places, 1, 1, is_depthwise, kernel_zero_point, bias)
    return Windowed(
        op.result, source, windows, FUNCTIONS["add"], None, filters, zero_point, is_exact=True
    )


def _transposed_slides(op: Operation) -> list[Slide]:
    """The stride spreads the source out, and the reversed kernel meets it at every overlap."""
    found, pad = [], op.integers("out_pad")
    for dim, stride in enumerate(op.integers("stride"), 1):
        width, amounts = size_of(op.operands[1], dim), pad[2 * dim - 2 : 2 * dim]
        low, high = (formula(lambda a, b: a + b - 1, width, each) for each in amounts)
        found.append(Slide(dim, dim, width, 1, low, high, 1, stride, dim, is_reversed=True))
    return found


def _convolution(name: str, rank: int, window: dict[str, AttrConstraint], check: Check) -> OpDef:
    image = of_rank(rank)
    return OpDef(
        f"tosa.{name}",
        FORMAT,
        operands={
            **named("input weight", image),
            "bias": TENSOR_1D,
            **named("input_zp weight_zp", ZERO_POINT),
        },
        attributes={**window, "acc_type": ACCUMULATOR, **LOCAL_BOUND},
        results={"output": image},
        meaning=_as_windowed,
        effects=PURE,
        checks=[_check_elements, check, _check_bias],
    )


def _window(dims: int) -> dict[str, AttrConstraint]:
    each = i64_array_of(dims)
    return {"pad": i64_array_of(2 * dims), "stride": each, "dilation": each}


OPS = [
    _convolution("conv2d", 4, _window(2), _forward((HEIGHT, WIDTH), 1)),
    _convolution("conv3d", 5, _window(3), _forward((DEPTH, HEIGHT, WIDTH), 1)),
    _convolution("depthwise_conv2d", 4, _window(2), _forward((HEIGHT, WIDTH), 0)),
    _convolution(
        "transpose_conv2d",
        4,
        {"out_pad": i64_array_of(4), "stride": i64_array_of(2)},
        _check_transposed,
    ),
]
