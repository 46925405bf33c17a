"""Ops that create tensors and memrefs, cast them, or pass their sizes on."""

from collections.abc import Sequence

from padopt.analysis.amounts import terms_of
from padopt.analysis.facts import IndexSpan, Kind, Verdict
from padopt.analysis.frames import LoopIndices, Sizes, unknown_size
from padopt.analysis.operators import any_of, at_least, equal, select, within
from padopt.analysis.state import Culprits, Handler, State
from padopt.analysis.terms import Term, depends_on_counter, low
from padopt.dialects.shared.layouts import strided_layout
from padopt.ir import Operation, Value
from padopt.ir.types import DYNAMIC, MemRefType, UnrankedMemRefType, shape_of
from padopt.meaning import sole_step
from padopt.meaning.amounts import Amounts, Size, values_in
from padopt.meaning.steps import (
    Broadcast,
    Cast,
    Concat,
    Contraction,
    Copy,
    Elementwise,
    Reduce,
    Transpose,
    Undefined,
)


def require_sizes(state: State, op: Operation, sizes: Amounts) -> Sizes | None:
    """The sizes as terms. None if one is proved negative."""
    terms = terms_of(sizes, state.frame)
    for dim, (size, written) in enumerate(zip(terms, sizes, strict=True)):
        is_valid = at_least(size, 0)
        verdict = state.require(
            op, Kind.NEGATIVE_SIZE, is_valid, values_in(written), dim=dim, size=size
        )
        if verdict is Verdict.WRONG:
            return None
        if verdict is Verdict.UNKNOWN:
            _assume(state, is_valid)
    return tuple(terms)


def are_sizes(
    state: State, op: Operation, sizes: Sequence[Term], culprits: Culprits, least: int = 0
) -> bool:
    """Whether none is proved to be less than `least`."""
    return Verdict.WRONG not in (
        state.require(op, Kind.NEGATIVE_SIZE, at_least(size, least), culprits, dim=dim, size=size)
        for dim, size in enumerate(sizes)
    )


def ranked_sizes(state: State, value: Value, rank: int) -> Sizes:
    """Those of a value that must have this rank."""
    sizes = state.frame.sizes(value)
    if sizes is None or len(sizes) != rank:
        return tuple(unknown_size(value, dim) for dim in range(rank))
    return sizes


def _assume(state: State, condition: Term) -> None:
    """Only of inputs: what an iteration needs says nothing about the other iterations."""
    if not depends_on_counter(condition):
        state.path = state.path.assuming(condition)


def create(state: State, op: Operation, dynamic: Sequence[Value]) -> None:
    """The result has one of the operands for each `?` in its type."""
    shape = shape_of(op.result.type)
    if dynamic and shape is not None and shape.count(DYNAMIC) == len(dynamic):
        given = iter(dynamic)
        sizes = [next(given) if size == DYNAMIC else size for size in shape]
        state.frame.bind(op.result, require_sizes(state, op, sizes))


def give_result(
    state: State,
    op: Operation,
    sizes: Sequence[Term] | None,
    culprits: Culprits,
    kind: Kind = Kind.RESULT_SIZE,
    result: Value | None = None,
) -> None:
    """Bind the result to sizes that were worked out, unless its type contradicts them."""
    value = result or op.results[0]
    declared = shape_of(value.type)
    if sizes is None:
        state.trust(value, Verdict.UNKNOWN if declared is not None else Verdict.SAFE)
        return
    if declared is not None and len(declared) == len(sizes):
        for dim, (size, wanted) in enumerate(zip(sizes, declared, strict=True)):
            if wanted in (DYNAMIC, size):
                continue
            agrees = equal(size, wanted)
            verdict = state.require(op, kind, agrees, culprits, dim=dim, size=size, result=wanted)
            state.trust(value, verdict)
            if verdict is Verdict.WRONG:
                return
            if verdict is Verdict.UNKNOWN and kind is Kind.CAST_SIZE:
                _assume(state, agrees)
    state.frame.bind(value, tuple(sizes))


def agree(state: State, op: Operation, kind: Kind, size: Term, expected: Term) -> Verdict:
    return state.require(
        op, kind, equal(size, expected), op.operands[:2], size=size, expected=expected
    )


def require_same_sizes(
    state: State, op: Operation, first: int, second: int, apart_from: int | None = None
) -> None:
    """Of the operands with these numbers."""
    values = op.operands[first], op.operands[second]
    a, b = map(state.frame.sizes, values)
    if a is None or b is None or a == b or len(a) != len(b):
        return
    for dim in range(len(a)):
        if dim != apart_from:
            _require_equal(state, op, (first, dim), (second, dim))


