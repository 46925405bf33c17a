"""One description for all ops: each result element is a function of windows onto the inputs."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from padopt.analysis.frames import Frame, Sizes
from padopt.analysis.terms import Term
from padopt.analysis.values.functions import Scalar, evaluate
from padopt.ir import Operation, Type, Value
from padopt.ir.types import ShapedType


class Axis(NamedTuple):
    """How an op goes along one dimension of an input.

    Index `i` of the result's dimension `result` takes the index `stride * i + shift`, and with a
    `reach`, combines that many more. If `result` is None, all of the dimension is combined. Inputs
    that have the same `loop` are read in step.
    """

    loop: Hashable
    result: int | None
    stride: int = 1
    shift: Term = 0
    reach: Term | None = None

    @property
    def combines(self) -> bool:
        return self.result is None or self.reach is not None


Compute = Callable[[Sequence[Scalar]], Scalar]
"""From one element of each input."""


class Reduction(NamedTuple):
    """`combiner` is a key of `COMBINERS`. It takes what the step computes, which is like `term`."""

    combiner: str
    term: Value
    initial: Value | None = None


class Step(NamedTuple):
    """How `result` comes about. An axis is None where we can't tell what is read."""

    result: Value
    inputs: Sequence[Value]
    axes: Sequence[Sequence[Axis | None]]
    compute: Compute = lambda elements: elements[0]
    reduction: Reduction | None = None


Describe = Callable[[Operation, Frame], Sequence[Step]]
"""Gives a step for each result of a sound op, or none."""


def sizes_of(value: Value, frame: Frame) -> Sizes:
    """A scalar counts as one element, so that it can lie within a border."""
    return (frame.sizes(value) or ()) if isinstance(value.type, ShapedType) else (1,)


def rank_of(value: Value, frame: Frame) -> int:
    return len(sizes_of(value, frame))


def in_place(rank: int) -> list[Axis]:
    return [Axis(dim, dim) for dim in range(rank)]


def reducing(rank: int, dims: Sequence[int], keeps_dims: bool = False) -> list[Axis]:
    kept = [dim for dim in range(rank) if keeps_dims or dim not in dims]
    return [Axis(dim, None if dim in dims else kept.index(dim)) for dim in range(rank)]


def slicing(offsets: Sequence[Term], strides: Sequence[Term]) -> list[Axis | None]:
    return [
        Axis(dim, dim, stride, offset) if isinstance(stride, int) and stride > 0 else None
        for dim, (offset, stride) in enumerate(zip(offsets, strides, strict=False))
    ]


def transposing(name: str) -> Describe:
    """For an op whose attribute of this name lists the input's dimensions in their new order."""

    def describe(op: Operation, frame: Frame) -> list[Step]:
        order = op.integers(name)
        axes = [Axis(dim, order.index(dim)) if dim in order else None for dim in range(len(order))]
        return [Step(op.result, op.operands[:1], [axes])]

    return describe


def product_of(type_: Type) -> Compute:
    """Of two elements, less their zero points if two more are given."""

    def compute(elements: Sequence[Scalar]) -> Scalar:
        factors = list(elements[:2])
        for number, zero in enumerate(elements[2:]):
            factors[number] = evaluate("sub", [factors[number], zero], type_, type_)
        return evaluate("mul", factors, type_, type_)

    return compute
