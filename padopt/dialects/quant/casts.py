"""The dialect's ops, which all convert to or from a quantized type."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import TypeTest, is_float, is_signless
from padopt.dialects.shared.quantized import PerAxisType, QuantizedType, StoredType, SubChannelType
from padopt.dialects.shared.traits import all_types, holds
from padopt.ir import Operation, Type
from padopt.ir.types import ANY_TENSOR_KIND, DYNAMIC, Shape, element_of, shape_of
from padopt.schema import Check, OpDef, TypeConstraint
from padopt.schema.effects import TOTAL


def _scalar_or_tensor(summary: str, test: TypeTest) -> TypeConstraint:
    return TypeConstraint(
        f"scalar or tensor of {summary}",
        lambda type_: test(type_.element if isinstance(type_, ANY_TENSOR_KIND) else type_),
    )


def _is_quantized(type_: Type) -> bool:
    return isinstance(type_, QuantizedType)


_FLOAT = _scalar_or_tensor("floating-point", is_float)
_QUANTIZED = _scalar_or_tensor("quantized type", _is_quantized)
_STORED = _scalar_or_tensor(
    "signless integer or quantized type", lambda type_: is_signless(type_) or _is_quantized(type_)
)


def _elements(op: Operation) -> list[Type]:
    """The other element type, and then the quantized one."""
    return sorted(map(element_of, all_types(op)), key=_is_quantized)


def _check_expressed(op: Operation) -> None:
    plain, quantized = _elements(op)
    if not isinstance(quantized, QuantizedType) or quantized.expressed is not plain:
        raise op.plain_error("expressed type in quantized type expected to match float type")


def _check_storage(op: Operation) -> None:
    plain, quantized = _elements(op)
    if not isinstance(quantized, StoredType) or quantized.storage is not plain:
        raise op.plain_error("storage type in quantized type expected to match integer type")


def _check_granularity(op: Operation) -> None:
    quantized, container = _elements(op)[1], op.result.type
    is_tensor, shape = isinstance(container, ANY_TENSOR_KIND), shape_of(container)
    if isinstance(quantized, PerAxisType):
        if not is_tensor:
            raise op.plain_error("scalar types may not use per-axis quantization")
        if shape is not None and quantized.axis >= len(shape):
            raise op.plain_error("quantized dimension must be less than tensor rank")
        if shape is not None and shape[quantized.axis] not in (DYNAMIC, len(quantized.steps)):
            raise op.plain_error("quantized dimension size does not match number of scales")
    elif isinstance(quantized, SubChannelType):
        if not is_tensor:
            raise op.plain_error("scalar types may not use sub-channel quantization")
        if shape is None:
            raise op.plain_error("tensor containing the sub-channel quantized type must be ranked")
        _check_blocks(op, quantized, shape)


def _check_blocks(op: Operation, quantized: SubChannelType, shape: Shape) -> None:
    counts = [1] * len(shape)
    for axis, block in quantized.blocks:
        if axis >= len(shape):
            raise op.plain_error(
                f"quantized dimension {axis} must be less than tensor rank {len(shape)}"
            )
        if shape[axis] != DYNAMIC and shape[axis] % block:
            raise op.plain_error(
                f"tensor dimension size {shape[axis]} at axis {axis} must be divisible by the "
                f"corresponding block size {block}"
            )
        counts[axis] = DYNAMIC if shape[axis] == DYNAMIC else shape[axis] // block
    if 0 in shape:
        raise op.plain_error(
            "tensor dimension size of zero is not allowed with sub-channel quantization"
        )
    if len(quantized.shape) != len(shape):
        raise op.plain_error(
            f"Rank of scales {len(quantized.shape)} must match the rank of the tensor {len(shape)}"
        )
    for axis, (found, count) in enumerate(zip(quantized.shape, counts, strict=True)):
        if count not in (DYNAMIC, found):
            raise op.plain_error(
                f"dimension size {count} of scales tensor at axis {axis} should match "
                f"(tensor dimension at axis / block sizes at axis) = {count}, but is {found}"
            )


_SAME_CONTAINER = holds(
    "input and result are both scalars or both tensors with matching shape",
    lambda op: len({(isinstance(t, ANY_TENSOR_KIND), shape_of(t)) for t in all_types(op)}) == 1,
)
_ONE_OF_EACH = holds(
    "input must be integer and result must be quantized, or vice versa",
    lambda op: sum(map(_is_quantized, _elements(op))) == 1,
)


def _cast(
    name: str, before: TypeConstraint, after: TypeConstraint, checks: Sequence[Check]
) -> OpDef:
    return OpDef(
        name,
        "$input attr-dict `:` type($input) `to` type($result)",
        operands={"input": before},
        results={"result": after},
        effects=TOTAL,
        checks=[_SAME_CONTAINER, *checks, _check_granularity],
    )


OPS = [
    _cast("quant.qcast", _FLOAT, _QUANTIZED, [_check_expressed]),
    _cast("quant.dcast", _QUANTIZED, _FLOAT, [_check_expressed]),
    _cast("quant.scast", _STORED, _STORED, [_ONE_OF_EACH, _check_storage]),
]
