"""Affine expressions, maps and sets.

The operators simplify as MLIR's do, no more and no less, because the result shows in print.
"""

import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import gcd
from typing import TYPE_CHECKING, Any, TypeVar

from padopt.ir.node import Attribute, Interned, Speller
from padopt.ir.types import wrap
from padopt.text import limits
from padopt.text.diagnostics import Malformed

ADD, MUL, MOD, FLOORDIV, CEILDIV = "+", "*", "mod", "floordiv", "ceildiv"
_LEAST = -(2**63)  # which no literal spells, since its minus is an operator

T = TypeVar("T")


class AffineExpr(Interned):
    """`a // b` is floordiv, `a % b` is mod, and an int may stand for either operand."""

    if TYPE_CHECKING:

        @property
        def depth(self) -> int: ...
        @property
        def has_dims(self) -> bool: ...

    else:
        depth = 0
        has_dims = False

    def __add__(self, other: "AffineExpr | int") -> "AffineExpr":
        other = _expr(other)
        return _simplify_add(self, other) or Binary(ADD, *_ordered(self, other))

    def __mul__(self, other: "AffineExpr | int") -> "AffineExpr":
        other = _expr(other)
        return _simplify_mul(self, other) or Binary(MUL, *_ordered(self, other))

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> "AffineExpr":
        return self * -1

    def __sub__(self, other: "AffineExpr | int") -> "AffineExpr":
        return self + -_expr(other)

    def __floordiv__(self, other: "AffineExpr | int") -> "AffineExpr":
        other = _expr(other)
        return _simplify_division(FLOORDIV, self, other) or Binary(FLOORDIV, self, other)

    def ceildiv(self, other: "AffineExpr | int") -> "AffineExpr":
        other = _expr(other)
        return _simplify_division(CEILDIV, self, other) or Binary(CEILDIV, self, other)

    def __mod__(self, other: "AffineExpr | int") -> "AffineExpr":
        other = _expr(other)
        return _simplify_mod(self, other) or Binary(MOD, self, other)

    def walk(self) -> "Iterator[AffineExpr]":
        """This expression and all inside it, operands left to right."""
        pending = [self]
        while pending:
            yield (expr := pending.pop())
            if isinstance(expr, Binary):
                pending += expr.rhs, expr.lhs

    def substitute(
        self, dims: "Sequence[AffineExpr]", symbols: "Sequence[AffineExpr]" = ()
    ) -> "AffineExpr":
        """Replace dims and symbols by position. Those past the end of a list stay."""
        if isinstance(self, Binary):
            lhs, rhs = self.lhs.substitute(dims, symbols), self.rhs.substitute(dims, symbols)
            return OPERATORS[self.kind](lhs, rhs)
        if isinstance(self, Dim) and self.position < len(dims):
            return dims[self.position]
        if isinstance(self, Symbol) and self.position < len(symbols):
            return symbols[self.position]
        return self

    def __str__(self) -> str:
        with limits.deep_stack():
            return spell_expr(self)


class Dim(AffineExpr):
    position: int

    def _finish(self) -> None:
        self.__dict__["has_dims"] = True


class Symbol(AffineExpr):
    position: int


class Constant(AffineExpr):
    value: int


class Binary(AffineExpr):
    kind: str
    lhs: AffineExpr
    rhs: AffineExpr

    def _finish(self) -> None:
        depth = 1 + max(self.lhs.depth, self.rhs.depth)
        if depth > limits.AFFINE_DEPTH:
            raise Malformed(
                f"affine expression is deeper than the limit of {limits.AFFINE_DEPTH} operators"
            )
        self.__dict__.update(depth=depth, has_dims=self.lhs.has_dims or self.rhs.has_dims)


OPERATORS: dict[str, Callable[[AffineExpr, AffineExpr], AffineExpr]] = {
    ADD: AffineExpr.__add__,
    MUL: AffineExpr.__mul__,
    MOD: AffineExpr.__mod__,
    FLOORDIV: AffineExpr.__floordiv__,
    CEILDIV: AffineExpr.ceildiv,
}


