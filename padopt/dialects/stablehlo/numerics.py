"""Normalization, Fourier transforms and linear algebra."""

from padopt.dialects.shared.constraints import BOOL_ATTR, I64_DENSE_ARRAY
from padopt.dialects.shared.traits import have_compatible_shapes
from padopt.dialects.stablehlo.attributes import DIMENSION, FFT_TYPE, FLAG, TRANSPOSE
from padopt.dialects.stablehlo.forms import DIRECTIVES, SIGNATURE, same_types
from padopt.dialects.stablehlo.rules import compatible_element_types, infers
from padopt.dialects.stablehlo.tensors import Extent, differ, extents, tensor_of, tensors
from padopt.dialects.stablehlo.types import COMPLEX, FLOAT, QUANTIZED, of_rank, ranked
from padopt.ir import Operation, Type
from padopt.ir.attributes import FloatAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import F32, F64, ComplexType, TensorType, compatible_shapes, spell_size
from padopt.schema import AttrConstraint, OpDef
from padopt.schema.effects import PURE
from padopt.text.diagnostics import listed

_BATCH = ranked(FLOAT | QUANTIZED)
_BATCH_NAMES = ("operand", "grad_output")
_FEATURES = of_rank(1, FLOAT | QUANTIZED)
_INEXACT = ranked(FLOAT | COMPLEX)
_SQUARES = ranked(FLOAT | COMPLEX | QUANTIZED)


def _normalized(op: Operation) -> list[Type]:
    assert op.definition is not None
    declared = list(zip(op.definition.operands, tensors(op.operands), strict=True))
    batches = [tensor for name, tensor in declared if name in _BATCH_NAMES]
    features = [tensor for name, tensor in declared if name not in _BATCH_NAMES]
    for noun, group in (("multi", batches), ("single", features)):
        if not have_compatible_shapes(group):
            raise op.plain_error(f"expects {noun}-dimensional operands to have compatible shapes.")
    batch, dim = batches[0], op.integer("feature_index")
    if dim >= batch.rank:
        raise op.plain_error(
            "expects featureIndex to be smaller than the rank of multi-dimensional operands; got "
            f"featureIndex {dim}, and rank {batch.rank}."
        )
    if differ(size := features[0].shape[0], batch.shape[dim]):
        raise op.plain_error(
            "expects the size of single-dimensional operands to be compatible with feature count, "
            f"but the size of single-dimensional operands is {spell_size(size)} and the feature "
            f"count is {spell_size(batch.shape[dim])}."
        )
    return [batch, *[tensor_of(batch.element, [extents(batch)[dim]])] * (len(op.results) - 1)]


def _batch_norm(name: str, operands: str, results: str) -> OpDef:
    """The first result is a batch, as are the operands `operand` and `grad_output`."""
    first, *rest = names = results.split()
    return OpDef(
        f"stablehlo.batch_norm_{name}",
        None,
        operands={each: _BATCH if each in _BATCH_NAMES else _FEATURES for each in operands.split()},
        results={first: _BATCH, **dict.fromkeys(rest, _FEATURES)},
        attributes={
            "epsilon": AttrConstraint("32-bit float attribute", FloatAttr, lambda a: a.type is F32),
            "feature_index": DIMENSION,
        },
        effects=PURE,
        checks=[compatible_element_types],
        region_checks=infers(_normalized),
        result_names=(lambda op: names) if rest else None,
    )


