"""The dynamic sizes of those StableHLO ops that have no meaning on their rows."""

from padopt.analysis.amounts import entries_of
from padopt.analysis.facts import Kind
from padopt.analysis.frames import Sizes, unknown_size
from padopt.analysis.operators import equal
from padopt.analysis.ops.pads import slide
from padopt.analysis.ops.regions import visit_unknown
from padopt.analysis.ops.shapes import (
    are_sizes,
    give_result,
    same_sizes,
)
from padopt.analysis.state import Handler, State
from padopt.dialects.stablehlo.elementwise import ELEMENTWISE
from padopt.dialects.stablehlo.windows import pooling_slides
from padopt.ir import Operation
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import RankedType


def sizes_of(state: State, op: Operation, number: int = 0) -> Sizes:
    """Those of a ranked operand."""
    return state.frame.sizes(op.operands[number]) or ()


def _select_and_scatter(state: State, op: Operation) -> None:
    visit_unknown(state, op)
    counts = slide(state, op, sizes_of(state, op), pooling_slides(op))
    for dim, size in enumerate(sizes_of(state, op, 1)):
        numbers = {"dim": dim, "size": size, "expected": counts[dim]}
        state.require(op, Kind.WINDOW_COUNT, equal(size, counts[dim]), op.operands[:2], **numbers)
    give_result(state, op, sizes_of(state, op), op.operands[:1])


def _same_shapes(state: State, op: Operation) -> None:
    """Each result has the sizes of the operand at its place."""
    give_result(state, op, state.frame.sizes(op.operands[0]), op.operands[:1])
    for result, operand in zip(op.results[1:], op.operands[1:], strict=False):
        state.frame.bind(result, state.frame.sizes(operand))


def _iota(state: State, op: Operation) -> None:
    if (sizes := entries_of(op.operands[0], state.frame)) and are_sizes(
        state, op, sizes, op.operands
    ):
        give_result(state, op, sizes, op.operands)


def _gather(state: State, op: Operation) -> None:
    numbers, declared = (
        op.attr("dimension_numbers", DialectAttr),
        state.frame.sizes(op.result) or (),
    )
    sizes = [n for d, n in enumerate(sizes_of(state, op, 1)) if d != numbers["index_vector_dim"]]
    for place in numbers["offset_dims"]:
        sizes.insert(place, declared[place] if place < len(declared) else unknown_size())
    give_result(state, op, sizes, op.operands[1:2])


def _resize(state: State, op: Operation) -> None:
    if given := entries_of(op.operands[1], state.frame):
        sizes = list(sizes_of(state, op))
        sizes[op.integer("dimension")] = given[0]
        give_result(state, op, sizes, op.operands)


_SAME_SHAPES = """all_reduce batch_norm_inference cholesky collective_broadcast collective_permute
    optimization_barrier reverse scatter sort"""
_SIZES: dict[str, Handler] = {
    **{f"stablehlo.{name}": _same_shapes for name in _SAME_SHAPES.split()},
    **dict.fromkeys(("stablehlo.gather", "stablehlo.dynamic_gather"), _gather),
    "stablehlo.dynamic_iota": _iota,
    "stablehlo.map": same_sizes,
    "stablehlo.set_dimension_size": _resize,
}


def _any_op(state: State, op: Operation) -> None:
    visit_unknown(state, op)
    types = [value.type for value in (*op.operands, *op.results)]
    is_static = all(isinstance(type_, RankedType) and type_.is_static for type_ in types)
    if not op.results or (is_static and not op.name.startswith("stablehlo.dynamic_")):
        return
    if op.definition and op.definition.has(ELEMENTWISE):
        same_sizes(state, op)
    elif handler := _SIZES.get(op.name):
        handler(state, op)


HANDLERS: dict[str, Handler] = {
    "stablehlo.*": _any_op,
    "chlo.*": _any_op,
    "stablehlo.select_and_scatter": _select_and_scatter,
}
