"""Amounts and affine expressions as terms, with the small lists in which programs compute sizes."""

from collections.abc import Callable, Sequence
from operator import add, mul, sub

from padopt.analysis.frames import MOST_ELEMENTS, Frame, known_op, unknown_size, width_of
from padopt.analysis.operators import (
    ceil_div,
    floor_div,
    maximum,
    minimum,
    modulo,
    product,
    signed_range,
    wrapped,
)
from padopt.analysis.terms import Term, hidden_between, low
from padopt.ir import Value
from padopt.ir.affine import ADD, CEILDIV, FLOORDIV, MOD, MUL, AffineExpr, evaluate
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import ShapedType, TensorType
from padopt.meaning import step_behind
from padopt.meaning.amounts import Amounts, Leaf, Size, known_number, resolve
from padopt.meaning.steps import Concat, Elementwise, Reshape

PLACEHOLDER = -1
"""In a TOSA shape, where it is written out and not computed, a number that isn't known yet."""

ARITHMETIC: dict[str, Callable[..., Term]] = {
    "add": add,
    "sub": sub,
    "mul": mul,
    "max_signed": maximum,
    "min_signed": minimum,
    "convert_signed": lambda a: a,
}
_MOST_STEPS = 200


def _any_index() -> Term:
    return hidden_between(*signed_range(64))


def _dividing(divide: Callable[[Term, Term], Term]) -> Callable[[Term, Term], Term]:
    return lambda a, b: divide(wrapped(a, 64), b) if low(b) > 0 else _any_index()


_OPERATORS: dict[str, Callable[..., Term]] = {
    ADD: add,
    MUL: lambda *factors: product(factors),
    FLOORDIV: _dividing(floor_div),
    CEILDIV: _dividing(ceil_div),
    MOD: _dividing(modulo),
}


def term_for(expr: AffineExpr, dims: Sequence[Term], symbols: Sequence[Term] = ()) -> Term:
    """The value of an expression, as an `index`."""
    return wrapped(evaluate(expr, dims, symbols, _OPERATORS), 64)


def terms_of(amounts: Amounts, frame: Frame, raw: bool = False) -> list[Term]:
    """With `raw`, a placeholder stays -1."""
    lists: dict[Value, Sequence[Term]] = {}

    def leaf(amount: Leaf) -> Term:
        if isinstance(amount, Value):
            number = None if amount in frame.known else known_number(amount)
            return frame.integer(amount) if number is None else number
        value, position = amount
        if isinstance(amount, Size):
            sizes = frame.sizes(value) or ()
            return sizes[position] if position < len(sizes) else unknown_size(value, position)
        if value not in lists:
            lists[value] = entries_of(value, frame, raw) or ()
        if position < len(lists[value]):
            return lists[value][position]
        return _any_index() if isinstance(value.type, ShapedType) else unknown_size()

    return [resolve(amount, leaf, _OPERATORS) for amount in amounts]


def entries_of(value: Value, frame: Frame, raw: bool = False) -> Sequence[Term] | None:
    """Those of a TOSA shape or a small integer tensor, whose arithmetic is taken not to wrap."""
    if isinstance(value.type, ShapedType):
        return _Tracer().numbers(value, frame)
    known, constant = frame.sizes(value), constant_of(value)
    if known is None and isinstance(constant, DenseElementsAttr):
        known = tuple(constant.numbers()) if constant.type.element_count <= MOST_ELEMENTS else None
    if known is None or raw or isinstance(step_behind(value), Elementwise):
        return known
    return [unknown_size() if entry == PLACEHOLDER else entry for entry in known]


class _Tracer:
    def __init__(self) -> None:
        self._steps = 0

    def numbers(self, value: Value, frame: Frame) -> Sequence[Term] | None:
        type_ = value.type
        self._steps += 1
        if not isinstance(type_, TensorType) or self._steps > _MOST_STEPS:
            return None
        width = width_of(type_.element) or 0
        if not (width > 1 and type_.is_static and type_.element_count <= MOST_ELEMENTS):
            return None
        if passed := frame.passed_for(value):
            return self.numbers(passed.value, passed.frame)
        found = frame.elements(value) or self._computed(value, frame)
        if found is None or len(found) != type_.element_count:
            return None
        return [wrapped(each, width) if isinstance(each, int) else each for each in found]

    def _computed(self, value: Value, frame: Frame) -> Sequence[Term] | None:
        match step_behind(value):
            case Reshape(source=source):
                return self.numbers(source, frame)
            case Concat(sources=sources, dim=0):
                return [number for each in sources for number in self.numbers(each, frame) or ()]
            case Elementwise(_, function, operands, False) if function.name in ARITHMETIC:
                parts = [self.numbers(v, frame) or () for v in operands if isinstance(v, Value)]
                return list(map(ARITHMETIC[function.name], *parts))
        if (op := known_op(value)) and op.name == "stablehlo.get_dimension_size":
            return (frame.sizes(op.operands[0]) or ())[op.integer("dimension") :][:1]
        return None
