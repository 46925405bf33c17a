"""The dynamic sizes of StableHLO's tensors. The verifier has seen to the static ones."""

from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import Sizes, unknown_size
from padopt.analysis.operators import any_of, at_least, equal
from padopt.analysis.ops.regions import visit_unknown
from padopt.analysis.ops.reshapes import require_same_count
from padopt.analysis.ops.shapes import best_known, concatenate, give_result, require_same_sizes
from padopt.analysis.ops.stablehlo_numbers import Numbers, numbers_in
from padopt.analysis.state import Handler, State
from padopt.dialects.stablehlo.dots import result_dimensions
from padopt.dialects.stablehlo.elementwise import ELEMENTWISE
from padopt.ir import Operation
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import RankedType


def sizes_of(state: State, op: Operation, number: int = 0) -> Sizes:
    """Those of a ranked operand."""
    return state.frame.sizes(op.operands[number]) or ()


def _require_equal(state: State, op: Operation, dim: int, other_dim: int) -> None:
    """Of a dimension of each of the first two operands."""
    size, other = sizes_of(state, op)[dim], sizes_of(state, op, 1)[other_dim]
    numbers = {"operand": 0, "dim": dim, "other": 1, "other_dim": other_dim}
    goal, culprits = equal(size, other), op.operands[:2]
    state.require(op, Kind.OPERAND_SIZES, goal, culprits, size=size, other_size=other, **numbers)


def _elementwise(state: State, op: Operation) -> None:
    """Scalar operands stand for every element."""
    shaped = [number for number in range(len(op.operands)) if sizes_of(state, op, number)]
    for number in shaped[1:]:
        require_same_sizes(state, op, shaped[0], number)
    if shaped:
        columns = zip(*[sizes_of(state, op, number) for number in shaped], strict=False)
        give_result(state, op, list(map(best_known, columns)), op.operands)


def _same_shapes(state: State, op: Operation) -> None:
    """Each result has the sizes of the operand at its place."""
    give_result(state, op, state.frame.sizes(op.operands[0]), op.operands[:1])
    for result, operand in zip(op.results[1:], op.operands[1:], strict=False):
        state.frame.bind(result, state.frame.sizes(operand))


def _reduce(state: State, op: Operation) -> None:
    reduced = op.integers("dimensions")
    kept = tuple([size for dim, size in enumerate(sizes_of(state, op)) if dim not in reduced])
    give_result(state, op, kept, op.operands[:1])
    state.frame.bind_all(op.results[1:], [kept] * (len(op.results) - 1))


def _transpose(state: State, op: Operation) -> None:
    sizes = sizes_of(state, op)
    give_result(state, op, [sizes[dim] for dim in op.integers("permutation")], op.operands)


def _asked_for(state: State, op: Operation) -> Numbers | None:
    """The sizes of the result: those of its type, or those that the last operand holds."""
    if not op.name.startswith("stablehlo.dynamic_"):
        return state.frame.sizes(op.result)
    sizes, culprits = numbers_in(op.operands[-1], state.frame), op.operands[-1:]
    for dim, size in enumerate(sizes or ()):
        found = state.require(
            op, Kind.NEGATIVE_SIZE, at_least(size, 0), culprits, dim=dim, size=size
        )
        if found is Verdict.WRONG:
            return None
    give_result(state, op, sizes, culprits)
    return sizes if sizes and len(sizes) == op.result.type_as(RankedType).rank else None


def _iota(state: State, op: Operation) -> None:
    _asked_for(state, op)


def _reshape(state: State, op: Operation) -> None:
    if (sizes := _asked_for(state, op)) is not None:
        require_same_count(state, op, sizes)


def _broadcast(state: State, op: Operation) -> None:
    if not (wanted := _asked_for(state, op)):
        return
    pairs = zip(sizes_of(state, op), op.integers("broadcast_dimensions"), strict=True)
    for dim, (size, target) in enumerate(pairs):
        goal = any_of([equal(size, 1), equal(size, wanted[target])])
        numbers = {"dim": dim, "size": size, "result": wanted[target]}
        state.require(op, Kind.STRETCH, goal, op.operands, **numbers)


def _dot(state: State, op: Operation) -> None:
    lhs, rhs = sizes_of(state, op), sizes_of(state, op, 1)
    _require_equal(state, op, len(lhs) - 1, 0)
    give_result(state, op, lhs[:-1] + rhs[1:], op.operands)


def _dot_general(state: State, op: Operation) -> None:
    numbers = op.attr("dot_dimension_numbers", DialectAttr)
    for role in ("batching", "contracting"):
        sides = [numbers[f"{side}_{role}_dimensions"] for side in ("lhs", "rhs")]
        for dim, other_dim in zip(*sides, strict=True):
            _require_equal(state, op, dim, other_dim)
    sizes = [sizes_of(state, op, side)[dim] for side, dim in result_dimensions(op, numbers)]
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
    if given := numbers_in(op.operands[1], state.frame):
        sizes = list(sizes_of(state, op))
        sizes[op.integer("dimension")] = given[0]
        give_result(state, op, sizes, op.operands)


def _family(names: str, handler: Handler) -> dict[str, Handler]:
    return {f"stablehlo.{name}": handler for name in names.split()}


_SIZES: dict[str, Handler] = {
    **_family(
        "all_reduce batch_norm_inference cholesky collective_broadcast collective_permute "
        "optimization_barrier reverse scatter sort",
        _same_shapes,
    ),
    **_family("reshape dynamic_reshape", _reshape),
    **_family("broadcast_in_dim dynamic_broadcast_in_dim", _broadcast),
    **_family("gather dynamic_gather", _gather),
    "stablehlo.concatenate": lambda state, op: concatenate(state, op, op.integer("dimension")),
    "stablehlo.dot": _dot,
    "stablehlo.dot_general": _dot_general,
    "stablehlo.dynamic_iota": _iota,
    "stablehlo.map": _elementwise,
    "stablehlo.reduce": _reduce,
    "stablehlo.set_dimension_size": _resize,
    "stablehlo.transpose": _transpose,
}


def _any_op(state: State, op: Operation) -> None:
    visit_unknown(state, op)
    types = [value.type for value in (*op.operands, *op.results)]
    is_static = all(isinstance(type_, RankedType) and type_.is_static for type_ in types)
    if not op.results or (is_static and not op.name.startswith("stablehlo.dynamic_")):
        return
    if op.definition and op.definition.has(ELEMENTWISE):
        _elementwise(state, op)
    elif handler := _SIZES.get(op.name):
        handler(state, op)


HANDLERS: dict[str, Handler] = {"stablehlo.*": _any_op, "chlo.*": _any_op}
