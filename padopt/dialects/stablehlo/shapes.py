"""Ops that rearrange a tensor, or tell its sizes."""

from math import prod

from padopt.dialects.shared.constraints import I64_DENSE_ARRAY
from padopt.dialects.shared.quantized import StoredType
from padopt.dialects.stablehlo import quantization
from padopt.dialects.stablehlo.attributes import DIMENSION, MAYBE_INTEGERS
from padopt.dialects.stablehlo.forms import DIRECTIVES, PLAIN_FORM, SIGNATURE, same_types
from padopt.dialects.stablehlo.rules import (
    compatible_element_types,
    constant_integers,
    infers,
    narrowest_extent,
    same_element_type,
)
from padopt.dialects.stablehlo.tensors import (
    Extent,
    compatible_elements,
    differ,
    extents,
    tensor_of,
    tensors,
)
from padopt.dialects.stablehlo.types import (
    I32S,
    SIZES,
    STATIC_OR_BOUNDED,
    TENSOR,
    TENSOR_OR_PER_AXIS,
    TENSORS,
)
from padopt.ir import Operation, Type
from padopt.ir.attributes import DenseArrayAttr
from padopt.ir.types import (
    DYNAMIC,
    I32,
    ComplexType,
    FloatType,
    IntegerType,
    TensorType,
    compatible_shapes,
)
from padopt.meaning.amounts import Amounts, entries
from padopt.meaning.steps import Broadcast, Reshape, Step, concatenates, transposes
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.text.diagnostics import listed


def _ends(op: Operation) -> tuple[TensorType, TensorType]:
    return op.operands[0].type_as(TensorType), op.result.type_as(TensorType)


def check_output_shape(op: Operation) -> None:
    """The last operand holds the result's sizes."""
    sizes, result = constant_integers(op.operands[-1]), op.result.type_as(TensorType)
    if sizes is None:
        return
    if min(sizes, default=0) < 0 or not compatible_shapes(tuple(sizes), result.shape):
        raise op.plain_error(
            f"output shape [{listed(sizes)}] is incompatible with return type of operation "
            f"'{result}'"
        )


def _check_same_elements(op: Operation) -> None:
    source, result = _ends(op)
    if not compatible_elements(source, result):
        raise op.plain_error(
            "expects operand and result to have compatible element type. "
            f"Got: '{source}' and '{result}'"
        )


# Broadcasts


def _broadcast(op: Operation) -> list[Type]:
    source, sizes = _ends(op)[0], op.integers("broadcast_sizes")
    for size in sizes:
        if size < 0:
            raise op.plain_error(f"Broadcast with negative dimension size {size}")
    return [TensorType(source.element, sizes + source.shape)]


def _check_dimension_count(op: Operation) -> None:
    count, rank = len(op.integers("broadcast_dimensions")), _ends(op)[0].rank
    if count != rank:
        raise op.plain_error(
            f"broadcast_dimensions size ({count}) does not match operand rank ({rank})"
        )


def _check_no_duplicates(op: Operation) -> None:
    if len(set(dims := op.integers("broadcast_dimensions"))) < len(dims):
        raise op.plain_error("broadcast_dimensions should not have duplicates")


def _check_stretched(op: Operation) -> None:
    source, result = _ends(op)
    is_dynamic = len(op.operands) > 1
    for dim, target in enumerate(op.integers("broadcast_dimensions")):
        if not 0 <= target < result.rank:
            raise op.plain_error(
                f"broadcast_dimensions contains invalid value {target} for result with rank "
                f"{result.rank}"
            )
        size, wanted = source.shape[dim], result.shape[target]
        if size not in (1, DYNAMIC, wanted) and not (is_dynamic and wanted == DYNAMIC):
            relation = "compatible with" if is_dynamic else "equal to 1 or"
            raise op.plain_error(
                f"size of operand dimension {dim} ({size}) is not {relation} size of result "
                f"dimension {target} ({wanted})"
            )


def _check_result_rank(op: Operation) -> None:
    source, result = _ends(op)
    if result.rank < source.rank:
        raise op.plain_error(
            f"result rank ({result.rank}) is less than operand rank ({source.rank})"
        )


