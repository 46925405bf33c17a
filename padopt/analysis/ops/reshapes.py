"""Ops that regroup the elements of a tensor or memref."""

from collections.abc import Sequence

from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.operators import at_least, equal, product
from padopt.analysis.ops.shapes import give_result, require_sizes
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term
from padopt.dialects.shared.mixed import join_mixed
from padopt.dialects.shared.reshapes import reassociation
from padopt.ir import Operation
from padopt.ir.types import shape_of


def _collapse(state: State, op: Operation) -> None:
    if (sizes := state.frame.sizes(op.operands[0])) is not None:
        merged = [product(sizes[dim] for dim in group) for group in reassociation(op)]
        give_result(state, op, merged, op.operands)


def _expand(state: State, op: Operation) -> None:
    source, written = state.frame.sizes(op.operands[0]), op.integers("static_output_shape")
    declared = shape_of(op.result.type)
    if source is None or declared is None or len(written) != len(declared):
        return
    if source is shape_of(op.operands[0].type) and len(op.operands) == 1 and written == declared:
        return  # all is static, so the verifier has compared it
    sizes = require_sizes(state, op, join_mixed(written, op.operands[1:]))
    if sizes is None:
        return
    give_result(state, op, sizes, op.operands[1:], Kind.OUTPUT_SHAPE)
    result = state.frame.sizes(op.result) or sizes
    for dim, (size, group) in enumerate(zip(source, reassociation(op), strict=False)):
        total = product(result[each] for each in group)
        goal = equal(size, total)
        state.require(op, Kind.EXPANSION, goal, op.operands, dim=dim, size=size, product=total)


def require_same_count(state: State, op: Operation, sizes: Sequence[Term]) -> None:
    """The result, which has these sizes, holds the elements of the first operand."""
    if (source := state.frame.sizes(op.operands[0])) is not None:
        count, result = product(source), product(sizes)
        goal = equal(count, result)
        state.require(op, Kind.ELEMENT_COUNT, goal, op.operands, count=count, result=result)


def _reshape(state: State, op: Operation) -> None:
    sizes = state.frame.elements(op.operands[1])
    for dim, size in enumerate(sizes or ()):
        goal, culprits = at_least(size, 0), op.operands[1:]
        if (
            state.require(op, Kind.NEGATIVE_SIZE, goal, culprits, dim=dim, size=size)
            is Verdict.WRONG
        ):
            return
    give_result(state, op, sizes, op.operands[1:])
    if (result := state.frame.sizes(op.result)) is not None:
        require_same_count(state, op, result)


HANDLERS: dict[str, Handler] = {
    "tensor.collapse_shape": _collapse,
    "tensor.expand_shape": _expand,
    "tensor.reshape": _reshape,
    "memref.collapse_shape": _collapse,
    "memref.expand_shape": _expand,
    "memref.reshape": _reshape,
}
