"""The TOSA dialect. A `!tosa.shape` is a tensor of indices."""

import operator
from collections.abc import Callable
from functools import partial, reduce
from math import prod
from typing import Any

import numpy as np

from padopt.execute.arrays import (
    Array,
    computed,
    concatenate,
    defined,
    entangled,
    poisoned,
    spell_shape,
    undefined_array,
)
from padopt.execute.folds import contract, converted
from padopt.execute.functions import convert, implementation
from padopt.execute.kernels import builds, kernel
from padopt.execute.machine import Machine
from padopt.execute.movement import check_sizes
from padopt.execute.numbers import Data, Integer, limits_of, narrow, number_type, unsigned, widen
from padopt.execute.ops.tensor import coordinates
from padopt.execute.program import nothing
from padopt.execute.reductions import sum_type
from padopt.execute.stops import Stop, Trap, Unsupported
from padopt.ir import Operation, Value
from padopt.ir.attributes import StringAttr, SymbolRefAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import F32, I64

builds("tosa.variable")(lambda op: nothing)


def _wide(array: Array, value: Value | None = None, is_unsigned: int = 0) -> Data:
    element = number_type(value.type) if value else None
    data = (
        unsigned(array.data, element)
        if is_unsigned and isinstance(element, Integer)
        else array.data
    )
    return np.asarray(data, np.int64)


def _listed(shape: Array) -> list[int]:
    numbers: list[int] = defined(shape, "a size").tolist()
    return numbers


# Shapes


def _on_shapes(compute: Callable[..., Data], m: Machine, op: Operation, *shapes: Array) -> Array:
    if ("div" in op.name or "mod" in op.name) and not shapes[1].data.all():
        raise Trap(f"divides by zero: {_listed(shapes[0])} by {_listed(shapes[1])}")
    if "log2" in op.name and (shapes[0].data <= 0).any():
        raise Trap(f"takes the logarithm of {_listed(shapes[0])}")
    return computed(compute(*[shape.data for shape in shapes]), *shapes)


_SHAPE_FUNCTIONS: dict[str, Callable[..., Data]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "mod")},
    "max": np.maximum,
    "min": np.minimum,
    "div_floor": operator.floordiv,
    "div_ceil": lambda a, b: -(-a // b),
    "exp2": lambda a: 1 << a,
    "log2_floor": lambda a: np.array([n.bit_length() - 1 for n in a.tolist()], np.int64),
    "log2_ceil": lambda a: np.array([(n - 1).bit_length() for n in a.tolist()], np.int64),
}
for _name, _compute in _SHAPE_FUNCTIONS.items():
    kernel(f"tosa.{_name}_shape")(partial(_on_shapes, _compute))


@kernel("tosa.concat_shape")
def _concat_shape(m: Machine, op: Operation, *shapes: Array) -> Array:
    return concatenate([Array(np.zeros(0, np.int64)), *shapes], 0)


@kernel("tosa.slice_shape")
def _slice_shape(m: Machine, op: Operation, shape: Array, start: Array, size: Array) -> Array:
    (first,), (count,) = _listed(start), _listed(size)
    if not 0 <= first <= first + count <= shape.shape[0]:
        raise Trap(f"is out of bounds: it takes {count} sizes from {first} of {_listed(shape)}")
    return shape[first : first + count]


@kernel("tosa.dim")
def _dim(m: Machine, op: Operation, source: Array) -> Array:
    return Array(np.array([source.shape[op.integer("axis")]], np.int64))


# Layout


@kernel("tosa.reverse")
def _reverse(m: Machine, op: Operation, source: Array) -> Array:
    return source.moved(lambda data: np.flip(data, op.integer("axis"))) if source.shape else source


@kernel("tosa.tile")
def _tile(m: Machine, op: Operation, source: Array, multiples: Array) -> Array:
    check_sizes(counts := _listed(multiples))
    m.reserve(source.data.size * prod(counts), source.data.dtype)
    return source.moved(lambda data: np.tile(data, counts))


def _rows(values: Array, indices: Array, verb: str) -> tuple[Data, ...]:
    rows = defined(indices, "an index")
    batch = np.broadcast_to(np.arange(len(rows))[:, None], rows.shape)
    return coordinates(np.stack([batch, rows], -1), values.shape[:2], verb)


