"""The effects of ops that are safe to run early only with certain operands."""

from collections.abc import Iterable

from padopt.ir import Operation
from padopt.ir.affine import CEILDIV, FLOORDIV, MOD, AffineExpr, AffineMap, Binary, Constant
from padopt.ir.builder import constant_integer
from padopt.ir.types import shape_of
from padopt.schema.effects import Effects


def division(signed: bool, always_speculated: bool = False) -> Effects:
    """MLIR speculates remainders and floor divisions even though they can trap."""
    unsafe = (None, 0, -1) if signed else (None, 0)

    def has_safe_divisor(op: Operation) -> bool:
        return len(op.operands) == 2 and constant_integer(op.operands[1]) not in unsafe

    return Effects(speculatable=always_speculated or has_safe_divisor, cannot_trap=has_safe_divisor)


def divides_by_constants(exprs: Iterable[AffineExpr]) -> bool:
    """Whether each divisor is a positive constant; with any other, the value may be undefined."""
    return all(
        isinstance(part.rhs, Constant) and part.rhs.value > 0
        for expr in exprs
        for part in expr.walk()
        if isinstance(part, Binary) and part.kind in (MOD, FLOORDIV, CEILDIV)
    )


def _map_is_defined(op: Operation) -> bool:
    return divides_by_constants(op.attr("map", AffineMap).results)


def _indices_are_below(op: Operation, limits: Iterable[int]) -> bool:
    indices = map(constant_integer, op.operands[1:])
    return all(i is not None and 0 <= i < n for i, n in zip(indices, limits, strict=False))


def _names_an_element(op: Operation) -> bool:
    shape = shape_of(op.operands[0].type)
    return shape is not None and _indices_are_below(op, shape)


def _names_a_dimension(op: Operation) -> bool:
    shape = shape_of(op.operands[0].type) if op.operands else None
    return shape is not None and _indices_are_below(op, [len(shape)])


APPLIES_MAP = Effects(speculatable=True, cannot_trap=_map_is_defined)
TAKES_ELEMENT = Effects(speculatable=True, cannot_trap=_names_an_element)
TAKES_DIMENSION = Effects(
    inspects=["source"], speculatable=_names_a_dimension, cannot_trap=_names_a_dimension
)
