"""The types of the quant dialect, for every dialect that computes with them."""

from padopt.ir import Type
from padopt.ir.attributes import FloatAttr, spell_scalar
from padopt.ir.node import Speller
from padopt.ir.types import F64, FloatType, IntegerType, Shape


class StoredType(Type):
    """Numbers of the `expressed` type, held as integers from `least` to `most`."""

    storage: IntegerType  # `u8` is held as an i8, and `ui8` as a ui8, though both print alike
    is_signed: bool
    least: int
    most: int
    expressed: FloatType | None

    @property
    def width(self) -> int:
        return self.storage.width

    def spell_head(self) -> str:
        text = f"{'i' if self.is_signed else 'u'}{self.width}"
        if (self.least, self.most) != storage_range(self.width, self.is_signed):
            text += f"<{self.least}:{self.most}>"
        return f"{text}:{self.expressed}" if self.expressed else text


def storage_range(width: int, is_signed: bool) -> tuple[int, int]:
    least = -(1 << width - 1) if is_signed else 0
    return least, least + (1 << width) - 1


class AnyQuantizedType(StoredType):
    def spell(self, speller: Speller) -> str:
        return f"!quant.any<{self.spell_head()}>"


class UniformType(StoredType):
    """`steps` holds the bits of each scale, with its zero point."""

    steps: tuple[tuple[int, int], ...]

    def spell_steps(self, held_as: FloatType = F64) -> list[str]:
        return [
            spell_scalar(held_as, scale) + (f":{zero}" if zero else "")
            for scale, zero in self.steps
        ]


class PerTensorType(UniformType):
    def spell(self, speller: Speller) -> str:
        return f"!quant.uniform<{self.spell_head()}, {self.spell_steps()[0]}>"


class PerAxisType(UniformType):
    axis: int

    def spell(self, speller: Speller) -> str:
        steps = ",".join(self.spell_steps())
        return f"!quant.uniform<{self.spell_head()}:{self.axis}, {{{steps}}}>"


class SubChannelType(UniformType):
    """`blocks` holds axes with their block sizes, and `steps` is a tensor of that `shape`."""

    blocks: tuple[tuple[int, int], ...]
    shape: Shape

    def spell(self, speller: Speller) -> str:
        texts = self.spell_steps(self.expressed or F64)
        for size in reversed(self.shape):
            texts = [f"{{{', '.join(texts[i : i + size])}}}" for i in range(0, len(texts), size)]
        blocks = ", ".join([f"{axis}:{size}" for axis, size in self.blocks])
        return f"!quant.uniform<{self.spell_head()}:{{{blocks}}}, {texts[0]}>"


class CalibratedType(Type):
    expressed: FloatType
    least: FloatAttr
    most: FloatAttr

    def spell(self, speller: Speller) -> str:
        least, most = [spell_scalar(F64, bound.bits) for bound in (self.least, self.most)]
        return f"!quant.calibrated<{self.expressed}<{least}:{most}>>"


QuantizedType = StoredType | CalibratedType
