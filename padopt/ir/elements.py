"""Attributes that hold the elements of a tensor or vector. A splat is never expanded."""

from collections.abc import Iterable, Sequence
from math import prod

from padopt.ir.attributes import Scalar, spell_scalar
from padopt.ir.node import Attribute, Node, Speller, Type, bare_or_quoted, quote
from padopt.ir.types import (
    I1,
    ComplexType,
    FloatType,
    IndexType,
    IntegerType,
    RankedType,
    Shape,
    ShapedType,
    wrap,
)
from padopt.text.diagnostics import Malformed

_HEX_ABOVE = 100
_ELIDED = "dense_resource<__elided__>"


def scalar_of(element: Type) -> Scalar | None:
    """The number type of an element, or of each half of a complex one."""
    scalar = element.element if isinstance(element, ComplexType) else element
    return scalar if isinstance(scalar, IntegerType | IndexType | FloatType) else None


def _sizes(element: Type) -> tuple[Scalar, int, int]:
    """The scalar type, its size in bytes and the element's size in bytes."""
    scalar = scalar_of(element)
    assert scalar is not None
    size = max((scalar.width + 7) // 8, 1)
    return scalar, size, size * 2 if isinstance(element, ComplexType) else size


def _is_bit(element: Type) -> bool:
    return isinstance(element, IntegerType) and element.width == 1


def _nest(texts: list[str], shape: Shape) -> str:
    if not texts:
        return ""
    for size in reversed(shape):
        texts = [f"[{', '.join(texts[i : i + size])}]" for i in range(0, len(texts), size)]
    return texts[0]


class ElementsAttr(Attribute):
    type: ShapedType

    def children(self) -> Iterable[Node]:
        return (self.type,)


class DenseAttr(ElementsAttr):
    """What `dense<...>` spells: numbers or strings."""

    type: RankedType

    @property
    def is_splat(self) -> bool:
        raise NotImplementedError

    def spell_elements(self, speller: Speller, allow_hex: bool = True) -> str:
        raise NotImplementedError

    def is_elided(self, speller: Speller) -> bool:
        limit = speller.elide_elements_above
        return limit is not None and not self.is_splat and self.type.element_count > limit

    def spell(self, speller: Speller) -> str:
        text = _ELIDED if self.is_elided(speller) else f"dense<{self.spell_elements(speller)}>"
        return f"{text} : {speller[self.type]}"


class DenseElementsAttr(DenseAttr):
    """`data` is little-endian, in whole bytes per number; a splat holds one element."""

    data: bytes

    @staticmethod
    def of(type_: RankedType, numbers: Iterable[int]) -> "DenseElementsAttr":
        """From integers or float bits: those of every element, or of one for a splat."""
        scalar, size, _ = _sizes(type_.element)
        mask = (1 << scalar.width) - 1
        data = b"".join([(number & mask).to_bytes(size, "little") for number in numbers])
        return DenseElementsAttr._folded(type_, data)

    @staticmethod
    def from_raw(type_: RankedType, data: bytes) -> "DenseElementsAttr":
        """From the bytes of a hex string, where one-bit elements may be packed."""
        count = type_.element_count
        if _is_bit(type_.element):
            if data in (b"\x00", b"\xff") or (count == 1 and len(data) == 1):
                return DenseElementsAttr(type_, bytes([data != b"\x00"]))
            if len(data) == (count + 7) // 8:
                bits = bytes([byte >> bit & 1 for byte in data for bit in range(8)])
                return DenseElementsAttr._folded(type_, bits[:count])
            if len(data) == count and max(data) <= 1:
                return DenseElementsAttr._folded(type_, data).with_unpacked_bits()
        elif len(data) in (size := _sizes(type_.element)[2], size * count):
            return DenseElementsAttr._folded(type_, data)
        raise Malformed(f"elements hex data size is invalid for provided type: '{type_}'")

    @staticmethod
    def _folded(type_: RankedType, data: bytes) -> "DenseElementsAttr":
        size = _sizes(type_.element)[2]
        is_splat = data.startswith(memoryview(data)[size:])
        return DenseElementsAttr(type_, data[:size] if is_splat else data)

    @property
    def is_splat(self) -> bool:
        return len(self.data) == _sizes(self.type.element)[2]

    def with_unpacked_bits(self) -> "DenseElementsAttr":
        is_hex = not self.is_splat and self.type.element_count > _HEX_ABOVE
        return (
            _UnpackedBits(self.type, self.data) if is_hex and _is_bit(self.type.element) else self
        )

    def stored_numbers(self) -> list[int]:
        """The integers, or float bits, as stored: a splat gives those of one element."""
        scalar, size, _ = _sizes(self.type.element)
        data = self.data
        raw = [int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size)]
        signed = not (isinstance(scalar, FloatType) or scalar.signedness == "u" or scalar is I1)
        return [wrap(number, scalar.width, signed) for number in raw]

    def number_at(self, position: int) -> int | None:
        """None past the end."""
        size = _sizes(self.type.element)[2]
        data = self.data if self.is_splat else self.data[position * size : (position + 1) * size]
        return next(iter(DenseElementsAttr(self.type, data).stored_numbers()), None)

    def numbers(self) -> Sequence[int]:
        """The numbers of every element. Check `type.element_count` before asking."""
        stored = self.stored_numbers()
        return stored * self.type.element_count if self.is_splat else stored

    def spell_elements(self, speller: Speller, allow_hex: bool = True) -> str:
        element = self.type.element
        if allow_hex and not self.is_splat and self.type.element_count > _HEX_ABOVE:
            data = self.data
            if _is_bit(element) and not isinstance(self, _UnpackedBits):
                groups = (data[i : i + 8] for i in range(0, len(data), 8))
                data = bytes([sum(bit << i for i, bit in enumerate(group)) for group in groups])
            return f'"0x{speller.bulk(data)}"'
        scalar = _sizes(element)[0]
        texts = [spell_scalar(scalar, number) for number in self.stored_numbers()]
        if isinstance(element, ComplexType):
            texts = [f"({a},{b})" for a, b in zip(texts[::2], texts[1::2], strict=True)]
        return texts[0] if self.is_splat else _nest(texts, self.type.shape)


class _UnpackedBits(DenseElementsAttr):
    """Its hex string has a byte for each bit, which is all that jaxlib's newer MLIR reads."""


class DenseStringsAttr(DenseAttr):
    strings: tuple[str, ...]

    @property
    def is_splat(self) -> bool:
        return len(self.strings) == 1

    def spell_elements(self, speller: Speller, allow_hex: bool = True) -> str:
        texts = [quote(string) for string in self.strings]
        return texts[0] if self.is_splat else _nest(texts, self.type.shape)


class SparseElementsAttr(ElementsAttr):
    indices: DenseElementsAttr
    values: DenseAttr

    def spell(self, speller: Speller) -> str:
        if self.indices.is_elided(speller) or self.values.is_elided(speller):
            return f"{_ELIDED} : {speller[self.type]}"
        body = ""
        if prod(self.indices.type.shape):
            indices = self.indices.spell_elements(speller, allow_hex=False)
            body = f"{indices}, {self.values.spell_elements(speller)}"
        return f"sparse<{body}> : {speller[self.type]}"


class DenseResourceAttr(ElementsAttr):
    """Elements that live in the file's `{-# ... #-}` section under `key`."""

    key: str

    def spell(self, speller: Speller) -> str:
        speller.resources_used[self.key] = None
        return f"dense_resource<{bare_or_quoted(self.key)}> : {speller[self.type]}"
