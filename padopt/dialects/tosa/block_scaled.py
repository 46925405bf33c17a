"""Ops on micro-scaling formats, where each block of the last dimension shares one scale."""

from padopt.dialects.shared.constraints import TypeTest
from padopt.dialects.tosa.attributes import BLOCK_SIZE
from padopt.dialects.tosa.constraints import AT_LEAST_1D, TENSOR_3D, at_least_1d, one_of, tensor
from padopt.dialects.tosa.forms import MODE_FORM
from padopt.dialects.tosa.rules import check_same_elements, differ, shape, sizes
from padopt.dialects.tosa.types import MXINT8
from padopt.ir import Operation, Value
from padopt.ir.types import DYNAMIC, FloatType, Shape, compatible_shapes, spell_size
from padopt.schema import OpDef, TypeConstraint
from padopt.schema.effects import PURE

_BLOCK = 32  # the only case of `block_size`


def _check_data(op: Operation) -> None:
    source = shape(op.operands[0])
    if not compatible_shapes(source, shape(op.result)):
        raise op.error(
            f"require compatible shapes for input_data ('{op.operands[0].type}') "
            f"and output_data ('{op.result.type}')"
        )
    if source is not None and source[-1] % _BLOCK:
        raise op.error(
            f"expect last dimension of input_data ({source[-1]}) "
            f"to be divisible by block_size ({_BLOCK})"
        )


def _check_scale(op: Operation, side: str, data: Value, scale: Value) -> None:
    data_shape, scale_shape = shape(data), shape(scale)
    if data_shape is None or scale_shape is None:
        return
    if not compatible_shapes(data_shape[:-1], scale_shape[:-1]):
        raise op.error(
            f"require compatible shapes for {side}_data ('{data.type}') "
            f"and {side}_scale ('{scale.type}') except for the last dimension"
        )
    if data_shape[-1] != DYNAMIC and differ(blocks := data_shape[-1] // _BLOCK, scale_shape[-1]):
        raise op.error(
            f"expect last dimension of {side}_scale ({scale_shape[-1]}) to be equal to "
            f"last dimension of {side}_data / block_size ({blocks})"
        )


_MATMUL_DIMS = {
    "a_data": "NHC",
    "a_scale": "NHS",
    "b_data": "DWC",
    "b_scale": "DWS",
}
_DIM_NAMES = {
    "N": "batch",
    "D": "batch",
    "H": "height",
    "W": "width",
    "C": "channels",
    "S": "C/block_size",
}


def _matmul_sizes(op: Operation) -> dict[str, int]:
    known = dict.fromkeys(_DIM_NAMES, DYNAMIC)
    for (name, letters), value in zip(_MATMUL_DIMS.items(), op.operands, strict=True):
        for letter, size in zip(letters, sizes(value, 3), strict=True):
            if differ(known[letter], size):
                raise op.error(
                    f"expected {_DIM_NAMES[letter]} of {name} to match size {known[letter]}, "
                    f"got {size}"
                )
            known[letter] = max(known[letter], size)
    return known


def _spell(shape: Shape) -> str:
    return ", ".join(map(spell_size, shape))


def _verify_matmul(op: Operation) -> None:
    check_same_elements(op, op.operands[0], op.operands[2], "A_data and B_data")
    batch, b_batch, height, width, channels, blocks = _matmul_sizes(op).values()
    if b_batch != 1 and differ(batch, b_batch):
        raise op.error(
            "expect B matrix batch size to be broadcast compatible with A, "
            f"got D={b_batch} vs N={batch}"
        )
    if channels % _BLOCK:
        raise op.error(
            f"expect C to be a multiple of block size, got C={channels}, block_size={_BLOCK}"
        )
    if channels != DYNAMIC and differ(channels // _BLOCK, blocks):
        raise op.error(
            "expect scale operands dimension 2 to equal C/block_size "
            f"({channels}/{_BLOCK}), got {blocks}"
        )
    wanted, found = (max(batch, b_batch), height, width), sizes(op.result, 3)
    if not compatible_shapes(wanted, found):
        raise op.error(
            f"expected output shape {_spell(found)} to be compatible with "
            f"expected output shape {_spell(wanted)}"
        )


def _matrices_of(elements: str, test: TypeTest) -> TypeConstraint:
    summary = (
        f"tosa-conformant unranked tensor of {elements} values or 3D tensor of {elements} values"
    )
    return tensor(summary, test, lambda shape: len(shape) == 3)


_is_data = one_of(
    MXINT8, *map(FloatType, ("f8E4M3FN", "f8E5M2", "f4E2M1FN", "f6E2M3FN", "f6E3M2FN"))
)
_is_scale = one_of(FloatType("f8E8M0FNU"))
_DATA, _SCALE = at_least_1d(_is_data), at_least_1d(_is_scale)
_DATA_3D = _matrices_of("micro-scaling format number", _is_data)
_SCALE_3D = _matrices_of("micro-scaling format scale number", _is_scale)
_ATTRIBUTES = {"block_size": BLOCK_SIZE}

OPS = [
    OpDef(
        "tosa.cast_from_block_scaled",
        MODE_FORM,
        operands={"input_data": _DATA, "input_scale": _SCALE},
        attributes=_ATTRIBUTES,
        results={"output_data": AT_LEAST_1D},
        effects=PURE,
        checks=[_check_data, lambda op: _check_scale(op, "input", *op.operands)],
    ),
    OpDef(
        "tosa.cast_to_block_scaled",
        MODE_FORM,
        operands={"input_data": AT_LEAST_1D},
        attributes=_ATTRIBUTES,
        results={"output_data": _DATA, "output_scale": _SCALE},
        effects=PURE,
        result_names=lambda _: ("output_data", "output_scale"),
        checks=[_check_data, lambda op: _check_scale(op, "output", *op.results)],
    ),
    OpDef(
        "tosa.matmul_t_block_scaled",
        MODE_FORM,
        operands={
            "a_data": _DATA_3D,
            "a_scale": _SCALE_3D,
            "b_data": _DATA_3D,
            "b_scale": _SCALE_3D,
        },
        attributes=_ATTRIBUTES,
        results={"output_data": TENSOR_3D},
        effects=PURE,
        checks=[_verify_matmul],
    ),
]
