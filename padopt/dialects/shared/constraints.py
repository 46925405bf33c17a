"""Constraints on operands, results and attributes, with mlir-opt's summary of each."""

from collections.abc import Callable
from functools import lru_cache

from padopt.ir import Attribute, Type
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    IntegerAttr,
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
    FloatType,
    IntegerType,
    MemRefType,
    ShapedType,
    TensorType,
    VectorType,
)
from padopt.schema import OPTIONAL, VARIADIC, AttrConstraint, TypeConstraint

TypeTest = Callable[[Type], bool]


def variadic(constraint: TypeConstraint) -> TypeConstraint:
    return TypeConstraint(f"variadic of {constraint.summary}", constraint.accepts, VARIADIC)


def optional(constraint: TypeConstraint) -> TypeConstraint:
    return constraint._replace(arity=OPTIONAL)


def optional_attr(constraint: AttrConstraint) -> AttrConstraint:
    return constraint._replace(optional=True)


def with_default(constraint: AttrConstraint, default: Attribute) -> AttrConstraint:
    """For an attribute that is filled in when absent, so that the generic form shows it."""
    return constraint._replace(default=default)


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
INDEX_TYPE = TypeConstraint("index", lambda type_: type_ is INDEX)
INDICES = variadic(INDEX_TYPE)
I1_TYPE = TypeConstraint("1-bit signless integer", lambda type_: type_ is I1)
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


BOOL_ATTR = AttrConstraint("bool attribute", IntegerAttr, lambda a: a.type is I1, is_class=True)
I32_ATTR = AttrConstraint("32-bit signless integer attribute", IntegerAttr, lambda a: a.type is I32)
I64_ATTR = AttrConstraint("64-bit signless integer attribute", IntegerAttr, lambda a: a.type is I64)
INDEX_ATTR = AttrConstraint("index attribute", IntegerAttr, lambda a: a.type is INDEX)
STRING_ATTR = AttrConstraint("string attribute", StringAttr)
MAP_ATTR = AttrConstraint("AffineMap attribute", AffineMap)
MAYBE_ANY_ATTR = AttrConstraint("any attribute", Attribute, optional=True)
UNIT_ATTR = AttrConstraint("unit attribute", UnitAttr, optional=True)
FLAT_SYMBOL_ATTR = AttrConstraint(
    "flat symbol reference attribute", SymbolRefAttr, lambda a: not a.nested, is_class=True
)
I32_DENSE_ARRAY = AttrConstraint(
    "i32 dense array attribute", DenseArrayAttr, lambda a: a.element is I32, is_class=True
)
I64_DENSE_ARRAY = AttrConstraint(
    "i64 dense array attribute", DenseArrayAttr, lambda a: a.element is I64, is_class=True
)
I64_ARRAY = array_of("64-bit integer array attribute", I64_ATTR)
DICTIONARY_ARRAY = array_of("Array of dictionary attributes", AttrConstraint("", DictionaryAttr))
