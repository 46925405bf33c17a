"""The dialect's types, and what its rules need to know of the `quant` dialect's."""

from padopt.dialects.shared.quantized import PerTensorType, StoredType
from padopt.ir import Type, Value
from padopt.ir.parametrized import DialectType
from padopt.ir.types import IntegerType, element_of
from padopt.syntax.formats.nodes import TypeDef
from padopt.syntax.formats.values import Integer
from padopt.text.diagnostics import Malformed


def _check_rank(shape: DialectType) -> None:
    if shape["rank"] < 0:
        raise Malformed(f"invalid rank (must be >= 0): {shape['rank']}")


SHAPE_TYPE = TypeDef("tosa.shape", "`<` $rank `>`", {"rank": Integer(32)}, check=_check_rank)
"""A list of `rank` sizes."""

MXINT8_TYPE = TypeDef("tosa.mxint8")
MXINT8 = MXINT8_TYPE()


def rank_of_shape(type_: Type) -> int | None:
    """None unless the type is a `!tosa.shape`."""
    return type_["rank"] if isinstance(type_, DialectType) and SHAPE_TYPE.holds(type_) else None


def per_tensor_storage(type_: Type) -> IntegerType | None:
    """The storage type of a quantized type that has one scale for the whole tensor."""
    return type_.storage if isinstance(type_, PerTensorType) else None


def storage_of(value: Value) -> Type:
    """The element type, or the integer type that stores a quantized one."""
    element = element_of(value.type)
    if isinstance(element, StoredType):
        return element.storage if element.is_signed else IntegerType(element.width, "u")
    return element
