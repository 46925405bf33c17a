"""`tosa.resize`."""

from padopt.dialects.tosa.attributes import RESIZE_MODE
from padopt.dialects.tosa.constraints import TENSOR_4D, named, shape_of_rank
from padopt.dialects.tosa.forms import MODE_FORM
from padopt.dialects.tosa.rules import constant_shape, resolvable_shapes, shape
from padopt.dialects.tosa.windows import HEIGHT, WIDTH, check_output_size
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, wrap
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.text.diagnostics import listed


def _verify(op: Operation) -> None:
    scales, offsets, borders = map(constant_shape, op.operands[1:])
    if scales is None or offsets is None or borders is None:
        return
    if min(scales) <= 0:
        raise op.error(f"expect all scale values to be > 0, got {listed(scales)}")
    source, result = shape(op.operands[0]), shape(op.result)
    if source is None or result is None:
        return
    for dim, direction in enumerate((HEIGHT, WIDTH)):
        size, offset, border = source[dim + 1], offsets[dim], borders[dim]
        if size in (DYNAMIC, 1):  # a size of 1 may broadcast
            continue
        numerator, denominator = scales[2 * dim : 2 * dim + 2]
        steps, rest = divmod(wrap((size - 1) * numerator - offset + border), denominator)
        if rest:
            axis = direction.axis
            raise op.error(
                f"expected (input_{direction.name} - 1) * scale_{axis}_n - offset_{axis} + "
                f"border_{axis} to be wholly divisible by scale_{axis}_d, "
                f"got (({size} - 1) * {numerator} - {offset} + {border}) / {denominator}"
            )
        check_output_size(op, direction, steps + 1, result[dim + 1])


OPS = [
    OpDef(
        "tosa.resize",
        MODE_FORM,
        operands={
            "input": TENSOR_4D,
            "scale": shape_of_rank(4),
            **named("offset border", shape_of_rank(2)),
        },
        attributes={"mode": RESIZE_MODE},
        results={"output": TENSOR_4D},
        effects=PURE,
        checks=[resolvable_shapes, _verify],
    )
]
