"""The builtin types, and the types of dialects that we don't know."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import ClassVar, Self

from padopt.ir.floats import FORMATS, Format
from padopt.ir.node import Attribute, Node, Speller, Type, dialect_symbol

DYNAMIC = -(2**63)
"""A size, stride or offset that is written `?`, or that an operand gives."""

Shape = tuple[int, ...]


def spell_size(size: int) -> str:
    return "?" if size == DYNAMIC else str(size)


class IntegerType(Type):
    kind = "integer"
    width: int
    signedness: str = ""  # "", "s" or "u"

    def spell(self, speller: Speller) -> str:
        return f"{self.signedness}i{self.width}"


class IndexType(Type):
    width: ClassVar[int] = 64
    signedness: ClassVar[str] = ""

    def spell(self, speller: Speller) -> str:
        return "index"


class FloatType(Type):
    kind = "float"
    name: str

    @property
    def format(self) -> Format:
        return FORMATS[self.name]

    @property
    def width(self) -> int:
        return self.format.width

    def spell(self, speller: Speller) -> str:
        return self.name


class NoneType(Type):
    def spell(self, speller: Speller) -> str:
        return "none"


class ComplexType(Type):
    element: Type

    def children(self) -> Iterable[Node]:
        return (self.element,)

    def spell(self, speller: Speller) -> str:
        return f"complex<{speller[self.element]}>"


class TupleType(Type):
    members: tuple[Type, ...]

    def children(self) -> Iterable[Node]:
        return self.members

    def alias_prefix(self) -> str | None:
        return "!tuple" if len(self.members) > 16 else None

    def spell(self, speller: Speller) -> str:
        return f"tuple<{speller.join(self.members)}>"


class FunctionType(Type):
    kind = "function"
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def children(self) -> Iterable[Node]:
        return self.inputs + self.results

    def spell(self, speller: Speller) -> str:
        return f"({speller.join(self.inputs)}) -> {spell_results(speller, self.results)}"


def spell_results(speller: Speller, types: Sequence[Type]) -> str:
    """What follows an arrow: parentheses only where they are needed."""
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return speller[types[0]]
    return f"({speller.join(types)})"


class ShapedType(Type):
    """A tensor, memref or vector, ranked or not."""

    element: Type

    @property
    def element_type(self) -> Type:
        return self.element

    def children(self) -> Iterable[Node]:
        return [field for name in self._fields if isinstance(field := vars(self)[name], Node)]

    def with_element(self, element: Type) -> Self:
        return type(self)(element, *[vars(self)[name] for name in self._fields[1:]])


class RankedType(ShapedType):
    shape: Shape

    @property
    def sizes(self) -> tuple[int | None, ...]:
        return tuple([None if size == DYNAMIC else size for size in self.shape])

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def is_static(self) -> bool:
        return DYNAMIC not in self.shape

    @property
    def element_count(self) -> int:
        """Meaningful only for a static shape."""
        return prod(self.shape)

    def with_shape(self, shape: Iterable[int]) -> Self:
        rest = [vars(self)[name] for name in self._fields[2:]]
        return type(self)(self.element, tuple(shape), *rest)

    def _spell_body(self, speller: Speller) -> str:
        return "".join([spell_size(size) + "x" for size in self.shape]) + speller[self.element]


class TensorEncoding(Attribute):
    """An encoding that suits only some tensors."""

    def problem(self, shape: Shape, element: Type) -> str | None:
        raise NotImplementedError


class TensorType(RankedType):
    encoding: Attribute | None = None

    def spell(self, speller: Speller) -> str:
        body = self._spell_body(speller)
        return f"tensor<{body}, {speller[self.encoding]}>" if self.encoding else f"tensor<{body}>"


class UnrankedTensorType(ShapedType):
    def spell(self, speller: Speller) -> str:
        return f"tensor<*x{speller[self.element]}>"


class MemRefType(RankedType):
    """`layout` is None for the identity map, and `memory_space` for the default space."""

    layout: Attribute | None = None
    memory_space: Attribute | None = None

    def spell(self, speller: Speller) -> str:
        body = self._spell_body(speller)
        extras = [", " + a.spell_short(speller) for a in (self.layout, self.memory_space) if a]
        return f"memref<{body}{''.join(extras)}>"


class UnrankedMemRefType(ShapedType):
    memory_space: Attribute | None = None

    def spell(self, speller: Speller) -> str:
        element = speller[self.element]
        space = ", " + self.memory_space.spell_short(speller) if self.memory_space else ""
        return f"memref<*x{element}{space}>"


class VectorType(RankedType):
    scalable: tuple[int, ...] = ()  # the dimensions that are written in brackets

    def spell(self, speller: Speller) -> str:
        sizes = [f"[{n}]x" if i in self.scalable else f"{n}x" for i, n in enumerate(self.shape)]
        return f"vector<{''.join(sizes)}{speller[self.element]}>"


class OpaqueType(Type):
    """A type that we carry as text."""

    dialect: str
    body: str

    def spell(self, speller: Speller) -> str:
        return dialect_symbol("!", self.dialect, self.body)


INDEX = IndexType()
NONE = NoneType()
I1, I8, I16, I32, I64 = (IntegerType(width) for width in (1, 8, 16, 32, 64))
F16, BF16, F32, F64 = (FloatType(name) for name in ("f16", "bf16", "f32", "f64"))
UNKNOWN = OpaqueType("unknown", "")
"""The type of an opaque op's result until a use reveals it."""

ANY_TENSOR_KIND = (TensorType, UnrankedTensorType)
ANY_MEMREF_KIND = (MemRefType, UnrankedMemRefType)


def element_of(type_: Type) -> Type:
    """The element type of a shaped type; any other type is its own element."""
    return type_.element if isinstance(type_, ShapedType) else type_


def shape_of(type_: Type) -> Shape | None:
    return type_.shape if isinstance(type_, RankedType) else None


def with_element(type_: Type, element: Type) -> Type:
    """The same container around another element; just `element` for a scalar."""
    return type_.with_element(element) if isinstance(type_, ShapedType) else element


def compatible_shapes(a: Shape | None, b: Shape | None) -> bool:
    """Whether one run-time shape could have both. None is an unranked shape."""
    if a is None or b is None:
        return True
    return len(a) == len(b) and all(x == y or DYNAMIC in (x, y) for x, y in zip(a, b, strict=True))


def wrap(value: int, width: int = 64, signed: bool = True) -> int:
    """`value` after two's-complement overflow."""
    if value.bit_length() < width and (signed or value >= 0):
        return value
    value &= (1 << width) - 1
    return value - (1 << width) if signed and width and value >> (width - 1) else value
