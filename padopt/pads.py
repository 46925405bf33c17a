"""The library's one view of all pad ops."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.ir import Operation, Use, Value
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.python_values import stored_elements, to_python
from padopt.meaning import sole_step, steps
from padopt.meaning.amounts import Amount, known_number

Amounts = tuple[int | Value, ...]


class Pad(NamedTuple):
    """Amounts and the value are numbers where they are constant, and otherwise `Value`s.

    The amounts are None where a tensor of them is computed. `value_use` is the operand that holds
    the value: the pad's own, or that of the terminator of its region.
    """

    op: Operation
    low: Amounts | None
    high: Amounts | None
    interior: Amounts | None
    value: int | float | complex | Value
    value_use: Use


def pads_in(module: Operation) -> list[Pad]:
    found = []
    for op in module.walk():
        if (step := sole_step(op, steps.Pad)) and step.value:
            holder = step.body.operations[-1] if step.body else op
            use = Use(holder, len(holder.operands) - 1 - holder.operands[::-1].index(step.value))
            low, high, interior = lists = [
                _folded(each) for each in (step.low, step.high, step.interior)
            ]
            if None in lists:
                low = high = interior = None
            found.append(Pad(op, low, high, interior, _scalar(step.value), use))
    return found


def _folded(amounts: Sequence[Amount]) -> Amounts | None:
    folded = [amount if (number := known_number(amount)) is None else number for amount in amounts]
    plain = tuple(each for each in folded if isinstance(each, int | Value))
    return plain if len(plain) == len(folded) else None


def _scalar(value: Value) -> int | float | complex | Value:
    constant = constant_of(value)
    number: int | float | complex | Value = value
    if isinstance(constant, IntegerAttr | FloatAttr):
        number = to_python(constant)
    elif isinstance(constant, DenseElementsAttr) and constant.is_splat:
        (number,) = stored_elements(constant)
    return number
