"""Reductions of whole arrays: `total = combine(total, term)` for each term, which may be a product.

Floats are combined in the order of the terms, and rounded each time. The one exception is a large
sum of products of `f32` or `f64`, which goes to the matrix product of BLAS and has its order.
"""

from collections.abc import Mapping, Sequence
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from padopt.execute.arrays import Array, compact, greatest_marks, spell_shape
from padopt.execute.functions import Compute, convert, implementation
from padopt.execute.numbers import TF32, Data, Integer, Number, is_native, narrow
from padopt.execute.stops import Trap

if TYPE_CHECKING:
    from padopt.execute.machine import Machine

_FOR_BLAS = 1 << 15
"""The number of products from which a matrix product pays."""

_FEW_TERMS, _MANY_TOTALS = 8, 512
"""When one whole-array op for each term is the quickest way."""


def fold(
    m: "Machine",
    name: str,
    element: Number,
    initial: Array,
    factors: Sequence[Array],
    counts: Mapping[int, int],
) -> Array:
    """Reduce the dimensions in `counts`, the slowest first, to size 1.

    Dimensions count back from -1, and all arrays broadcast. Two factors are multiplied.
    """
    arrays = [initial, *factors]
    rank = max([*[len(each.shape) for each in arrays], *[-dim for dim in counts]])
    start, *parts = (each.reshape((1,) * (rank - len(each.shape)) + each.shape) for each in arrays)
    dims = tuple([rank + dim for dim in counts])
    kept = [[1 if d in dims else n for d, n in enumerate(each.shape)] for each in (start, *parts)]
    shape = np.broadcast_shapes(*kept)
    if 0 in counts.values() or 0 in shape:
        return start.broadcast(shape)
    m.reserve(prod(shape), start.data.dtype)
    terms = [
        np.broadcast_to(each.data, [counts.get(d - rank, n) for d, n in enumerate(each.shape)])
        for each in parts
    ]
    total = None
    if name == "add":
        m.longest_sum = max(m.longest_sum, prod(counts.values()))
    if name == "add" and len(terms) == 2 and m.settings.whole_arrays:
        total = _by_matrix_product(m, element, terms[0], terms[1], dims)
    if total is not None:
        data = implementation("add", element)(start.data, total)
    else:
        m.spend(prod(shape) * prod(counts.values()))
        rest = [d for d in range(rank) if d not in dims]
        leading = [term.transpose(*dims, *rest) for term in terms]
        first = np.broadcast_to(start.data, shape).reshape([shape[d] for d in rest])
        data = np.reshape(_in_order(m, name, element, first, leading, len(dims)), shape)
    marks = [each.undefined() for each in parts]
    reduced = [compact(each).max(dims, keepdims=True) for each in marks if each is not None]
    return Array(data, greatest_marks([start.undefined(), *reduced], shape))


def spread(array: Array, labels: Sequence[object], order: Sequence[object]) -> Array:
    """With one dimension for each label of `order`. It has size 1 if the array lacks the label."""
    sizes = dict(zip(labels, array.shape, strict=True))
    permutation = [labels.index(label) for label in order if label in sizes]
    return array.transpose(permutation).reshape([sizes.get(label, 1) for label in order])


def contract(
    m: "Machine",
    element: Number,
    operands: Sequence[tuple[Array, Sequence[object]]],
    kept: Sequence[object],
) -> Array:
    """The sum of products over the labels that aren't `kept`. Each dimension has a label."""
    sizes: dict[object, int] = {}
    for array, labels in operands:
        for label, size in zip(labels, array.shape, strict=True):
            if sizes.setdefault(label, size) != size:
                shapes = " and ".join([spell_shape(each.shape) for each, _ in operands])
                raise Trap(f"has operands whose sizes don't agree: {shapes}").between(
                    [size], [sizes[label]]
                )
    summed = [label for label in sizes if label not in kept]
    factors = [spread(converted(a, element), labels, [*kept, *summed]) for a, labels in operands]
    counts = dict(enumerate([sizes[label] for label in summed], -len(summed)))
    total = fold(m, "add", element, Array(narrow(0, element)), factors, counts)
    return total.reshape([sizes[label] for label in kept])


