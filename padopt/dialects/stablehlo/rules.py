"""Checks, and steps of inference, that many ops share."""

from collections.abc import Callable, Iterable, Sequence
from functools import reduce

from padopt.dialects.shared import traits
from padopt.dialects.shared.traits import all_types, holds
from padopt.dialects.stablehlo.tensors import (
    Extent,
    all_compatible,
    compatible,
    compatible_elements,
    differ,
    extents,
    spell_sizes,
    tensor_of,
)
from padopt.ir import Block, Operation, Type, Value
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.operation import types_of
from padopt.ir.types import DYNAMIC, Shape, TensorType, compatible_shapes, element_of, shape_of
from padopt.schema import Check
from padopt.schema.type_rules import Infers, types_named
from padopt.text import limits


def infers(result_types: Callable[[Operation], list[Type]]) -> list[Check]:
    """An op's `region_checks`, for results that are compatible with the inferred ones."""
    return [Infers(result_types, all_compatible, needs_checks=True)]


def unless_alike(*checks: Check) -> Check:
    """For rules that hold whenever all the types are one, as they nearly always are."""

    def check(op: Operation) -> None:
        first = op.results[0].type if op.results else None
        for value in op.operands:
            if value.type is not first:
                for each in checks:
                    each(op)
                return

    return check


def compatible_types(op: Operation) -> None:
    first, *rest = all_types(op)
    if not all(compatible(type_, first) for type_ in rest):
        raise op.error("requires compatible types for all operands and results")


def compatible_element_types(op: Operation) -> None:
    if not all(compatible_elements(type_, op.result.type) for type_ in all_types(op)):
        raise op.error("requires compatible element types for all operands and results")


def has_operands(op: Operation) -> None:
    if not op.operands:
        raise op.error("expected 1 or more operands, but found 0")


def same_element_type(op: Operation) -> None:
    has_operands(op)
    if len(set(map(element_of, all_types(op)))) > 1:
        raise op.error("requires the same element type for all operands and results")


def same_shape(op: Operation) -> None:
    has_operands(op)
    traits.same_operands_and_result_shape(op)


def all_have(what: str, key: Callable[[Type], object], *names: str) -> Check:
    return holds(
        f"all of {{{', '.join(names)}}} have same {what}",
        lambda op: len({key(type_) for name in names for type_ in types_named(op, name)}) == 1,
    )


def same_element(*names: str) -> Check:
    return all_have("element type", element_of, *names)


def same_length(*names: str) -> Check:
    return holds(
        f"all of {{{', '.join(names)}}} have same size",
        lambda op: len({len(op.integers(name)) for name in names}) == 1,
    )


def _narrowest(op: Operation, dim: int, a: Extent, b: Extent) -> Extent:
    if differ(a.size, b.size):
        raise op.plain_error(f"Mismatched dimension sizes {a.size} and {b.size} in dimension {dim}")
    size, bound = max(a.size, b.size), min({a.bound, b.bound} - {DYNAMIC}, default=DYNAMIC)
    if bound != DYNAMIC and size > bound:
        raise op.plain_error(
            f"Mismatched dimension size {size} and bound {bound} in dimension {dim}"
        )
    return Extent(size, bound if size == DYNAMIC else DYNAMIC)


def _widest(op: Operation, dim: int, a: Extent, b: Extent) -> Extent:
    _narrowest(op, dim, a, b)
    if a == b:
        return a
    return Extent(DYNAMIC, DYNAMIC if DYNAMIC in (a.most, b.most) else max(a.most, b.most))


def narrowest_extent(op: Operation, dim: int, dims: Iterable[Extent]) -> Extent:
    return reduce(lambda a, b: _narrowest(op, dim, a, b), dims)


def merged(op: Operation, types: Sequence[Type], widen: bool = False) -> Type:
    """The most that compatible types say together or, to `widen`, the most that they all say."""
    known = [type_ for type_ in types if isinstance(type_, TensorType)]
    if len(set(known)) < 2:
        return (known or types)[0]
    merge, dims = _widest if widen else _narrowest, extents(known[0])
    for tensor in known[1:]:
        pairs = enumerate(zip(dims, extents(tensor), strict=True))
        dims = [merge(op, dim, a, b) for dim, (a, b) in pairs]
    return tensor_of(known[0].element, dims)


def like_operands(op: Operation) -> list[Type]:
    return [merged(op, types_of(op.operands))]


def check_inferred_shape(op: Operation, shape: Shape) -> None:
    if not compatible_shapes(shape, shape_of(op.result.type)):
        raise op.plain_error(
            f"inferred shape '{spell_sizes(shape)}' is incompatible with return type of "
            f"operation '{op.result.type}'"
        )


def check_distinct(op: Operation, **lists: Sequence[int]) -> None:
    seen = set()
    for dim in [dim for dims in lists.values() for dim in dims]:
        if dim in seen:
            raise op.plain_error(f"has duplicated dimension from {' and '.join(lists)}: {dim}")
        seen.add(dim)


def check_in_range(op: Operation, name: str, dims: Iterable[int], limit: int, what: str) -> None:
    for dim in dims:
        if not 0 <= dim < limit:
            raise op.plain_error(
                f"Expects {name} to be in range [0, {what}) i.e. [0, {limit}). got: {dim}."
            )


def integers_in(attribute: object) -> Sequence[int] | None:
    """Those of a dense attribute, unless it is a splat too large to spell out."""
    if not isinstance(attribute, DenseElementsAttr):
        return None
    is_vast = attribute.is_splat and attribute.type.element_count > limits.RESULTS
    return None if is_vast else attribute.numbers()


def constant_integers(value: Value) -> Sequence[int] | None:
    return integers_in(constant_of(value))


def returned_types(block: Block) -> list[Type]:
    return types_of(block.operations[-1].operands)


def has_terminator(block: Block) -> bool:
    last = block.operations[-1] if block.operations else None
    return last is not None and (last.definition is None or last.definition.terminator)
