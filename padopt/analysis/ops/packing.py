"""`linalg.pack` and `linalg.unpack`."""

from padopt.analysis.amounts import terms_of
from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import Frame
from padopt.analysis.operators import at_least, equal, less, modulo
from padopt.analysis.origins import padded_dims
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, low
from padopt.dialects.shared.mixed import mixed_of
from padopt.ir import Operation
from padopt.ir.attributes import DenseArrayAttr
from padopt.meaning.steps import Pad, Reshape, Step, Transpose


def _relayout(state: State, op: Operation) -> None:
    frame, is_pack = state.frame, op.name == "linalg.pack"
    source, dest = map(frame.sizes, op.operands[:2])
    frame.bind_all(op.results, [dest])
    for step in frame.steps(op)[:-1]:
        _bind_between(step, frame)
    plain, tiled = (source, dest) if is_pack else (dest, source)
    written, positions = mixed_of(op, "inner_tiles"), op.integers("inner_dims_pos")
    if plain is None or tiled is None or len(tiled) != len(plain) + len(written):
        return
    permutation = op.optional_attr("outer_dims_perm", DenseArrayAttr)
    order = permutation.values if permutation and permutation.values else range(len(plain))
    counts = dict(zip(order, tiled, strict=False))
    for place, dim in enumerate(order):
        if dim not in positions and not _agree(state, op, plain[dim], tiled[place], dim, place):
            return
    must_divide = is_pack and not op.group("padding_value")
    for dim, given, inner in zip(positions, written, tiled[len(plain) :], strict=True):
        size, tile = plain[dim], frame.integer(given)
        checks: list[tuple[Kind, Term, Term]] = [
            (Kind.EMPTY_TILE, at_least(tile, 1), size),
            (Kind.TILE_SIZE, equal(tile, inner), inner),
        ]
        if must_divide and low(tile) > 0:
            checks.append((Kind.PARTIAL_TILE, equal(modulo(size, tile), 0), size))
        checks.append((Kind.TILE_COUNT, at_least(counts[dim] * tile, size), size))
        checks.append((Kind.SURPLUS_TILE, less((counts[dim] - 1) * tile, size), size))
        for kind, goal, shown in checks:
            numbers = {"dim": dim, "size": shown, "tile": tile}
            if kind in (Kind.TILE_COUNT, Kind.SURPLUS_TILE):
                numbers["count"] = counts[dim]
            if state.require(op, kind, goal, (given, *op.operands[:2]), **numbers) is Verdict.WRONG:
                return


def _bind_between(step: Step, frame: Frame) -> None:
    """The sizes of a value between two steps. The op's own checks cover them."""
    match step:
        case Pad(result):
            frame.bind(result, tuple(row.result for row in padded_dims(step, frame)))
        case Reshape(result, _, sizes):
            frame.bind(result, tuple(terms_of(sizes, frame)))
        case Transpose(result, source, order) if before := frame.sizes(source):
            frame.bind(result, tuple(before[dim] for dim in order))


def _agree(state: State, op: Operation, plain: Term, tiled: Term, dim: int, place: int) -> bool:
    """Whether an untiled dimension, which is at `place` once packed, may keep its size."""
    sides = [(dim, plain), (place, tiled)]
    (dim, size), (other_dim, other_size) = sides if op.name == "linalg.pack" else sides[::-1]
    numbers = {"dim": dim, "size": size, "other_dim": other_dim, "other_size": other_size}
    goal, culprits = equal(size, other_size), op.operands[:2]
    found = state.require(op, Kind.OPERAND_SIZES, goal, culprits, operand=0, other=1, **numbers)
    return found is not Verdict.WRONG


HANDLERS: dict[str, Handler] = {"linalg.pack": _relayout, "linalg.unpack": _relayout}