def _check_output_dimensions(op: Operation) -> None:
    source, sizes = _ends(op)[0], constant_integers(op.operands[1])
    for dim, target in enumerate(op.integers("broadcast_dimensions") if sizes else ()):
        if sizes and source.shape[dim] not in (1, DYNAMIC, sizes[target]):
            raise op.plain_error(
                f"size of operand dimension {dim} ({source.shape[dim]}) is not equal to 1 or "
                f"value of shape at index {target} ({sizes[target]})"
            )


def _check_hints(op: Operation) -> None:
    given = [
        op.optional_attr(f"known_{n}expanding_dimensions", DenseArrayAttr) for n in ("", "non")
    ]
    hints = [dim for each in given if each for dim in each.values]
    if len(set(hints)) < len(hints):
        raise op.plain_error("duplicate expansion hint for at least one operand dimension")
    for dim in hints:
        if not 0 <= dim < _ends(op)[0].rank:
            raise op.plain_error(
                f"hint for expanding dimension {dim} does not refer to a valid operand dimension"
            )


# Reshapes


def _check_element_count(op: Operation) -> None:
    source, result = _ends(op)
    if source.is_static and result.is_static and source.element_count != result.element_count:
        raise op.plain_error(
            f"number of output elements ({result.element_count}) doesn't match expected number "
            f"of elements ({source.element_count})"
        )


def _check_dynamic_reshape(op: Operation) -> None:
    (source, result), sizes = _ends(op), constant_integers(op.operands[1])
    if sizes is not None and source.is_static and source.element_count != prod(sizes):
        raise op.plain_error(
            "output_shape is incompatible with input type of operation: input has "
            f"{source.element_count} elements, but output_shape has {prod(sizes)}"
        )
    if tensors(op.operands)[1].shape != (result.rank,):
        raise op.plain_error(
            "result should have a rank equal to the number of elements in output_shape"
        )


def bit_width(element: Type) -> int:
    if isinstance(element, ComplexType):
        return 2 * bit_width(element.element)
    assert isinstance(element, IntegerType | FloatType | StoredType)
    return element.width


def _check_bitcast(op: Operation) -> None:
    source, result = _ends(op)
    both = f"'{source}' and '{result}'"
    if isinstance(source.element, ComplexType) != isinstance(result.element, ComplexType):
        raise op.plain_error(f"cannot convert between real and complex types, but got: {both}")
    small, large = sorted([source, result], key=lambda tensor: bit_width(tensor.element))
    narrow, wide, shape = bit_width(small.element), bit_width(large.element), small.shape
    if narrow != wide:
        if small.rank != large.rank + 1:
            raise op.plain_error(
                f"rank of smaller element type ({small.rank}) should be 1 more than rank of "
                f"larger element type ({large.rank}), but {small.rank} != {large.rank} + 1."
            )
        shape, last = shape[:-1], shape[-1]
        if last != DYNAMIC and last * narrow != wide:
            raise op.plain_error(
                f"requires compatible bit widths. Got: {both}, but {narrow} * {last} != {wide}."
            )
    if not compatible_shapes(shape, large.shape):
        raise op.plain_error(
            "operand and result shapes must match except for the innermost dimension of the "
            f"shape with the smaller element type. Got: {both}."
        )


# Reorderings


def _transposed(op: Operation) -> list[Type]:
    source, permutation = _ends(op)[0], op.integers("permutation")
    if len(permutation) != source.rank:
        raise op.plain_error(
            f"TransposeOp operand rank {source.rank} does not match permutation size "
            f"{len(permutation)}"
        )
    if sorted(permutation) != list(range(source.rank)):
        raise op.plain_error(
            f"attribute permutation must be a permutation of [{listed(range(source.rank))}] "
            f"but got {listed(permutation)}"
        )
    dims = extents(source)
    return [tensor_of(source.element, [dims[dim] for dim in permutation])]


