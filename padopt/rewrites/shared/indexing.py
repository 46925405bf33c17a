"""Affine expressions as emitted arithmetic, and the loops of structured ops."""

from collections.abc import Iterator, Sequence
from functools import partial

from padopt.dialects.shared.speculation import divides_by_constants
from padopt.ir import Value
from padopt.ir.affine import (
    ADD,
    CEILDIV,
    FLOORDIV,
    MOD,
    MUL,
    AffineExpr,
    Binary,
    Constant,
    Dim,
    evaluate,
)
from padopt.meaning.steps import Structure
from padopt.rewrites.shared.emitter import Emitter, Index, known

_ARITHMETIC = {ADD: "addi", MUL: "muli", FLOORDIV: "floordivsi", CEILDIV: "ceildivsi"}


def indexed_dims(structure: Structure) -> Iterator[tuple[int, Value, int, AffineExpr]]:
    """The number of each operand, the operand, each of its dimensions, and the index there."""
    operands = [*structure.inputs, *structure.outputs]
    for number, (operand, map_) in enumerate(zip(operands, structure.maps, strict=True)):
        for dim, expr in enumerate(map_.results):
            yield number, operand, dim, expr


def loops_in(expr: AffineExpr) -> list[int]:
    """The loop of each `d` in the expression, as often as it stands there."""
    return [part.position for part in expr.walk() if isinstance(part, Dim)]


def is_plain(exprs: Sequence[AffineExpr]) -> bool:
    """Whether `extreme` can bound these expressions."""
    products = (p for e in exprs for p in e.walk() if isinstance(p, Binary) and p.kind == MUL)
    return divides_by_constants(exprs) and all(isinstance(p.rhs, Constant) for p in products)


def emit(
    b: Emitter, expr: AffineExpr, dims: Sequence[Index], symbols: Sequence[Index] = ()
) -> Index:
    def modulo(left: Index, right: Index) -> Index:
        return b.compute(
            "subi", left, b.compute("muli", b.compute("floordivsi", left, right), right)
        )

    operators = {kind: partial(b.compute, name) for kind, name in _ARITHMETIC.items()}
    return evaluate(expr, dims, symbols, {**operators, MOD: modulo})


def extreme(b: Emitter, expr: AffineExpr, sizes: Sequence[Index], highest: bool) -> Index:
    """A bound on a plain expression over loops of these sizes, none of them 0.

    The bound is reached unless the expression has a `mod` or names a loop twice.
    """
    if isinstance(expr, Constant):
        return expr.value
    if isinstance(expr, Dim):
        return b.compute("subi", known(sizes[expr.position]), 1) if highest else 0
    assert isinstance(expr, Binary)
    if expr.kind == ADD:
        return b.sum(*[extreme(b, side, sizes, highest) for side in (expr.lhs, expr.rhs)])
    assert isinstance(expr.rhs, Constant)
    factor = expr.rhs.value
    if expr.kind == MOD:
        return factor - 1 if highest else 0
    return b.compute(
        _ARITHMETIC[expr.kind], extreme(b, expr.lhs, sizes, highest == (factor > 0)), factor
    )


def has_exact_extremes(expr: AffineExpr) -> bool:
    loops = loops_in(expr)
    has_mod = any(isinstance(part, Binary) and part.kind == MOD for part in expr.walk())
    return not has_mod and len(loops) == len(set(loops))