def converted(array: Array, element: Number) -> Array:
    return Array(convert(array.data, element), array.marks)


def _in_order(
    m: "Machine", name: str, element: Number, total: Data, factors: list[Data], leading: int
) -> Data:
    combine = implementation(name, element)
    term_of: Compute = implementation("mul", element) if len(factors) == 2 else lambda a: a
    sizes = factors[0].shape[:leading]
    count = prod(sizes)
    is_ordered = name in ("add", "mul") and not isinstance(element, Integer)
    is_slow = (is_ordered and element is TF32) or not m.settings.whole_arrays
    if count <= _FEW_TERMS or total.size >= _MANY_TOTALS or is_slow:
        m.count(count)
        for place in np.ndindex(sizes):
            total = combine(total, term_of(*[factor[(*place, ...)] for factor in factors]))
        return total
    m.reserve(count * total.size, total.dtype)
    terms = np.broadcast_to(term_of(*factors), sizes + total.shape).reshape(count, *total.shape)
    terms = np.concatenate([total[None], terms])
    if is_ordered:
        return (np.add if name == "add" else np.multiply).accumulate(terms, out=terms)[-1]
    while (count := len(terms)) > 1:
        half = count // 2
        terms = np.concatenate([combine(terms[:half], terms[half : 2 * half]), terms[2 * half :]])
    return terms[0, ...]


def _by_matrix_product(
    m: "Machine", element: Number, a: Data, b: Data, dims: Sequence[int]
) -> Data | None:
    """None if that would be slow, or would not wrap or round as the type does."""
    others = [d for d in range(a.ndim) if d not in dims]
    batch = [d for d in others if a.shape[d] == b.shape[d]]
    rows = [d for d in others if d not in batch and b.shape[d] == 1]
    columns = [d for d in others if d not in batch and d not in rows]
    # Copying each operand into a matrix is quickest in the order of its own memory.
    rows.sort(key=lambda d: -abs(a.strides[d]))
    columns.sort(key=lambda d: -abs(b.strides[d]))
    shape = [1 if d in dims else max(a.shape[d], b.shape[d]) for d in range(a.ndim)]
    count, height, width = (prod(shape[d] for d in each) for each in (batch, rows, columns))
    depth = prod(a.shape[d] for d in dims)
    products = count * height * width * depth
    if products < _FOR_BLAS or not is_native(element) or (min(height, width) == 1 and depth < 64):
        return None
    carrier = a.dtype
    if isinstance(element, Integer):
        largest = [max(-int(compact(x).min()), int(compact(x).max())) for x in (a, b)]
        carrier = np.dtype(np.float64) if prod(largest) * depth < 2**53 else carrier
    m.reserve((a.size + b.size) // 8, np.dtype((carrier, 8)))
    m.spend(products // 16)
    left = _matrices(a, batch, rows, dims).astype(carrier, copy=False)
    right = _matrices(b, batch, columns, dims).astype(carrier, copy=False)
    total = left @ right.swapaxes(1, 2)
    if carrier != a.dtype:
        total = narrow(total.astype(np.int64), element)
    order = [*batch, *rows, *columns, *dims]
    return total.reshape([shape[d] for d in order]).transpose(np.argsort(order))


def _matrices(data: Data, batch: list[int], own: list[int], dims: Sequence[int]) -> Data:
    """With the dimensions: batch, the operand's own, and the reduced ones."""
    absent = [d for d in range(data.ndim) if d not in (*batch, *own, *dims)]
    count, size, depth = (prod(data.shape[d] for d in each) for each in (batch, own, dims))

    def least_stride(group: Sequence[int]) -> float:
        return min([abs(data.strides[d]) for d in group if data.shape[d] > 1], default=np.inf)

    if least_stride(own) <= least_stride(dims):
        flipped = data.transpose(*absent, *batch, *dims, *own).reshape(count, depth, size)
        return np.ascontiguousarray(flipped).swapaxes(1, 2)
    matrices = data.transpose(*absent, *batch, *own, *dims).reshape(count, size, depth)
    return np.ascontiguousarray(matrices)
