"""How the numbers of each element type are held in NumPy, and conversions between them.

A signless integer is held sign-extended in the next wider signed dtype, `i1` as `bool`, and an
integer of more than 64 bits as a Python `int` in an array of objects.
"""

from functools import cache
from importlib import import_module
from typing import Any, TypeAlias

import numpy as np

from padopt.dialects.shared.quantized import StoredType
from padopt.execute.stops import Unsupported
from padopt.ir import Type
from padopt.ir.types import (
    F32,
    F64,
    INDEX,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    ShapedType,
)

Data: TypeAlias = Any
"""An `ndarray` of any dtype, or a NumPy scalar."""

Integer = IntegerType | IndexType
Number = IntegerType | IndexType | FloatType | ComplexType

_FLOATS = {
    "f16": "float16",
    "tf32": "float32",
    "f32": "float32",
    "f64": "float64",
}
TF32 = FloatType("tf32")


def _from_ml_dtypes(name: str) -> Any:
    """Importing it takes longer than most runs do, so only the floats that NumPy lacks do."""
    return getattr(import_module("ml_dtypes"), name)


def float_info(dtype: np.dtype[Any]) -> "np.finfo[Any]":
    info: np.finfo[Any] = (_from_ml_dtypes("finfo") if dtype.isbuiltin == 2 else np.finfo)(dtype)
    return info


@cache
def number_type(type_: Type) -> Number:
    """The type of the numbers in a value. A quantized number is its stored integer."""
    while isinstance(type_, ShapedType):
        type_ = type_.element
    if isinstance(type_, StoredType):
        return IntegerType(type_.width, "" if type_.is_signed else "u")
    if isinstance(type_, Number):
        return type_
    if str(type_).startswith("!tosa.shape<"):
        return INDEX
    raise Unsupported(f"can't run: padopt has no values of type '{type_}'")