ARITHMETIC: dict[str, Callable[..., Any]] = {
    ADD: operator.add,
    MUL: operator.mul,
    MOD: operator.mod,
    FLOORDIV: operator.floordiv,
    CEILDIV: lambda a, b: -(-a // b),
}


def evaluate(
    expr: AffineExpr,
    dims: Sequence[T | int],
    symbols: Sequence[T | int] = (),
    operators: Mapping[str, Callable[..., T | int]] = ARITHMETIC,
) -> T | int:
    """The value in integers or arrays of them, or in whatever other `operators` work on."""
    if isinstance(expr, Binary):
        lhs, rhs = (evaluate(side, dims, symbols, operators) for side in (expr.lhs, expr.rhs))
        return operators[expr.kind](lhs, rhs)
    if isinstance(expr, Dim | Symbol):
        return (dims if expr.has_dims else symbols)[expr.position]
    assert isinstance(expr, Constant)
    return expr.value


def linear_terms(expr: AffineExpr) -> tuple[Counter[AffineExpr], int]:
    """The expression as a sum: the coefficient of each term, and the constant."""
    if isinstance(expr, Constant):
        return Counter(), expr.value
    if isinstance(expr, Binary):
        terms, constant = linear_terms(expr.lhs)
        if expr.kind == ADD:
            more, rest = linear_terms(expr.rhs)
            terms.update(more)
            return terms, constant + rest
        if isinstance(expr.rhs, Constant):
            number = expr.rhs.value
            if expr.kind == MUL:
                return Counter({term: c * number for term, c in terms.items()}), constant * number
            if number > 0 and not any(c % number for c in (*terms.values(), constant)):
                quotients = Counter({term: c // number for term, c in terms.items()})
                return (Counter(), 0) if expr.kind == MOD else (quotients, constant // number)
        elif expr.kind == MUL and expr.has_dims:
            products = Counter({term * expr.rhs: c for term, c in terms.items()})
            products.update({expr.rhs: constant} if constant else {})
            return products, 0
    return Counter({expr: 1}), 0


def _expr(value: AffineExpr | int) -> AffineExpr:
    return Constant(wrap(value)) if isinstance(value, int) else value


def _constant(value: int) -> Constant | None:
    """None on overflow, which leaves the expression unfolded."""
    return Constant(value) if wrap(value) == value else None


def _split(expr: AffineExpr, kind: str) -> tuple[AffineExpr, int] | None:
    """(e, c) if `expr` is `e <kind> c` for a constant c."""
    if isinstance(expr, Binary) and expr.kind == kind and isinstance(expr.rhs, Constant):
        return expr.lhs, expr.rhs.value
    return None


def _ordered(a: AffineExpr, b: AffineExpr) -> tuple[AffineExpr, AffineExpr]:
    if isinstance(a, Dim | Symbol) and isinstance(b, Dim | Symbol):
        in_order = a.position < b.position if type(a) is type(b) else a.has_dims
        return (a, b) if in_order else (b, a)
    return a, b


def known_divisor(expr: AffineExpr) -> int:
    """The greatest number that is known to divide every value of `expr`."""
    if isinstance(expr, Constant):
        return abs(expr.value)
    if not isinstance(expr, Binary):
        return 1
    left = known_divisor(expr.lhs)
    if expr.kind == MUL:
        return wrap(left * known_divisor(expr.rhs))
    if expr.kind in (ADD, MOD):
        return gcd(left, known_divisor(expr.rhs))
    if isinstance(expr.rhs, Constant) and expr.rhs.value and left % expr.rhs.value == 0:
        return abs(left // expr.rhs.value)
    return 1


def _simplify_add(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if isinstance(lhs, Constant) and isinstance(rhs, Constant):
        return _constant(lhs.value + rhs.value)
    if isinstance(lhs, Constant) or (rhs.has_dims and not lhs.has_dims):
        return rhs + lhs
    offset = _split(lhs, ADD)
    if isinstance(rhs, Constant):
        if rhs.value == 0:
            return lhs
        if offset:
            return offset[0] + (offset[1] + rhs.value)
    left, right = _split(lhs, MUL) or (lhs, 1), _split(rhs, MUL) or (rhs, 1)
    if left[0] is right[0]:
        return left[0] * (left[1] + right[1])
    if offset:
        return offset[0] + rhs + offset[1]
    return _as_remainder(lhs, rhs)


def _as_remainder(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    """`e - (e floordiv q) * q` is `e mod q`, also where `e` is the last term of a sum."""
    if not (isinstance(rhs, Binary) and rhs.kind == MUL and isinstance(rhs.lhs, Binary)):
        return None
    inner = rhs.lhs
    if rhs.rhs is Constant(-1) and inner.kind == MUL:
        quotient = inner.lhs
        if not (isinstance(quotient, Binary) and quotient.kind == FLOORDIV):
            return None
        if quotient.rhs is inner.rhs and quotient.lhs is lhs:
            return lhs % inner.rhs
    by_constant = _split(inner, FLOORDIV)
    if by_constant and by_constant[0] is lhs:
        divisor = by_constant[1]
        if divisor > 0 and rhs.rhs is Constant(-divisor):
            return lhs % divisor
    if inner.kind == FLOORDIV and isinstance(lhs, Binary) and lhs.kind == ADD:
        last_two = _simplify_add(lhs.rhs, rhs)
        return last_two and lhs.lhs + last_two
    return None


def _simplify_mul(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if isinstance(lhs, Constant) and isinstance(rhs, Constant):
        return _constant(lhs.value * rhs.value)
    if lhs.has_dims and rhs.has_dims:
        return None
    if rhs.has_dims or isinstance(lhs, Constant):
        return rhs * lhs
    scaled = _split(lhs, MUL)
    if isinstance(rhs, Constant):
        if rhs.value in (0, 1):
            return lhs if rhs.value else rhs
        if scaled:
            return scaled[0] * (scaled[1] * rhs.value)
    return scaled[0] * rhs * scaled[1] if scaled else None


def _simplify_division(kind: str, lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if not isinstance(rhs, Constant) or rhs.value == 0:
        return None
    divisor = rhs.value
    if isinstance(lhs, Constant):
        return _constant(lhs.value // divisor if kind == FLOORDIV else -(-lhs.value // divisor))
    if divisor == 1:
        return lhs
    if (scaled := _split(lhs, MUL)) and scaled[1] % divisor == 0:
        return scaled[0] * (scaled[1] // divisor)
    if kind != FLOORDIV or not isinstance(lhs, Binary) or lhs.kind != ADD:
        return None
    if any(known_divisor(term) % divisor == 0 for term in (lhs.lhs, lhs.rhs)):
        return lhs.lhs // divisor + lhs.rhs // divisor
    return None


def _simplify_mod(lhs: AffineExpr, rhs: AffineExpr) -> AffineExpr | None:
    if not isinstance(rhs, Constant) or rhs.value < 1:
        return None
    modulus = rhs.value
    if isinstance(lhs, Constant):
        return Constant(lhs.value % modulus)
    if known_divisor(lhs) % modulus == 0:
        return Constant(0)
    if isinstance(lhs, Binary) and lhs.kind == ADD:
        if known_divisor(lhs.lhs) % modulus == 0:
            return lhs.rhs % modulus
        if known_divisor(lhs.rhs) % modulus == 0:
            return lhs.lhs % modulus
    if (inner := _split(lhs, MOD)) and inner[1] >= 1 and inner[1] % modulus == 0:
        return inner[0] % modulus
    return None


def _plain_name(leaf: Dim | Symbol) -> str:
    return f"{'d' if leaf.has_dims else 's'}{leaf.position}"


def spell_expr(
    expr: AffineExpr, name: Callable[[Dim | Symbol], str] = _plain_name, tight: bool = False
) -> str:
    """`name` spells dims and symbols; `tight` puts a compound expression in parentheses."""
    if isinstance(expr, Constant):
        return f"({_LEAST + 1} - 1)" if expr.value == _LEAST else str(expr.value)
    if isinstance(expr, Dim | Symbol):
        return name(expr)
    assert isinstance(expr, Binary)
    lhs, rhs = spell_expr(expr.lhs, name, expr.kind != ADD), expr.rhs
    scaled = _split(rhs, MUL)
    if expr.kind == MUL and rhs is Constant(-1):
        text = f"-{lhs}"
    elif expr.kind != ADD:
        text = f"{lhs} {expr.kind} {spell_expr(rhs, name, True)}"
    elif scaled and scaled[1] == -1:
        is_sum = isinstance(scaled[0], Binary) and scaled[0].kind == ADD
        text = f"{lhs} - {spell_expr(scaled[0], name, is_sum)}"
    elif scaled and _LEAST < scaled[1] < -1:
        text = f"{lhs} - {spell_expr(scaled[0], name, True)} * {-scaled[1]}"
    elif isinstance(rhs, Constant) and _LEAST < rhs.value < 0:
        text = f"{lhs} - {-rhs.value}"
    else:
        text = f"{lhs} + {spell_expr(rhs, name)}"
    return f"({text})" if tight else text


class _AffineSpace(Attribute):
    dims: int
    symbols: int

    @property
    def inputs(self) -> int:
        return self.dims + self.symbols

    def _spell_inputs(self) -> str:
        dims = ", ".join([f"d{i}" for i in range(self.dims)])
        symbols = ", ".join([f"s{i}" for i in range(self.symbols)])
        return f"({dims})[{symbols}]" if symbols else f"({dims})"


class AffineMap(_AffineSpace):
    results: tuple[AffineExpr, ...]

    @staticmethod
    def identity(rank: int) -> "AffineMap":
        return AffineMap(rank, 0, tuple([Dim(i) for i in range(rank)]))

    @property
    def is_identity(self) -> bool:
        return self.results == tuple([Dim(i) for i in range(self.dims)])

    def spell_bare(self) -> str:
        """`(d0) -> (d0)`, without `affine_map<>`."""
        return f"{self._spell_inputs()} -> ({', '.join([spell_expr(e) for e in self.results])})"

    def alias_prefix(self) -> str | None:
        return "#map"

    def spell(self, speller: Speller) -> str:
        return f"affine_map<{self.spell_bare()}>"


class AffineSet(_AffineSpace):
    constraints: tuple[tuple[AffineExpr, bool], ...]  # (e, True) is e == 0, (e, False) is e >= 0

    def alias_prefix(self) -> str | None:
        return "#set"

    def spell(self, speller: Speller) -> str:
        texts = [f"{spell_expr(e)} {'==' if equal else '>='} 0" for e, equal in self.constraints]
        return f"affine_set<{self._spell_inputs()} : ({', '.join(texts)})>"
