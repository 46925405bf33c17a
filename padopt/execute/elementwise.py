"""The kernel of `Elementwise`: a scalar function, with its traps and its poison."""

import operator
from collections.abc import Callable, Sequence
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from padopt.execute.arrays import Array, choose, computed, poisoned, spell_shape
from padopt.execute.constants import scalar_data
from padopt.execute.functions import implementation, roomy
from padopt.execute.indices import RampArray, index_array, index_of
from padopt.execute.kernels import Action, Env
from padopt.execute.numbers import (
    Data,
    Integer,
    Number,
    dtype_of,
    fits,
    from_bits,
    limits_of,
    number_type,
    signed,
    to_bits,
    unsigned,
)
from padopt.execute.settings import Latitude
from padopt.execute.stops import Trap, Unsupported
from padopt.ir import Operation, Value
from padopt.ir.types import ANY_MEMREF_KIND, INDEX, ShapedType, TensorType
from padopt.meaning.scalars import DIVIDES, FITS, SHIFTS, Function
from padopt.meaning.steps import Elementwise

if TYPE_CHECKING:
    from padopt.execute.machine import Machine

Poison = Callable[..., Data]
"""From the result and the operands, where the result is poison."""

_EXACT: dict[str, Callable[..., Data]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "shift_left": lambda a, b: a << np.clip(b, 0, 1 << 16),
    "convert": operator.pos,
}
_LINEAR: dict[str, Callable[..., Data]] = {
    "add": operator.add,
    "sub": lambda a, b: a + -b,
    "mul": operator.mul,
}
# Where StableHLO and TOSA leave a float's conversion to the implementation.
_OPEN: dict[str, Callable[..., Data]] = {
    "truncate_saturating": lambda a, target: ~fits(np.trunc(a), target),
    "round_saturating": lambda a, target: np.isnan(a),
}
_ROUNDINGS = ("to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away")


def flags_of(op: Operation) -> list[str]:
    """The flags whose promise, if broken, makes an integer result poison."""
    words = op.keyword("overflowFlags").split(",") if "overflowFlags" in op.attributes else []
    flags = [word.strip() for word in words if word != "none"]
    return flags + ["exact"] * ("isExact" in op.attributes)


def _poisons(op: Operation, function: Function, source: Number, target: Number) -> list[Poison]:
    found: list[Poison] = []
    if not isinstance(target, Integer):
        return found
    if function.needs == FITS:
        is_unsigned = function.name == "to_unsigned_integer"
        found.append(lambda _, a: ~fits(np.trunc(np.asarray(a, float)), target, is_unsigned))
    if not isinstance(source, Integer):
        return found
    if function.needs == SHIFTS:
        found.append(lambda _, a, b: np.asarray(unsigned(b, source) >= source.width))
    if function.stem == "mul_shifted":
        found.append(lambda _, a, b, shift: (shift < 0) | (shift > 63))
    for flag in flags_of(op):
        if flag == "exact":
            undo = implementation("mul" if function.needs == DIVIDES else "shift_left", source)
            found.append(lambda result, a, b, undo=undo: np.asarray(undo(result, b) != a))
        else:
            found.append(
                _overflows(function.stem, signed if flag == "nsw" else unsigned, source, target)
            )
    return found


def _overflows(name: str, read: Callable[..., Data], source: Integer, target: Integer) -> Poison:
    width = 64 if name == "shift_left" else source.width

    def differs(result: Data, *operands: Data) -> Data:
        exact = _EXACT[name](*[roomy(read(each, source), width) for each in operands])
        return np.asarray(exact != roomy(read(result, target), width))

    return differs


def _check_division(m: "Machine", function: Function, source: Integer, a: Array, b: Array) -> None:
    """An undefined operand makes the result undefined, and can't be shown to trap."""
    is_signed = function.name.endswith("_signed")
    top, bottom = ((signed if is_signed else unsigned)(each.data, source) for each in (a, b))
    bad = np.asarray(bottom == 0)
    if is_signed and function.stem != "rem":
        bad = bad | ((top == limits_of(source)[0]) & (bottom == -1) & (a.all_marks() <= 0))
    if not bad.any():
        return
    bad = bad & (b.all_marks() <= 0)
    if m.lanes is not None and m.lanes.active is not None:
        bad = bad & m.lanes.active
    if bad.any():
        top, bottom, bad = np.broadcast_arrays(top, bottom, bad)
        place = tuple(np.argwhere(bad)[0].tolist())
        where = f" at element {list(place)}" if place else ""
        what = "by zero" if bottom[place] == 0 else f"by -1, which overflows '{source}'"
        raise Trap(f"divides {top[place]} {what}{where}")


