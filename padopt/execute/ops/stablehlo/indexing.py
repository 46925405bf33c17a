"""Gathers, scatters and sorting."""

from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from padopt.dialects.stablehlo.windows import pooling_slides
from padopt.execute.arrays import Array, defined, spell_shape
from padopt.execute.folds import converted
from padopt.execute.kernels import kernel
from padopt.execute.lanes import out_of_bounds
from padopt.execute.machine import Machine
from padopt.execute.numbers import Data, number_type
from padopt.execute.reductions import apply_block, windows
from padopt.execute.settings import Latitude
from padopt.execute.stops import Trap
from padopt.ir import Block, Operation
from padopt.ir.parametrized import DialectAttr


def _places(
    starts: Array,
    vector_dim: int,
    mapped: Sequence[int],
    batching: dict[int, int],
    window: dict[int, int],
    highest: Sequence[int] | None,
    rank: int,
) -> list[Data]:
    """For each dimension of the operand, an index over the batch's dimensions and the window's.

    `batching` has the dimension of `starts` for some of the operand's, and `window` a size.
    """
    vectors = defined(starts, "an index")
    if vectors.dtype == np.uint64:
        vectors = np.minimum(vectors, np.uint64(1 << 62))
    vectors = vectors[None] if vector_dim == vectors.ndim else np.moveaxis(vectors, vector_dim, 0)
    vectors = np.clip(vectors.astype(np.int64), -(1 << 62), 1 << 62)
    shape = (*vectors.shape[1:], *window.values())
    grid = np.indices(shape, sparse=True)
    places = []
    for dim in range(rank):
        index: Data = np.zeros((), np.int64)
        if dim in mapped:
            index = vectors[mapped.index(dim)].reshape(vectors.shape[1:] + (1,) * len(window))
            index = index if highest is None else np.clip(index, 0, highest[dim])
        if dim in batching:
            index = index + grid[batching[dim] - (batching[dim] > vector_dim)]
        if dim in window:
            index = index + grid[vectors.ndim - 1 + list(window).index(dim)]
        places.append(np.broadcast_to(index, shape))
    return places


@kernel("stablehlo.gather", "stablehlo.dynamic_gather")
def _gather(m: Machine, op: Operation, operand: Array, starts: Array, *given: Array) -> Array:
    numbers, offsets = (n := op.attr("dimension_numbers", DialectAttr)), n["offset_dims"]
    sizes = defined(given[0], "a size").tolist() if given else op.integers("slice_sizes")
    highest = [whole - size for whole, size in zip(operand.shape, sizes, strict=True)]
    if min([*highest, *sizes], default=0) < 0:
        raise Trap(
            f"takes slices of sizes {list(sizes)} from the shape {spell_shape(operand.shape)}"
        )
    batching = dict(
        zip(numbers["operand_batching_dims"], numbers["start_indices_batching_dims"], strict=True)
    )
    dropped = (*numbers["collapsed_slice_dims"], *batching)
    window = {dim: size for dim, size in enumerate(sizes) if dim not in dropped}
    batch = [size for dim, size in enumerate(starts.shape) if dim != numbers["index_vector_dim"]]
    m.reserve(prod(batch) * prod(window.values()), operand.data.dtype)
    places = _places(
        starts,
        numbers["index_vector_dim"],
        numbers["start_index_map"],
        batching,
        window,
        highest,
        len(sizes),
    )
    found = operand[tuple(places)].broadcast((*batch, *window.values()))
    return found.moved(lambda data: np.moveaxis(data, range(len(batch), data.ndim), offsets))


def _combine_at(
    m: Machine, body: Block, wholes: Sequence[Array], places: Data, updates: Sequence[Array]
) -> list[Array]:
    """Combine each update into its flat place. Those that share one take turns, in order."""
    elements = [number_type(argument.type) for argument in body.arguments]
    results = [
        converted(*pair).copy().reshape([-1]) for pair in zip(wholes, elements, strict=False)
    ]
    updates = [converted(*pair) for pair in zip(updates, elements, strict=False)]
    order = np.argsort(places, kind="stable")
    turns = np.arange(len(order)) - np.searchsorted(places[order], places[order])
    by_turn = order[np.argsort(turns, kind="stable")]
    for chosen in np.split(by_turn, np.cumsum(np.bincount(turns))[:-1]):
        where = places[chosen]
        arguments = [each[where] for each in results] + [each[chosen] for each in updates]
        for result, new in zip(results, apply_block(m, body, arguments), strict=True):
            result.assign(where, new)
    return [result.reshape(wholes[0].shape) for result in results]


