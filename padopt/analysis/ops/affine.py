"""The affine ops that compute indices, and the divisors in any op's maps."""

from collections.abc import Sequence
from functools import lru_cache, reduce

from padopt.analysis.amounts import term_for, terms_of
from padopt.analysis.operators import (
    floor_div,
    maximum,
    minimum,
    modulo,
    wrapped,
)
from padopt.analysis.ops.arithmetic import require_divisor
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, low
from padopt.dialects.shared.mixed import join_mixed
from padopt.ir import Operation, Value
from padopt.ir.affine import (
    ADD,
    MUL,
    AffineExpr,
    AffineMap,
    Binary,
    Constant,
)
from padopt.meaning.amounts import Amounts, Formula, values_in


def terms_for(
    state: State, op: Operation, exprs: Sequence[AffineExpr], dims: int, operands: Sequence[Value]
) -> list[Term]:
    """The values of an op's expressions, whose divisors must not be 0."""
    terms = state.frame.integers(operands)
    for expr in exprs:
        for divisor in divisors(expr):
            require_divisor(state, op, term_for(divisor, terms, terms[dims:]), operands[dims:])
    return [term_for(expr, terms, terms[dims:]) for expr in exprs]


def indices_for(state: State, op: Operation, amounts: Amounts) -> list[Term]:
    """Likewise, for those of a step."""
    found = []
    for each in amounts:
        if isinstance(each, Formula):
            found += terms_for(state, op, [each.expr], each.dims, values_in(each))
        else:
            found += (
                [state.frame.integer(each)]
                if isinstance(each, int | Value)
                else terms_of([each], state.frame)
            )
    return found


@lru_cache(maxsize=1024)
def divisors(expr: AffineExpr) -> list[AffineExpr]:
    """Those that aren't plainly other than 0."""
    found = [
        each.rhs for each in expr.walk() if isinstance(each, Binary) and each.kind not in (ADD, MUL)
    ]
    return [each for each in found if not (isinstance(each, Constant) and each.value)]


def applied(state: State, op: Operation, name: str, operands: Sequence[Value]) -> list[Term]:
    """The results of the op's map of this name; none if the operands don't fit it."""
    map_ = op.attr(name, AffineMap)
    if len(operands) != map_.inputs:
        return []
    return terms_for(state, op, map_.results, map_.dims, operands)


def _apply(state: State, op: Operation) -> None:
    if terms := applied(state, op, "map", op.operands):
        state.frame.bind(op.result, reduce(minimum if op.name == "affine.min" else maximum, terms))


def _inner_basis(state: State, op: Operation, count: int) -> list[Term] | None:
    """Without the outermost size, which takes no part in the arithmetic."""
    basis = state.frame.integers(join_mixed(op.integers("static_basis"), op.group("dynamic_basis")))
    inner = basis[len(basis) - count + 1 :]
    for size in inner if op.name == "affine.delinearize_index" else ():
        require_divisor(state, op, size, op.group("dynamic_basis"))
    return inner if count and all(low(size) > 0 for size in inner) else None


def _delinearize(state: State, op: Operation) -> None:
    basis = _inner_basis(state, op, len(op.results))
    if basis is None:
        return
    rest = state.frame.integer(op.operands[0])
    for result, size in zip(op.results[:0:-1], reversed(basis), strict=True):
        state.frame.bind(result, modulo(rest, size))
        rest = floor_div(rest, size)
    state.frame.bind(op.results[0], rest)


def _linearize(state: State, op: Operation) -> None:
    indices = state.frame.integers(op.group("multi_index"))
    basis = _inner_basis(state, op, len(indices))
    if basis is None:
        return
    total = indices[0]
    for index, size in zip(indices[1:], basis, strict=True):
        total = wrapped(total * size + index, 64)
    state.frame.bind(op.result, total)


HANDLERS: dict[str, Handler] = {
    "affine.apply": _apply,
    "affine.min": _apply,
    "affine.max": _apply,
    "affine.delinearize_index": _delinearize,
    "affine.linearize_index": _linearize,
}
