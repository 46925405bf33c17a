"""The dialect's constraints, and the dimensions of vectors."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from padopt.dialects.shared.constraints import TypeTest
from padopt.dialects.shared.traits import holds
from padopt.ir import Type
from padopt.ir.types import (
    I1,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    VectorType,
    element_of,
)
from padopt.schema import Check, TypeConstraint
from padopt.schema.type_rules import types_named
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive


class VectorDim(NamedTuple):
    size: int
    is_scalable: bool = False

    def __str__(self) -> str:
        return f"[{self.size}]" if self.is_scalable else str(self.size)


def extents(vector: VectorType) -> list[VectorDim]:
    return [VectorDim(size, dim in vector.scalable) for dim, size in enumerate(vector.shape)]


def vector_of(element: Type, dims: Iterable[VectorDim]) -> VectorType:
    listed = list(dims)
    scalable = tuple([dim for dim, extent in enumerate(listed) if extent.is_scalable])
    return VectorType(element, tuple([extent.size for extent in listed]), scalable)


def vector_or_scalar(element: Type, dims: list[VectorDim]) -> Type:
    return vector_of(element, dims) if dims else element


def bit_width(element: Type) -> int | None:
    if isinstance(element, ComplexType):
        half = bit_width(element.element)
        return half and 2 * half
    return element.width if isinstance(element, IntegerType | IndexType | FloatType) else None


def minor_bits(vector: VectorType) -> int | None:
    """The width of the innermost 1-D vector."""
    width = bit_width(vector.element)
    return width and width * (vector.shape[-1] if vector.shape else 1)


def vector(summary: str, test: Callable[[VectorType], object]) -> TypeConstraint:
    def accepts(type_: Type) -> bool:
        return isinstance(type_, VectorType) and bool(test(type_))

    return TypeConstraint(summary, accepts, kind=VectorType)


def vector_with(elements: str, test: TypeTest, least_rank: int = 1) -> TypeConstraint:
    return vector(
        f"vector of {elements} values", lambda v: v.rank >= least_rank and test(v.element)
    )


ANY_VECTOR = vector_with("any type", bool, least_rank=0)
VECTOR = vector_with("any type", bool)
FIXED_VECTOR = vector("fixed-length vector of any type values", lambda v: not v.scalable)
ANY_MASK = vector_with("1-bit signless integer", lambda type_: type_ is I1, least_rank=0)
MASK = vector_with("1-bit signless integer", lambda type_: type_ is I1)


def same_elements(summary: str, *names: str) -> Check:
    """The named operands and results have one element type."""
    return holds(
        f"{summary} have same element type",
        lambda op: len({element_of(t) for name in names for t in types_named(op, name)}) == 1,
    )


def _pass_over_keywords(cursor: Cursor) -> tuple[()]:
    if cursor.matches(r"\w+ *="):
        cursor.reader.policy.give_up()
    return ()


NEWER = {"Newer": Directive(_pass_over_keywords, lambda p, op: "")}
"""Releases after MLIR 22 spell some attributes as `name = value`. The linter skims such an op."""
