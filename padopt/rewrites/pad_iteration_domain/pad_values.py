"""Finds the values to pad a structured op's inputs with, by working backwards through its body."""

import math
from functools import cache, reduce
from typing import NamedTuple

from padopt.ir import Attribute, Operation, Type, Value
from padopt.ir.affine import Dim
from padopt.ir.attributes import FloatAttr, IntegerAttr
from padopt.ir.builder import constant_of
from padopt.ir.floats import IEEE
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I1, FloatType, IndexType, IntegerType, wrap
from padopt.meaning import sole_step
from padopt.meaning.scalars import DIVIDES, FUNCTIONS, Function, apply
from padopt.meaning.steps import Elementwise, Structure
from padopt.rewrites.shared.indexing import loops_in
from padopt.schema.effects import cannot_trap
from padopt.text.diagnostics import Fault

Number = IntegerAttr | FloatAttr

_DEEPEST_SEARCH = 50


class _Solution(NamedTuple):
    """Pad values by input number.

    Without `is_exact` they rely on `0 * x` being 0 for a float x, which fails for infinity and NaN.
    """

    values: dict[int, Number]
    is_exact: bool = True


def _function_of(op: Operation) -> Function | None:
    return step.function if (step := sole_step(op, Elementwise)) else None


def refusal(op: Operation, reason: str) -> Fault:
    return op.error(f"can't be padded: {reason}")


def number(value: float, type_: Type) -> Number | None:
    """The constant of a signless or float type, which must hold a float exactly."""
    if isinstance(type_, FloatType):
        if math.isnan(value):
            return _not_a_number(type_)
        attribute = FloatAttr.of(value, type_)
        return attribute if attribute.value == value else None
    if isinstance(type_, IntegerType | IndexType) and not type_.signedness:
        is_whole = isinstance(value, int) or value.is_integer()
        return (
            IntegerAttr(wrap(int(value), type_.width, type_ is not I1), type_) if is_whole else None
        )
    return None


def _not_a_number(type_: FloatType) -> FloatAttr | None:
    if type_.format.specials != IEEE:
        return None
    quiet = 1 << (type_.format.fraction_bits - 1)
    return FloatAttr(FloatAttr.of(math.inf, type_).bits | quiet, type_)


def choose_pad_values(
    op: Operation, structure: Structure, loops: list[int]
) -> tuple[dict[int, Attribute], dict[int, list[int]]]:
    """The inputs whose pad value matters, and for each output the loops that need a mask."""
    values: dict[int, Number] = {}
    masks: dict[int, list[int]] = {}

    def adopt(solution: _Solution | None) -> bool:
        merged = _both(_Solution(values), solution)
        values.update(merged.values if merged else {})
        return merged is not None

    for output, map_ in enumerate(structure.maps[len(structure.inputs) :]):
        for loop in [loop for loop in loops if Dim(loop) not in map_.results]:
            solution = _Search(op, structure, loop).neutralise(output)
            if solution is None or not adopt(solution):
                raise refusal(
                    op,
                    f"no pad value is known that is neutral in the reduction of result #{output} "
                    f"over loop d{loop}",
                )
            if not solution.is_exact:
                masks.setdefault(output, []).append(loop)
    for inner in op.body.operations:
        if not cannot_trap(inner) and not adopt(_safe_division(op, structure, loops, inner)):
            raise refusal(
                op, f"its '{inner.name}' could trap or have an effect in the added iterations"
            ).note("the op is here", inner.offset)
    return dict(values), masks


def _both(a: _Solution | None, b: _Solution | None) -> _Solution | None:
    if a is None or b is None or any(a.values.get(k, v) is not v for k, v in b.values.items()):
        return None
    return _Solution(a.values | b.values, a.is_exact and b.is_exact)


def _input_number(op: Operation, structure: Structure, value: Value) -> int | None:
    return value.index if value.owner is op.body and value.index < len(structure.inputs) else None


