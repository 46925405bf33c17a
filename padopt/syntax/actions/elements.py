"""Actions for `dense`, `sparse` and `dense_resource` attributes."""

import re
from collections.abc import Callable
from typing import Any

from padopt.ir import Attribute, Type
from padopt.ir.attributes import OpaqueAttr
from padopt.ir.elements import (
    DenseAttr,
    DenseElementsAttr,
    DenseResourceAttr,
    DenseStringsAttr,
    SparseElementsAttr,
    scalar_of,
)
from padopt.ir.types import I64, ComplexType, RankedType, Shape, ShapedType, TensorType
from padopt.syntax.actions.attributes import ScalarLiteral, scalar_number
from padopt.syntax.lalr.rules import action
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import HexString
from padopt.text import limits
from padopt.text.diagnostics import Fault, Malformed

UntypedElements = Callable[[Type], Attribute]
"""Elements that wait for their type."""


class Text(str):
    """A string element, as opposed to the text of a number."""


class BadNumber(Malformed):
    """An element that doesn't fit its type. Literals keep no offsets, so it is found again."""

    def __init__(self, problem: Malformed, literal: ScalarLiteral) -> None:
        super().__init__(str(problem), problem.note)
        self.literal = str(literal)

    def located(self, text: str, start: int, stop: int) -> Fault:
        tokens = re.compile(r"//.*|-?[\w.+-]+").finditer(text, start, stop)
        offset = next((token.start() for token in tokens if token[0] == self.literal), start)
        return self.at(offset)


class Literal:
    """Elements in row-major order. A complex one takes two items; a splat has no shape."""

    def __init__(self, items: list[Any], shape: Shape = (), end: int | None = None) -> None:
        self.items = items
        self.shape = shape
        self.end = end  # of a list


@action
def scalar_literal(reader: Reader, value: ScalarLiteral) -> Literal:
    return Literal([value])


@action
def string_literal(reader: Reader, value: str) -> Literal:
    return Literal([Text(value)])


@action
def complex_literal(reader: Reader, real: ScalarLiteral, imaginary: ScalarLiteral) -> Literal:
    return Literal([real, imaginary])


@action
def literal_list(reader: Reader, *parts: Literal | list[str]) -> Literal:
    shapes = [part.shape if isinstance(part, Literal) else () for part in parts]
    inner = shapes[0] if shapes else ()
    for part, shape in zip(parts, shapes, strict=True):
        if shape != inner:
            raise reader.error(
                "tensor literal is invalid; ranks are not consistent between elements",
                part.end if isinstance(part, Literal) else None,
            )
    if len(inner) >= limits.NESTING:
        raise Malformed(f"elements nest deeper than the limit of {limits.NESTING}")
    items: list[Any] = []
    for part in parts:
        items += part.items if isinstance(part, Literal) else part
    length = sum([1 if isinstance(part, Literal) else len(part) for part in parts])
    return Literal(items, (length, *inner), reader.end)


def _listed(shape: Shape) -> str:
    return f"[{', '.join(map(str, shape))}]"


def _static(type_: Type) -> RankedType:
    if not isinstance(type_, ShapedType):
        raise Malformed("elements literal must be a shaped type")
    if not isinstance(type_, RankedType) or not type_.is_static:
        raise Malformed("elements literal type must have static shape")
    return type_


def _dense(literal: Literal | HexString | None, type_: RankedType) -> DenseAttr:
    scalar = scalar_of(type_.element)
    if isinstance(literal, HexString):
        if scalar is not None:
            if scalar.width > limits.INTEGER_BITS:
                raise Malformed(f"integer is wider than the limit of {limits.INTEGER_BITS} bits")
            return DenseElementsAttr.from_raw(type_, literal.data())
        literal = Literal([Text(literal.text())])
    literal = literal or Literal([])
    items = literal.items
    if literal.shape and literal.shape != type_.shape:
        raise Malformed(
            f"inferred shape of elements literal ({_listed(literal.shape)}) "
            f"does not match type ({_listed(type_.shape)})"
        )
    if not items and type_.element_count:
        raise Malformed(f"parsed zero elements, but type ('{type_}') expected at least 1")
    kinds = set(map(type, items))
    if scalar is None:
        if kinds - {Text}:
            raise Malformed(f"expected string elements for type '{type_.element}'")
        return DenseStringsAttr(
            type_, tuple(map(str, items[:1] if len(set(items)) == 1 else items))
        )
    if Text in kinds:
        raise Malformed("expected numbers, or a string of hex digits that starts with `0x`")
    count = type_.element_count if literal.shape or not items else 1
    if len(items) != count * (2 if isinstance(type_.element, ComplexType) else 1):
        kind = "complex" if isinstance(type_.element, ComplexType) else "plain"
        raise Malformed(f"expected {kind} numbers as the elements of '{type_}'")
    numbers = dict.fromkeys(items, 0)
    for item in numbers:
        try:
            numbers[item] = scalar_number(item, scalar)
        except Malformed as problem:
            raise BadNumber(problem, item) from None
    return DenseElementsAttr.of(type_, map(numbers.__getitem__, items))


@action
def dense_elements(reader: Reader, literal: Literal | HexString | None) -> UntypedElements:
    return lambda type_: _dense(literal, _static(type_))


def _sparse(
    indices: Literal | HexString | None, values: Literal | HexString | None, type_: RankedType
) -> Attribute:
    if isinstance(indices, HexString):
        raise Malformed("sparse indices must be numbers")
    rank = type_.rank
    index_shape = (indices.shape or (1, rank)) if indices else (0, rank)
    count = index_shape[0]
    value_shape = (values.shape if isinstance(values, Literal) else ()) or (count,)
    index_attr = _dense(indices, TensorType(I64, index_shape))
    value_attr = _dense(values, TensorType(type_.element, value_shape))
    assert isinstance(index_attr, DenseElementsAttr)
    if len(value_shape) != 1:
        raise Malformed("expected 1-d tensor for sparse element values")
    if value_shape[0] != count or not (
        index_shape[1:] == (rank,) or (rank == len(index_shape) == 1)
    ):
        raise Malformed(
            f"expected shape ({_listed(type_.shape)}); inferred shape of indices literal "
            f"({_listed(index_shape)}); inferred shape of values literal ({_listed(value_shape)})"
        )
    flat = index_attr.numbers()
    for number in range(count):
        index = tuple(flat[number * rank : (number + 1) * rank])
        if not all(0 <= i < size for i, size in zip(index, type_.shape, strict=True)):
            raise Malformed(
                f"sparse index #{number} is not contained within the value shape, "
                f"with index={_listed(index)}, and type='{type_}'"
            )
    return SparseElementsAttr(type_, index_attr, value_attr)


@action
def sparse_elements(
    reader: Reader, indices: Literal | HexString | None, values: Literal | HexString | None
) -> UntypedElements:
    return lambda type_: _sparse(indices, values, _static(type_))


@action
def resource_elements(reader: Reader, key: str) -> UntypedElements:
    def with_type(type_: Type) -> Attribute:
        if not isinstance(type_, ShapedType):
            raise Malformed("`dense_resource` expected a shaped type")
        return DenseResourceAttr(type_, key)

    return with_type


@action
def typed_elements(reader: Reader, elements: UntypedElements, type_: Type) -> Attribute:
    if reader.doubts(type_) or (isinstance(type_, ShapedType) and reader.doubts(type_.element)):
        return OpaqueAttr("unknown", "elements", type_)
    try:
        return elements(type_)
    except BadNumber as problem:
        raise problem.located(reader.text, reader.start, reader.end) from None