def _check_reverse(op: Operation) -> None:
    dims, rank = op.integers("dimensions"), _ends(op)[0].rank
    if len(set(dims)) < len(dims):
        raise op.plain_error(f"dimensions should be unique. Got: {listed(dims)}")
    for dim in dims:
        if dim < 0:
            raise op.plain_error(f"all dimensions should be non-negative. Got dimension: {dim}.")
        if dim >= rank:
            raise op.plain_error(
                f"all dimensions should be between [0, {rank}). Got dimension: {dim}."
            )


def _concatenated(op: Operation) -> list[Type]:
    parts, axis = tensors(op.operands), op.integer("dimension")
    first = parts[0]
    if not first.rank:
        raise op.plain_error("rank-0 values cannot be concatenated")
    if axis >= first.rank:
        raise op.plain_error(f"dimension {axis} is out-of-bounds for input rank {first.rank}")
    for number, part in enumerate(parts):
        if part.rank != first.rank:
            raise op.plain_error(f"operands (0) and ({number}) do not match rank")
        for dim in range(first.rank):
            if dim != axis and differ(first.shape[dim], part.shape[dim]):
                raise op.plain_error(
                    f"shapes of operand (0) and ({number}) are not compatible at non-concat "
                    f"index {dim}: ({listed(first.shape)}) != ({listed(part.shape)})"
                )
    dims = [
        _joined(column) if dim == axis else narrowest_extent(op, dim, column)
        for dim, column in enumerate(zip(*map(extents, parts), strict=True))
    ]
    return [tensor_of(first.element, dims)]


def _joined(parts: tuple[Extent, ...]) -> Extent:
    most = [part.most for part in parts]
    total = DYNAMIC if DYNAMIC in most else sum(most)
    return Extent(DYNAMIC, total) if any(p.size == DYNAMIC for p in parts) else Extent(total)


# Sizes


def _check_dimension(op: Operation) -> None:
    if (dim := op.integer("dimension")) >= (rank := _ends(op)[0].rank):
        raise op.plain_error(f"requires dimension attribute in range [0, {rank}); found ({dim})")


def _size(op: Operation) -> list[Type]:
    _check_dimension(op)
    return [TensorType(I32, ())]


def _resized(op: Operation) -> list[Type]:
    (source, size), dim = tensors(op.operands), op.integer("dimension")
    if size.rank:
        raise op.plain_error("size operand should be of rank-0")
    _check_dimension(op)
    dims = extents(source)
    is_full = list(constant_integers(op.operands[1]) or ()) == [dims[dim].most]
    dims[dim] = Extent(dims[dim].most) if is_full else Extent(DYNAMIC, dims[dim].most)
    return [tensor_of(source.element, dims)]


def _asked_for(op: Operation) -> Amounts | None:
    """The sizes that a second operand holds, or else the result's. None if those are bounded."""
    result = op.result.type_as(TensorType)
    if len(op.operands) > 1:
        return entries(op.operands[1], result.rank)
    return result.shape if result.is_static else None


def _as_reshape(op: Operation) -> Step | list[Step]:
    return [] if (sizes := _asked_for(op)) is None else Reshape(op.result, op.operands[0], sizes)


def _as_broadcast(op: Operation) -> Step | list[Step]:
    sizes, dims = _asked_for(op), op.integers("broadcast_dimensions")
    return [] if sizes is None else Broadcast(op.result, op.operands[0], sizes, dims)


