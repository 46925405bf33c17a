"""Structured linalg ops, through their indexing maps."""

from collections.abc import Sequence

from padopt.analysis.amounts import term_for
from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import LoopIndices, Sizes
from padopt.analysis.operators import equal
from padopt.analysis.ops.accumulators import check_initialized
from padopt.analysis.ops.affine import divisors
from padopt.analysis.ops.arithmetic import require_divisor
from padopt.analysis.ops.loops import run_body
from padopt.analysis.ops.regions import entry_block, visit_unknown
from padopt.analysis.ops.shapes import best_known, fill_destination
from padopt.analysis.paths import DEAD
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term
from padopt.ir import Operation, Value
from padopt.ir.affine import AffineMap, Dim
from padopt.ir.types import ComplexType, FloatType, IndexType, IntegerType, VectorType
from padopt.meaning.steps import Structure
from padopt.text.records import Record

_PASSED_WHOLE = (FloatType, IntegerType, IndexType, ComplexType, VectorType)


class _Claim(Record):
    """One operand's dimension that is indexed by a loop alone, and so gives that loop's size."""

    operand: int
    dim: int
    size: Term


def structured(state: State, op: Operation, structure: Structure) -> None:
    if not _is_consistent(structure):
        visit_unknown(state, op)
        return
    frame, operands = state.frame, [*structure.inputs, *structure.outputs]
    shapes = [frame.sizes(v) if not isinstance(v.type, _PASSED_WHOLE) else () for v in operands]
    key = (*structure.maps, *shapes, state.path)
    loops = state.settled.get(key) if state.visit(op) is None else None
    verdict = Verdict.SAFE
    if loops is None:
        loops, verdict = _check(state, op, operands, shapes, structure.maps)
        if verdict is Verdict.SAFE and loops is not None:
            state.settled[key] = loops
    if state.has_raw_views and any(map(state.may_overreach, operands)):
        verdict = max(verdict, Verdict.UNKNOWN)
    state.count_access(op, verdict)
    if len(op.results) == len(structure.outputs):
        for result, map_, sizes in zip(
            op.results[::-1], structure.maps[::-1], shapes[::-1], strict=False
        ):
            frame.bind(result, _refined(sizes, map_, loops))
    body = entry_block(op) if op.regions else None
    if body and loops is None:
        run_body(state, body, state.path.perhaps(), [], on_data=True)
    elif body and loops is not None:
        frame.loops[op] = counters = LoopIndices(loops)
        path = state.nonempty(loops)
        run_body(state, body, path, counters.values(), on_data=True)
        check_initialized(state, op, structure, body, path)


def _is_consistent(structure: Structure) -> bool:
    """The verifier checks the maps with the body, and so not at all if that is abridged."""
    loops = len(structure.iterators)
    return len(structure.maps) == len(structure.inputs) + len(structure.outputs) and all(
        map_.dims == loops and not map_.symbols for map_ in structure.maps
    )


def _refined(sizes: Sizes | None, map_: AffineMap, loops: Sizes | None) -> Sizes | None:
    """An output's sizes, with what the other operands tell of them."""
    if sizes is None or loops is None or 0 in loops or len(sizes) != len(map_.results):
        return sizes
    return tuple(
        loops[expr.position] if isinstance(expr, Dim) else size
        for size, expr in zip(sizes, map_.results, strict=True)
    )


def _check(
    state: State,
    op: Operation,
    operands: Sequence[Value],
    shapes: Sequence[Sizes | None],
    maps: Sequence[AffineMap],
) -> tuple[Sizes | None, Verdict]:
    """The size of each loop, unless they conflict, and the verdict on all the accesses."""
    ranked = {
        number: sizes
        for number, (sizes, map_) in enumerate(zip(shapes, maps, strict=True))
        if sizes is not None and len(sizes) == len(map_.results)
    }
    claims: list[list[_Claim]] = [[] for _ in range(maps[0].dims if maps else 0)]
    for number, sizes in ranked.items():
        for dim, expr in enumerate(maps[number].results):
            if isinstance(expr, Dim):
                claims[expr.position].append(_Claim(number, dim, sizes[dim]))
    if not all(claims):
        return None, Verdict.UNKNOWN
    loops = tuple(best_known([claim.size for claim in rivals]) for rivals in claims)
    agreements = _check_agreement(state, op, operands, claims, loops)
    verdict = max(agreements, default=Verdict.SAFE)
    visit = state.visit(op)
    if visit:
        visit.loop_sizes = list(loops)
    if verdict is Verdict.WRONG and not visit:
        return None, verdict
    agreed = None if verdict is Verdict.WRONG else loops
    path, counters = state.nonempty(loops), LoopIndices(loops)
    indices = [counters[loop] for loop in range(len(loops))]
    for number, sizes in ranked.items():
        for dim, expr in enumerate(maps[number].results):
            if isinstance(expr, Dim) and not visit:
                continue  # the agreement of sizes covers it
            index, operand = term_for(expr, indices), operands[number]
            for divisor in divisors(expr):
                require_divisor(state, op, term_for(divisor, indices), ())
            culprits = (operand, *operands)
            found = state.require_inside(
                op,
                Kind.MAPPED_INDEX,
                operand,
                dim,
                (index, index),
                sizes[dim],
                culprits,
                path,
                operand=number,
            )
            verdict = max(verdict, found)
            if visit and visit.extents and isinstance(expr, Dim) and path is not DEAD:
                row = visit.extents[-1]
                visit.extents[-1] = row._replace(verdict=max(found, agreements[expr.position]))
    return agreed, verdict if len(ranked) == len(shapes) else max(verdict, Verdict.UNKNOWN)


def _check_agreement(
    state: State, op: Operation, operands: Sequence[Value], claims: list[list[_Claim]], loops: Sizes
) -> list[Verdict]:
    """A verdict for each loop."""
    verdicts = [Verdict.SAFE] * len(claims)
    for loop, rivals in enumerate(claims):
        leader = next(claim for claim in rivals if claim.size == loops[loop])
        for claim in rivals:
            if claim.size == leader.size:
                continue
            a, b = sorted([leader, claim], key=lambda each: each[:2])
            found = state.require(
                op,
                Kind.LOOP_SIZES,
                equal(a.size, b.size),
                [operands[a.operand], operands[b.operand]],
                state.nonempty(loops[:loop] + loops[loop + 1 :]),
                loop=loop,
                **a._asdict(),
                other=b.operand,
                other_dim=b.dim,
                other_size=b.size,
            )
            verdicts[loop] = max(verdicts[loop], found)
    return verdicts


def _index(state: State, op: Operation) -> None:
    counters = state.frame.loops.get(op.parent_op) if op.parent_op else None
    if counters is not None:
        state.frame.bind(op.result, counters[op.integer("dim")])


HANDLERS: dict[str, Handler] = {
    "linalg.index": _index,
    "linalg.softmax": fill_destination,
}
