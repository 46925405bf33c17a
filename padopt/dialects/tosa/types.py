"""The dialect's types, and what its rules need to know of the `quant` dialect's."""

import re
from functools import cache

from padopt.ir import Type, Value
from padopt.ir.parametrized import DialectType
from padopt.ir.types import IntegerType, OpaqueType, element_of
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


class Quantized:
    """What the text of a type such as `!quant.uniform<i8:f32, 0.5:-1>` says."""

    def __init__(self, kind: str, storage: IntegerType, parameters: str) -> None:
        self.storage = storage
        self.is_per_tensor = kind == "uniform" and "{" not in parameters
        # One type has many spellings: `0.5` is `5.0e-01`, and a zero point of 0 may be left out.
        numbers = map(float, re.findall(r"-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?", parameters))
        self.key = (kind, storage, *filter(None, numbers))


@cache
def quantized(type_: Type) -> Quantized | None:
    if not (isinstance(type_, OpaqueType) and type_.dialect == "quant"):
        return None
    found = re.match(r"(\w+)\s*<\s*(si|ui|i|u)(\d{1,3})\s*(?:<[^>]*>)?", type_.body)
    if found is None:
        return None
    storage = IntegerType(int(found[3]), "u" if found[2][0] == "u" else "")
    return Quantized(found[1], storage, type_.body[found.end() :])


def same_element(a: Type, b: Type) -> bool:
    if a is b:
        return True
    first, second = quantized(a), quantized(b)
    return first is not None and second is not None and first.key == second.key


def per_tensor_storage(type_: Type) -> IntegerType | None:
    """The storage type of a quantized type that has one scale for the whole tensor."""
    found = quantized(type_)
    return found.storage if found and found.is_per_tensor else None


def storage_of(value: Value) -> Type:
    """The element type, or the integer type that stores a quantized one."""
    element = element_of(value.type)
    return found.storage if (found := quantized(element)) else element
