"""Reads the dialect's types."""

from padopt.dialects.shared.quantized import (
    AnyQuantizedType,
    CalibratedType,
    PerAxisType,
    PerTensorType,
    SubChannelType,
    storage_range,
)
from padopt.ir import Type, floats
from padopt.ir.attributes import FloatAttr
from padopt.ir.types import F64, FloatType, IntegerType, Shape, wrap
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.nodes import ClassDef

_WIDEST_STORAGE = 32

_Storage = tuple[IntegerType, bool, int, int]
_Step = tuple[int, int]


def _read_storage_type(cursor: Cursor) -> tuple[IntegerType, bool]:
    start = cursor.position
    if cursor.is_at_type():
        type_ = cursor.type()
        if not isinstance(type_, IntegerType):
            raise cursor.error(f"illegal storage type size; '{type_}' is no integer type", start)
        is_signed = type_.signedness != "u"
    elif (word := cursor.word())[0] != "u":
        raise cursor.error("illegal storage type prefix", start)
    elif not word[1:].isdigit() or len(word) > 10:
        raise cursor.error("expected storage type width", start)
    else:
        type_, is_signed = IntegerType(int(word[1:])), False
    if not 0 < type_.width <= _WIDEST_STORAGE:
        raise cursor.error(f"illegal storage type size: {type_.width}", start)
    return type_, is_signed


def _read_storage(cursor: Cursor) -> _Storage:
    cursor.expect("<")
    start, (type_, is_signed) = cursor.position, _read_storage_type(cursor)
    least, most = lowest, highest = storage_range(type_.width, is_signed)
    if cursor.take("<"):
        least = cursor.integer()
        cursor.expect(":")
        most = cursor.integer()
        cursor.expect(">")
    if least < lowest:
        raise cursor.error(f"illegal storage type minimum: {least}", start)
    if most > highest:
        raise cursor.error(f"illegal storage type maximum: {most}", start)
    if least >= most:
        raise cursor.error(f"illegal storage min and storage max: ({least}:{most})", start)
    return type_, is_signed, least, most


def _read_any(cursor: Cursor) -> Type:
    storage = _read_storage(cursor)
    expressed = cursor.type_of_kind(FloatType) if cursor.take(":") else None
    cursor.expect(">")
    return AnyQuantizedType(*storage, expressed)


def _read_step(cursor: Cursor, expressed: FloatType) -> _Step:
    start, scale = cursor.position, FloatAttr(cursor.float_bits(), F64)
    least, most = floats.positive_range(expressed.format)
    if scale.value < least or scale.value > most:
        raise cursor.error(
            f"scale {scale.value:e} out of expressed type range [{least:e}, {most:e}]", start
        )
    return scale.bits, cursor.integer() if cursor.take(":") else 0


def _read_steps(cursor: Cursor, expressed: FloatType, steps: list[_Step]) -> Shape:
    """Nested lists in braces. Adds their items to `steps`, and returns their shape."""

    def item() -> Shape:
        if cursor.peek() == "{":
            return _read_steps(cursor, expressed, steps)
        steps.append(_read_step(cursor, expressed))
        return ()

    with cursor.reader.nesting.at(cursor.position):
        cursor.expect("{")
        shapes = cursor.separated(item)
    if len(set(shapes)) > 1:
        raise cursor.error("tensor literal is invalid; ranks are not consistent between elements")
    cursor.expect("}")
    return len(shapes), *shapes[0]


def _read_axis(cursor: Cursor) -> int:
    start, axis = cursor.position, cursor.integer(32)
    if axis < 0:
        raise cursor.error(f"illegal quantized dimension: {axis}", start)
    return axis


def _read_block(cursor: Cursor) -> tuple[int, int]:
    axis = _read_axis(cursor)
    cursor.expect(":")
    start, size = cursor.position, cursor.integer()
    if size <= 0:
        raise cursor.error(f"illegal block size: {size}", start)
    return axis, size


def _read_uniform(cursor: Cursor) -> Type:
    storage = _read_storage(cursor)
    cursor.expect(":")
    expressed = cursor.type_of_kind(FloatType)
    axis = blocks = None
    if cursor.take(":"):
        if cursor.peek() == "{":
            blocks = tuple(cursor.bracketed("{", lambda: _read_block(cursor)))
        else:
            axis = _read_axis(cursor)
    cursor.expect(",")
    steps: list[_Step] = []
    type_: Type
    if blocks is not None:
        shape = _read_steps(cursor, expressed, steps)
        # These are held in the expressed and storage types.
        scales = [floats.encode(expressed.format, FloatAttr(bits, F64).value) for bits, _ in steps]
        zeros = [wrap(zero, storage[0].width) for _, zero in steps]
        held = tuple(zip(scales, zeros, strict=True))
        type_ = SubChannelType(*storage, expressed, held, blocks, shape)
    elif axis is not None:
        _read_steps(cursor, expressed, steps)
        type_ = PerAxisType(*storage, expressed, tuple(steps), axis)
    else:
        type_ = PerTensorType(*storage, expressed, (_read_step(cursor, expressed),))
    cursor.expect(">")
    return type_


def _read_calibrated(cursor: Cursor) -> Type:
    cursor.expect("<")
    start, expressed = cursor.position, cursor.type_of_kind(FloatType)
    cursor.expect("<")
    least = FloatAttr(cursor.float_bits(), F64)
    cursor.expect(":")
    most = FloatAttr(cursor.float_bits(), F64)
    cursor.expect(">")
    cursor.expect(">")
    if most.value <= least.value:
        raise cursor.error(f"illegal min and max: ({least.value:e}:{most.value:e})", start)
    return CalibratedType(expressed, least, most)


TYPES = [
    ClassDef("quant.any", _read_any),
    ClassDef("quant.uniform", _read_uniform),
    ClassDef("quant.calibrated", _read_calibrated),
]