OPS = [
    OpDef(
        "stablehlo.broadcast",
        f"$operand `,` `sizes` `=` $broadcast_sizes {SIGNATURE}",
        operands={"operand": TENSOR},
        results={"result": TENSOR_OR_PER_AXIS},
        attributes={"broadcast_sizes": I64_DENSE_ARRAY},
        effects=PURE,
        checks=[same_element_type],
        region_checks=infers(_broadcast),
    ),
    OpDef(
        "stablehlo.broadcast_in_dim",
        f"$operand `,` `dims` `=` $broadcast_dimensions {SIGNATURE}",
        operands={"operand": TENSOR_OR_PER_AXIS},
        results={"result": STATIC_OR_BOUNDED},
        attributes={"broadcast_dimensions": I64_DENSE_ARRAY},
        meaning=_as_broadcast,
        effects=PURE,
        checks=[
            compatible_element_types,
            _check_dimension_count,
            _check_no_duplicates,
            _check_stretched,
            quantization.check_broadcast,
        ],
    ),
    OpDef(
        "stablehlo.dynamic_broadcast_in_dim",
        f"$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions {SIGNATURE}",
        operands={"operand": TENSOR_OR_PER_AXIS, "output_dimensions": SIZES},
        results={"result": TENSOR_OR_PER_AXIS},
        attributes={
            "broadcast_dimensions": I64_DENSE_ARRAY,
            "known_expanding_dimensions": MAYBE_INTEGERS,
            "known_nonexpanding_dimensions": MAYBE_INTEGERS,
        },
        meaning=_as_broadcast,
        effects=PURE,
        checks=[
            _check_same_elements,
            _check_dimension_count,
            _check_result_rank,
            _check_no_duplicates,
            _check_stretched,
            check_output_shape,
            _check_output_dimensions,
            _check_hints,
            quantization.check_broadcast,
        ],
    ),
    OpDef(
        "stablehlo.reshape",
        PLAIN_FORM,
        operands={"operand": TENSOR_OR_PER_AXIS},
        results={"result": STATIC_OR_BOUNDED},
        meaning=_as_reshape,
        effects=PURE,
        checks=[compatible_element_types, _check_element_count, quantization.check_reshape],
    ),
    OpDef(
        "stablehlo.dynamic_reshape",
        PLAIN_FORM,
        operands={"operand": TENSOR_OR_PER_AXIS, "output_shape": SIZES},
        results={"result": TENSOR_OR_PER_AXIS},
        meaning=_as_reshape,
        effects=PURE,
        checks=[
            _check_same_elements,
            _check_element_count,
            check_output_shape,
            _check_dynamic_reshape,
            quantization.check_reshape,
        ],
    ),
    OpDef(
        "stablehlo.bitcast_convert",
        PLAIN_FORM,
        operands={"operand": TENSOR_OR_PER_AXIS},
        results={"result": TENSOR_OR_PER_AXIS},
        effects=PURE,
        checks=[_check_bitcast],
    ),
    OpDef(
        "stablehlo.transpose",
        f"$operand `,` `dims` `=` $permutation {SIGNATURE}",
        operands={"operand": TENSOR_OR_PER_AXIS},
        results={"result": TENSOR_OR_PER_AXIS},
        attributes={"permutation": I64_DENSE_ARRAY},
        meaning=transposes("permutation"),
        effects=PURE,
        checks=[compatible_element_types, quantization.check_transpose],
        region_checks=infers(_transposed),
    ),
    OpDef(
        "stablehlo.reverse",
        f"$operand `,` `dims` `=` $dimensions {same_types('operand', 'result')}",
        directives=DIRECTIVES,
        operands={"operand": TENSOR},
        results={"result": TENSOR},
        attributes={"dimensions": I64_DENSE_ARRAY},
        effects=PURE,
        checks=[same_element_type, _check_reverse],
        region_checks=infers(lambda op: [op.operands[0].type]),
    ),
    OpDef(
        "stablehlo.concatenate",
        f"custom<LeadingOperands>($inputs) `dim` `=` $dimension {SIGNATURE}",
        directives=DIRECTIVES,
        operands={"inputs": TENSORS},
        results={"result": TENSOR},
        attributes={"dimension": DIMENSION},
        meaning=concatenates("dimension"),
        effects=PURE,
        checks=[same_element_type],
        region_checks=infers(_concatenated),
    ),
    OpDef(
        "stablehlo.get_dimension_size",
        f"$operand `,` `dim` `=` $dimension {SIGNATURE}",
        operands={"operand": TENSOR_OR_PER_AXIS},
        results={"result": I32S},
        attributes={"dimension": DIMENSION},
        effects=PURE,
        region_checks=infers(_size),
    ),
    OpDef(
        "stablehlo.set_dimension_size",
        f"$operand `,` $size `,` `dim` `=` $dimension {SIGNATURE}",
        operands={"operand": TENSOR, "size": I32S},
        results={"result": TENSOR},
        attributes={"dimension": DIMENSION},
        effects=PURE,
        region_checks=infers(_resized),
    ),
]