@kernel("stablehlo.scatter")
def _scatter(m: Machine, op: Operation, *operands: Array) -> list[Array]:
    """Each element that would land outside is dropped."""
    count, numbers = len(op.results), op.attr("scatter_dimension_numbers", DialectAttr)
    inputs, starts, updates = operands[:count], operands[count], operands[count + 1 :]
    shape, inner = inputs[0].shape, numbers["update_window_dims"]
    batching = dict(
        zip(numbers["input_batching_dims"], numbers["scatter_indices_batching_dims"], strict=True)
    )
    kept = [d for d in range(len(shape)) if d not in (*numbers["inserted_window_dims"], *batching)]
    window = dict(zip(kept, [updates[0].shape[dim] for dim in inner], strict=True))
    mapped = numbers["scatter_dims_to_operand_dims"]
    places = _places(
        starts, numbers["index_vector_dim"], mapped, batching, window, None, len(shape)
    )
    order = [dim for dim in range(len(updates[0].shape)) if dim not in inner] + list(inner)
    ordered = [update.transpose(order) for update in updates]
    inside, flat = np.ones(ordered[0].shape, bool), np.zeros(ordered[0].shape, np.int64)
    for place, size in zip(places, shape, strict=True):
        inside &= (place >= 0) & (place < size)
        flat = np.asarray(flat * size + place)
    return _combine_at(m, op.body, inputs, flat[inside], [update[inside] for update in ordered])


@kernel("stablehlo.select_and_scatter")
def _select_and_scatter(
    m: Machine, op: Operation, operand: Array, source: Array, initial: Array
) -> list[Array]:
    slides, rank = pooling_slides(op), len(operand.shape)
    numbered = Array(np.arange(operand.data.size).reshape(operand.shape))
    places = windows(m, numbered, slides, Array(np.int64(-1))).data  # padding is never selected
    flat, best = operand.reshape([-1]), np.full(source.shape, -1)
    for offset in np.ndindex(places.shape[rank:]):
        other = places[(..., *offset)]
        (stays,) = apply_block(m, op.body, [flat[best], flat[other]])
        best = np.where((other < 0) | ((best >= 0) & defined(stays, "a condition")), best, other)
    body, chosen = op.regions[1].blocks[0], best >= 0
    return _combine_at(m, body, [initial.broadcast(operand.shape)], best[chosen], [source[chosen]])


@kernel("stablehlo.torch_index_select")
def _index_select(m: Machine, op: Operation, operand: Array, index: Array) -> Array:
    dim, batch = op.integer("dim") % len(operand.shape), op.integer("batch_dims")
    batch += len(index.shape) * (batch < 0)
    given = defined(index, "an index").astype(np.int64)
    chosen = np.clip(given, 0, operand.shape[dim] - 1)
    if m.settings.latitude is Latitude.STRICT and (outside := given[given != chosen]).size:
        raise out_of_bounds("reads", [int(outside[0])], (operand.shape[dim],))
    chosen = np.expand_dims(chosen, tuple(range(batch, dim)))
    m.reserve(operand.data.size * chosen.size // max(operand.shape[dim], 1), operand.data.dtype)
    leading = np.indices(operand.shape[:dim] + (1,) * (chosen.ndim - dim), sparse=True)[:dim]
    return operand[(*leading, chosen)]


def _comparisons(count: int) -> Iterator[tuple[Data, Data]]:
    """The stages of Batcher's merge sort, each as the positions that it compares in pairs."""
    run = 1
    while run < count:
        gap = run
        while gap:
            low = np.arange(gap % run, count - gap)
            low = low[
                ((low - gap % run) // gap % 2 == 0) & (low // (2 * run) == (low + gap) // (2 * run))
            ]
            yield low, low + gap
            gap //= 2
        run *= 2


def _sorts_nans_in_no_order(op: Operation, inputs: Sequence[Array]) -> bool:
    is_total = any("TOTALORDER" in str(each.attributes.get("compare_type")) for each in op.walk())
    return not is_total and any(np.any(each.data != each.data) for each in inputs)


@kernel("stablehlo.sort")
def _sort(m: Machine, op: Operation, *inputs: Array) -> list[Array]:
    """Always stable. A sorting network lets the comparator run on whole arrays."""
    dim = op.integer("dimension") if "dimension" in op.attributes else -1
    rows = [each.moved(lambda data: np.moveaxis(data, dim, -1)) for each in inputs]
    order = np.array(np.broadcast_to(np.arange(rows[0].shape[-1]), rows[0].shape))

    if m.settings.latitude is Latitude.STRICT and _sorts_nans_in_no_order(op, inputs):
        raise Trap("sorts NaNs, which its comparison puts in no order")

    def taken(positions: Data) -> list[Array]:
        return [row.moved(lambda data: np.take_along_axis(data, positions, -1)) for row in rows]

    def is_before(first: list[Array], second: list[Array]) -> Data:
        pairs = [each for pair in zip(first, second, strict=True) for each in pair]
        return defined(apply_block(m, op.body, pairs)[0], "a condition")

    for low, high in _comparisons(order.shape[-1]):
        a, b = order[..., low], order[..., high]
        left, right = taken(a), taken(b)
        is_wrong = is_before(right, left)
        swaps = np.where(is_wrong == is_before(left, right), b < a, is_wrong)
        order[..., low], order[..., high] = np.where(swaps, b, a), np.where(swaps, a, b)
    return [row.moved(lambda data: np.moveaxis(data, -1, dim)) for row in taken(order)]
