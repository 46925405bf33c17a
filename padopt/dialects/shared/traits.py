"""Checks that ops of many dialects have in common."""

from collections.abc import Callable, Iterable, Sequence

from padopt.dialects.shared.constraints import VALUE_CONTAINERS
from padopt.ir import Operation, Type
from padopt.ir.operation import types_of
from padopt.ir.types import (
    DYNAMIC,
    RankedType,
    ShapedType,
    TensorType,
    VectorType,
    compatible_shapes,
    shape_of,
)
from padopt.schema import Check, split_groups


def holds(summary: str, test: Callable[[Operation], bool]) -> Check:
    """A rule that mlir-opt words as "failed to verify that <summary>"."""

    def check(op: Operation) -> None:
        if not test(op):
            raise op.error(f"failed to verify that {summary}")

    return check


def all_types(op: Operation) -> list[Type]:
    return [value.type for value in (*op.operands, *op.results)]


def quoted(types: Iterable[Type]) -> str:
    """A list of types as a diagnostic shows it: `'f32', 'i32'`."""
    return ", ".join([f"'{type_}'" for type_ in types])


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


def same_operands_and_result_type(op: Operation) -> None:
    first = op.results[0].type
    for type_ in (*types_of(op.results), *types_of(op.operands)):
        if type_ is first:
            continue
        if not (
            isinstance(type_, ShapedType)
            and isinstance(first, ShapedType)
            and type_.element is first.element
            and compatible_shapes(shape_of(type_), shape_of(first))
        ):
            raise op.error("requires the same type for all operands and results")
        is_encoded = isinstance(first, TensorType) and first.encoding
        if is_encoded and isinstance(type_, TensorType) and type_.encoding is not is_encoded:
            raise op.error("requires the same encoding for all operands and results")


def same_type_operands(op: Operation) -> None:
    if len(set(types_of(op.operands))) > 1:
        raise op.error("requires all operands to have the same type")


def same_operands_and_result_shape(op: Operation) -> None:
    if not have_compatible_shapes(all_types(op)):
        raise op.error("requires the same shape for all operands and results")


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

    def check(op: Operation) -> None:
        if not test(op.operands[0].type, op.result.type):
            plural = "s" * (len(op.operands) > 1)
            raise op.error(
                f"operand type{plural} {quoted(types_of(op.operands))} and result type "
                f"'{op.result.type}' are cast incompatible"
            )

    return check


def infers(result_types: Callable[[Operation], list[Type]]) -> Check:
    """A region check: the results must be those that the op's operands imply."""

    def check(op: Operation) -> None:
        inferred, written = result_types(op), types_of(op.results)
        if inferred != written:
            fault = op.plain_error(
                f"'{op.name}' op inferred type(s) {quoted(inferred)} are incompatible with "
                f"return type(s) of operation {quoted(written)}"
            )
            fault.further.append(op.error("failed to infer returned types").diagnostic)
            raise fault

    return check


def check_dynamic_size_count(op: Operation, type_: Type, found: int) -> None:
    if found != (wanted := (shape_of(type_) or ()).count(DYNAMIC)):
        raise op.error(f"incorrect number of dynamic sizes, has {found}, expected {wanted}")


def all_same_type(*names: str) -> Check:
    """The named operands and results have one type."""

    def test(op: Operation) -> bool:
        assert op.definition is not None
        groups = op.definition.operand_groups(op) | split_groups(op.definition.results, op.results)
        return len({value.type for name in names for value in groups[name]}) == 1

    return holds(f"all of {{{', '.join(names)}}} have same type", test)
