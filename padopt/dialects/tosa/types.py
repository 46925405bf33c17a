"""The dialect's types, and what its rules need to know of the `quant` dialect's."""

import re
from functools import cache

from padopt.ir import Type, Value
from padopt.ir.node import Speller
from padopt.ir.types import IntegerType, OpaqueType, element_of
from padopt.syntax.tokens import to_integer
from padopt.text.diagnostics import Malformed


class ShapeType(Type):
    """`!tosa.shape<rank>`: a list of `rank` sizes."""

    rank: int

    def spell(self, speller: Speller) -> str:
        return f"!tosa.shape<{self.rank}>"


class MxInt8Type(Type):
    def spell(self, speller: Speller) -> str:
        return "!tosa.mxint8"


MXINT8 = MxInt8Type()


def read_integer(text: str, width: int) -> int:
    if not re.fullmatch(r"(-\s*)?([0-9]{1,40}|0x[0-9A-Fa-f]{1,40})", text):
        raise Malformed(f"expected an integer, but got '{text}'")
    value = to_integer(text, 0)
    if max(value, ~value).bit_length() >= width:
        raise Malformed("integer value too large")
    return value


def _read_shape(text: str) -> Type:
    rank = read_integer(text, 32)
    if rank < 0:
        raise Malformed(f"invalid rank (must be >= 0): {rank}")
    return ShapeType(rank)


def _read_mxint8(text: str) -> Type:
    if text:
        raise Malformed("'!tosa.mxint8' takes no parameters")
    return MXINT8


READERS = {"shape": _read_shape, "mxint8": _read_mxint8}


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
