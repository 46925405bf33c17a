"""What ops ask of quantized operands and results."""

from math import prod

from padopt.dialects.shared.quantized import PerAxisType, PerTensorType, StoredType, UniformType
from padopt.dialects.shared.traits import all_types
from padopt.dialects.stablehlo.tensors import tensors
from padopt.ir import Operation, Type
from padopt.ir.attributes import FloatAttr
from padopt.ir.types import F64, element_of


def _ends(op: Operation) -> tuple[Type, Type]:
    return element_of(op.operands[0].type), element_of(op.result.type)


def expressed(element: Type) -> Type:
    return element.expressed or element if isinstance(element, StoredType) else element


def check_sum(op: Operation) -> None:
    elements = list(map(element_of, all_types(op)))
    quantized = [element for element in elements if isinstance(element, StoredType)]
    if not quantized:
        if len(set(elements)) > 1:
            raise op.plain_error("op requires the same element type for all operands and results")
        return
    if len(quantized) < len(elements):
        raise op.plain_error(
            "expects  all operands and results to be either quantized or non-quantized"
        )
    if len({element.storage for element in quantized}) > 1:
        raise op.plain_error("mismatched operands and result quantization storage types")
    if len({element.expressed for element in quantized}) > 1:
        raise op.plain_error("mismatched operands and result quantization expressed types")
    lhs, rhs, result = [e.axis if isinstance(e, PerAxisType) else None for e in elements]
    if result is None and (lhs, rhs) != (None, None):
        raise op.plain_error("result is not per_axis quantized but lhs or rhs are")
    if result is not None and lhs is None and rhs is None:
        raise op.plain_error(
            "result per_axis quantized but none from rhs and lhs are per_axis quantized"
        )
    for name, axis in (("lhs", lhs), ("rhs", rhs)):
        if axis not in (None, result):
            raise op.plain_error(
                f"quantization_dimension of {name} and result are not same {axis} vs {result}"
            )


def check_quantize(op: Operation) -> None:
    before, after = map(expressed, _ends(op))
    if before is not after:
        raise op.plain_error(
            f"Expressed type of result expected to be '{before}', but got '{after}'"
        )


def _check_same_steps(op: Operation, kind: type[UniformType] = UniformType) -> None:
    before, after = _ends(op)
    if isinstance(before, kind) and isinstance(after, kind) and before.steps != after.steps:
        plural = "s" * isinstance(before, PerAxisType)
        raise op.plain_error(
            f"expect same quantization scale{plural} and zero_point{plural} but got "
            f"'{op.operands[0].type}' vs '{op.result.type}'"
        )


def check_reshape(op: Operation) -> None:
    _check_reshaped_axis(op)
    _check_same_steps(op)


def _check_reshaped_axis(op: Operation) -> None:
    (before, after), (source, result) = _ends(op), tensors([op.operands[0], op.result])
    if not (isinstance(before, PerAxisType) and isinstance(after, PerAxisType)):
        return
    if not (source.is_static and result.is_static):
        return
    if source.shape[before.axis] != result.shape[after.axis]:
        raise op.plain_error(
            "expect same quantization dimension size for operand and result but got "
            f"'{source}' and '{result}'"
        )
    if prod(source.shape[: before.axis]) != prod(result.shape[: after.axis]):
        raise op.plain_error(
            "product of dimensions before quantization dimension must match between operand and "
            f"result for '{source}' and '{result}'"
        )


def check_transpose(op: Operation) -> None:
    (before, after), permutation = _ends(op), op.integers("permutation")
    if isinstance(before, PerAxisType) and isinstance(after, PerAxisType):
        for axis in permutation[after.axis : after.axis + 1]:
            if axis != before.axis:
                raise op.plain_error(
                    f"operand quantization_dimension {before.axis} is not same as "
                    f"permutation[{after.axis}] = {axis}"
                )
    _check_same_steps(op)


def check_broadcast(op: Operation) -> None:
    _check_same_steps(op, PerTensorType)
    before, after = _ends(op)
    if not (isinstance(before, PerAxisType) and isinstance(after, PerAxisType)):
        return
    if after.axis != (axis := op.integers("broadcast_dimensions")[before.axis]):
        raise op.plain_error(
            f"result quantization_dimension {after.axis} not same as "
            f"broadcast_dimensions[{before.axis}] = {axis}"
        )
    if tensors(op.operands)[0].shape[before.axis] != 1:
        return
    first_scale, first_zero = before.steps[0]
    for number, (scale, zero) in enumerate(after.steps):
        if scale != first_scale:
            found, wanted = FloatAttr(scale, F64).value, FloatAttr(first_scale, F64).value
            raise op.plain_error(
                f"mismatch result scale {number} ({found:e}) and operand scale 0 ({wanted:e})"
            )
        if zero != first_zero:
            raise op.plain_error(
                f"mismatch result zero_point {number} ({zero}) and operand zero_point 0 "
                f"({first_zero})"
            )


def is_quantized_product(op: Operation) -> bool:
    values = *op.operands[:2], op.result
    return any(isinstance(element_of(value.type), StoredType) for value in values)


def check_product(op: Operation) -> None:
    """For a convolution or a dot that `is_quantized_product`."""
    lhs, rhs, result = [element_of(value.type) for value in (*op.operands[:2], op.result)]
    if not isinstance(rhs, StoredType) or (
        isinstance(lhs, StoredType) != isinstance(result, StoredType)
    ):
        raise op.plain_error(
            "rhs should be quantized for quantized operations and "
            "is_quantized(lhs)=is_quantized(result) should hold"
        )
    is_mixed = len({expressed(lhs), expressed(rhs), expressed(result)}) > 1
    if not isinstance(lhs, StoredType):
        if is_mixed:
            raise op.plain_error(
                "mismatched rhs quantization expressed type and lhs and result element type"
            )
    elif lhs.storage is not rhs.storage:
        raise op.plain_error("mismatched lhs and rhs quantization storage types")
    elif is_mixed:
        raise op.plain_error("mismatched lhs, rhs and result quantization expressed types")
    elif isinstance(rhs, PerTensorType) and not isinstance(result, PerTensorType):
        raise op.plain_error("mismatched rhs and result quantization granularity")
