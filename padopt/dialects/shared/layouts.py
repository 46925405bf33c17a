"""The strides and offset of a memref type, whichever way its layout is written.

Maps that divide or multiply sums of symbols are simplified less than MLIR does, so a stride that
it finds static may be dynamic here, and the two may disagree on whether such a map is strided.
"""

from functools import lru_cache

from padopt.ir.affine import (
    ADD,
    MUL,
    AffineExpr,
    AffineMap,
    Binary,
    Constant,
    Dim,
    Symbol,
    linear_terms,
)
from padopt.ir.attributes import StridedLayoutAttr
from padopt.ir.types import DYNAMIC, MemRefType, Shape, wrap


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
    """A strided type with its layout as a simplified map, or without one if it is row-major."""
    layout = memref.layout
    if isinstance(layout, StridedLayoutAttr):
        layout = _as_map(layout)
    if has_identity_layout(memref) or not isinstance(layout, AffineMap):
        return memref
    simple = AffineMap(layout.dims, layout.symbols, (_simplified(layout),))
    row_major = _as_map(StridedLayoutAttr(_row_major_strides(memref.shape)))
    # MLIR recognises one dynamic stride, and only from rank 3 up.
    is_recognised = row_major.symbols <= (memref.rank > 2) if memref.rank else not layout.symbols
    if is_recognised and simple.results == (_simplified(row_major),):
        return MemRefType(memref.element, memref.shape, None, memref.memory_space)
    if not memref.rank:
        return memref
    plain = None if simple.is_identity else simple
    return MemRefType(memref.element, memref.shape, plain, memref.memory_space)


def _as_map(layout: StridedLayoutAttr) -> AffineMap:
    """Each dynamic number becomes a symbol."""
    factors = [Constant(1), *map(Dim, range(len(layout.strides)))]
    address: AffineExpr = Constant(0)
    symbols = 0
    for factor, number in zip(factors, (layout.offset, *layout.strides), strict=True):
        address += factor * (Symbol(symbols) if number == DYNAMIC else number)
        symbols += number == DYNAMIC
    return AffineMap(len(layout.strides), symbols, (address,))


def _simplified(layout: AffineMap) -> AffineExpr:
    """The terms of the map's one result, summed in the order that MLIR gives them."""
    terms, constant = linear_terms(layout.results[0])
    is_linear = not any(isinstance(term, Binary) for term in terms)

    def place(term: AffineExpr) -> tuple[int, ...]:
        leaves = [leaf for leaf in term.walk() if isinstance(leaf, Dim | Symbol)]
        kind = not term.has_dims
        positions = [leaf.position for leaf in leaves]
        return (kind, *positions) if is_linear else (*positions[:1], kind, *positions[1:])

    return sum([term * terms[term] for term in sorted(terms, key=place)], Constant(0)) + constant


def _row_major_strides(shape: Shape) -> tuple[int, ...]:
    strides, stride = [], 1
    for size in reversed(shape):
        strides.append(stride)
        stride = times(stride, size or DYNAMIC)  # MLIR gives up at an empty dimension too
    return tuple(reversed(strides))


def _read_strides(address: AffineExpr, rank: int) -> StridedLayoutAttr | None:
    terms, constant = linear_terms(address)
    strides, offset = [0] * rank, wrap(constant)
    for term, coefficient in terms.items():
        if not coefficient:
            continue
        if coefficient == 1 and not term.has_dims and _ends_in_division(term):
            return None
        number = DYNAMIC if isinstance(term, Binary | Symbol) else wrap(coefficient)
        while isinstance(term, Binary) and term.kind == MUL:
            term = term.lhs
        if isinstance(term, Dim):
            strides[term.position] = plus(strides[term.position], number)
        elif term.has_dims:
            return None
        else:
            offset = plus(offset, number)
    return StridedLayoutAttr(tuple(strides), offset)


def _ends_in_division(term: AffineExpr) -> bool:
    """MLIR takes a division of symbols for an offset only if another factor follows it."""
    if not isinstance(term, Binary) or term.kind == ADD:
        return False
    return term.kind != MUL or _ends_in_division(term.rhs)
