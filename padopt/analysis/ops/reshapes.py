"""Ops that regroup the elements of a tensor, vector or memref."""

from padopt.analysis.amounts import PLACEHOLDER, terms_of
from padopt.analysis.facts import Kind
from padopt.analysis.frames import Sizes, unknown_size
from padopt.analysis.operators import equal, floor_div, product
from padopt.analysis.ops.shapes import are_sizes, give_result, require_sizes
from padopt.analysis.state import State
from padopt.analysis.terms import Term, low
from padopt.ir import Operation
from padopt.ir.types import shape_of
from padopt.meaning.steps import Reshape


def reshape(state: State, op: Operation, step: Reshape) -> None:
    frame, source, groups = state.frame, state.frame.sizes(step.source), step.groups
    if source is shape_of(step.source.type) and tuple(step.sizes) == shape_of(step.result.type):
        return  # all is static, so the verifier has compared it
    if groups is not None and len(source or ()) > len(step.sizes):
        give_result(state, op, terms_of(step.sizes, frame), op.operands)
        return
    if (sizes := _asked_for(state, op, step, source)) is None:
        return
    kind = Kind.RESULT_SIZE if groups is None else Kind.OUTPUT_SHAPE
    give_result(state, op, sizes, op.operands[1:] or op.operands, kind)
    result = frame.sizes(step.result) or sizes
    if source is not None and groups is None:
        count, total = product(source), product(sizes if step.infers else result)
        state.require(
            op, Kind.ELEMENT_COUNT, equal(count, total), op.operands, count=count, result=total
        )
    for dim, (size, group) in enumerate(zip(source or (), groups or (), strict=False)):
        total = product(result[each] for each in group)
        state.require(
            op, Kind.EXPANSION, equal(size, total), op.operands, dim=dim, size=size, product=total
        )


def _asked_for(state: State, op: Operation, step: Reshape, source: Sizes | None) -> Sizes | None:
    if not step.infers:
        return require_sizes(state, op, step.sizes)
    wanted = terms_of(step.sizes, state.frame, raw=True)
    if not are_sizes(state, op, wanted, op.operands[1:], PLACEHOLDER):
        return None
    rest = product(size for size in wanted if size != PLACEHOLDER)
    inferred: dict[Term, Term] = {}
    if source is not None and wanted.count(PLACEHOLDER) == 1 and low(rest) > 0:
        inferred[PLACEHOLDER] = floor_div(product(source), rest)
    return tuple(size if low(size) >= 0 else inferred.get(size, unknown_size()) for size in wanted)
