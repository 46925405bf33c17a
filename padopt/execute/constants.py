"""The arrays that attributes hold, and stand-ins for weights that a file has left out."""

import zlib
from math import prod, sqrt

import numpy as np

from padopt.execute.arrays import Shape
from padopt.execute.functions import convert
from padopt.execute.numbers import (
    TF32,
    Data,
    Integer,
    dtype_of,
    from_bits,
    is_native,
    limits_of,
    narrow,
    number_type,
)
from padopt.execute.stops import Unsupported
from padopt.ir import Attribute, Operation
from padopt.ir.attributes import ArrayAttr, FloatAttr, IntegerAttr
from padopt.ir.elements import DenseElementsAttr, DenseResourceAttr, SparseElementsAttr
from padopt.ir.types import RankedType

_ALIGNMENT_BYTES = 4  # at the start of a resource's blob
_WIDEST_WINDOW = 11


def scalar_data(attribute: IntegerAttr | FloatAttr) -> Data:
    if isinstance(attribute, FloatAttr):
        return from_bits(np.uint64(attribute.bits), attribute.type)[()]
    data = narrow(attribute.value, attribute.type)
    return data if data.dtype == object else data[()]


def _from_bytes(raw: bytes | memoryview, type_: RankedType) -> Data:
    """Flat, and not copied if NumPy holds the type as MLIR does."""
    element, dtype = number_type(type_), dtype_of(type_)
    is_odd = element is TF32 or (isinstance(element, Integer) and not is_native(element))
    if not is_odd:
        return np.frombuffer(raw, dtype)
    assert isinstance(element, Integer) or element is TF32
    size = (element.width + 7) // 8
    weights = (1 << np.arange(0, 8 * size, 8, dtype=object)).astype(object if size > 8 else "u8")
    return from_bits(np.frombuffer(raw, np.uint8).reshape(-1, size) @ weights, element)


def bytes_of(blob: bytes) -> Data:
    return np.frombuffer(blob, np.uint8, offset=_ALIGNMENT_BYTES)


def is_elided(attribute: Attribute, root: Operation) -> bool:
    if not isinstance(attribute, DenseResourceAttr):
        return False
    return root.resources is None or attribute.key not in root.resources.blobs


def data_of(attribute: Attribute, root: Operation) -> Data:
    """The numbers of an attribute of the file whose top-level op is `root`. Don't change them."""
    if isinstance(attribute, IntegerAttr | FloatAttr):
        return scalar_data(attribute)
    if isinstance(attribute, ArrayAttr) and len(attribute.items) == 2:
        real, imaginary = (data_of(part, root) for part in attribute.items)
        return np.array(complex(real, imaginary), np.result_type(real, np.complex64))
    if isinstance(attribute, DenseElementsAttr):
        flat, shape = _from_bytes(attribute.data, attribute.type), attribute.type.shape
        return (
            np.broadcast_to(flat.reshape(()), shape) if attribute.is_splat else flat.reshape(shape)
        )
    if isinstance(attribute, SparseElementsAttr) and isinstance(attribute.type, RankedType):
        data = np.zeros(attribute.type.shape, dtype_of(attribute.type))
        if attribute.indices.type.element_count:
            places = data_of(attribute.indices, root).reshape(-1, data.ndim)
            data[tuple(places.T)] = data_of(attribute.values, root)
        return data
    if isinstance(attribute, DenseResourceAttr) and isinstance(attribute.type, RankedType):
        if root.resources is None or is_elided(attribute, root):
            raise Unsupported(f"has the resource '{attribute.key}', which the file doesn't hold")
        raw = memoryview(root.resources.blobs[attribute.key])[_ALIGNMENT_BYTES:]
        try:
            return _from_bytes(raw, attribute.type).reshape(attribute.type.shape)
        except ValueError:
            raise Unsupported(
                f"can't run: the {len(raw)} bytes of the resource '{attribute.key}' "
                f"are not the elements of '{attribute.type}'"
            ) from None
    raise Unsupported("can't run: padopt can't read its value as numbers")


def _inputs_per_output(shape: Shape) -> int:
    """How many of these weights a layer most likely sums over, going by the usual layouts."""
    if len(shape) == 4 and shape[0] == shape[1] <= _WIDEST_WINDOW:
        return prod(shape[:2] if shape[3] == 1 else shape[:3])
    return prod(shape) // next(size for size in shape if size > 1)


def generated_weights(attribute: DenseResourceAttr, seed: int) -> Data:
    """The same for the same seed, name and type, and such that a deep network keeps its signal."""
    if not (isinstance(attribute.type, RankedType) and attribute.type.is_static):
        raise Unsupported(f"can't run: the size of the resource '{attribute.key}' isn't known")
    shape, element = attribute.type.shape, number_type(attribute.type)
    name = attribute.key.encode(errors="surrogateescape")
    random = np.random.default_rng([seed, zlib.crc32(name), prod(shape)])
    if isinstance(element, Integer):
        least, most = limits_of(element)
        low, high = (max(least, -8), min(most, 8)) if element.width <= 8 else (0, 3)
        return narrow(random.integers(low, high + 1, shape), element)
    uniform = random.random(shape, np.float32)
    if max(shape, default=1) >= prod(shape):  # one for each channel, and some are variances
        return convert(uniform + np.float32(0.5), element)
    uniform -= 0.5
    uniform *= sqrt(24 / _inputs_per_output(shape))  # a ReLU halves the variance; this doubles it
    return convert(uniform, element)
