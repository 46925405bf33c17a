"""Products, normalization and linear algebra."""

from collections.abc import Sequence

import numpy as np

from padopt.execute.arrays import Array, computed, entangled
from padopt.execute.folds import contract, converted
from padopt.execute.kernels import kernel
from padopt.execute.machine import Machine
from padopt.execute.numbers import Data, narrow, number_type, reduce_precision, width_of
from padopt.execute.reductions import sum_type
from padopt.execute.stops import Unsupported
from padopt.ir import Operation
from padopt.ir.attributes import FloatAttr, StringAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I1, I64, FloatType, TensorType


def dot_labels(
    numbers: DialectAttr, left: int, right: int
) -> tuple[list[str], list[str], list[str]]:
    """For operands of these ranks: a label for each of their dimensions, and of the result's."""
    sides = []
    for side, rank in ("lhs", left), ("rhs", right):
        labels = [f"{side}{dim}" for dim in range(rank)]
        for kind in ("batching", "contracting"):
            for number, dim in enumerate(numbers[f"{side}_{kind}_dimensions"]):
                labels[dim] = f"{kind}{number}"
        sides.append(labels)
    batch = [f"batching{number}" for number in range(len(numbers["lhs_batching_dimensions"]))]
    return sides[0], sides[1], batch + [each for each in sides[0] + sides[1] if each[1:3] == "hs"]


def product(
    m: Machine,
    op: Operation,
    operands: Sequence[tuple[Array, Sequence[object]]],
    kept: Sequence[object],
) -> Array:
    """Operands of a wider type than the result are summed in their own."""
    element = sum_type(op, op.result)
    if isinstance(element, FloatType):
        own = [number_type(value.type) for value in op.operands[:2]]
        element = max([element, *[t for t in own if isinstance(t, FloatType)]], key=width_of)
    if element is I1:
        return converted(contract(m, I64, operands, kept), I1)
    return contract(m, element, operands, kept)


@kernel("stablehlo.dot_general")
def _dot_general(m: Machine, op: Operation, a: Array, b: Array) -> Array:
    numbers = op.attr("dot_dimension_numbers", DialectAttr)
    left, right, kept = dot_labels(numbers, len(a.shape), len(b.shape))
    return product(m, op, [(a, left), (b, right)], kept)


@kernel("stablehlo.dot")
def _dot(m: Machine, op: Operation, a: Array, b: Array) -> Array:
    left, right = "ik"[2 - len(a.shape) :], "kj"[: len(b.shape)]
    return product(m, op, [(a, left), (b, right)], (left + right).replace("k", ""))


@kernel("stablehlo.einsum", "stablehlo.unary_einsum")
def _einsum(m: Machine, op: Operation, *operands: Array) -> Array:
    formula = op.attr("einsum_config", StringAttr).value.replace(" ", "")
    inputs, arrow, kept = formula.partition("->")
    parts = inputs.split(",")
    counts = [(len(part), len(set(part))) for part in parts]
    if (
        not arrow
        or counts != [(len(a.shape),) * 2 for a in operands]
        or not set(kept) <= set(inputs)
    ):
        raise Unsupported(f"can't run '{formula}': it needs one distinct letter for each dimension")
    return product(m, op, list(zip(operands, parts, strict=True)), kept)


@kernel("stablehlo.reduce_precision")
def _reduce_precision(m: Machine, op: Operation, source: Array) -> Array:
    bits = op.integer("exponent_bits"), op.integer("mantissa_bits")
    return computed(reduce_precision(source.data, *bits), source)


def _features(op: Operation, operand: Array, *lines: Array) -> tuple[tuple[int, ...], list[Data]]:
    """The dimensions to average over, and the operands in `f64`, ready to broadcast."""
    others = tuple([d for d in range(len(operand.shape)) if d != op.integer("feature_index")])
    spread = [np.expand_dims(line.data, others) for line in lines]
    return others, [each.astype(np.float64) for each in (operand.data, *spread)]


