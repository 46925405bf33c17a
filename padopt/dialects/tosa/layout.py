"""Ops that rearrange a tensor's elements: concat, reshape, reverse, slice, tile and transpose."""

from collections.abc import Sequence
from math import prod

from padopt.dialects.shared.constraints import I32_DENSE_ARRAY, variadic
from padopt.dialects.shared.traits import holds
from padopt.dialects.tosa.constraints import AT_LEAST_1D, AXIS, SHAPE, TENSOR, named
from padopt.dialects.tosa.forms import FORMAT
from padopt.dialects.tosa.rules import (
    check_axis,
    check_inferred,
    check_same_elements,
    constant_shape,
    differ,
    element,
    keeps_element,
    resolvable_shapes,
    shape,
    shape_rank,
)
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, Shape, wrap
from padopt.meaning.amounts import entries
from padopt.meaning.steps import Reshape, Slice, Step, concatenates, transposes
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.schema.type_rules import by_signature
from padopt.text import limits


def _check_concat_shapes(op: Operation, shapes: list[Shape], axis: int) -> None:
    first, result = shapes[0], shape(op.result)
    for index, other in enumerate(shapes):
        if len(other) != len(first):
            raise op.error(
                "expect all operands to have the same rank, "
                f"but got {len(first)} vs {len(other)} on operands 0 and {index}"
            )
        for dim, size in enumerate(other):
            if dim != axis and differ(size, first[dim]):
                raise op.error(
                    "expect all operand shapes to have the same sizes on non-axis dimensions, "
                    f"but got {size} vs {first[dim]} at index {dim} on operands 0 and {index}"
                )
    if result is None:
        return
    if len(result) != len(first):
        raise op.error(
            f"expect output rank to match inputs rank, got {len(result)} vs {len(first)}"
        )
    if differ(total := _total([found[axis] for found in shapes]), result[axis]):
        raise op.error(
            "requires sum of axis dimensions of input1 equal to output axis dimension, "
            f"got {total} and {result[axis]}"
        )


def _total(sizes: list[int]) -> int:
    return DYNAMIC if DYNAMIC in sizes else wrap(sum(sizes))


def _concatenated(op: Operation, shapes: list[Shape], axis: int) -> Shape:
    """The result's shape, from those of the ranked operands."""
    merged = [DYNAMIC] * len(shapes[0])
    for found in shapes:
        for dim, size in enumerate(found[: len(merged)]):
            if dim == axis or size == DYNAMIC:
                continue
            if differ(size, merged[dim]):
                fault = op.plain_error(
                    f"Cannot concat tensors with different sizes on the non-axis dimension {dim}"
                )
                fault.further.append(op.error("failed to infer returned types").diagnostic)
                raise fault
            merged[dim] = size
    if len(shapes) == len(op.operands):
        merged[axis] = _total([found[axis] for found in shapes])
    return tuple(merged)


def _verify_concat(op: Operation) -> None:
    if not op.operands:
        raise op.error("expect at least one input")
    for value in op.operands:
        check_same_elements(op, value, op.result)
    shapes = [found for value in op.operands if (found := shape(value)) is not None]
    axis = op.integer("axis")
    if shapes and not 0 <= axis < len(shapes[0]):
        raise op.error(
            "expect axis to be within range 0 < axis < rank(input1[firstRankedTensorIdx]), "
            f"got {axis}"
        )
    if len(shapes) == len(op.operands):
        _check_concat_shapes(op, shapes, axis)
    check_inferred(op, _concatenated(op, shapes, axis) if shapes else None)


def _check_new_shape(op: Operation, wanted: Sequence[int], after: Shape) -> None:
    if len(wanted) != len(after):
        raise op.error("new shape does not match result rank")
    for size, written in zip(wanted, after, strict=True):
        if size != -1 and differ(size, written):
            raise op.error("new shape is inconsistent with result shape")
        if DYNAMIC < size < -1:
            raise op.error(f"new shape has invalid tensor dimension size {size}")
    before = shape(op.operands[0])
    if before is None or DYNAMIC in before:
        return
    count, known = wrap(prod(before)), wrap(prod([size for size in wanted if size > 0]))
    if DYNAMIC not in after and wrap(prod(after)) != count:
        raise op.error(f"cannot reshape {count} elements into {wrap(prod(after))}")
    if known > count or (known < count and min(wanted, default=1) > 0):
        raise op.error(f"cannot reshape {count} elements into {known}")


def _reshaped(op: Operation, wanted: Sequence[int] | None) -> Shape:
    if wanted is None:
        return (DYNAMIC,) * min(shape_rank(op.operands[1]), limits.RESULTS)
    before, known = shape(op.operands[0]), prod([size for size in wanted if size >= 0])
    rest = DYNAMIC if before is None or DYNAMIC in before or not known else prod(before) // known
    return tuple([rest if size < 0 else size for size in wanted])