def _round_directed(
    op: Operation, compute: Callable[..., Data], target: Number
) -> Callable[..., Data]:
    """Step from the nearest float to its neighbour, where the op's rounding mode picks that."""
    mode = _ROUNDINGS[op.integer("roundingmode")]

    def directed(a: Data) -> Data:
        nearest = compute(a)
        exact, near = abs(np.asarray(a, float)), abs(np.asarray(nearest, float))
        bits = to_bits(nearest, target)
        larger, smaller = from_bits(bits + 1, target), from_bits(bits - 1, target)
        if mode == "to_nearest_away":
            is_tie = abs(np.asarray(larger, float)) - exact == exact - near
            return np.where(is_tie & (near < exact), larger, nearest)
        grows = (np.asarray(a, float) > 0) == (mode == "upward") if mode != "toward_zero" else False
        shrunk = np.where(~np.asarray(grows) & (near > exact), smaller, nearest)
        return np.where(grows & (near < exact), larger, shrunk)

    return compute if mode == _ROUNDINGS[0] else directed


def _check_shapes(m: "Machine", step: Elementwise, operands: Sequence[Array]) -> None:
    shapes = {each.shape for each in operands} - {()}
    shape = next(iter(shapes), ())
    if len(shapes) > 1:
        spelled = " and ".join([spell_shape(each.shape) for each in operands if each.shape])
        first, second, *_ = sorted(shapes)
        trap = Trap(f"has operands whose sizes don't agree: {spelled}").between(first, second)
        if not step.broadcasts:
            raise trap
        try:
            shape = np.broadcast_shapes(*shapes)
        except ValueError:
            raise trap from None
    m.reserve(prod(shape), dtype_of(step.result.type))


def _select(flag: Array, chosen: Array, other: Array) -> Array:
    picked = choose(flag.data, chosen, other)
    return picked if flag.marks is None else computed(picked.data, picked, flag)


def build(op: Operation, step: Elementwise) -> Action:
    function, result, name = step.function, step.result, step.function.name
    values = [each for each in step.operands if isinstance(each, Value)]
    if name == "select" and not isinstance(values[0].type, ShapedType):
        return _select_whole(result, *values)
    if isinstance(result.type, ANY_MEMREF_KIND):
        raise Unsupported("can't run on memrefs, where MLIR doesn't say what it does")
    literals = [Array(scalar_data(each)) for each in step.operands if not isinstance(each, Value)]
    source, target = number_type(values[0].type), number_type(result.type)
    compute = np.where if name == "select" else implementation(name, source, target)
    if "roundingmode" in op.attributes:
        compute = _round_directed(op, compute, target)
    poisons = _poisons(op, function, source, target)
    is_open = _OPEN.get(name) if isinstance(target, Integer) else None
    is_shaped = isinstance(result.type, ShapedType)
    linear = _LINEAR.get(name) if source is INDEX and not (is_shaped or poisons) else None
    # StableHLO gives these a value, and no trap.
    traps = function.needs == DIVIDES and not op.name.startswith(("stablehlo.", "chlo."))
    if function.needs == DIVIDES and not traps:
        compute = _total_division(function, compute)

    def general(m: "Machine", env: Env) -> None:
        operands = [env[value] for value in values] + literals
        if m.lanes is not None:
            if (
                linear
                and RampArray in map(type, operands)
                and not any(a.marks is not None for a in operands)
            ):
                env[result] = index_array(linear(*map(index_of, operands)))
                return
            m.lanes.check_width([each.data for each in operands])
        elif is_shaped:
            _check_shapes(m, step, operands)
        if name == "select":
            env[result] = _select(*operands)
            return
        if traps and isinstance(source, Integer):
            _check_division(m, function, source, *operands)
        numbers = [each.data for each in operands]
        array = computed(compute(*numbers), *operands)
        for poison in poisons:
            array = poisoned(array, poison(array.data, *numbers), op)
        if is_open and m.settings.latitude is Latitude.STRICT:
            array = poisoned(array, is_open(np.asarray(numbers[0].real, float), target), op)
        if m.lanes is not None:
            m.spend(array.data.size)
        env[result] = array

    if is_shaped or poisons or function.needs == DIVIDES or len(values) != 2:
        return general
    left, right = values

    def plain_pair(m: "Machine", env: Env) -> None:
        a, b = env[left], env[right]
        if m.lanes is None and a.marks is None and b.marks is None:
            env[result] = Array(compute(a.data, b.data))
        else:
            general(m, env)

    return plain_pair


def _total_division(function: Function, compute: Callable[..., Data]) -> Callable[..., Data]:
    """As XLA has it: by zero, the quotient has all bits set and the remainder is the dividend."""
    if function.stem == "rem":
        return lambda a, b: np.where(b == 0, a, compute(a, b))
    return lambda a, b: np.where(b == 0, ~np.zeros_like(a), compute(a, b))


def _select_whole(result: Value, condition: Value, first: Value, second: Value) -> Action:
    """One flag picks between values of any type."""
    is_tensor = isinstance(result.type, TensorType)

    def select(m: "Machine", env: Env) -> None:
        flag, chosen, other = env[condition], env[first], env[second]
        if is_tensor and m.settings.latitude is Latitude.STRICT and chosen.shape != other.shape:
            raise Trap("picks between two shapes").between(chosen.shape, other.shape)
        if flag.marks is None and not flag.data.ndim:
            env[result] = chosen if flag.data else other
        elif not isinstance(chosen, Array):
            env[result] = chosen if m.condition(flag) else other
        else:
            if m.lanes is not None:
                m.lanes.check_width([flag.data, chosen.data, other.data])
            env[result] = _select(flag, chosen, other)

    return select