def _require_equal(state: State, op: Operation, *places: tuple[int, int]) -> Verdict:
    """Of two dimensions, each after the number of its operand."""
    (first, dim), (second, other_dim) = places
    values = op.operands[first], op.operands[second]
    size, other_size = terms_of([Size(values[0], dim), Size(values[1], other_dim)], state.frame)
    shown = {"operand": first, "dim": dim, "size": size, "other": second, "other_dim": other_dim}
    return state.require(
        op, Kind.OPERAND_SIZES, equal(size, other_size), values, other_size=other_size, **shown
    )


def concatenate(state: State, op: Operation, step: Concat) -> None:
    axis = step.dim
    shapes = [sizes for value in op.operands if (sizes := state.frame.sizes(value)) is not None]
    if len(shapes) != len(op.operands) or len(set(map(len, shapes))) != 1:
        return
    if not 0 <= axis < len(shapes[0]):
        return
    for number in range(1, len(shapes)):
        require_same_sizes(state, op, 0, number, apart_from=axis)
    columns = enumerate(zip(*shapes, strict=True))
    joined = [sum(column) if dim == axis else best_known(column) for dim, column in columns]
    give_result(state, op, joined, op.operands)


def best_known(sizes: Sequence[Term]) -> Term:
    """Of sizes that must be equal, the first constant, or else the first that isn't hidden."""
    return min(sizes, key=lambda size: 0 if isinstance(size, int) else 1 + size.hidden)


def _layout_of(value: Value) -> Sequence[int]:
    """The offset and strides of a memref, which a cast may claim to know."""
    if isinstance(value.type, UnrankedMemRefType):
        inner = sole_step(value.defining_op, Cast)
        is_ranked = inner and isinstance(inner.source.type, MemRefType)
        return _layout_of(inner.source) if inner and is_ranked else (DYNAMIC,)
    layout = strided_layout(value.type) if isinstance(value.type, MemRefType) else None
    return (layout.offset, *layout.strides) if layout else ()


def cast(state: State, op: Operation, step: Cast) -> None:
    sizes, declared = state.frame.sizes(op.operands[0]), shape_of(op.result.type)
    if sizes is not None and declared is not None and len(sizes) != len(declared):
        state.require(op, Kind.CAST_RANK, 0, op.operands, rank=len(sizes), result=len(declared))
        state.trust(step.result, Verdict.WRONG)
    else:
        give_result(state, op, sizes, op.operands, Kind.CAST_SIZE)
    if not (isinstance(step.source.type, MemRefType) and step.source.type.layout is None):
        _trust_layout(state, step)


def _trust_layout(state: State, step: Cast) -> None:
    before, after = _layout_of(step.source), _layout_of(step.result)
    if any(new not in (DYNAMIC, old) for old, new in zip(before, after, strict=False)):
        state.trust(step.result, Verdict.UNKNOWN)


def keep_shape(state: State, op: Operation) -> None:
    give_result(state, op, state.frame.sizes(op.operands[0]), op.operands[:1])


def _same_shapes(state: State, op: Operation) -> None:
    state.frame.bind_all(op.results, state.frame.facts(op.operands))


def fill_destination(state: State, op: Operation) -> None:
    require_same_sizes(state, op, 0, 1)
    state.frame.bind_all(op.results, [state.frame.sizes(op.operands[1])])


def _rank(state: State, op: Operation) -> None:
    if (sizes := state.frame.sizes(op.operands[0])) is not None:
        state.frame.bind(op.result, len(sizes))


def transpose(state: State, op: Operation, step: Transpose) -> None:
    sizes = state.frame.sizes(step.source)
    if sizes is not None and sorted(step.order) == list(range(len(sizes))):
        give_result(state, op, [sizes[dim] for dim in step.order], op.operands, result=step.result)


def undefined(state: State, op: Operation, step: Undefined) -> None:
    if op.operands:
        state.frame.bind(step.result, require_sizes(state, op, step.sizes))


def copy(state: State, op: Operation, step: Copy) -> None:
    if step.target:
        fill_destination(state, op)
    else:
        give_result(state, op, state.frame.sizes(step.source), [step.source])


def broadcast(state: State, op: Operation, step: Broadcast) -> None:
    if (wanted := require_sizes(state, op, step.sizes)) is None:
        return
    give_result(state, op, wanted, op.operands[1:], result=step.result)
    pairs = zip(state.frame.sizes(step.source) or (), step.dims, strict=False)
    for dim, (size, target) in enumerate(pairs):
        goal = any_of([equal(size, 1), equal(size, wanted[target])])
        state.require(
            op, Kind.STRETCH, goal, op.operands, dim=dim, size=size, result=wanted[target]
        )


