"""The affine dialect."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Any

import numpy as np

from padopt.dialects.shared.mixed import join_mixed
from padopt.execute.arrays import Array, computed, poisoned
from padopt.execute.buffers import MemRef
from padopt.execute.functions import implementation
from padopt.execute.indices import Divergent, Index, index_array, numbers_of
from padopt.execute.kernels import builds, kernel
from padopt.execute.lanes import read, write
from padopt.execute.loops import branch, evaluate_all, run_loop, span, subscripts
from padopt.execute.machine import Machine
from padopt.execute.movement import amounts
from padopt.execute.numbers import Data, number_type
from padopt.execute.ops.memref import ATOMIC_FUNCTIONS
from padopt.execute.program import nothing
from padopt.execute.reductions import neutral
from padopt.execute.stops import Trap, Unsupported
from padopt.execute.transfers import load_vector, store_vector
from padopt.ir import Operation
from padopt.ir.affine import AffineMap, AffineSet
from padopt.ir.attributes import FALSE, ArrayAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import VectorType
from padopt.meaning.scalars import FUNCTIONS

builds("affine.prefetch", lanewise=True)(lambda op: nothing)


def _results(op: Operation, name: str, operands: Sequence[Array]) -> list[Index]:
    map_ = op.attr(name, AffineMap)
    return evaluate_all(map_.results, map_.dims, operands)


def _bounds(op: Operation, name: str, operands: Sequence[Array]) -> list[int]:
    found = _results(op, name, operands)
    bounds = [each for each in found if isinstance(each, int)]
    if len(bounds) < len(found):
        raise Divergent
    return bounds


@kernel("affine.apply", "affine.min", "affine.max", lanewise=True)
def _apply(m: Machine, op: Operation, *operands: Array) -> Array:
    """Arithmetic on an undefined index is no use of it yet."""
    results = _results(op, "map", [Array(a.data) if a.marks is not None else a for a in operands])
    result = results[0]
    if all(type(each) is int for each in results):
        result = sorted(results, key=numbers_of)[0 if op.name == "affine.min" else -1]
    elif len(results) > 1:
        result = reduce(
            np.minimum if op.name == "affine.min" else np.maximum, map(numbers_of, results)
        )
    array = index_array(result)
    return array if all(a.marks is None for a in operands) else computed(array.data, *operands)


@kernel("affine.for", lanewise=True)
def _for(m: Machine, op: Operation, *operands: Any) -> list[Any]:
    low = max(_bounds(op, "lowerBoundMap", m.group(op, "lowerBoundOperands")))
    high = min(_bounds(op, "upperBoundMap", m.group(op, "upperBoundOperands")))
    return run_loop(m, op, [span(m, low, high, op.integer("step"))], m.group(op, "inits"))


@kernel("affine.parallel", lanewise=True)
def _parallel(m: Machine, op: Operation, *operands: Array) -> list[Any]:
    def ends(side: str, pick: Callable[[list[int]], int], given: Sequence[Array]) -> list[int]:
        found = iter(_bounds(op, f"{side}BoundsMap", given))
        groups = op.attr(f"{side}BoundsGroups", DenseElementsAttr).numbers()
        return [pick([next(found) for _ in range(count)]) for count in groups]

    lower = op.attr("lowerBoundsMap", AffineMap)
    split = lower.dims + lower.symbols
    lows, highs = ends("lower", max, operands[:split]), ends("upper", min, operands[split:])
    spans = [
        span(m, *each)
        for each in zip(lows, highs, op.attr("steps", ArrayAttr).integers(), strict=True)
    ]
    names = [ATOMIC_FUNCTIONS[kind] for kind in op.attr("reductions", ArrayAttr).integers()]
    elements = [number_type(result.type) for result in op.results]
    if None in names:
        raise Unsupported("can't run the reduction 'assign', whose result no order decides")
    functions = [FUNCTIONS[name] for name in names if name]

    def combine(totals: list[Array], terms: list[Array]) -> list[Array]:
        return [
            computed(implementation(function.name, element)(a.data, b.data), a, b)
            for function, element, a, b in zip(functions, elements, totals, terms, strict=True)
        ]

    return run_loop(m, op, spans, list(map(neutral, functions, elements)), combine)


@kernel("affine.if", lanewise=True)
def _if(m: Machine, op: Operation, *operands: Array) -> list[Any]:
    condition, holds = op.attr("condition", AffineSet), np.True_
    found = evaluate_all([expr for expr, _ in condition.constraints], condition.dims, operands)
    for index, (_, is_equality) in zip(found, condition.constraints, strict=True):
        holds = holds & (numbers_of(index) == 0 if is_equality else numbers_of(index) >= 0)
    return branch(m, op, holds)


@kernel("affine.load", lanewise=True)
def _load(m: Machine, op: Operation, memref: MemRef, *indices: Array) -> Array:
    return read(m, memref, subscripts(m, op))


@kernel("affine.store", lanewise=True)
def _store(m: Machine, op: Operation, value: Array, memref: MemRef, *indices: Array) -> None:
    write(m, memref, subscripts(m, op), m.written_by(op, value))


@kernel("affine.vector_load")
def _vector_load(m: Machine, op: Operation, memref: MemRef, *indices: Array) -> Array:
    shape = op.result.type_as(VectorType).shape
    return load_vector(m, memref, _bounds(op, "map", indices), shape)


@kernel("affine.vector_store")
def _vector_store(m: Machine, op: Operation, value: Array, memref: MemRef, *indices: Array) -> None:
    store_vector(m, memref, _bounds(op, "map", indices), m.written_by(op, value))


def _basis(m: Machine, op: Operation, count: int) -> list[int]:
    """The outermost size only promises a bound, so it may be left out."""
    basis = amounts(m.env, join_mixed(op.integers("static_basis"), op.group("dynamic_basis")))
    return [np.iinfo(np.int64).max] * (count - len(basis)) + basis


def _breaks_outer_bound(digit: Data, bound: int) -> Data:
    """The first digit may be negative, unless MLIR takes it for 0 since the bound is 1."""
    return (digit >= bound) | ((digit < 0) & (bound == 1))


@kernel("affine.delinearize_index", lanewise=True)
def _delinearize(m: Machine, op: Operation, linear: Array, *sizes: Array) -> list[Array]:
    (bound, *basis), rest, digits = _basis(m, op, len(op.results)), linear.data, []
    if min([bound, *basis]) <= 0:
        raise Trap(f"divides by a basis that has the size {min([bound, *basis])}")
    for size in reversed(basis):
        rest, digit = divmod(rest, size)
        digits.append(digit)
    is_bounded = len(op.integers("static_basis")) == len(op.results)
    broken = is_bounded & _breaks_outer_bound(rest, bound)
    return [poisoned(computed(digit, linear), broken, op) for digit in (rest, *reversed(digits))]


@kernel("affine.linearize_index", lanewise=True)
def _linearize(m: Machine, op: Operation, *operands: Array) -> Array:
    digits = m.group(op, "multi_index")
    bound, *basis = _basis(m, op, len(digits))
    total = digits[0].data
    broken = _breaks_outer_bound(total, bound) | (bound < 0)
    for digit, size in zip(digits[1:], basis, strict=True):
        total = total * size + digit.data
        broken = broken | (digit.data < 0) | (digit.data >= size)
    is_disjoint = op.attributes.get("disjoint") not in (None, FALSE)
    return poisoned(computed(total, *digits), broken & is_disjoint, op)
