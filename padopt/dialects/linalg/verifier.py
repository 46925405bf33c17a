"""The rules that all structured ops share, and the rows that are bound to them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from padopt.dialects.linalg.structured import (
    CACHE_SIZE,
    Family,
    Maps,
    family_of,
    indexed_shape,
    scalar_type,
    split_operands,
)
from padopt.dialects.shared.constraints import ANY_TYPES, RANKED_TENSOR, SHAPED, variadic
from padopt.dialects.shared.destinations import check_destinations
from padopt.ir import Operation, Type
from padopt.ir.affine import AffineMap, Constant, Dim
from padopt.ir.types import (
    ANY_MEMREF_KIND,
    ANY_TENSOR_KIND,
    DYNAMIC,
    Shape,
    wrap,
)
from padopt.schema import ANY_NUMBER, Check, Form, OpDef
from padopt.schema.effects import computes
from padopt.schema.traits import SEGMENTED

_USUAL_PARTS: dict[str, Any] = {
    "operands": {"inputs": ANY_TYPES, "outputs": variadic(SHAPED)},
    "results": {"result_tensors": variadic(RANKED_TENSOR)},
    "regions": {"region": ANY_NUMBER},
    "traits": SEGMENTED,
}


def structured_op(
    name: str, form: Form, family: Family, region_checks: Sequence[Check] = (), **fields: Any
) -> OpDef:
    """A row with any inputs, shaped outputs and tensor results, unless `fields` say otherwise."""
    fields = _USUAL_PARTS | fields
    inputs, outputs = fields["operands"]
    return OpDef(
        f"linalg.{name}",
        form,
        implicit_terminator="linalg.yield",
        region_checks=[_check_structured, *region_checks],
        meaning=family,
        effects=computes(f"{inputs} {outputs}", outputs),
        **fields,
    )


def _check_structured(op: Operation) -> None:
    family = family_of(op)
    assert family is not None
    check_destinations(op, split_operands(op)[1])
    types = tuple([operand.type for operand in op.operands])
    maps, iterators = family.indexing(op)
    if problem := _operand_problem(types, maps, len(iterators)):
        raise op.error(problem)
    if not op.regions[0].blocks:
        raise op.error("expects to have 1 region with 1 block")
    if len(op.body.arguments) != len(types):
        raise op.error(
            "expected as many non-induction variable region arguments as the number of "
            "input/output operands"
        )
    for argument, type_ in zip(op.body.arguments, types, strict=True):
        if argument.type is not scalar_type(type_):
            raise op.error(
                f"expected type of bb argument #{argument.index} ('{argument.type}') to match "
                f"element or self type of the corresponding operand ('{scalar_type(type_)}')"
            )


@lru_cache(CACHE_SIZE)
def _operand_problem(types: tuple[Type, ...], maps: Maps, loops: int) -> str | None:
    """A message, and no fault, so that the thousands of like ops in a model share the work."""
    has_tensors = any(isinstance(type_, ANY_TENSOR_KIND) for type_ in types)
    if types and has_tensors == any(isinstance(type_, ANY_MEMREF_KIND) for type_ in types):
        return "expected to have pure tensor or buffer semantics"
    if len(maps) != len(types):
        return (
            f"expected the number of indexing_map ({len(maps)}) to be equal to the number of "
            f"input/output operands ({len(types)})"
        )
    shapes = [indexed_shape(type_) for type_ in types]
    sizes: dict[int, int] = {}
    for number, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
        if map_.symbols:
            return f"unexpected symbols in indexing_map #{number}"
        if len(map_.results) != len(shape):
            return (
                f"expected operand #{number} rank ({len(shape)}) to match the result rank of "
                f"indexing_map ({len(map_.results)})"
            )
        for result, size in zip(map_.results, shape, strict=True):
            if isinstance(result, Dim):
                sizes.setdefault(result.position, size)
    dims = max([map_.dims for map_ in maps], default=0)
    if len(sizes) != dims:
        joined = AffineMap(dims, 0, tuple([result for map_ in maps for result in map_.results]))
        return f"invalid indexing maps are non-invertible: ({joined.spell_bare()})"
    if DYNAMIC not in sizes.values():
        last = [sizes[loop] - 1 for loop in range(dims)]
        for number, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
            if problem := _bounds_problem(number, map_, shape, last):
                return problem
    for number, map_ in enumerate(maps):
        if map_.dims != loops:
            return (
                f"expected indexing_map #{number} to have {loops} dim(s) to match the number "
                "of loops"
            )
    return None


def _bounds_problem(number: int, map_: AffineMap, shape: Shape, last: list[int]) -> str | None:
    """Like mlir-opt, this looks only at the first iteration and the last."""
    for dim, (result, size) in enumerate(zip(map_.results, shape, strict=True)):
        is_whole_loop = isinstance(result, Dim) and last[result.position] + 1 == size
        if is_whole_loop or size in (DYNAMIC, 0):
            continue
        corners = [Constant(0)] * len(last), [Constant(index) for index in last]
        ends = [result.substitute(corner) for corner in corners]
        indices = [end.value for end in ends if isinstance(end, Constant)]
        if len(indices) != len(ends):
            return (
                f"expression #{dim} in {map_.spell_bare()} has no value: "
                "it overflows or has an invalid divisor"
            )
        if min(indices) < 0:
            return f"unexpected result less than 0 at expression #{dim} in {map_.spell_bare()}"
        needed = wrap(max(indices) + 1)
        if needed > size or (needed != size and isinstance(result, Dim)):
            bound = "" if isinstance(result, Dim) else "greater than or equal to "
            return (
                f"inferred input/output operand #{number} has shape's dimension #{dim} "
                f"to be {bound}{needed}, but found {size}"
            )
    return None
