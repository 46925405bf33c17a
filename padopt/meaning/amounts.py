"""The integers in a step: sizes, offsets and amounts of padding."""

from collections.abc import Callable, Mapping, Sequence
from operator import mul
from typing import TypeVar

from padopt.ir import Value
from padopt.ir.affine import ARITHMETIC, AffineExpr, AffineMap, Constant, Dim, Symbol, evaluate
from padopt.ir.builder import constant_integer, constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import DYNAMIC, shape_of
from padopt.text.limits import RESULTS
from padopt.text.records import Record

T = TypeVar("T")


class Entry(Record):
    """An element, in row-major order, of an integer tensor or memref or of a `!tosa.shape`."""

    value: Value
    position: int


class Size(Record):
    value: Value
    dim: int


class Formula(Record):
    """An expression whose dims, and then whose symbols, are the operands."""

    expr: AffineExpr
    operands: Sequence["Amount"]
    dims: int = 0


Leaf = Value | Entry | Size
"""A plain `Value` is an index."""

Amount = int | Leaf | Formula
Amounts = Sequence[Amount]


def resolve(
    amount: Amount,
    leaf: Callable[[Leaf], T | int],
    operators: Mapping[str, Callable[..., T | int]] = ARITHMETIC,
) -> T | int:
    """The amount's value, given those of its leaves."""
    if isinstance(amount, Formula):
        operands = [resolve(each, leaf, operators) for each in amount.operands]
        return evaluate(amount.expr, operands, operands[amount.dims :], operators)
    return amount if isinstance(amount, int) else leaf(amount)


def known_number(amount: Amount) -> int | None:
    """If literals and constant ops alone give it."""
    if isinstance(amount, Entry):
        constant = constant_of(amount.value)
        return (
            constant.number_at(amount.position) if isinstance(constant, DenseElementsAttr) else None
        )
    if isinstance(amount, Value):
        return constant_integer(amount)
    return amount if isinstance(amount, int) else None


def formula(build: Callable[..., AffineExpr], *operands: Amount) -> Amount:
    """`build` takes an affine expression for each operand."""
    parts = [Constant(n) if isinstance(n, int) else Symbol(i) for i, n in enumerate(operands)]
    expr = build(*parts)
    if isinstance(expr, Symbol):
        return operands[expr.position]
    return expr.value if isinstance(expr, Constant) else Formula(expr, operands)


def product_of(factors: Amounts) -> Amount:
    if len(factors) < 2:
        return factors[0] if factors else 1
    half = len(factors) // 2
    return formula(mul, product_of(factors[:half]), product_of(factors[half:]))


def mapped(map_: AffineMap, operands: Sequence[Value]) -> list[Amount]:
    return [
        operands[expr.position]
        if isinstance(expr, Dim)
        else expr.value
        if isinstance(expr, Constant)
        else Formula(expr, operands, map_.dims)
        for expr in map_.results
    ]


def values_in(*amounts: Amount) -> list[Value]:
    """Those that the amounts are worked out from."""
    found: list[Value] = []
    for each in amounts:
        if isinstance(each, Formula):
            found += values_in(*each.operands)
        elif not isinstance(each, int):
            found.append(each if isinstance(each, Value) else each.value)
    return found


def size_of(value: Value, dim: int) -> Amount:
    shape = shape_of(value.type)
    return Size(value, dim) if shape is None or shape[dim] == DYNAMIC else shape[dim]


def sizes_of(value: Value) -> list[Amount]:
    """Of a ranked value."""
    return [size_of(value, dim) for dim in range(len(shape_of(value.type) or ()))]


def entries(value: Value, count: int) -> list[Amount]:
    """None of a list that is longer than any rank could be."""
    return [Entry(value, position) for position in range(count if count <= RESULTS else 0)]
