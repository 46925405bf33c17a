"""`avg_pool2d` and `max_pool2d`."""

from padopt.dialects.shared.windows import Window
from padopt.dialects.tosa.attributes import PROPAGATES_NAN, by_nan_mode
from padopt.dialects.tosa.constraints import ACCUMULATOR, TENSOR_4D, ZERO_POINT, i64_array_of, named
from padopt.dialects.tosa.forms import FORMAT, MODE_FORM
from padopt.dialects.tosa.rules import (
    check_zero_point_type,
    check_zero_point_value,
    keeps_element,
    shape,
)
from padopt.dialects.tosa.types import storage_of
from padopt.dialects.tosa.windows import (
    FLOAT_ACCUMULATORS,
    HEIGHT,
    WIDTH,
    check_accumulator,
    check_at_least,
    check_output_size,
    slides,
)
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, I32, IntegerType, wrap
from padopt.meaning.scalars import FUNCTIONS
from padopt.meaning.steps import Windowed
from padopt.schema import OpDef
from padopt.schema.effects import PURE


def _check_window(op: Operation) -> None:
    for attribute, least in (("kernel", 1), ("stride", 1), ("pad", 0)):
        check_at_least(op, attribute, least)
    for dim, (name, axis, before, after) in ((1, WIDTH), (0, HEIGHT)):
        kernel, (low, high) = op.integers("kernel")[dim], op.integers("pad")[2 * dim : 2 * dim + 2]
        if max(low, high) >= kernel:
            raise op.error(
                f"expected {before}/{after} padding to be less than the {name} of the kernel, "
                f"got pad_{before}={low}, pad_{after}={high}, kernel_{axis}={kernel}"
            )


def _check_output_shape(op: Operation) -> None:
    source, result = shape(op.operands[0]), shape(op.result)
    if source is None or result is None:
        return
    for dim, direction in enumerate((HEIGHT, WIDTH)):
        size, kernel, stride = (
            source[dim + 1],
            op.integers("kernel")[dim],
            op.integers("stride")[dim],
        )
        if size == DYNAMIC:
            continue
        low, high = op.integers("pad")[2 * dim : 2 * dim + 2]
        steps, rest = divmod(wrap(Window(kernel, stride, low, high).travel(size)), stride)
        if rest:
            name, axis, before, after = direction
            raise op.error(
                f"expected input_{name} + pad_{before} + pad_{after} - kernel_{axis} to be wholly "
                f"divisible by stride_{axis}, got ({size} + {low} + {high} - {kernel}) / {stride}"
            )
        check_output_size(op, direction, steps + 1, result[dim + 1])


def _verify_average(op: Operation) -> None:
    source, input_zp, output_zp = op.operands
    type_ = storage_of(source)
    if isinstance(type_, IntegerType):
        check_accumulator(op, "integer", (I32,))
    elif type_ in FLOAT_ACCUMULATORS:
        check_accumulator(op, str(type_), FLOAT_ACCUMULATORS[type_])
    check_zero_point_type(op, "input", source, input_zp)
    check_zero_point_type(op, "output", op.result, output_zp)
    check_zero_point_value(op, "input", input_zp)
    check_zero_point_value(op, "output", output_zp)


def _as_maximum(op: Operation) -> Windowed:
    windows = slides(op, op.integers("kernel"))
    return Windowed(op.result, op.operands[0], windows, by_nan_mode(op, "max"), is_exact=True)


def _as_average(op: Operation) -> Windowed:
    _, before, after = op.operands
    return _as_maximum(op)._replace(
        combiner=FUNCTIONS["add"], zero_point=before, averages=True, result_zero_point=after
    )


_WINDOW = {"kernel": i64_array_of(2), "stride": i64_array_of(2), "pad": i64_array_of(4)}

OPS = [
    OpDef(
        "tosa.avg_pool2d",
        FORMAT,
        operands={"input": TENSOR_4D, **named("input_zp output_zp", ZERO_POINT)},
        attributes={**_WINDOW, "acc_type": ACCUMULATOR},
        results={"output": TENSOR_4D},
        meaning=_as_average,
        effects=PURE,
        checks=[_check_window, _check_output_shape, _verify_average],
    ),
    OpDef(
        "tosa.max_pool2d",
        MODE_FORM,
        operands={"input": TENSOR_4D},
        attributes={**_WINDOW, **PROPAGATES_NAN},
        results={"output": TENSOR_4D},
        meaning=_as_maximum,
        effects=PURE,
        checks=[keeps_element, _check_window, _check_output_shape],
    ),
]
