"""Ops that regroup the elements of a tensor, vector or memref."""

from padopt.analysis.amounts import PLACEHOLDER, terms_of
from padopt.analysis.facts import Kind, Regrouping, Verdict
from padopt.analysis.frames import Sizes, unknown_size
from padopt.analysis.operators import equal, floor_div, product
from padopt.analysis.ops.shapes import are_sizes, give_result, require_sizes
from padopt.analysis.state import State
from padopt.analysis.terms import Term, low
from padopt.dialects.shared.layouts import strided_layout
from padopt.ir import Operation, Value
from padopt.ir.types import DYNAMIC, MemRefType, shape_of
from padopt.meaning.steps import Reshape


def reshape(state: State, op: Operation, step: Reshape) -> None:
    frame, source, groups, visit = (
        state.frame,
        state.frame.sizes(step.source),
        step.groups,
        state.visit(op),
    )
    is_static = source is shape_of(step.source.type) and tuple(step.sizes) == shape_of(
        step.result.type
    )
    collapses = groups is not None and len(source or ()) > len(step.sizes)
    if collapses and _has_unknown_strides(step.source):
        state.trust(step.result, Verdict.UNKNOWN)  # what it joins may not lie together
    if is_static and not visit:
        return  # the verifier has compared it
    sizes = tuple(terms_of(step.sizes, frame)) if collapses else _asked_for(state, op, step, source)
    if sizes is None or source is None:
        state.trust(step.result, Verdict.UNKNOWN)
    if sizes is None:
        return
    kind = Kind.RESULT_SIZE if groups is None or collapses else Kind.OUTPUT_SHAPE
    give_result(state, op, sizes, op.operands[1:] or op.operands, kind)
    result = frame.sizes(step.result) or sizes
    if source is None or (collapses and not visit):
        return
    if not groups:
        pairs = [(source, sizes if step.infers else result)]
    elif collapses:
        pairs = [
            (tuple(source[d] for d in group), (size,))
            for group, size in zip(groups, result, strict=False)
        ]
    else:
        pairs = [
            ((size,), tuple(result[d] for d in group))
            for size, group in zip(source, groups, strict=False)
        ]
    for dim, (before, after) in enumerate(pairs):
        count, total = product(before), product(after)
        if groups and not collapses:
            kind, shown = Kind.EXPANSION, {"dim": dim, "size": count, "product": total}
        else:
            kind, shown = Kind.ELEMENT_COUNT, {"count": count, "result": total}
        verdict = state.require(op, kind, equal(count, total), op.operands, **shown)
        state.trust(step.result, verdict)
        if visit:
            visit.regroupings.append(Regrouping(before, after, verdict))


def _has_unknown_strides(value: Value) -> bool:
    if not isinstance(value.type, MemRefType) or value.type.layout is None:
        return False
    layout = strided_layout(value.type)
    return layout is None or DYNAMIC in (*layout.strides, *value.type.shape[1:])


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