def _deviation(op: Operation, variance: Data) -> Data:
    epsilon = narrow(op.attr("epsilon", FloatAttr).value, number_type(op.operands[0].type))
    return np.sqrt(variance + float(epsilon))


@kernel("stablehlo.batch_norm_inference")
def _normalize(m: Machine, op: Operation, operand: Array, *lines: Array) -> Array:
    _, (x, scale, offset, mean, variance) = _features(op, operand, *lines)
    factor = scale / _deviation(op, variance)
    data = x * factor + (offset - mean * factor)
    return computed(data, operand, entangled(data, *lines))


@kernel("stablehlo.batch_norm_training")
def _train(m: Machine, op: Operation, *operands: Array) -> list[Array]:
    dims, (x, scale, offset) = _features(op, *operands)
    mean, variance = x.mean(dims, keepdims=True), x.var(dims, keepdims=True)
    results = (x - mean) / _deviation(op, variance) * scale + offset, mean.ravel(), variance.ravel()
    return [entangled(each, *operands) for each in results]


@kernel("stablehlo.batch_norm_grad")
def _gradient(m: Machine, op: Operation, *operands: Array) -> list[Array]:
    dims, (x, scale, mean, variance) = _features(op, *operands[:4])
    outer, deviation = operands[4].data.astype(np.float64), _deviation(op, variance)
    normal = (x - mean) / deviation
    along = normal * (outer * normal).mean(dims, keepdims=True)
    inner = scale / deviation * (outer - outer.mean(dims, keepdims=True) - along)
    return [
        entangled(each, *operands) for each in (inner, (outer * normal).sum(dims), outer.sum(dims))
    ]


def _precise(array: Array) -> Data:
    return array.data.astype(np.complex128 if array.data.dtype.kind == "c" else np.float64)


@kernel("stablehlo.fft")
def _fft(m: Machine, op: Operation, source: Array) -> Array:
    lengths, transform = (
        op.integers("fft_length"),
        getattr(np.fft, op.keyword("fft_type").lower() + "n"),
    )
    if 0 in source.shape or 0 in lengths:
        return Array(np.zeros(op.result.type_as(TensorType).shape))
    return entangled(transform(_precise(source), lengths, range(-len(lengths), 0)), source)


@kernel("stablehlo.cholesky")
def _cholesky(m: Machine, op: Operation, source: Array) -> Array:
    """A matrix that isn't positive definite gives NaN, and the other triangle is 0."""
    is_lower = "lower" in op.attributes and op.integer("lower")
    matrices = _precise(source)
    for place in np.ndindex(matrices.shape[:-2]):
        try:
            matrices[place] = np.linalg.cholesky(matrices[place], upper=not is_lower)
        except np.linalg.LinAlgError:
            matrices[place] = np.nan
    return entangled(matrices, source)


@kernel("stablehlo.triangular_solve")
def _solve(m: Machine, op: Operation, a: Array, b: Array) -> Array:
    """By substitution, as `matrix @ x = known`."""
    matrix, known, mode = _precise(a), _precise(b), op.keyword("transpose_a")
    is_left, is_lower = op.integer("left_side"), op.integer("lower")
    if (mode != "NO_TRANSPOSE") == is_left:
        matrix, is_lower = matrix.swapaxes(-1, -2), not is_lower
    matrix = matrix.conj() if mode == "ADJOINT" else matrix
    x, size = known if is_left else known.swapaxes(-1, -2), matrix.shape[-1]
    for row in range(size) if is_lower else reversed(range(size)):
        done = slice(row) if is_lower else slice(row + 1, size)
        x[..., row, :] -= (matrix[..., row, done, None] * x[..., done, :]).sum(-2)
        if not op.integer("unit_diagonal"):
            x[..., row, :] /= matrix[..., row, row, None]
    return entangled(known, a, b)