def _verify_reshape(op: Operation) -> None:
    wanted, after = constant_shape(op.operands[1]), shape(op.result)
    if wanted is not None and wanted.count(-1) > 1:
        raise op.error("expected at most one target dimension to be -1")
    if wanted is not None and after is not None:
        _check_new_shape(op, wanted, after)
    if element(op.operands[0]) is not element(op.result):
        check_inferred(op, _reshaped(op, wanted))


def _verify_reverse(op: Operation) -> None:
    if op.integer("axis") < 0:
        raise op.error("expected non-negative reverse axis")
    check_axis(op, "reverse")


def _verify_slice(op: Operation) -> None:
    before, after = shape(op.operands[0]), shape(op.result)
    if before is None:
        return
    if after is not None and len(before) != len(after):
        raise op.error(
            f"expect input1 and output to have the same ranks, got {len(before)} and {len(after)}"
        )
    for name, value in zip(("start", "size"), op.operands[1:], strict=True):
        if shape_rank(value) != len(before):
            raise op.error(f"length of {name} is not equal to rank of input shape")


def _verify_tile(op: Operation) -> None:
    before, after, count = shape(op.operands[0]), shape(op.result), shape_rank(op.operands[1])
    if before is not None and len(before) != count:
        raise op.error(f"expect 'multiples' to have rank {len(before)} but got {count}.")
    if after is not None and len(after) != count:
        if before is not None:
            raise op.error("expect same input and output tensor rank.")
        raise op.error(f"expect 'multiples' array to have length {len(after)} but got {count}.")
    if any(number < 1 and number != -1 for number in constant_shape(op.operands[1]) or ()):
        raise op.error("expect element of 'multiples' to be positive integer or -1.")


@by_signature
def _verify_transpose(op: Operation) -> None:
    before, after, order = shape(op.operands[0]), shape(op.result), op.integers("perms")
    for name, found in (("input", before), ("output", after)):
        if found is None or len(found) == len(order):
            continue
        if name == "output" and before is not None:
            raise op.error("expected input tensor rank to equal result tensor rank")
        raise op.error(
            f"expected perms attribute to have size {len(found)} ({name} rank) "
            f"but got size {len(order)}"
        )
    if sorted(order) != list(range(len(order))):
        raise op.error("expected valid permutation indices")
    if before is None or after is None:
        return
    if DYNAMIC not in before + after and wrap(prod(before)) != wrap(prod(after)):
        raise op.error(
            "expected input1 and output to have same numbers of elements, "
            f"got {wrap(prod(before))} and {wrap(prod(after))}"
        )
    for dim, source in enumerate(order):
        if differ(before[source], after[dim]):
            raise op.error(
                f"expected output tensor dim {dim} to match input dim {source} "
                f"with value of {before[source]}"
            )


def _as_reshape(op: Operation) -> Step | list[Step]:
    source, wanted = op.operands
    sizes = entries(wanted, rank := shape_rank(wanted))
    return Reshape(op.result, source, sizes, infers=True) if len(sizes) == rank else []


def _as_slice(op: Operation) -> Step | list[Step]:
    starts, sizes = (entries(value, shape_rank(value)) for value in op.operands[1:])
    if not 0 < (rank := len(sizes)) == len(starts):
        return []
    return Slice(op.result, op.operands[0], starts, sizes, [1] * rank, range(rank), to_end=True)


_INPUT, _OUTPUT = {"input1": AT_LEAST_1D}, {"output": AT_LEAST_1D}

OPS = [
    OpDef(
        "tosa.concat",
        FORMAT,
        operands={"input1": variadic(AT_LEAST_1D)},
        attributes=AXIS,
        results=_OUTPUT,
        meaning=concatenates("axis"),
        effects=PURE,
        checks=[_verify_concat],
    ),
    OpDef(
        "tosa.reshape",
        FORMAT,
        operands={"input1": TENSOR, "shape": SHAPE},
        results={"output": TENSOR},
        meaning=_as_reshape,
        effects=PURE,
        checks=[resolvable_shapes, keeps_element, _verify_reshape],
    ),
    OpDef(
        "tosa.reverse",
        FORMAT,
        operands=_INPUT,
        attributes=AXIS,
        results=_OUTPUT,
        effects=PURE,
        checks=[keeps_element, _verify_reverse],
    ),
    OpDef(
        "tosa.slice",
        FORMAT,
        operands={**_INPUT, **named("start size", SHAPE)},
        results=_OUTPUT,
        meaning=_as_slice,
        effects=PURE,
        checks=[resolvable_shapes, keeps_element, _verify_slice],
    ),
    OpDef(
        "tosa.tile",
        FORMAT,
        operands={**_INPUT, "multiples": SHAPE},
        results=_OUTPUT,
        effects=PURE,
        checks=[resolvable_shapes, keeps_element, _verify_tile],
    ),
    OpDef(
        "tosa.transpose",
        FORMAT,
        operands=_INPUT,
        attributes={"perms": I32_DENSE_ARRAY},
        results=_OUTPUT,
        meaning=transposes("perms"),
        effects=PURE,
        checks=[
            holds(
                "all of {input1, output} have same element type",
                lambda op: element(op.operands[0]) is element(op.result),
            ),
            _verify_transpose,
        ],
    ),
]
