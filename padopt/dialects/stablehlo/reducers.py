"""The rules for a region that combines two sets of elements into one."""

from collections.abc import Sequence

from padopt.dialects.shared.quantized import StoredType
from padopt.dialects.stablehlo.rules import has_terminator, returned_types
from padopt.dialects.stablehlo.shapes import bit_width
from padopt.dialects.stablehlo.tensors import compatible_elements, differ
from padopt.ir import Block, Operation, Type
from padopt.ir.operation import types_of
from padopt.ir.types import (
    FloatType,
    Shape,
    ShapedType,
    TensorType,
    compatible_shapes,
    element_of,
    shape_of,
)

RETURN = "stablehlo.return"


def alike(a: Type, b: Type, any_precision: bool = False) -> bool:
    """Whether the shapes and elements are compatible."""
    if isinstance(a, ShapedType) != isinstance(b, ShapedType):
        return False
    are_floats = all(isinstance(element_of(type_), FloatType) for type_ in (a, b))
    elements_fit = (any_precision and are_floats) or compatible_elements(a, b)
    return elements_fit and compatible_shapes(shape_of(a), shape_of(b))


def _is_promotable(before: Type, after: Type) -> bool:
    before, after = element_of(before), element_of(after)
    if isinstance(before, StoredType) and isinstance(after, StoredType):
        return before.expressed is after.expressed and before.width <= after.width
    if type(before) is not type(after):
        return False
    return isinstance(before, FloatType) or bit_width(before) <= bit_width(after)


def _is_subsequence(shape: Shape, allowed: Shape) -> bool:
    remaining = iter(allowed)
    return all(any(not differ(size, each) for each in remaining) for size in shape)


def _results(op: Operation, block: Block, count: int) -> list[Type]:
    if len(block.arguments) != 2 * count:
        raise op.plain_error(
            f"Reduction-region must take {2 * count} parameters, but takes "
            f"{len(block.arguments)} parameter(s)"
        )
    if not has_terminator(block):
        raise op.plain_error("The reduction-region expected to have a terminator")
    results = returned_types(block)
    if not results:
        raise op.plain_error("The reduction-region expected to return some value(s)")
    if len(results) != count:
        raise op.plain_error(
            f"Reduction-region here must produce {count} tensors, but produces {len(results)} "
            "instead"
        )
    for type_ in results:
        if not isinstance(type_, ShapedType):
            raise op.plain_error(
                "Reduction-region here must produce tensor-typed result(s), but produces "
                f"'{type_}' instead"
            )
    return results


def check_reducer(
    op: Operation,
    block: Block,
    inputs: Sequence[Type],
    initial: Sequence[Type] = (),
    allowed: Shape = (),
) -> None:
    """`initial` is by default a scalar of each input. The arguments' sizes are among `allowed`."""
    count, arguments = len(inputs), types_of(block.arguments)
    initial = initial or [TensorType(element_of(type_), ()) for type_ in inputs]
    for number, result in enumerate(_results(op, block, count)):
        other = count + number
        for place in (number, other):
            if not alike(result, arguments[place], any_precision=place == other):
                raise op.plain_error(
                    f"The type of reduction-region's parameter at index {place} is different than "
                    f"the corresponding result type: '{arguments[place]}' vs '{result}'"
                )
        if not compatible_shapes(shape_of(initial[number]), shape_of(result)):
            raise op.plain_error(
                f"The shape of reduction-region's result type at index {number} differs from the "
                f"op's corresponding init-value type: '{result}' vs '{initial[number]}'"
            )
        if not _is_promotable(initial[number], result):
            raise op.plain_error(
                f"The element-type of reduction-region's result type at index {number} is "
                "expected to be promotable from the op's corresponding init-value element-type: "
                f"'{result}' vs '{initial[number]}'"
            )
        if not _is_promotable(inputs[number], arguments[other]):
            raise op.plain_error(
                f"The element-type of reduction-region's argument at index {other} is expected to "
                f"be promotable from '{element_of(inputs[number])}', but got "
                f"'{element_of(arguments[other])}'"
            )
        shape = shape_of(arguments[other]) or ()
        if len(shape) > len(allowed):
            raise op.plain_error(
                f"The rank of reduction-region's argument at index {other} is expected to be <= "
                f"{len(allowed)}, got {len(shape)}"
            )
        if not _is_subsequence(shape, allowed):
            raise op.plain_error(
                f"The shape of reduction-region's argument at index {other} is not compatible "
                f"with that of reduce-op's input-parameter at index {number}"
            )


def accumulated(block: Block) -> list[Type]:
    """The element types that a reducer gives."""
    return list(map(element_of, returned_types(block)))


def check_same_shapes(op: Operation, inputs: Sequence[TensorType]) -> None:
    if not inputs:
        raise op.plain_error("requires at least 1 input value")
    for number, tensor in enumerate(inputs):
        if not compatible_shapes(tensor.shape, inputs[0].shape):
            raise op.plain_error(
                "expects all inputs to have compatible shapes. Shape at input-index "
                f"{number} is not compatible with shape at input-index 0"
            )
