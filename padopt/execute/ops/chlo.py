"""The CHLO ops that aren't elementwise."""

import numpy as np

from padopt.execute.arrays import Array, choose, defined, gathered
from padopt.execute.folds import spread
from padopt.execute.functions import total_order
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.numbers import widen
from padopt.execute.ops.stablehlo.numerics import dot_labels, product
from padopt.execute.stops import Trap
from padopt.ir import Operation
from padopt.ir.parametrized import DialectAttr


@kernel("chlo.constant_like")
def _constant_like(m: Machine, op: Operation, like: Array) -> Array:
    return m.constant(op.attributes["value"]).broadcast(like.shape)


@kernel("chlo.top_k")
def _top_k(m: Machine, op: Operation, source: Array) -> list[Array]:
    """Of equal elements, the first comes first."""
    backwards, count = widen(defined(source, "a condition"))[..., ::-1], op.integer("k")
    if count > source.shape[-1]:
        raise Trap(f"asks for {count} elements of {source.shape[-1]}")
    if backwards.dtype.kind == "f":
        backwards = total_order(backwards)
    order = source.shape[-1] - 1 - np.argsort(backwards, kind="stable")[..., ::-1][..., :count]
    return [source.moved(lambda data: np.take_along_axis(data, order, -1)), Array(order)]


@kernel("chlo.scan")
def _scan(m: Machine, op: Operation, *operands: Array) -> list[Array]:
    dim, inputs = op.integer("dimension"), m.group(op, "inputs")
    count = inputs[0].shape[dim] if inputs else op.integer("scan_dim_size")
    step = -1 if "is_reverse" in op.attributes and op.integer("is_reverse") else 1
    carried, outputs = list(operands[len(inputs) :]), op.group("outputs")
    if not count:
        return [Array(np.zeros([n or 0 for n in each.shape or ()])) for each in outputs] + carried
    rows = []
    for position in range(count)[::step]:
        slices = [each[(slice(None),) * dim + (position, ...)] for each in inputs]
        results = m.run_region(op.regions[0], slices + carried)
        rows.append(results[: len(outputs)])
        carried = results[len(outputs) :]
    columns = zip(*rows[::step], strict=True)
    return [gathered(lambda *each: np.stack(each, dim), *column) for column in columns] + carried


@kernel("chlo.ragged_dot")
def _ragged_dot(m: Machine, op: Operation, a: Array, b: Array, sizes: Array) -> Array:
    """A dot whose left side has one copy for each group, with 0 outside the group."""
    numbers = op.attr("ragged_dot_dimension_numbers", DialectAttr)
    left, right, kept = dot_labels(numbers, len(a.shape), len(b.shape))
    (ragged,), label = numbers["lhs_ragged_dimensions"], "group"
    if not left[ragged].startswith("batching"):
        ends = np.cumsum(counts := defined(sizes, "a size"), -1)[..., None]
        place = np.arange(a.shape[ragged])
        inside = Array((place < ends) & (place >= ends - counts[..., None]))
        kind = left[ragged].rstrip("0123456789")
        leading = [each for each in left if each.startswith("batching")]
        leading += [each for each in left[:ragged] if each.startswith(kind)]
        owners = [*leading[: len(sizes.shape) - 1], label, left[ragged]]
        left = [label, *left]
        m.reserve(a.data.size * sizes.shape[-1], a.data.dtype)
        a = choose(spread(inside, owners, left).data, a[None], Array(np.zeros((), a.data.dtype)))
        if groups := numbers["rhs_group_dimensions"]:
            kept.remove(right[groups[0]])
            right[groups[0]] = label
        else:
            kept.insert(0, label)
    return product(m, op, [(a, left), (b, right)], kept)
