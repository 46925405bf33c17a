"""Attributes from Python objects, and from MLIR text."""

import math
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from padopt.ir import Attribute, Operation, Type, floats
from padopt.ir.attributes import (
    UNIT,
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
from padopt.ir.types import F32, F64, I1, I32, I64, INDEX, ComplexType, FloatType
from padopt.options import ParseOptions
from padopt.schema import AttrConstraint, Registry
from padopt.syntax.formats.enums import IntegerEnum
from padopt.syntax.parser import parse_chunk
from padopt.text.diagnostics import Fault
from padopt.text.source import Source, to_byte_text, to_readable
from padopt.text.spelling import unknown_name

_CASES = r"\w+(?:\s*[,|]\s*\w+)*"
_ENUM = re.compile(rf"(#\w+(?:\.\w+<|<\w+ )){_CASES}>")
_USUAL_KINDS = [
    None,
    *(IntegerAttr(0, type_) for type_ in (I32, INDEX)),
    *(FloatAttr.of(0.0, type_) for type_ in (F64, F32)),
    *(DenseArrayAttr(type_, ()) for type_ in (I64, I32, I1)),
    SymbolRefAttr("f", ()),
]


def make_attribute(value: object, op: Operation, name: str, registry: Registry) -> Attribute | None:
    """The inverse of `to_python`; None for a unit attribute that is off.

    The kind and type are those of the attribute that it replaces, or else the declared ones.
    """
    if isinstance(value, Attribute):
        return value
    value = _without_numpy(value)
    declared = op.definition.attributes.get(name) if op.definition else None
    like = op.attributes.get(name)
    if like is None and isinstance(op.properties, DictionaryAttr):
        like = op.properties.get(name)
    if isinstance(value, bool) and (like is UNIT or (declared and declared.kind is UnitAttr)):
        return UNIT if value else None
    if declared and isinstance(declared.syntax, IntegerEnum) and isinstance(value, str):
        if case := declared.syntax.attribute(to_byte_text(value)):
            return case
        raise ValueError(unknown_name("case", value, declared.syntax.enum.cases))
    if like is None and declared:
        like = declared.default or declared.implied
        if like is None and (fitting := _fitting(value, declared, op, registry)):
            return fitting
    return read_attribute(_spell(value, like), registry)


def _without_numpy(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_without_numpy(each) for each in value]
    if isinstance(value, dict):
        return {name: _without_numpy(each) for name, each in value.items()}
    return value.tolist() if hasattr(value, "tolist") else value


def _fitting(
    value: object, declared: AttrConstraint, op: Operation, registry: Registry
) -> Attribute | None:
    """The first reading of the value that the op allows."""
    texts = []
    for like in _USUAL_KINDS:
        with suppress(TypeError, ValueError):
            texts.append(_spell(value, like))
    prefix = op.name.partition(".")[0]
    if isinstance(value, str) and (dialect := registry.dialect(prefix)):
        text = to_byte_text(value)
        texts += [text, *(f"#{prefix}.{each}<{text}>" for each in dialect.attributes)]
        texts += [f"#{prefix}<{each} {text}>" for each in dialect.attributes]
    for text in texts:
        with suppress(ValueError):
            if declared.allows(attribute := read_attribute(text, registry)):
                return attribute
    return None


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
            if value == to_python(like):  # a quoted name may hold `::`
                return str(like)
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
        parts = [value.real, value.imag]
        if not isinstance(element.element, FloatType):  # Python's complex numbers have no integers
            parts = [int(part) if float(part).is_integer() else part for part in parts]
        return f"({', '.join([_scalar(part, element.element) for part in parts])})"
    return _scalar(value, element)


def _scalar(value: object, type_: Type) -> str:
    if isinstance(type_, FloatType) and isinstance(value, int | float):
        number = _nan(type_) if value != value else _float(value, type_)
        return str(number).rpartition(" : ")[0]
    if not isinstance(value, int):
        raise TypeError(f"{value!r} is no value of the type {type_}")
    return str(bool(value)).lower() if type_ is I1 and value in (0, 1) else str(int(value))


def _float(value: float, type_: FloatType) -> FloatAttr:
    """The nearest. It may round, but not overflow, vanish or lose its sign."""
    form = type_.format
    least, most = floats.positive_range(form)
    if abs(value) <= sys.float_info.max or abs(value) == math.inf:
        number = FloatAttr.of(float(value), type_)
        # Past the last value by half a step, a format with no infinity would saturate in silence.
        limit = most + math.ldexp(1, math.frexp(most)[1] - form.fraction_bits - 2)
        is_in_range = least / 2 < abs(value) < (limit if most < math.inf else most)
        if number.value == value or (is_in_range and number.value / value > 0):
            return number
    raise ValueError(f"{type_} can't hold {value!r}")


def _nan(type_: FloatType) -> FloatAttr:
    """A quiet one. A format without infinities overflows to its NaN, if it has one."""
    form = type_.format
    bits = floats.encode(form, math.inf)
    if math.isinf(floats.decode(form, bits)):
        bits |= 1 << (form.fraction_bits - 1)
    if not math.isnan(floats.decode(form, bits)):
        raise ValueError(f"{type_} has no NaN")
    return FloatAttr(bits, type_)
