"""The vector ops that make, pick and rearrange lanes."""

from typing import Any

import numpy as np

from padopt.dialects.shared.mixed import join_mixed
from padopt.execute.arrays import (
    Array,
    Shape,
    choose,
    concatenate,
    defined,
    gathered,
    undefined_array,
)
from padopt.execute.indices import index_array, number_of
from padopt.execute.kernels import kernel
from padopt.execute.lanes import out_of_bounds
from padopt.execute.machine import Machine
from padopt.execute.movement import amounts
from padopt.execute.numbers import bitcast, number_type, width_of
from padopt.execute.ops.tensor import from_elements
from padopt.execute.runtime import print_vector
from padopt.ir import Operation
from padopt.ir.attributes import StringAttr
from padopt.ir.types import VectorType
from padopt.text.source import to_readable

_POISON_INDEX = -1
_PUNCTUATION = {"no_punctuation": "", "newline": "\n", "comma": ", ", "open": "( ", "close": " )"}

kernel("vector.from_elements")(from_elements)


def _shape(op: Operation) -> Shape:
    return op.result.type.shape if isinstance(op.result.type, VectorType) else ()


@kernel("vector.to_elements")
def _to_elements(m: Machine, op: Operation, source: Array) -> list[Array]:
    return [source[place] for place in np.ndindex(source.shape)]


def _position(m: Machine, op: Operation, shape: Shape, verb: str) -> tuple[int, ...] | None:
    """None if it is the one that gives poison."""
    place = amounts(m.env, join_mixed(op.integers("static_position"), op.group("dynamic_position")))
    if not all(_POISON_INDEX <= index < size for index, size in zip(place, shape, strict=False)):
        raise out_of_bounds(verb, place, shape)
    return None if _POISON_INDEX in place else tuple(place)


@kernel("vector.extract")
def _extract(m: Machine, op: Operation, source: Array, *position: Array) -> Array:
    place = _position(m, op, source.shape, "reads")
    if place is None:
        return undefined_array(op, op.result.type, _shape(op))
    return source[place].reshape(_shape(op))


@kernel("vector.insert")
def _insert(m: Machine, op: Operation, value: Array, dest: Array, *position: Array) -> Array:
    place = _position(m, op, dest.shape, "writes")
    if place is None:
        return undefined_array(op, op.result.type, dest.shape)
    result = dest.copy()
    result.assign(place, value.reshape(dest.shape[len(place) :]))
    return result


@kernel("vector.scalable.extract")
def _scalable_extract(m: Machine, op: Operation, source: Array) -> Array:
    start, (count,) = op.integer("pos"), _shape(op)
    if start + count > source.shape[0]:
        raise out_of_bounds("reads", [start + count - 1], source.shape)
    return source[start : start + count]


@kernel("vector.scalable.insert")
def _scalable_insert(m: Machine, op: Operation, value: Array, dest: Array) -> Array:
    start, (count,) = op.integer("pos"), value.shape
    if start + count > dest.shape[0]:
        raise out_of_bounds("writes", [start + count - 1], dest.shape)
    return concatenate([dest[:start], value, dest[start + count :]], 0)


@kernel("vector.shuffle")
def _shuffle(m: Machine, op: Operation, first: Array, second: Array) -> Array:
    both = [each.moved(np.atleast_1d) for each in (first, second)]
    poison = undefined_array(op, op.result.type, (1, *first.shape[1:]))  # last, for the index -1
    return concatenate([*both, poison], 0)[list(op.integers("mask"))].copy()


@kernel("vector.interleave")
def _interleave(m: Machine, op: Operation, left: Array, right: Array) -> Array:
    return gathered(lambda *pair: np.stack(pair, -1), left, right).reshape(_shape(op))


@kernel("vector.deinterleave")
def _deinterleave(m: Machine, op: Operation, source: Array) -> list[Array]:
    return [source[..., 0::2], source[..., 1::2]]


def reinterpreted(op: Operation, source: Array) -> Array:
    """The bits as the result's elements. One is undefined if any of its bits is."""
    before, after = (number_type(value.type) for value in (op.operands[0], op.result))
    data, marks = np.asarray(bitcast(np.asarray(source.data), before, after)), source.undefined()
    if marks is not None:
        piece = int(np.gcd(width_of(before), width_of(after)))
        marks = np.repeat(marks, width_of(before) // piece).reshape(*data.shape, -1).max(-1)
    return Array(data, marks)


@kernel("vector.bitcast")
def _bitcast(m: Machine, op: Operation, source: Array) -> Array:
    return reinterpreted(op, source)


@kernel("vector.step")
def _step(m: Machine, op: Operation) -> Array:
    return Array(np.arange(_shape(op)[0]))


@kernel("vector.vscale", lanewise=True)
def _vscale(m: Machine, op: Operation) -> Array:
    return index_array(1)


@kernel("vector.create_mask", "vector.constant_mask")
def _make_mask(m: Machine, op: Operation, *sizes: Array) -> Array:
    counts = [number_of(size, "a size") for size in sizes] or op.integers("mask_dim_sizes")
    mask = np.zeros(_shape(op) or (1,), bool)
    mask[tuple([slice(max(count, 0)) for count in counts])] = True
    return Array(mask.reshape(_shape(op)))


@kernel("vector.mask")
def _mask(m: Machine, op: Operation, mask: Array, *other: Array) -> list[Any]:
    m.mask = defined(mask, "a mask")
    try:
        results = m.run_block(op.body)
    finally:
        m.mask = None
    return [choose(mask.data, results[0], other[0])] if other else results


@kernel("vector.print")
def _print(m: Machine, op: Operation, *source: Array) -> None:
    if literal := op.optional_attr("stringLiteral", StringAttr):
        m.show(to_readable(literal.value))
        return
    if source:
        print_vector(m, source[0], op.operands[0].type)
    m.show(_PUNCTUATION[op.keyword("punctuation") if "punctuation" in op.attributes else "newline"])