@kernel("tosa.gather")
def _gather(m: Machine, op: Operation, values: Array, indices: Array) -> Array:
    m.reserve(indices.data.size * values.shape[2], values.data.dtype)
    return values[_rows(values, indices, "reads")]


@kernel("tosa.scatter")
def _scatter(m: Machine, op: Operation, values: Array, indices: Array, rows: Array) -> Array:
    result, key, ordered = values.copy(), _rows(values, indices, "writes"), np.sort(indices.data)
    if (twice := ordered[:, 1:][np.diff(ordered) == 0]).size:
        raise Trap(f"writes row {twice[0]} twice")
    result.assign(key, m.written_by(op, rows))
    return result


@kernel("tosa.resize")
def _resize(
    m: Machine, op: Operation, source: Array, scale: Array, offset: Array, border: Array
) -> Array:
    """One dimension after the other. Integers come out multiplied by the scale's numerators."""
    is_nearest, is_float = op.keyword("mode") == "NEAREST_NEIGHBOR", source.data.dtype.kind in "fV"
    result = source if is_nearest else converted(source, F32 if is_float else I64)
    for dim in (2, 1):
        top, bottom = _listed(scale)[2 * dim - 2 : 2 * dim]
        start, size = _listed(offset)[dim - 1], source.shape[dim]
        if min(top, bottom) <= 0:
            raise Trap(f"has the scale {_listed(scale)}, which isn't positive")
        count = ((size - 1) * top - start + _listed(border)[dim - 1]) // bottom + 1
        check_sizes([count])
        m.reserve(result.data.size // max(size, 1) * count, result.data.dtype)
        whole, part = np.divmod(np.arange(count) * bottom + start, top)
        if is_nearest:
            result = result[
                (slice(None),) * dim + (np.clip(whole + (2 * part >= top), 0, size - 1),)
            ]
            continue
        low, high = (
            result[(slice(None),) * dim + (np.clip(whole + n, 0, size - 1),)] for n in (0, 1)
        )
        weight, unit = part.reshape(-1, *[1] * (3 - dim)), 1 if is_float else top
        weight = (weight / top).astype(np.float32) if is_float else weight
        result = computed(low.data * (unit - weight) + high.data * weight, low, high)
    return result


# Arithmetic


@kernel("tosa.matmul")
def _matmul(m: Machine, op: Operation, a: Array, b: Array, a_zero: Array, b_zero: Array) -> Array:
    element = sum_type(op, op.result)
    subtract = implementation("sub", element)
    left, right = (
        computed(subtract(convert(x.data, element), convert(zero.data, element)), x, zero)
        for x, zero in ((a, a_zero), (b, b_zero))
    )
    return contract(m, element, [(left, "nhc"), (right, "ncw")], "nhw")


@kernel("tosa.argmax")
def _argmax(m: Machine, op: Operation, source: Array) -> Array:
    data, axis = widen(source.data), op.integer("axis")
    if (
        "nan_mode" in op.attributes
        and op.keyword("nan_mode") == "IGNORE"
        and data.dtype.kind == "f"
    ):
        data = np.where(np.isnan(data), -np.inf, data)
    marks = source.undefined()
    return Array(np.asarray(data.argmax(axis)), None if marks is None else marks.max(axis))


def _scaled(op: Operation, value: Data, multiplier: Data, shift: Data) -> Data:
    if ((shift < 0) | (shift > 63)).any():
        raise Trap(f"has a shift outside 0 to 63: {np.unique(shift).tolist()}")
    half = 1 << shift >> 1
    if op.keyword("rounding_mode") == "DOUBLE_ROUND":
        half = half + (shift > 31) * np.where(value >= 0, 1 << 30, -1 << 30)
    return (value * multiplier + half) >> shift


@kernel("tosa.apply_scale", lanewise=True)
def _apply_scale(m: Machine, op: Operation, *operands: Array) -> Array:
    scaled = _scaled(op, *map(_wide, operands))
    return computed(narrow(scaled, number_type(op.result.type)), *operands)


@kernel("tosa.rescale")
def _rescale(
    m: Machine,
    op: Operation,
    source: Array,
    multiplier: Array,
    shift: Array,
    before: Array,
    after: Array,
) -> Array:
    from_unsigned, to_unsigned = op.integer("input_unsigned"), op.integer("output_unsigned")
    value = _wide(source, op.operands[0], from_unsigned) - _wide(
        before, op.operands[3], from_unsigned
    )
    scaled = _scaled(op, value, _wide(multiplier), _wide(shift))
    target = number_type(op.result.type)
    assert isinstance(target, Integer)
    total = scaled + _wide(after, op.operands[4], to_unsigned)
    clipped = narrow(np.clip(total, *limits_of(target, bool(to_unsigned))), target)
    steps = [scaled, total, value] if source.data.itemsize <= 4 else [scaled, total]
    overflows = reduce(operator.or_, [step != step.astype(np.int32) for step in steps])
    return poisoned(computed(clipped, source, multiplier, shift), overflows, op).reshape(
        source.shape
    )


@kernel("tosa.table")
def _table(m: Machine, op: Operation, source: Array, table: Array) -> Array:
    value, is_byte = _wide(source), source.data.itemsize == 1
    if table.shape != (wanted := (256,) if is_byte else (513,)):
        raise Trap(f"has a table of {spell_shape(table.shape)} entries, and needs {wanted[0]}")
    if is_byte:
        found = table[value + 128]
        return computed(found.data, found, source)
    low, high = (table[(value + 32768 >> 7) + n] for n in (0, 1))
    return computed(
        (_wide(low) << 7) + (_wide(high) - _wide(low)) * (value & 127), low, high, source
    )


@kernel("tosa.fft2d", "tosa.rfft2d")
def _fourier(m: Machine, op: Operation, real: Array, *imaginary: Array) -> list[Array]:
    data = real.data.astype(np.float64)
    if not imaginary:
        spectrum = np.fft.rfft2(data)
    elif op.integer("inverse"):
        spectrum = np.fft.ifft2(data + 1j * imaginary[0].data, norm="forward")
    else:
        spectrum = np.fft.fft2(data + 1j * imaginary[0].data)
    return [entangled(part, real, *imaginary) for part in (spectrum.real, spectrum.imag)]


# Control flow and variables


@kernel("tosa.cond_if")
def _if(m: Machine, op: Operation, flag: Array, *inputs: Array) -> list[Any]:
    return m.run_region(op.regions[not m.condition(flag)], inputs)


@kernel("tosa.while_loop")
def while_loop(m: Machine, op: Operation, *initial: Any) -> list[Any]:
    carried, count = list(initial), 0
    try:
        while m.condition(m.run_region(op.regions[0], [_shared(each) for each in carried])[0]):
            carried = m.run_region(op.regions[1], carried)
            count += 1
    except Stop as stop:
        stop.note(f"after {count} iterations of this loop", op.offset)
        raise
    return carried


def _shared(value: Any) -> Any:
    """One that no op will change in place."""
    return Array(value.data, value.marks) if isinstance(value, Array) else value


def _variable(m: Machine, op: Operation) -> Operation:
    name = op.attributes["name"]
    wanted = name.root if isinstance(name, SymbolRefAttr) else op.attr("name", StringAttr).value
    tables = (m.program.symbols.table(each) for each in op.ancestors())
    found = next((table[wanted] for table in tables if wanted in table), None)
    if found is None:
        raise Unsupported(f"can't run: the variable '{wanted}' is not in this module")
    return found


@kernel("tosa.variable_read")
def _read(m: Machine, op: Operation) -> Array:
    variable = _variable(m, op)
    if variable in m.globals:
        return Array(*m.globals[variable])
    if initial := variable.attributes.get("initial_value"):
        return m.constant(initial)
    shape = variable.attr("var_shape", DenseElementsAttr).numbers()
    return undefined_array(variable, op.result.type, [max(size, 0) for size in shape])


@kernel("tosa.variable_write")
def _write(m: Machine, op: Operation, value: Array) -> None:
    m.globals[_variable(m, op)] = value.data, value.marks