def _safe_division(
    op: Operation, structure: Structure, loops: list[int], division: Operation
) -> _Solution | None:
    """Divide by 1 in the padding, or by a number that the op divides by anyway."""
    function = _function_of(division)
    if function is None or function.needs != DIVIDES:
        return None

    def padded_with(value: Value, wanted: int) -> _Solution | None:
        if value.block is not op.body:
            return _Solution({})
        position, constant = _input_number(op, structure, value), number(wanted, value.type)
        if position is None or constant is None:
            return None
        # Through any other index, the added iterations can reach elements that were never read.
        exprs = structure.maps[position].results
        if len({*exprs}) < len(exprs) or not all(isinstance(expr, Dim) for expr in exprs):
            return None
        is_padded = any(loop in loops for expr in exprs for loop in loops_in(expr))
        return _Solution({position: constant} if is_padded else {})

    dividend, divisor = division.operands
    solution = padded_with(divisor, 1)
    position = _input_number(op, structure, divisor)
    exprs = () if position is None else structure.maps[position].results
    if function.name.endswith("_unsigned") or all(Dim(loop) in exprs for loop in loops):
        return solution
    return _both(solution, padded_with(dividend, 0))  # the least integer overflows under -1


def _neutral(combiner: Operation, function: Function) -> Number | None:
    """The right operand with which an op gives its left one back, and that its flags allow."""
    type_, attribute = combiner.result.type, combiner.optional_attr("fastmath", DialectAttr)
    flags = set(attribute["value"].split(",") if attribute else ())
    if not flags.isdisjoint({"nnan", "fast"}):
        function = FUNCTIONS[function.name.removesuffix("_num")]
    neutral = function.right_identity(type_) if function.noun or function.name == "sub" else None
    found = None if neutral is None else number(neutral, type_)
    if (
        isinstance(found, FloatAttr)
        and math.isinf(found.value)
        and not flags.isdisjoint({"ninf", "fast"})
    ):
        return None if found.type.format.explicit_one else FloatAttr(found.bits - 1, found.type)
    return found


class _Search:
    """Looks at the iterations in which one loop is past its old end.

    There, each input that the loop indexes directly gives its pad value. All others give data.
    """

    def __init__(self, op: Operation, structure: Structure, loop: int) -> None:
        self._op = op
        self._structure = structure
        self._loop = loop
        self._make = cache(self._make_uncached)

    def neutralise(self, output: int) -> _Solution | None:
        """Pad values with which the body yields this output's accumulator unchanged."""
        yielded = self._op.body.operations[-1].operands
        accumulator = self._op.body.arguments[output - len(yielded)]
        if yielded[output] is accumulator:
            return _Solution({})
        combiner = yielded[output].defining_op
        function = _function_of(combiner) if combiner else None
        if combiner is None or function is None or accumulator not in combiner.operands:
            return None
        if function.name == "fma" and combiner.operands[2] is accumulator:
            return self._zero_product(combiner, 0)
        neutral = _neutral(combiner, function)
        if neutral is None:
            return None
        left, right = combiner.operands
        if left is not accumulator and function.name == "sub":
            return None
        return self._make(right if left is accumulator else left, neutral, 0)

    def _make_uncached(self, value: Value, target: Number | None, depth: int) -> _Solution | None:
        """Pad values with which `value` is `target`."""
        if target is None or depth > _DEEPEST_SEARCH:
            return None
        position = _input_number(self._op, self._structure, value)
        if position is not None:
            is_padding = Dim(self._loop) in self._structure.maps[position].results
            return _Solution({position: target}) if is_padding else None
        if constant_of(value) is target:
            return _Solution({})
        op = value.defining_op
        function = _function_of(op) if op else None
        if op is None or function is None or op.parent is not self._op.body:
            return None
        if function.name in ("mul", "and") and target.value == 0:
            return self._zero_product(op, depth)
        # Try the target for every operand, as with 0 + 0, abs(inf) or a conversion.
        operands = [number(target.value, operand.type) for operand in op.operands]
        values = [each.value for each in operands if each is not None]
        if len(values) < len(operands) or (len(values) > 1 and not math.isfinite(target.value)):
            return None
        outcome = apply(function, values, op.operands[0].type, value.type)
        if outcome is None or not (
            outcome == target.value or number(outcome, value.type) is target
        ):
            return None
        parts = [self._make(*pair, depth + 1) for pair in zip(op.operands, operands, strict=True)]
        return reduce(_both, parts)

    def _zero_product(self, op: Operation, depth: int) -> _Solution | None:
        zero = number(0, op.result.type)
        left, right = (self._make(factor, zero, depth + 1) for factor in op.operands[:2])
        if both := _both(left, right):
            return both
        one = left or right
        if one is None or not isinstance(zero, FloatAttr):
            return one
        other = constant_of(op.operands[1 if left else 0])
        is_finite = isinstance(other, FloatAttr) and math.isfinite(other.value)
        return _Solution(one.values, one.is_exact and is_finite)
