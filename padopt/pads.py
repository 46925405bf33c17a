"""The library's one view of all pad ops."""

from collections.abc import Iterable
from typing import NamedTuple

from padopt.dialects.shared.padding import HLO_PADS, PAD_OPS, padding_of
from padopt.ir import Operation, Use, Value
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.builder import constant_integer, constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.python_values import stored_elements, to_python

_VALUE_OPERANDS = {"tosa.pad": 2, **dict.fromkeys(HLO_PADS, 1)}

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
    return [
        _pad(op) for op in module.walk() if op.name in (*PAD_OPS, *HLO_PADS) and _is_readable(op)
    ]


def _is_readable(op: Operation) -> bool:
    if op.opaque or op.definition is None or op.definition.learned:
        return False
    return op.name in _VALUE_OPERANDS or bool(op.body.operations[-1].operands)


def _pad(op: Operation) -> Pad:
    position = _VALUE_OPERANDS.get(op.name)
    use = Use(op.body.operations[-1], 0) if position is None else Use(op, position)
    value = _scalar(use.op.operands[use.position])
    padding = padding_of(op)
    if padding is None:
        return Pad(op, None, None, None, value, use)
    interior = padding.interior or [0] * len(padding.low)
    return Pad(op, _folded(padding.low), _folded(padding.high), _folded(interior), value, use)


def _folded(amounts: Iterable[int | Value]) -> Amounts:
    numbers = [(a, constant_integer(a) if isinstance(a, Value) else a) for a in amounts]
    return tuple(amount if number is None else number for amount, number in numbers)


def _scalar(value: Value) -> int | float | complex | Value:
    constant = constant_of(value)
    number: int | float | complex | Value = value
    if isinstance(constant, IntegerAttr | FloatAttr):
        number = to_python(constant)
    elif isinstance(constant, DenseElementsAttr) and constant.is_splat:
        (number,) = stored_elements(constant)
    return number
