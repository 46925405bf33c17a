"""Scalar functions of elements that may be unknown, and the ops that combine two of them."""

import math
from collections.abc import Sequence

from padopt.analysis.ops.carried import yielded
from padopt.ir import Block, Type, Value
from padopt.meaning import step_behind
from padopt.meaning.numbers import Number, is_unsigned
from padopt.meaning.scalars import FUNCTIONS, Function, apply
from padopt.meaning.steps import Elementwise, Reduce, Windowed

Scalar = Number | Value | None
"""A number, whatever one value holds, or None for data, which we take to be finite."""

ADD = FUNCTIONS["add"]


def call_of(value: Value) -> Elementwise | None:
    """The step that gives the value. A select by a comparison of its arms is a max or a min."""
    step = step_behind(value)
    if not isinstance(step, Elementwise):
        return None
    flag, *arms = step.operands
    test = step_behind(flag) if step.function.name == "select" and isinstance(flag, Value) else None
    if isinstance(test, Elementwise) and list(test.operands) in (arms, arms[::-1]):
        name, stem = test.function.name, test.function.stem
        if "less" in stem or "greater" in stem:
            is_max = ("greater" in stem) == (list(test.operands) == arms)
            return Elementwise(
                value, FUNCTIONS[("max" if is_max else "min") + name[len(stem) :]], arms
            )
    return step


def evaluate(function: Function, arguments: Sequence[Scalar], source: Type, result: Type) -> Scalar:
    """`source` is the type of the first argument."""
    numbers = [each for each in arguments if isinstance(each, Number)]
    if len(numbers) == len(arguments):
        return apply(function, numbers, source, result)
    stem, first, last = function.stem, arguments[0], arguments[-1]
    if stem == "convert":
        return first
    if stem == "select":
        return arguments[1 if first else 2] if isinstance(first, Number) else None
    if stem == "sub" and first is last is not None:
        return 0
    if stem in ("mul", "mul_shifted", "and", "div") and 0 in arguments[: 1 if stem == "div" else 2]:
        return numbers[0]
    if numbers and isinstance(number := numbers[0], float) and math.isinf(number):
        if stem in ("add", "sub"):
            return -number if stem == "sub" and not isinstance(first, Number) else number
        if stem == ("max" if number > 0 else "min"):
            return number
    return None


def usual_neutral(combiner: Function, type_: Type) -> Number | None:
    """Where a NaN is passed over, programs still start from an infinity."""
    return FUNCTIONS[combiner.name.removesuffix("_num")].neutral(type_)


def direction(function: Function, type_: Type) -> int:
    """1 for a maximum and -1 for a minimum, if it orders the type's numbers as we hold them."""
    if function.name != function.stem and function.name.endswith("_unsigned") != is_unsigned(type_):
        return 0
    return {"max": 1, "min": -1}.get(function.stem.removesuffix("_num"), 0)


def combining(total: Value, following: Value) -> tuple[Function, Value] | None:
    """The combiner and the term with which `total` becomes `following`."""
    call = call_of(following)
    if call is None or len(call.operands) != 2 or list(call.operands).count(total) != 1:
        return None
    a, b = call.operands
    function, term = (
        ADD if call.function.name == "sub" and a is total else call.function,
        b if a is total else a,
    )
    return (function, term) if function.noun and isinstance(term, Value) else None


def combiner_of(step: Reduce | Windowed) -> Function | None:
    """None if its block does more than apply one function to the total and an element."""
    if not isinstance(block := step.combiner, Block):
        return block
    op, index = step.result.defining_op, step.result.index
    if op is None or not (following := yielded(op, len(op.results))):
        return None
    names = block.arguments[index :: len(op.results)]
    found = combining(names[0], following[index]) if len(names) == 2 else None
    return found[0] if found and found[1] is names[1] else None
