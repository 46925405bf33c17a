"""Attributes from Python objects, and from MLIR text."""

import math
import re
from collections.abc import Iterator
from typing import Any

from padopt.ir import Attribute, Type, floats
from padopt.ir.attributes import (
    ArrayAttr,
    DenseArrayAttr,
    DictionaryAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    UnitAttr,
    spell_symbol,
)
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.node import bare_or_quoted, quote
from padopt.ir.python_values import to_python
from padopt.ir.types import F64, I1, I64, ComplexType, FloatType
from padopt.options import ParseOptions
from padopt.schema import Registry
from padopt.syntax.parser import parse_chunk
from padopt.text.diagnostics import Fault
from padopt.text.source import Source, to_byte_text, to_readable

_CASES = r"\w+(?:\s*[,|]\s*\w+)*"
_ENUM = re.compile(rf"(#\w+(?:\.\w+<|<\w+ )){_CASES}>")


def make_attribute(value: object, like: Attribute | None, registry: Registry) -> Attribute:
    """The inverse of `to_python`. It takes its kind and type from `like`, the one it replaces."""
    return value if isinstance(value, Attribute) else read_attribute(_spell(value, like), registry)


def read_attribute(byte_text: str, registry: Registry) -> Attribute:
    (chunk,) = Source("", f"module attributes {{padopt.value = {byte_text}\n}} {{}}").chunks()
    try:
        module = parse_chunk(chunk, registry, ParseOptions(allow_unregistered_dialect=True))
    except Fault as fault:
        raise ValueError(to_readable(f"'{byte_text}' is no attribute: {fault}")) from None
    if len(module.attributes) != 1:
        raise ValueError(to_readable(f"'{byte_text}' is more than one attribute"))
    return module.attributes["padopt.value"]


def _spell(value: object, like: Attribute | None) -> str:
    if isinstance(like, DenseElementsAttr) and not isinstance(value, str | dict):
        return f"dense<{_elements(value, like.type.element)}> : {like.type}"
    if isinstance(value, bool | int | float):
        if isinstance(like, UnitAttr) and value is True:
            return "unit"
        own = I1 if isinstance(value, bool) else I64 if isinstance(value, int) else F64
        type_ = like.type if isinstance(like, IntegerAttr | FloatAttr) else own
        return _scalar(value, type_) + ("" if type_ is I1 else f" : {type_}")
    if isinstance(value, str):
        text = to_byte_text(value)
        if isinstance(like, SymbolRefAttr):
            return "::".join(map(spell_symbol, text.split("::")))
        if re.fullmatch(_CASES, text) and (enum := _ENUM.fullmatch(str(like))):
            return f"{enum[1]}{text}>"
        is_mlir = like is not None and to_python(like) == to_readable(str(like), "surrogateescape")
        if isinstance(like, StringAttr):
            return str(StringAttr(text, like.type))
        return text if is_mlir or isinstance(like, TypeAttr) else quote(text)
    if isinstance(value, list | tuple):
        if isinstance(like, DenseArrayAttr):
            numbers = ", ".join([_scalar(each, like.element) for each in value])
            return f"array<{like.element}{': ' if value else ''}{numbers}>"
        return f"[{', '.join(_items(value, like))}]"
    if isinstance(value, dict):
        old = dict(like.entries) if isinstance(like, DictionaryAttr) else {}
        entries = [(to_byte_text(name), each) for name, each in value.items()]
        texts = [f"{bare_or_quoted(name)} = {_spell(v, old.get(name))}" for name, v in entries]
        return f"{{{', '.join(texts)}}}"
    raise TypeError(f"an attribute can't be made from {type(value).__name__}")


def _items(values: list[Any] | tuple[Any, ...], like: Attribute | None) -> Iterator[str]:
    old = like.items if isinstance(like, ArrayAttr) else ()
    for index, value in enumerate(values):
        yield _spell(value, old[min(index, len(old) - 1)] if old else None)


def _elements(value: object, element: Type) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join([_elements(each, element) for each in value])}]"
    if isinstance(element, ComplexType) and isinstance(value, int | float | complex):
        return f"({_scalar(value.real, element.element)}, {_scalar(value.imag, element.element)})"
    return _scalar(value, element)


def _scalar(value: object, type_: Type) -> str:
    if isinstance(type_, FloatType) and isinstance(value, int | float):
        number = _nan(type_) if math.isnan(value) else FloatAttr.of(float(value), type_)
        return str(number).rpartition(" : ")[0]
    if not isinstance(value, int):
        raise TypeError(f"{value!r} is no value of the type {type_}")
    return str(bool(value)).lower() if type_ is I1 and value in (0, 1) else str(int(value))


def _nan(type_: FloatType) -> FloatAttr:
    """A quiet one. A format without infinities overflows to its NaN, if it has one."""
    form = type_.format
    bits = floats.encode(form, math.inf)
    if math.isinf(floats.decode(form, bits)):
        bits |= 1 << (form.fraction_bits - 1)
    if not math.isnan(floats.decode(form, bits)):
        raise ValueError(f"{type_} has no NaN")
    return FloatAttr(bits, type_)
