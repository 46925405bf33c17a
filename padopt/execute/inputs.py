"""Made-up inputs. Floats are mostly small multiples of 1/4, so that sums are exact in any order."""

from collections.abc import Sequence
from enum import Enum
from math import prod

import numpy as np

from padopt.execute.functions import convert
from padopt.execute.numbers import Data, Integer, Number, limits_of, narrow, number_type
from padopt.execute.views import vector_of
from padopt.ir import Block, Type, Value
from padopt.ir.parametrized import DialectType
from padopt.ir.types import DYNAMIC, F16, F64, I1, INDEX, ComplexType, RankedType, ShapedType

_DYNAMIC_SIZE = 4
_MOST_DRAWN = (
    1 << 24
) + 43  # a prime; more are repeats, since drawing takes many times their memory


class Style(Enum):
    MIXED = "small values of both signs"
    DISTINCT = "distinct values"
    NEGATIVE = "negative values"
    POSITIVE = "positive values"
    EXTREME = "the extremes of each integer type"
    FINE = "floats that use all their bits"
    UNITS = "-1, 0 and 1"


def declared_shape(type_: Type) -> tuple[int, ...]:
    """Of the array that stands for a value. An unranked one is taken to be a matrix."""
    if isinstance(type_, RankedType):
        return type_.shape + vector_of(type_)
    if isinstance(type_, ShapedType):
        return DYNAMIC, DYNAMIC
    return (type_["rank"],) if isinstance(type_, DialectType) else ()  # a `!tosa.shape`


def shape_for(argument: Value) -> tuple[int, ...]:
    """As declared, or for an unranked one, as its function first casts it."""
    if argument.shape is None and isinstance(argument.owner, Block):
        for op in (op for outer in argument.owner.operations for op in outer.walk()):
            if (
                op.name.endswith(".cast")
                and op.operands[0] is argument
                and op.result.shape is not None
            ):
                return declared_shape(op.result.type)
    return declared_shape(argument.type)


def _whole_numbers(style: Style, count: int, random: np.random.Generator) -> Data:
    if style is Style.DISTINCT:
        numbers = random.permutation(count) - count // 3
        return numbers + (numbers >= 0)
    ranges = {Style.NEGATIVE: (-9, -1), Style.POSITIVE: (1, 9), Style.UNITS: (-1, 1)}
    low, high = ranges.get(style, (-9, 9))
    return random.integers(low, high + 1, count)


def draw(style: Style, shape: Sequence[int], element: Number, random: np.random.Generator) -> Data:
    count = prod(shape)
    if count > _MOST_DRAWN:
        return np.resize(draw(style, [_MOST_DRAWN], element, random), shape)
    if isinstance(element, ComplexType):
        real, imaginary = (draw(style, shape, F64, random) for _ in range(2))
        return convert(real + 1j * imaginary, element)
    if element is I1:
        return np.asarray(random.random(shape) < (0.9 if style is Style.POSITIVE else 0.5))
    numbers = _whole_numbers(style, count, random)
    if not isinstance(element, Integer):
        exact = max(1 << element.format.fraction_bits, 10)
        # Distinct values would soon overflow a sum in `f16`, in one order and not in another.
        unit = exact // 4 if style is Style.DISTINCT and element is F16 and count > 64 else 4
        numbers = np.fmod(numbers, exact) / (1 if style is Style.UNITS else unit)
        numbers = random.standard_normal(count) if style is Style.FINE else numbers
        return convert(numbers if element.format.signed else abs(numbers) + 1, element).reshape(
            shape
        )
    if style is Style.EXTREME and element is not INDEX:
        least, most = limits_of(element)
        edges = narrow(np.array([least, most, least + 1, most - 1, -1, 0, 1], object), element)
        numbers = edges[(random.permutation(count) + random.integers(7)) % 7]
    elif style is Style.FINE and element is not INDEX:
        numbers = random.integers(-(2**63), 2**63, count) >> random.integers(0, 64, count)
    return narrow(numbers, element).reshape(shape)


def default_inputs(arguments: Sequence[Value], seed: int) -> list[Data]:
    """Integers are from 1 to 3, so that they can serve as indices, sizes and divisors."""
    random, inputs = np.random.default_rng(seed), []
    for argument in arguments:
        shape = [_DYNAMIC_SIZE if size == DYNAMIC else size for size in shape_for(argument)]
        element = number_type(argument.type)
        if isinstance(element, Integer) and element is not I1:
            numbers = random.integers(1, _DYNAMIC_SIZE, min(prod(shape), _MOST_DRAWN))
            inputs.append(np.resize(narrow(numbers, element), shape))
        else:
            inputs.append(draw(Style.MIXED, shape, element, random))
    return inputs
