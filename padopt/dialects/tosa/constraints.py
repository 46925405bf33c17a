"""The constraints on TOSA's operands, results and attributes, with mlir-opt's summary of each."""

from collections.abc import Callable
from functools import lru_cache

from padopt.dialects.shared.constraints import (
    BOOL_ATTR,
    I32_ATTR,
    TypeTest,
    is_float,
    variadic,
    with_implied,
)
from padopt.dialects.shared.quantized import StoredType
from padopt.dialects.tosa.types import MXINT8, SHAPE_TYPE
from padopt.ir import Type
from padopt.ir.attributes import FALSE, DenseArrayAttr, TypeAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import (
    ANY_TENSOR_KIND,
    F16,
    F32,
    I1,
    I32,
    I64,
    INDEX,
    IndexType,
    IntegerType,
    Shape,
    TensorType,
    UnrankedTensorType,
)
from padopt.schema import AttrConstraint, TypeConstraint

I48 = IntegerType(48)


def named(names: str, constraint: TypeConstraint) -> dict[str, TypeConstraint]:
    """The same constraint for each of the space-separated operands or results."""
    return dict.fromkeys(names.split(), constraint)


def one_of(*types: Type) -> TypeTest:
    return types.__contains__


def is_integer(type_: Type) -> bool:
    return isinstance(type_, IntegerType) and type_.signedness != "s"


def _is_integer_or_float(type_: Type) -> bool:
    return is_integer(type_) or is_float(type_)


def is_number(type_: Type) -> bool:
    if isinstance(type_, StoredType):
        return type_.width in (4, 8, 16, 32)
    return _is_integer_or_float(type_) or type_ is MXINT8


def tensor(
    summary: str,
    element: TypeTest = is_number,
    shape: Callable[[Shape], bool] = lambda shape: True,
    unranked_element: TypeTest | None = None,
) -> TypeConstraint:
    """An unranked tensor, or a ranked one with no size of 0 that passes `shape`."""

    @lru_cache(maxsize=256)
    def accepts(type_: Type) -> bool:
        if isinstance(type_, UnrankedTensorType):
            return (unranked_element or element)(type_.element)
        if not isinstance(type_, TensorType):
            return False
        return element(type_.element) and 0 not in type_.shape and shape(type_.shape)

    return TypeConstraint(summary, accepts, kind=ANY_TENSOR_KIND)


def tensor_of(elements: str, test: TypeTest) -> TypeConstraint:
    return tensor(f"tosa-conformant tensor of {elements} values", test)


def scalar_of(elements: str, test: TypeTest) -> TypeConstraint:
    summary = (
        f"tosa-conformant unranked tensor of {elements} values or "
        f"tosa-conformant scalar tensor of {elements} values"
    )
    return tensor(summary, test, lambda shape: shape == (1,))


def at_least_1d(test: TypeTest) -> TypeConstraint:
    return tensor("tosa-conformant tensor of at least rank 1", test, bool)


def of_rank(rank: int) -> TypeConstraint:
    return tensor(f"{rank}-d tosa-conformant tensor", shape=lambda shape: len(shape) == rank)


def shape_of_rank(rank: int) -> TypeConstraint:
    return TypeConstraint(f"Tosa shape type of rank {rank}", one_of(SHAPE_TYPE(rank)))


def i64_array_of(count: int) -> AttrConstraint:
    return AttrConstraint(
        f"i64 dense array attribute with exactly {count} elements",
        DenseArrayAttr,
        lambda array: array.element is I64 and len(array.values) == count,
        is_class=lambda array: array.element is I64,
    )


_INTEGER_OR_FLOAT = "unsigned integer or signless integer or floating-point"

TENSOR = tensor_of("number", is_number)
TENSORS = variadic(TENSOR)
BOOL_TENSOR = tensor_of("1-bit signless integer", one_of(I1))
AT_LEAST_1D = at_least_1d(is_number)
TENSOR_1D, TENSOR_3D, TENSOR_4D = of_rank(1), of_rank(3), of_rank(4)
ZERO_POINT = scalar_of(_INTEGER_OR_FLOAT, _is_integer_or_float)
SCALAR = tensor(
    f"tosa-conformant unranked tensor of {_INTEGER_OR_FLOAT} values or "
    "tosa-conformant scalar tensor of number values",
    shape=lambda shape: shape == (1,),
    unranked_element=_is_integer_or_float,
)
SHAPE = SHAPE_TYPE.constraint("Shape with static rank and Index element type")

AXIS = {"axis": I32_ATTR}
LOCAL_BOUND = {"local_bound": with_implied(BOOL_ATTR, FALSE)}
ACCUMULATOR = AttrConstraint(
    "type attribute of 32-bit signless integer or 48-bit signless integer or 16-bit float or "
    "32-bit float",
    TypeAttr,
    lambda attribute: attribute.value in (I32, I48, F16, F32),
)
INDEX_ELEMENTS = AttrConstraint(
    "index elements attribute",
    DenseElementsAttr,
    lambda dense: dense.type.element is INDEX,
    is_class=lambda dense: isinstance(dense.type.element, IntegerType | IndexType),
)
