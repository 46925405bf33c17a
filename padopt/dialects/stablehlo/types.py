"""The dialect's types, and its constraints on operands and results."""

from collections.abc import Callable
from typing import NamedTuple

from padopt.dialects.shared.constraints import TypeTest, variadic
from padopt.dialects.shared.quantized import PerAxisType, PerTensorType, UniformType
from padopt.dialects.stablehlo.tensors import differ, extents
from padopt.ir import Type
from padopt.ir.parametrized import DialectType
from padopt.ir.types import (
    ANY_TENSOR_KIND,
    DYNAMIC,
    F32,
    F64,
    I1,
    I32,
    INDEX,
    ComplexType,
    FloatType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    TupleType,
)
from padopt.schema import TypeConstraint
from padopt.syntax.formats.nodes import TypeDef
from padopt.syntax.formats.values import AnyType, ListOf
from padopt.text.diagnostics import Malformed


def _check_future(future: DialectType) -> None:
    for type_ in future["types"]:
        if not isinstance(type_, TensorType):
            raise Malformed(f"future element type must be a ranked tensor, but got '{type_}'")


TOKEN = TypeDef("stablehlo.token")
FUTURE = TypeDef(
    "stablehlo.future", "`<` $types `>`", {"types": ListOf(AnyType())}, check=_check_future
)


class Elements(NamedTuple):
    """Some element types, with jaxlib's words for them. `|` joins two."""

    summary: str
    accepts: TypeTest

    def __or__(self, other: "Elements") -> "Elements":
        return Elements(
            f"{self.summary} or {other.summary}",
            lambda type_: self.accepts(type_) or other.accepts(type_),
        )


def _integers(summary: str, *signedness: str) -> Elements:
    types = {IntegerType(width, sign) for width in (2, 4, 8, 16, 32, 64) for sign in signedness}
    return Elements(f"2/4/8/16/32/64-bit {summary}", types.__contains__)


def _quantized(summary: str, kind: type[UniformType]) -> Elements:
    return Elements(
        f"{summary} integer quantized",
        lambda type_: (
            isinstance(type_, kind)
            and type_.width in (2, 4, 8, 16, 32)
            and type_.storage.signedness != "s"
            and all(type_.least <= zero <= type_.most for _, zero in type_.steps)
        ),
    )


BOOL = Elements("bool", lambda type_: type_ is I1)
INDICES = Elements("index", lambda type_: type_ is INDEX)
INT = _integers("integer", "", "u")
SIGNED = _integers("signless integer", "")
FLOAT = Elements(
    "4/6/8/16/32/64-bit float",
    lambda type_: isinstance(type_, FloatType) and type_.name not in ("tf32", "f80", "f128"),
)
WIDE_FLOAT = Elements("32/64-bit float", lambda type_: type_ in (F32, F64))
COMPLEX = Elements(
    "complex type with 32/64-bit float elements",
    lambda type_: isinstance(type_, ComplexType) and type_.element in (F32, F64),
)
QUANTIZED = _quantized("per-tensor", PerTensorType)
PER_AXIS = _quantized("per-axis", PerAxisType)
PLAIN = FLOAT | BOOL | INT | COMPLEX
ANY = PLAIN | QUANTIZED


def _has_its_axis(type_: ShapedType) -> bool:
    element = type_.element
    if not (isinstance(element, PerAxisType) and isinstance(type_, TensorType)):
        return True
    return element.axis < type_.rank and not differ(type_.shape[element.axis], len(element.steps))


def ranked(
    elements: Elements, noun: str = "ranked tensor", test: Callable[[TensorType], bool] = bool
) -> TypeConstraint:
    return TypeConstraint(
        f"{noun} of {elements.summary} values",
        lambda type_: (
            isinstance(type_, TensorType)
            and elements.accepts(type_.element)
            and test(type_)
            and _has_its_axis(type_)
        ),
        kind=TensorType,
    )


def maybe_ranked(elements: Elements) -> TypeConstraint:
    return TypeConstraint(
        f"tensor of {elements.summary} values",
        lambda type_: (
            isinstance(type_, ANY_TENSOR_KIND)
            and elements.accepts(type_.element)
            and _has_its_axis(type_)
        ),
        kind=ANY_TENSOR_KIND,
    )


def of_rank(rank: int, elements: Elements) -> TypeConstraint:
    return ranked(elements, f"{rank}D tensor", lambda tensor: tensor.rank == rank)


def static(elements: Elements) -> TypeConstraint:
    return ranked(elements, "statically shaped tensor", lambda tensor: tensor.is_static)


def static_integers(rank: int) -> TypeConstraint:
    noun = f"statically shaped {rank}-dimensional integer tensor"
    return ranked(INT, noun, lambda tensor: tensor.is_static and tensor.rank == rank)


def either(*choices: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(
        " or ".join([choice.summary for choice in choices]),
        lambda type_: any(choice.accepts(type_) for choice in choices),
    )


def tuple_of(*choices: TypeConstraint) -> TypeConstraint:
    leaf = either(*choices)

    def holds_leaves(type_: Type) -> bool:
        if isinstance(type_, TupleType):
            return all(map(holds_leaves, set(type_.members)))
        return leaf.accepts(type_)

    return TypeConstraint(
        f"nested tuple with any combination of {leaf.summary} values",
        lambda type_: isinstance(type_, TupleType) and holds_leaves(type_),
    )


def _has_at_most_one_bound(tensor: TensorType) -> bool:
    dynamic = [extent for extent in extents(tensor) if extent.size == DYNAMIC]
    return len(dynamic) <= 1 and all(extent.bound != DYNAMIC for extent in dynamic)


TENSOR = ranked(ANY)
TENSORS = variadic(TENSOR)
TENSOR_OR_PER_AXIS = ranked(ANY | PER_AXIS)
STATIC_OR_BOUNDED = ranked(
    ANY | PER_AXIS, "statically shaped or single bounded dimension tensor", _has_at_most_one_bound
)
BOOLS = ranked(BOOL)
INTEGERS = ranked(INT)
I32S = ranked(Elements("32-bit signless integer", lambda type_: type_ is I32))
SIZES = ranked(
    INDICES | INT,
    "statically shaped 1-dimensional tensor",
    lambda tensor: tensor.is_static and tensor.rank == 1,
)
TOKEN_TYPE = TypeConstraint("token", TOKEN.holds)
FUTURE_TYPE = TypeConstraint("future", FUTURE.holds)
BUFFER = TypeConstraint(
    f"memref of {ANY.summary} values",
    lambda type_: isinstance(type_, MemRefType) and ANY.accepts(type_.element),
)
TENSOR_OR_TOKEN = either(TENSOR, ranked(PER_AXIS), TOKEN_TYPE)
TUPLE = tuple_of(TENSOR, BUFFER, ranked(PER_AXIS), TOKEN_TYPE)
