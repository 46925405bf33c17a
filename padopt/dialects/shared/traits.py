"""Checks that ops of many dialects have in common."""

from collections.abc import Callable, Sequence

from padopt.dialects.shared.constraints import VALUE_CONTAINERS
from padopt.ir import Operation, Type
from padopt.ir.operation import types_of
from padopt.ir.types import (
    DYNAMIC,
    RankedType,
    ShapedType,
    VectorType,
    shape_of,
)
from padopt.schema import Check
from padopt.schema.type_rules import by_signature, quoted


def holds(summary: str, test: Callable[[Operation], bool]) -> Check:
    """A rule that mlir-opt words as "failed to verify that <summary>"."""

    def check(op: Operation) -> None:
        if not test(op):
            raise op.error(f"failed to verify that {summary}")

    return check


def all_types(op: Operation) -> list[Type]:
    return [value.type for value in (*op.operands, *op.results)]


def have_compatible_shapes(types: Sequence[Type]) -> bool:
    """Whether all are scalars, or one run-time shape could be that of all."""
    if len({isinstance(type_, ShapedType) for type_ in types}) > 1:
        return False
    if len({isinstance(type_, VectorType) and bool(type_.scalable) for type_ in types}) > 1:
        return False
    shapes = {type_.shape for type_ in types if isinstance(type_, RankedType)}
    if len(shapes) < 2:
        return True
    return len(set(map(len, shapes))) == 1 and all(
        len(set(sizes) - {DYNAMIC}) < 2 for sizes in zip(*shapes, strict=True)
    )


@by_signature
def same_operands_and_result_shape(op: Operation) -> None:
    if not have_compatible_shapes(all_types(op)):
        raise op.error("requires the same shape for all operands and results")


@by_signature
def elementwise(op: Operation) -> None:
    operands = [value.type for value in op.operands if isinstance(value.type, VALUE_CONTAINERS)]
    results = [value.type for value in op.results if isinstance(value.type, VALUE_CONTAINERS)]
    if not operands and not results:
        return
    if not operands:
        raise op.error("if a result is non-scalar, then at least one operand must be non-scalar")
    if not results:
        raise op.error(
            "if an operand is non-scalar, then there must be at least one non-scalar result"
        )
    if len(results) != len(op.results):
        raise op.error("if an operand is non-scalar, then all results must be non-scalar")
    types = operands + results
    if len(set(map(type, types))) > 1 or not have_compatible_shapes(types):
        raise op.error("all non-scalar operands/results must have the same shape and base type")


def castable(test: Callable[[Type, Type], bool]) -> Check:
    """For a cast: `test` takes the first operand's type and the result's."""

    @by_signature
    def check(op: Operation) -> None:
        if not test(op.operands[0].type, op.result.type):
            plural = "s" * (len(op.operands) > 1)
            raise op.error(
                f"operand type{plural} {quoted(types_of(op.operands))} and result type "
                f"'{op.result.type}' are cast incompatible"
            )

    return check


def check_dynamic_size_count(op: Operation, type_: Type, found: int) -> None:
    if found != (wanted := (shape_of(type_) or ()).count(DYNAMIC)):
        raise op.error(f"incorrect number of dynamic sizes, has {found}, expected {wanted}")


def same_type(type_: Type) -> Type:
    """The transform of a `TypeFollows` whose target has the very type of its source."""
    return type_