def _transformed(op: Operation) -> list[Type]:
    source, lengths = tensors(op.operands)[0], op.integers("fft_length")
    kind, element = op.attr("fft_type", DialectAttr)["value"], source.element
    if not 1 <= len(lengths) <= 3:
        raise op.plain_error(f"rank must be between 1 and 3, but got {len(lengths)}.")
    if kind == "RFFT" and element not in (F32, F64):
        raise op.plain_error(f"RFFT requires f32 or f64 input type, but is given '{element}'.")
    if kind != "RFFT" and not isinstance(element, ComplexType):
        raise op.plain_error(
            f"FFT/IFFT/IRFFT take a complex tensor as input, but is given '{source}'."
        )
    if source.rank < len(lengths):
        raise op.plain_error(
            f"operand rank must not be less than fft rank of {len(lengths)} for operand of type "
            f"'{source}'."
        )
    if kind in ("FFT", "IFFT"):
        return [source]
    dims, sizes = extents(source), source.shape[-len(lengths) :]
    half = lengths[-1] // 2 + 1 if lengths[-1] else 0
    if not isinstance(element, ComplexType):
        if not compatible_shapes(sizes, lengths):
            raise op.plain_error(
                "RFFT requires innermost dimensions to be compatible with fft_length. "
                f"Got: {listed(source.shape)} but wanted {listed(lengths)}."
            )
        return [tensor_of(ComplexType(element), [*dims[:-1], Extent(half)])]
    for size, length in zip(sizes[:-1], lengths, strict=False):
        if differ(size, length):
            raise op.plain_error(
                "IRFFT requires non-final dimensions to be compatible with fft_length. Got: "
                f"{listed(source.shape)} but wanted {listed(lengths)}, and {size} != {length}."
            )
    if differ(sizes[-1], half):
        raise op.plain_error(
            "IRFFT requires innermost dimension to be compatible with fft_length[-1]/2+1. "
            f"Got: {sizes[-1]} but fft_length is {listed(lengths)}."
        )
    return [tensor_of(element.element, [*dims[:-1], Extent(lengths[-1])])]


def _factored(op: Operation) -> list[Type]:
    matrix = op.operands[0].type_as(TensorType)
    if matrix.rank < 2:
        raise op.plain_error(f"argument 'a' must have rank >= 2, got shape {listed(matrix.shape)}.")
    if differ(*matrix.shape[-2:]):
        raise op.plain_error(
            f"minor dimensions of 'a' must have equal size, got shape {listed(matrix.shape)}."
        )
    return [matrix]


def _solved(op: Operation) -> list[Type]:
    a, b = tensors(op.operands)
    both = f"but got '{a}' and '{b}'"
    if a.rank < 2:
        raise op.plain_error(f"operand 'a' must have rank >= 2, but got '{a}'")
    if differ(*a.shape[-2:]):
        raise op.plain_error(
            f"two minor dimensions of operand 'a' must be compatible, but got '{a}'"
        )
    if a.rank != b.rank:
        raise op.plain_error(f"operands must have equal rank, {both}")
    if differ(a.shape[-1], b.shape[-2 if op.integer("left_side") else -1]):
        raise op.plain_error(f"shared dimension of operands 'a' and 'b' must be compatible, {both}")
    if not compatible_shapes(a.shape[:-2], b.shape[:-2]):
        raise op.plain_error(f"batch dimensions of the operands must be compatible, {both}")
    if op.attr("transpose_a", DialectAttr)["value"] == "TRANSPOSE_INVALID":
        raise op.plain_error("Invalid transpose option value for triangular solve")
    return [b]


OPS = [
    _batch_norm("inference", "operand scale offset mean variance", "result"),
    _batch_norm("training", "operand scale offset", "output batch_mean batch_var"),
    _batch_norm(
        "grad", "operand scale mean variance grad_output", "grad_operand grad_scale grad_offset"
    ),
    OpDef(
        "stablehlo.fft",
        f"$operand `,` `type` `=` `` $fft_type `,` `length` `=` $fft_length {SIGNATURE}",
        operands={"operand": _INEXACT},
        results={"result": _INEXACT},
        attributes={
            "fft_type": FFT_TYPE.constraint("XLA fast fourier transform type."),
            "fft_length": I64_DENSE_ARRAY,
        },
        effects=PURE,
        region_checks=infers(_transformed),
    ),
    OpDef(
        "stablehlo.cholesky",
        f"$a (`,` `lower` `=` $lower^)? {same_types('a', 'result')}",
        directives=DIRECTIVES,
        operands={"a": _SQUARES},
        results={"result": _SQUARES},
        attributes={"lower": FLAG},
        effects=PURE,
        checks=[compatible_element_types],
        region_checks=infers(_factored),
    ),
    OpDef(
        "stablehlo.triangular_solve",
        None,
        operands={"a": _INEXACT, "b": _INEXACT},
        results={"result": _INEXACT},
        attributes={
            **dict.fromkeys(("left_side", "lower", "unit_diagonal"), BOOL_ATTR),
            "transpose_a": TRANSPOSE.constraint("Transpose options"),
        },
        effects=PURE,
        checks=[compatible_element_types],
        region_checks=infers(_solved),
    ),
]
