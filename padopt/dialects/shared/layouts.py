"""The strides and offset of a memref type, whichever way its layout is written."""

from collections import Counter
from functools import lru_cache

from padopt.ir.affine import (
    ADD,
    MOD,
    MUL,
    AffineExpr,
    AffineMap,
    Binary,
    Constant,
    Dim,
    Symbol,
)
from padopt.ir.attributes import StridedLayoutAttr
from padopt.ir.types import DYNAMIC, MemRefType, Shape, wrap

_Terms = Counter[AffineExpr]
"""A sum: the coefficient of each term. The constant is the coefficient of `_ONE`."""

_ONE = Constant(1)


def times(a: int, b: int) -> int:
    """The product of two numbers that may be `DYNAMIC`."""
    return DYNAMIC if a and b and DYNAMIC in (a, b) else wrap(a * b)


def plus(a: int, b: int) -> int:
    """The sum of two numbers that may be `DYNAMIC`."""
    return DYNAMIC if DYNAMIC in (a, b) else wrap(a + b)


@lru_cache(maxsize=1024)
def strided_layout(memref: MemRefType) -> StridedLayoutAttr | None:
    """None if the layout can't be said as strides and an offset."""
    layout = memref.layout
    if layout is None:
        return StridedLayoutAttr(_row_major_strides(memref.shape))
    if isinstance(layout, AffineMap) and len(layout.results) == 1:
        return _read_strides(layout.results[0], memref.rank)
    return layout if isinstance(layout, StridedLayoutAttr) else None


def has_identity_layout(memref: MemRefType) -> bool:
    """Whether the layout is the identity map, which `strided<[1]>` also spells."""
    return memref.layout is None or memref.layout is StridedLayoutAttr((1,))


def canonical_type(memref: MemRefType) -> MemRefType:
    """The strided type with its layout as a simplified map, or without one if it is row-major."""
    layout = memref.layout
    if isinstance(layout, StridedLayoutAttr):
        layout = _as_map(layout)
    if not isinstance(layout, AffineMap):
        return memref
    address = _simplified(layout.results[0], layout)
    row_major = _as_map(StridedLayoutAttr(_row_major_strides(memref.shape)), innermost_first=True)
    is_plain = address is _simplified(row_major.results[0], row_major)
    simple = None if is_plain else AffineMap(layout.dims, layout.symbols, (address,))
    return MemRefType(memref.element, memref.shape, simple, memref.memory_space)


def _as_map(layout: StridedLayoutAttr, innermost_first: bool = False) -> AffineMap:
    """Each dynamic number becomes a symbol. `innermost_first` numbers those from the last dim."""
    factors: list[tuple[AffineExpr, int]] = [(Dim(d), n) for d, n in enumerate(layout.strides)]
    address: AffineExpr = Constant(0)
    symbols = 0
    for factor, number in [(_ONE, layout.offset), *factors[:: -1 if innermost_first else 1]]:
        address += factor * (Symbol(symbols) if number == DYNAMIC else number)
        symbols += number == DYNAMIC
    return AffineMap(len(factors), symbols, (address,))


def _simplified(address: AffineExpr, space: AffineMap) -> AffineExpr:
    terms = _terms(address)
    constant = terms.pop(_ONE, 0)
    leaves = [*map(Dim, range(space.dims)), *map(Symbol, range(space.symbols))]
    order = dict.fromkeys([*leaves, *terms])
    return sum([term * terms[term] for term in order], start=Constant(0)) + constant


def _row_major_strides(shape: Shape) -> tuple[int, ...]:
    strides, stride = [], 1
    for size in reversed(shape):
        strides.append(stride)
        stride = times(stride, size or DYNAMIC)  # MLIR gives up at an empty dimension too
    return tuple(reversed(strides))


def _read_strides(address: AffineExpr, rank: int) -> StridedLayoutAttr | None:
    strides, offset = [0] * rank, 0
    for term, coefficient in _terms(address).items():
        if not coefficient:
            continue
        if _divides(term):
            return None
        dims = [leaf.position for leaf in term.walk() if isinstance(leaf, Dim)]
        number = wrap(coefficient) if term is _ONE or isinstance(term, Dim) else DYNAMIC
        for dim in dims:
            strides[dim] = plus(strides[dim], number)
        if not dims:
            offset = plus(offset, number)
    return StridedLayoutAttr(tuple(strides), offset)


def _divides(term: AffineExpr) -> bool:
    """Whether the term has a division or remainder, other than within a dim's symbolic factor."""
    if not isinstance(term, Binary):
        return False
    if term.kind not in (ADD, MUL):
        return True
    if term.kind == MUL and term.has_dims:
        return _divides(term.lhs if term.lhs.has_dims else term.rhs)
    return _divides(term.lhs) or _divides(term.rhs)


def _terms(expr: AffineExpr) -> _Terms:
    if isinstance(expr, Constant):
        return Counter({_ONE: expr.value})
    if not isinstance(expr, Binary):
        return Counter({expr: 1})
    if expr.kind == ADD:
        terms = _terms(expr.lhs)
        terms.update(_terms(expr.rhs))
        return terms
    if isinstance(expr.rhs, Constant):
        terms, number = _terms(expr.lhs), expr.rhs.value
        if expr.kind == MUL:
            return Counter({term: c * number for term, c in terms.items()})
        if number > 0 and not any(c % number for c in terms.values()):
            return Counter({} if expr.kind == MOD else {t: c // number for t, c in terms.items()})
    return Counter({expr: 1})
