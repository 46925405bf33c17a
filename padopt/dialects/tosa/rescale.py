"""Fixed-point scaling: `rescale` and `apply_scale`."""

from padopt.dialects.shared.constraints import BOOL_ATTR, TypeTest
from padopt.dialects.shared.traits import elementwise
from padopt.dialects.tosa.attributes import ROUNDING_MODE
from padopt.dialects.tosa.constraints import TENSOR, ZERO_POINT, is_integer, named, one_of, tensor
from padopt.dialects.tosa.forms import MODE_FORM
from padopt.dialects.tosa.rules import constant_scalar, element, shape, sizes
from padopt.dialects.tosa.types import storage_of
from padopt.ir import Operation, Type, Value
from padopt.ir.types import DYNAMIC, I8, I16, I32, IntegerType, TensorType, VectorType, wrap
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import PURE


def _check_zero_point_value(op: Operation, side: str, zero_point: Value) -> None:
    number, type_ = constant_scalar(zero_point), element(zero_point)
    assert isinstance(type_, IntegerType)
    if not number or type_.width == 8:
        return
    is_unsigned = op.integer(f"{side}_unsigned")
    number = wrap(wrap(number, type_.width, not is_unsigned))
    if type_.width != 16 or not is_unsigned:
        raise op.error(f"expect {side}_zp of 0, got {number}")
    if number != 32768:
        raise op.error(f"expect {side}_zp of 0 or 32768 for unsigned int16 {side}, got {number}")


def _check_elements(op: Operation) -> None:
    sides = ("input", op.operands[0], op.operands[3]), ("output", op.result, op.operands[4])
    widths = {}
    for side, value, _ in sides:
        if not isinstance(type_ := storage_of(value), IntegerType):
            raise op.error(f"expect {side} to have integer element type, got '{type_}'")
        widths[side] = type_.width
    for side, value, zero_point in sides:
        found = element(zero_point)
        if not isinstance(found, IntegerType) or found.width != widths[side]:
            raise op.error(
                f"expected {side} and {side}_zp to both be integer of the same bitwidth, "
                f"but got '{storage_of(value)}' vs. '{found}'"
            )
    for side, _, zero_point in sides:
        _check_zero_point_value(op, side, zero_point)
    wanted, found = I32 if op.integer("scale32") else I16, element(op.operands[1])
    if found is not wanted:
        raise op.error(
            f"expect {wanted} element type for multiplier for "
            f"scale32={op.attributes['scale32']}, got '{found}'"
        )


def _check_channels(op: Operation) -> None:
    source, per_channel = shape(op.operands[0]), op.integer("per_channel")
    if source is None:
        return
    if per_channel and not source:
        raise op.error(
            "requires input to be at least rank 1 when per_channel is true, but got rank 0"
        )
    channels = source[-1] if per_channel else 1
    for name, value in zip(("multiplier", "shift"), op.operands[1:3], strict=True):
        if (found := sizes(value, 1)[0]) not in (DYNAMIC, channels):
            raise op.error(f"expect shape of {{ {channels} }} for {name} input, got {{ {found} }}")


def _list_of(elements: str, *types: Type) -> TypeConstraint:
    return TypeConstraint(
        f"1D tensor of {elements} values",
        lambda type_: isinstance(type_, TensorType) and type_.rank == 1 and type_.element in types,
    )


def _scalar_or_container(summary: str, test: TypeTest) -> TypeConstraint:
    is_tensor = tensor(summary, test).accepts

    def accepts(type_: Type) -> bool:
        if isinstance(type_, VectorType):
            return type_.rank > 0 and test(type_.element)
        return test(type_) or is_tensor(type_)

    return TypeConstraint(summary, accepts)


_INTEGERS = _scalar_or_container("signless-integer-like", is_integer)

OPS = [
    OpDef(
        "tosa.rescale",
        MODE_FORM,
        operands={
            "input": TENSOR,
            "multiplier": _list_of("16-bit signless integer or 32-bit signless integer", I16, I32),
            "shift": _list_of("8-bit signless integer", I8),
            **named("input_zp output_zp", ZERO_POINT),
        },
        attributes={
            "scale32": BOOL_ATTR,
            "rounding_mode": ROUNDING_MODE,
            **dict.fromkeys(("per_channel", "input_unsigned", "output_unsigned"), BOOL_ATTR),
        },
        results={"output": TENSOR},
        effects=PURE,
        checks=[_check_elements, _check_channels],
    ),
    OpDef(
        "tosa.apply_scale",
        MODE_FORM,
        operands={
            **named("value multiplier", _INTEGERS),
            "shift": _scalar_or_container("signless-integer-8-bit-like", one_of(I8)),
        },
        attributes={"rounding_mode": ROUNDING_MODE},
        results={"output": _INTEGERS},
        effects=PURE,
        checks=[elementwise],
    ),
]
