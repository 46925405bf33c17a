"""The vector ops that combine lanes."""

from math import prod

import numpy as np

from padopt.dialects.linalg.structured import maps_in, plain_dims
from padopt.dialects.vector.reductions import combiner_of
from padopt.execute.arrays import Array, choose, computed, gathered, poisoned
from padopt.execute.folds import converted, fold, spread
from padopt.execute.functions import implementation
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.numbers import Number, dtype_of, number_type
from padopt.execute.reductions import lanes_that_count
from padopt.ir import Operation
from padopt.ir.types import FloatType


def _applied(name: str, element: Number, a: Array, b: Array) -> Array:
    return computed(implementation(name, element)(a.data, b.data), a, b)


@kernel("vector.contract")
def _contract(m: Machine, op: Operation, left: Array, right: Array, total: Array) -> Array:
    maps, function, element = maps_in(op) or (), combiner_of(op), number_type(op.result.type)
    loops, kept = range(maps[0].dims), plain_dims(maps[2])
    factors = [
        spread(converted(each, element), plain_dims(map_), loops)
        for each, map_ in zip((left, right), maps, strict=False)
    ]
    shape = np.broadcast_shapes(*[each.shape for each in factors])
    if m.mask is not None or function.name != "add":
        m.reserve(prod(shape), dtype_of(element))
        factors = [lanes_that_count(m, _applied("mul", element, *factors), function, element)]
    counts = {loop - len(loops): shape[loop] for loop in loops if loop not in kept}
    result = fold(m, function.name, element, spread(total, kept, loops), factors, counts)
    return result.transpose([*kept, *[loop for loop in loops if loop not in kept]]).reshape(
        total.shape
    )


@kernel("vector.outerproduct")
def _outer_product(m: Machine, op: Operation, left: Array, right: Array, *total: Array) -> Array:
    element = number_type(op.result.type)
    left = left[:, None] if right.shape else left
    product = _applied("mul", element, left, right)
    if not total:
        return product if m.mask is None else poisoned(product, ~m.mask, op)
    result = _applied(combiner_of(op).name, element, product, total[0])
    if combiner_of(op).name == "add" and isinstance(element, FloatType):
        result.data = implementation("fma", element)(left.data, right.data, total[0].data)
    return result if m.mask is None else choose(m.mask, result, total[0])


@kernel("vector.scan")
def _scan(m: Machine, op: Operation, source: Array, initial: Array) -> list[Array]:
    """The second result is the last slice of the first, as in the op's lowering."""
    dim, element = op.integer("reduction_dim"), number_type(op.results[0].type)
    moved = source.moved(lambda data: np.moveaxis(data, dim, 0))
    slices = [moved[position] for position in range(moved.shape[0])]
    totals = [slices.pop(0)] if op.integer("inclusive") else [initial]
    for each in slices[: moved.shape[0] - 1]:
        totals.append(_applied(combiner_of(op).name, element, totals[-1], each))
    return [gathered(lambda *parts: np.stack(parts, dim), *totals), totals[-1]]
