"""Ops that create tensors and memrefs, cast them, or pass their sizes on."""

from collections.abc import Sequence

from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import Sizes
from padopt.analysis.operators import at_least, equal
from padopt.analysis.state import Culprits, Handler, State
from padopt.analysis.terms import Term, depends_on_counter
from padopt.ir import Operation, Value
from padopt.ir.affine import AffineMap, Dim
from padopt.ir.types import DYNAMIC, shape_of


def require_sizes(state: State, op: Operation, sizes: Sequence[Value | int]) -> Sizes | None:
    """The sizes as terms. None if one is proved negative."""
    terms = state.frame.integers(sizes)
    for dim, (size, written) in enumerate(zip(terms, sizes, strict=True)):
        is_valid = at_least(size, 0)
        verdict = state.require(op, Kind.NEGATIVE_SIZE, is_valid, [written], dim=dim, size=size)
        if verdict is Verdict.WRONG:
            return None
        if verdict is Verdict.UNKNOWN:
            _assume(state, is_valid)
    return tuple(terms)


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
) -> None:
    """Bind the result to sizes that were worked out, unless its type contradicts them."""
    declared = shape_of(op.results[0].type)
    if sizes is None:
        return
    if declared is not None and len(declared) == len(sizes):
        for dim, (size, result) in enumerate(zip(sizes, declared, strict=True)):
            if result in (DYNAMIC, size):
                continue
            agrees = equal(size, result)
            verdict = state.require(op, kind, agrees, culprits, dim=dim, size=size, result=result)
            if verdict is Verdict.WRONG:
                return
            if verdict is Verdict.UNKNOWN and kind is Kind.CAST_SIZE:
                _assume(state, agrees)
    state.frame.bind(op.results[0], tuple(sizes))


def agree(state: State, op: Operation, kind: Kind, size: Term, expected: Term) -> None:
    state.require(op, kind, equal(size, expected), op.operands[:2], size=size, expected=expected)


def require_same_sizes(
    state: State, op: Operation, first: int, second: int, apart_from: int | None = None
) -> None:
    """Of the operands with these numbers."""
    values = op.operands[first], op.operands[second]
    a, b = map(state.frame.sizes, values)
    if a is None or b is None or a == b or len(a) != len(b):
        return
    for dim, (size, other_size) in enumerate(zip(a, b, strict=True)):
        if dim != apart_from:
            place = {"operand": first, "dim": dim, "other": second, "other_dim": dim}
            goal = equal(size, other_size)
            state.require(
                op, Kind.OPERAND_SIZES, goal, values, size=size, other_size=other_size, **place
            )


def concatenate(state: State, op: Operation, axis: int) -> None:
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


def _cast(state: State, op: Operation) -> None:
    sizes, declared = state.frame.sizes(op.operands[0]), shape_of(op.result.type)
    if sizes is not None and declared is not None and len(sizes) != len(declared):
        state.require(op, Kind.CAST_RANK, 0, op.operands, rank=len(sizes), result=len(declared))
    else:
        give_result(state, op, sizes, op.operands, Kind.CAST_SIZE)


def keep_shape(state: State, op: Operation) -> None:
    give_result(state, op, state.frame.sizes(op.operands[0]), op.operands[:1])


def _same_shapes(state: State, op: Operation) -> None:
    state.frame.bind_all(op.results, state.frame.facts(op.operands))


def _allocate_tensor(state: State, op: Operation) -> None:
    if copied := op.group("copy"):
        state.frame.bind(op.result, state.frame.sizes(copied[0]))
    else:
        create(state, op, op.group("dynamic_sizes"))


def fill_destination(state: State, op: Operation) -> None:
    require_same_sizes(state, op, 0, 1)
    state.frame.bind_all(op.results, [state.frame.sizes(op.operands[1])])


def _rank(state: State, op: Operation) -> None:
    if (sizes := state.frame.sizes(op.operands[0])) is not None:
        state.frame.bind(op.result, len(sizes))


def _transpose(state: State, op: Operation) -> None:
    if sizes := state.frame.sizes(op.operands[0]):
        order = op.attr("permutation", AffineMap).results
        state.frame.bind(op.result, tuple(sizes[d.position] for d in order if isinstance(d, Dim)))


def _metadata(state: State, op: Operation) -> None:
    if sizes := state.frame.sizes(op.operands[0]):
        state.frame.bind_all(op.results[2 : 2 + len(sizes)], sizes)


HANDLERS: dict[str, Handler] = {
    "tensor.empty": lambda state, op: create(state, op, op.operands),
    "tensor.splat": lambda state, op: create(state, op, op.operands[1:]),
    "tensor.concat": lambda state, op: concatenate(state, op, op.integer("dim")),
    "tensor.cast": _cast,
    "tensor.bitcast": keep_shape,
    "tensor.rank": _rank,
    "tensor.scatter": lambda state, op: state.frame.bind(
        op.result, state.frame.sizes(op.operands[1])
    ),
    "memref.alloc": lambda state, op: create(state, op, op.group("dynamicSizes")),
    "memref.alloca": lambda state, op: create(state, op, op.group("dynamicSizes")),
    "memref.realloc": lambda state, op: create(state, op, op.operands[1:]),
    "memref.cast": _cast,
    "memref.memory_space_cast": keep_shape,
    "memref.assume_alignment": keep_shape,
    "memref.distinct_objects": _same_shapes,
    "memref.copy": fill_destination,
    "memref.rank": _rank,
    "memref.transpose": _transpose,
    "memref.extract_strided_metadata": _metadata,
    "bufferization.alloc_tensor": _allocate_tensor,
    "bufferization.clone": keep_shape,
    "bufferization.to_buffer": keep_shape,
    "bufferization.to_tensor": keep_shape,
    "bufferization.materialize_in_destination": fill_destination,
}