def reduce(state: State, op: Operation, step: Reduce) -> None:
    if (sizes := state.frame.sizes(step.source)) is not None:
        for axis in step.dims:
            goal = within(axis, len(sizes))
            if state.require(op, Kind.AXIS, goal, [step.source], first=axis, size=len(sizes)):
                return
        dims = [d for d in range(len(sizes)) if step.keeps_dims or d not in step.dims]
        kept = [1 if dim in step.dims else sizes[dim] for dim in dims]
        give_result(state, op, kept, [step.source], result=step.result)


def contract(state: State, op: Operation, step: Contraction) -> None:
    *sides, kept = step.loops
    lhs, rhs = (
        dict(zip(loops, ranked_sizes(state, factor, len(loops)), strict=True))
        for loops, factor in zip(sides, step.factors, strict=True)
    )
    verdicts = {}
    for loop in [loop for loop in lhs if loop in rhs]:
        if step.zero_points:  # matrices, of which we can speak plainly
            verdicts[loop] = agree(
                state, op, Kind.BATCH if loop in kept else Kind.CONTRACTION, lhs[loop], rhs[loop]
            )
        else:
            verdicts[loop] = _require_equal(
                state, op, (0, sides[0].index(loop)), (1, sides[1].index(loop))
            )
    if visit := state.visit(op):
        visit.loop_sizes = [size for _, size in sorted((rhs | lhs).items())]
        for factor, loops in zip(step.factors, (lhs, rhs), strict=True):
            for dim, (loop, size) in enumerate(loops.items()):
                index, verdict = (
                    LoopIndices(tuple(visit.loop_sizes))[loop],
                    verdicts.get(loop, Verdict.SAFE),
                )
                least, most = state.solver.extremes((index, index), state.path)
                visit.extents.append(
                    IndexSpan(factor, dim, index, index, least, most, size, verdict)
                )
    sizes = [best_known([each[loop] for each in (lhs, rhs) if loop in each]) for loop in kept]
    give_result(state, op, sizes, step.factors)


def same_sizes(state: State, op: Operation, step: Elementwise | None = None) -> None:
    """Of the step's operands and result, or else of the op's."""
    operands = [each for each in step.operands if isinstance(each, Value)] if step else op.operands
    given, broadcasts = list(map(state.frame.sizes, operands)), bool(step and step.broadcasts)
    if broadcasts and None in given:
        return
    rank = max((len(sizes or ()) for sizes in given), default=0)
    numbers = [
        number
        for number, each in enumerate(op.operands)
        if each in operands and len(state.frame.sizes(each) or ()) == rank > 0
    ]
    shapes = [state.frame.sizes(op.operands[number]) or () for number in numbers]
    if not shapes or sum(set(sizes or ()) - {1} != set() for sizes in given) > sum(
        set(sizes) != {1} for sizes in shapes
    ):
        return  # one of a lower rank has a say
    if not broadcasts:
        for number in numbers[1:]:
            require_same_sizes(state, op, numbers[0], number)
        merged = list(map(best_known, zip(*shapes, strict=True)))
    else:
        merged = []
        for dim, column in enumerate(zip(*shapes, strict=True)):
            if (
                size := _stretched(state, op, dim, dict(zip(numbers, column, strict=True)))
            ) is None:
                return
            merged.append(size)
    give_result(
        state, op, merged, [op.operands[n] for n in numbers], result=step.result if step else None
    )


def _stretched(state: State, op: Operation, dim: int, sizes: dict[int, Term]) -> Term | None:
    """The size to which those of the operands with these numbers are broadcast."""
    leader, culprits = 0, [op.operands[number] for number in sizes]
    size: Term = 1
    for number, other in sizes.items():
        if size == 1:
            leader, size = number, other
        elif other not in (1, size):
            goal = any_of([equal(size, other), equal(size, 1), equal(other, 1)])
            shown = {"operand": leader, "dim": dim, "size": size, "other": number, "other_dim": dim}
            if (
                state.require(op, Kind.BROADCAST, goal, culprits, other_size=other, **shown)
                is Verdict.WRONG
            ):
                return None
            size = other if low(other) > 1 else select(equal(size, 1), other, size)
    return size


HANDLERS: dict[str, Handler] = {
    "tensor.rank": _rank,
    "tensor.scatter": lambda state, op: state.frame.bind(
        op.result, state.frame.sizes(op.operands[1])
    ),
    "memref.realloc": lambda state, op: create(state, op, op.operands[1:]),
    "memref.distinct_objects": _same_shapes,
    "memref.rank": _rank,
}