@cache
def dtype_of(type_: Type) -> np.dtype[Any]:
    element = number_type(type_)
    if isinstance(element, FloatType):
        name = element.name
        if name in _FLOATS:
            return np.dtype(_FLOATS[name])
        if element.width <= 16:
            spelling = "bfloat16" if name == "bf16" else f"float{name[1]}_{name[2:].lower()}"
            dtype: np.dtype[Any] = np.dtype(_from_ml_dtypes(spelling))
            return dtype
    elif isinstance(element, ComplexType):
        if element.element in (F32, F64):
            return np.dtype(np.complex64 if element.element is F32 else np.complex128)
    elif element.width == 1:
        return np.dtype(bool)
    elif element.width > 64:
        return np.dtype(object)
    elif element.width:
        size = 1 << ((element.width - 1) // 8).bit_length()
        return np.dtype(f"{'u' if element.signedness == 'u' else 'i'}{size}")
    raise Unsupported(f"can't run: padopt has no values of type '{element}'")


def width_of(element: Number) -> int:
    return (
        2 * width_of(number_type(element.element))
        if isinstance(element, ComplexType)
        else element.width
    )


def is_native(element: Number) -> bool:
    """Whether NumPy's own arithmetic on the dtype is the type's, and is fast."""
    if isinstance(element, FloatType):
        return element in (F32, F64)
    return isinstance(element, ComplexType) or element.width in (8, 16, 32, 64)


def limits_of(element: Integer, unsigned: bool = False) -> tuple[int, int]:
    if unsigned or element.signedness == "u":
        return 0, (1 << element.width) - 1
    return -(1 << element.width - 1), (1 << element.width - 1) - 1


def as_objects(data: Data) -> Data:
    """Python integers, on which no arithmetic overflows."""
    data = np.asarray(data)
    return (data.astype(np.int8) if data.dtype == bool else data).astype(object)


def narrow(data: Data, element: Number) -> Data:
    """Integers wrapped at the type's width, or floats rounded to the type."""
    dtype = dtype_of(element)
    data = np.asarray(data, object if isinstance(data, int) else None)
    if not isinstance(element, Integer):
        data = data.astype(dtype, copy=False)
        return reduce_precision(data, 8, 10) if element is TF32 else data
    width = element.width
    if data.dtype == object or width > 64:
        least, _ = limits_of(element)
        whole = as_objects(data)
        data = np.asarray((whole - least) % (1 << width) + least, object)
        return data.astype(dtype)
    if width == 1:
        return data if data.dtype == bool else np.asarray(data & 1 != 0)
    data = data.astype(dtype, copy=False)
    spare = 8 * dtype.itemsize - width
    return np.asarray(data << spare >> spare) if spare else data


def signed(data: Data, element: Integer) -> Data:
    """The bits read as a signed number: `true` is -1."""
    if element.width == 1:
        return -np.asarray(data, np.int8)
    return narrow(data, IntegerType(element.width)) if element.signedness == "u" else data


def unsigned(data: Data, element: Integer) -> Data:
    if element.width == 1:
        return np.asarray(data, np.uint8)
    return narrow(data, IntegerType(element.width, "u"))


def widen(data: Data) -> Data:
    """Small floats as `f32`, in which NumPy can compute. Other numbers stay as they are."""
    return data.astype(np.float32) if data.dtype.kind in "fV" and data.itemsize < 4 else data


def fits(whole: Data, element: Integer, as_unsigned: bool = False) -> Data:
    """Which of these whole floats the integer type can hold."""
    least, most = limits_of(element, as_unsigned)
    return (whole >= float(max(least, -(2**1023)))) & (whole < float(min(most + 1, 2**1023)))


def saturate(data: Data, element: Integer, as_unsigned: bool = False) -> Data:
    """Floats as integers: rounded toward zero, clamped to the type's range, and NaN as 0."""
    whole = np.trunc(np.asarray(data, np.float64))
    least, most = limits_of(element, as_unsigned)
    inside = fits(whole, element, as_unsigned)
    safe = np.where(inside, whole, 0)
    if element.width > 64:
        exact = np.asarray(np.frompyfunc(int, 1, 1)(safe), object)
    else:
        exact = safe.astype(np.uint64 if least == 0 else np.int64)
    exact[~inside & (whole > 0)] = most
    exact[~inside & (whole < 0)] = least
    return narrow(exact, element)


def to_bits(data: Data, element: Number) -> Data:
    """Each number's bits, as an unsigned integer. The type is not complex."""
    if isinstance(element, Integer):
        return unsigned(data, element)
    bits = np.asarray(data).view(f"u{data.itemsize}")
    return bits >> 13 if element is TF32 else bits


def from_bits(bits: Data, element: Number) -> Data:
    if isinstance(element, Integer):
        return narrow(bits, element)
    dtype = dtype_of(element)
    bits = np.asarray(bits).astype(f"u{dtype.itemsize}")
    return np.asarray(bits << 13 if element is TF32 else bits).view(dtype)


def bitcast(data: Data, source: Number, target: Number) -> Data:
    """Between types of different widths, the last dimension is regrouped, low bits first."""
    if isinstance(source, ComplexType):
        part = number_type(source.element)
        halves = np.stack([data.real, data.imag], -1).reshape(*data.shape[:-1], -1)
        result = bitcast(halves, part, target)
        return result.reshape(data.shape) if width_of(source) == width_of(target) else result
    if isinstance(target, ComplexType):
        halves = bitcast(np.atleast_1d(data), source, number_type(target.element))
        result = np.ascontiguousarray(halves).view(dtype_of(target))
        return result.reshape(data.shape) if width_of(source) == width_of(target) else result
    bits = to_bits(data, source)
    if source.width != target.width:
        piece = int(np.gcd(source.width, target.width))
        carrier = object if max(source.width, target.width) > 64 else np.uint64
        down, up = (np.arange(0, t.width, piece).astype(carrier) for t in (source, target))
        pieces = (np.atleast_1d(bits).astype(carrier)[..., None] >> down) & ((1 << piece) - 1)
        bits = (pieces.reshape(*bits.shape[:-1], -1, len(up)) << up).sum(-1)
    return from_bits(bits, target)


def reduce_precision(data: Data, exponent_bits: int, mantissa_bits: int) -> Data:
    """Round to a narrower format that has no subnormals, and keep the dtype."""
    wide = np.asarray(data, np.float64)
    own = float_info(data.dtype)
    exponent = np.maximum(np.frexp(wide)[1] - 1, own.minexp)
    scale = min(mantissa_bits, own.nmant) - exponent
    rounded = np.ldexp(np.rint(np.ldexp(wide, scale)), -scale)
    if exponent_bits < own.nexp:
        top = 2 ** (exponent_bits - 1)
        rounded = np.where(abs(rounded) >= 2.0**top, rounded * np.inf, rounded)
        rounded = np.where(abs(rounded) < 2.0 ** (2 - top), rounded * 0, rounded)
    return np.asarray(rounded).astype(data.dtype)
