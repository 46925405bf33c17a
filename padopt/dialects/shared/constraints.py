"""Constraints on operands, results and attributes, with mlir-opt's summary of each."""

from collections.abc import Callable
from functools import lru_cache

from padopt.ir import Attribute, Type
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import (
    FALSE,
    UNIT,
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
    OpaqueAttr,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
)
from padopt.ir.types import (
    ANY_MEMREF_KIND,
    ANY_TENSOR_KIND,
    I1,
    I32,
    I64,
    INDEX,
    NONE,
    FloatType,
    IndexType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    VectorType,
)
from padopt.schema import OPTIONAL, VARIADIC, AttrConstraint, TypeConstraint
from padopt.schema.type_rules import attribute_type
from padopt.syntax.formats.values import AnyAttribute, DenseList, SymbolName

TypeTest = Callable[[Type], bool]


def variadic(constraint: TypeConstraint) -> TypeConstraint:
    return constraint._replace(summary=f"variadic of {constraint.summary}", arity=VARIADIC)


def optional(constraint: TypeConstraint) -> TypeConstraint:
    return constraint._replace(arity=OPTIONAL)


def optional_attr(constraint: AttrConstraint) -> AttrConstraint:
    return constraint._replace(optional=True)


def with_default(constraint: AttrConstraint, default: Attribute) -> AttrConstraint:
    """For an attribute that is filled in when absent, so that the generic form shows it."""
    return constraint._replace(default=default)


def with_implied(constraint: AttrConstraint, value: Attribute) -> AttrConstraint:
    """For an optional attribute that is never filled in, but isn't printed with this value."""
    return constraint._replace(optional=True, implied=value)


def of_kind(summary: str, kind: type[Type] | tuple[type[Type], ...]) -> TypeConstraint:
    return TypeConstraint(summary, lambda type_: isinstance(type_, kind), kind=kind)


def is_signless(type_: Type) -> bool:
    return isinstance(type_, IntegerType) and not type_.signedness


def is_signless_or_index(type_: Type) -> bool:
    return type_ is INDEX or is_signless(type_)


def is_float(type_: Type) -> bool:
    return isinstance(type_, FloatType)


VALUE_CONTAINERS = (VectorType, *ANY_TENSOR_KIND)


def scalar_or_container(summary: str, test: TypeTest) -> TypeConstraint:
    """A scalar that passes `test`, or a vector or tensor of such."""
    return TypeConstraint(
        summary,
        lambda type_: test(type_.element if isinstance(type_, VALUE_CONTAINERS) else type_),
    )


ANY_TYPE = TypeConstraint("any type", lambda type_: True)
ANY_TYPES = variadic(ANY_TYPE)
INDEX_TYPE = TypeConstraint("index", lambda type_: type_ is INDEX, kind=IndexType, only=INDEX)
INDICES = variadic(INDEX_TYPE)
I1_TYPE = TypeConstraint(
    "1-bit signless integer", lambda type_: type_ is I1, kind=IntegerType, only=I1
)
ANY_TENSOR = of_kind("tensor of any type values", ANY_TENSOR_KIND)
RANKED_TENSOR = of_kind("ranked tensor of any type values", TensorType)
ANY_MEMREF = of_kind("ranked or unranked memref of any type values", ANY_MEMREF_KIND)
RANKED_MEMREF = of_kind("memref of any type values", MemRefType)
SHAPED = of_kind("shaped of any type values", ShapedType)
BOOL_LIKE = scalar_or_container("bool-like", lambda type_: type_ is I1)
FLOAT_LIKE = scalar_or_container("floating-point-like", is_float)
INTEGER_LIKE = scalar_or_container("signless-integer-like", is_signless_or_index)


def array_of(summary: str, item: AttrConstraint) -> AttrConstraint:
    @lru_cache(maxsize=256)
    def accepts(array: ArrayAttr) -> bool:
        return all(map(item.allows, array.items))

    return AttrConstraint(summary, ArrayAttr, accepts)


def integer_attr(
    summary: str, type_: Type, test: Callable[[int], bool] | None = None
) -> AttrConstraint:
    return AttrConstraint(
        summary,
        IntegerAttr,
        lambda a: a.type is type_ and (test is None or test(a.value)),
        syntax=AnyAttribute(type_),
    )


def dense_array(summary: str, element: IntegerType) -> AttrConstraint:
    return AttrConstraint(
        summary,
        DenseArrayAttr,
        lambda a: a.element is element,
        is_class=True,
        syntax=DenseList(element),
    )


BOOL_ATTR = integer_attr("bool attribute", I1)._replace(is_class=True)
I32_ATTR = integer_attr("32-bit signless integer attribute", I32)
I64_ATTR = integer_attr("64-bit signless integer attribute", I64)
INDEX_ATTR = integer_attr("index attribute", INDEX)
STRING_ATTR = AttrConstraint("string attribute", StringAttr, syntax=AnyAttribute(NONE))
SYMBOL_NAME_ATTR = STRING_ATTR._replace(syntax=SymbolName())
TYPED_ATTR = AttrConstraint(
    "TypedAttr instance",
    Attribute,
    lambda a: isinstance(a, OpaqueAttr) or bool(attribute_type(a)),
    is_class=True,
)
MAP_ATTR = AttrConstraint("AffineMap attribute", AffineMap)
MAYBE_ANY_ATTR = AttrConstraint("any attribute", Attribute, optional=True)
UNIT_ATTR = AttrConstraint("unit attribute", UnitAttr, optional=True)
UNIT_PROPERTY = AttrConstraint(
    "unit property",
    (UnitAttr, IntegerAttr),
    lambda a: a is UNIT or a.type is I1,
    default=FALSE,
    is_property=True,
)
FLAT_SYMBOL_ATTR = AttrConstraint(
    "flat symbol reference attribute", SymbolRefAttr, lambda a: not a.nested, is_class=True
)
I32_DENSE_ARRAY = dense_array("i32 dense array attribute", I32)
I64_DENSE_ARRAY = dense_array("i64 dense array attribute", I64)
I64_ARRAY = array_of("64-bit integer array attribute", I64_ATTR)
DICTIONARY_ARRAY = array_of("Array of dictionary attributes", AttrConstraint("", DictionaryAttr))
