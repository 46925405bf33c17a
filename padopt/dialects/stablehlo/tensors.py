"""Tensor types whose dynamic sizes may have bounds, and when two types are compatible."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from padopt.dialects.shared.quantized import PerAxisType, StoredType
from padopt.ir import Attribute, Type, Value
from padopt.ir.node import Speller
from padopt.ir.types import (
    DYNAMIC,
    RankedType,
    Shape,
    ShapedType,
    TensorEncoding,
    TensorType,
    TupleType,
    compatible_shapes,
    element_of,
    shape_of,
    spell_size,
)
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.nodes import ClassDef


class BoundsAttr(TensorEncoding):
    """The most that each dimension can be; `DYNAMIC` where there is no bound."""

    bounds: Shape

    def spell(self, speller: Speller) -> str:
        return f"#stablehlo.bounds<{', '.join(map(spell_size, self.bounds))}>"

    def problem(self, shape: Shape, element: Type) -> str | None:
        tensor = TensorType(element, shape)
        if len(self.bounds) != len(shape):
            return (
                f"Bounds length is {len(self.bounds)}, expected to be equal to "
                f"rank({len(shape)}) of the tensor '{tensor}'"
            )
        for dim, sizes in enumerate(zip(shape, self.bounds, strict=True)):
            if DYNAMIC not in sizes:
                return (
                    f"Static dimension {dim} cannot have a bound, use ShapedType::kDynamic to "
                    f"indicate a missing bound in tensor '{tensor}'"
                )
        return None


def read_size(cursor: Cursor) -> int:
    return DYNAMIC if cursor.take("?") else cursor.integer()


def _read_bounds(cursor: Cursor) -> Attribute:
    return BoundsAttr(tuple(cursor.bracketed("<", lambda: read_size(cursor))))


def _read_type_extensions(cursor: Cursor) -> Attribute:
    for token in ("<", "bounds", "="):
        cursor.expect(token)
    bounds = cursor.bracketed("[", lambda: read_size(cursor))
    cursor.expect(">")
    return BoundsAttr(tuple(bounds))


ATTRIBUTES = [
    ClassDef("stablehlo.bounds", _read_bounds),
    ClassDef("stablehlo.type_extensions", _read_type_extensions),
]


class Extent(NamedTuple):
    """One dimension. Only a dynamic size has a bound."""

    size: int
    bound: int = DYNAMIC

    @property
    def most(self) -> int:
        return self.bound if self.size == DYNAMIC else self.size


def extents(type_: Type) -> list[Extent]:
    assert isinstance(type_, RankedType)
    if isinstance(type_, TensorType) and isinstance(type_.encoding, BoundsAttr):
        return list(map(Extent, type_.shape, type_.encoding.bounds))
    return list(map(Extent, type_.shape))


def tensor_of(element: Type, dims: Sequence[Extent]) -> TensorType:
    bounds = tuple([extent.bound for extent in dims])
    encoding = BoundsAttr(bounds) if set(bounds) - {DYNAMIC} else None
    return TensorType(element, tuple([extent.size for extent in dims]), encoding)


def tensors(values: Iterable[Value]) -> list[TensorType]:
    return [value.type_as(TensorType) for value in values]


def differ(a: int, b: int) -> bool:
    """Whether two sizes are known to."""
    return a != b and DYNAMIC not in (a, b)


def spell_sizes(sizes: Iterable[int]) -> str:
    return f"[{', '.join(map(spell_size, sizes))}]"


def compatible_elements(a: Type, b: Type) -> bool:
    """Quantized types may differ in their scales and zero points."""
    a, b = element_of(a), element_of(b)
    if isinstance(a, StoredType) and isinstance(b, StoredType):
        is_alike = isinstance(a, PerAxisType) == isinstance(b, PerAxisType)
        return is_alike and a.spell_head() == b.spell_head()
    return a is b


def _fits_bounds(a: Type, b: Type) -> bool:
    if not (isinstance(a, TensorType) and isinstance(b, TensorType) and b.encoding):
        return True
    pairs = zip(a.shape, extents(b), strict=True)
    return all(size <= extent.bound for size, extent in pairs if extent.bound != DYNAMIC)


def compatible(a: Type, b: Type) -> bool:
    """Whether one run-time value could have both types."""
    if a is b:
        return True
    if isinstance(a, TupleType) and isinstance(b, TupleType):
        return all_compatible(a.members, b.members)
    return (
        isinstance(a, ShapedType)
        and isinstance(b, ShapedType)
        and compatible_shapes(shape_of(a), shape_of(b))
        and _fits_bounds(a, b)
        and _fits_bounds(b, a)
        and compatible_elements(a, b)
    )


def all_compatible(a: Sequence[Type], b: Sequence[Type]) -> bool:
    return len(a) == len(b) and all(map(compatible, a, b))
