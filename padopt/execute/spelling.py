"""Arrays as text, and in `.npz` files."""

import io
import re
from collections.abc import Mapping

import numpy as np

from padopt.execute.arrays import Array
from padopt.execute.numbers import Data, number_type, to_bits, widen
from padopt.ir import Type
from padopt.ir.types import ShapedType

_SHOWN_WHOLE, _EDGE = 256, 3


def spell_number(number: Data) -> str:
    """With the fewest digits that tell it from its neighbours."""
    if isinstance(number, bool | np.bool_):
        return "true" if number else "false"
    if isinstance(number, np.complexfloating):
        return f"({spell_number(number.real)},{spell_number(number.imag)})"
    text = str(number)
    return (
        f"{text}.0"
        if text.lstrip("-").isdigit() and not isinstance(number, int | np.integer)
        else text
    )


def spell_element(array: Array, place: tuple[int, ...]) -> str:
    return (
        "undefined" if array.all_marks()[place] > 0 else spell_number(np.asarray(array.data)[place])
    )


def spell_array(array: Array, indent: str) -> str:
    """In nested brackets. Of many elements, only the edges are shown."""
    shape = array.shape
    if not shape:
        return spell_element(array, ())
    # NumPy lays out the numbers of the elements, of which only the edges are ever made.
    edge = _EDGE if sum(size > 1 for size in shape) < 3 else 2 if len(shape) < 6 else 1
    is_cut = [array.data.size > _SHOWN_WHOLE and size > 2 * edge for size in shape]
    kept = [
        [*range(edge + 1), *range(size - edge, size)] if cut else range(size)
        for size, cut in zip(shape, is_cut, strict=True)
    ]
    shown = array[np.ix_(*kept)] if array.data.size else array
    return np.array2string(
        np.arange(shown.data.size).reshape(shown.shape),
        max_line_width=100,
        separator=", ",
        prefix=indent,
        threshold=0 if any(is_cut) else shown.data.size + 1,
        edgeitems=edge,
        formatter={"int": lambda n: spell_element(shown, np.unravel_index(n, shown.shape))},
    )


def _actual_type(type_: Type, shape: tuple[int, ...]) -> str:
    """With the sizes that a run gave it, and with no layout or encoding."""
    if not isinstance(type_, ShapedType):
        return str(type_)
    rank = len(shape) - len(getattr(type_.element, "shape", ()))
    sizes = "".join([f"{size}x" for size in shape[:rank]])
    return f"{str(type_).partition('<')[0]}<{sizes}{type_.element}>"


def spell_value(label: str, array: Array, type_: Type) -> str:
    """Such as `result 0 : f32 = 1.5`. What takes several lines starts on one of its own."""
    text = re.sub(r"\n+", "\n", spell_array(array, "  "))
    gap = "\n  " if "\n" in text else " "
    return f"{label} : {_actual_type(type_, array.shape)} ={gap}{text}"


def spell_range(label: str, data: Data, type_: Type) -> str:
    """Such as `input 0 : tensor<99xi8> = numbers from -9 to 9`."""
    flat = np.ravel(data)
    numbers = flat[flat == flat]
    parts = ["NaNs"] * (numbers.size < flat.size)
    if numbers.size:
        ends = [spell_number(numbers[pick(widen(numbers))]) for pick in (np.argmin, np.argmax)]
        parts.insert(0, f"numbers from {ends[0]} to {ends[1]}")
    return f"{label} : {_actual_type(type_, data.shape)} = {', and '.join(parts)}"


def literal(data: Data, type_: Type) -> str:
    """An MLIR literal that `--input` reads as the same numbers."""
    element = number_type(type_)

    def spell(part: Data) -> str:
        if np.ndim(part):
            return f"[{', '.join(map(spell, part))}]"
        if isinstance(part, np.complexfloating):
            return f"({spell(part.real)},{spell(part.imag)})"
        if isinstance(part, int | np.integer | np.bool_):
            return spell_number(part)
        if not np.isfinite(part):
            return f"0x{int(to_bits(part, number_type(getattr(element, 'element', element)))):X}"
        mantissa, e, exponent = str(widen(part)).partition("e")
        return f"{mantissa}{'' if '.' in mantissa else '.0'}{e}{exponent}"

    if not isinstance(type_, ShapedType) and not data.ndim and data.dtype.kind != "c":
        return spell(data[()]) if data.dtype == bool else f"{spell(data[()])} : {element}"
    sizes = "".join([f"{size}x" for size in data.shape])
    return f"dense<{spell(data[()]) if data.size else ''}> : tensor<{sizes}{element}>"


def as_npz(arrays: Mapping[str, Data]) -> bytes:
    """Readable by NumPy alone: the floats that it lacks are `f32`, and wide integers are text."""
    plain = {
        name: data.astype(str if data.dtype.hasobject else np.float32)
        if data.dtype.hasobject or data.dtype.isbuiltin == 2
        else data
        for name, data in zip(arrays, map(np.asarray, arrays.values()), strict=True)
    }
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **plain)
    return file.getvalue()
