"""Constraints and pieces of syntax that several groups of memref ops use."""

from collections.abc import Sequence

from padopt.dialects.shared.constraints import I64_ATTR
from padopt.dialects.shared.layouts import strided_layout
from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import IntegerAttr, StridedLayoutAttr
from padopt.ir.types import (
    I32,
    I64,
    INDEX,
    MemRefType,
    UnrankedMemRefType,
    element_of,
    wrap,
)
from padopt.schema import AttrConstraint, TypeConstraint
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

WrittenElement = tuple[Ref, list[Ref]]
"""`%memref[%i, %j]`."""

ALIGNMENT = AttrConstraint(
    f"{I64_ATTR.summary} whose value is positive and whose value is a power of two > 0",
    IntegerAttr,
    lambda a: a.type is I64 and a.value > 0 and a.value.bit_count() == 1,
    optional=True,
)
STRIDED_MEMREF = TypeConstraint(
    "strided memref of any type values",
    lambda type_: isinstance(type_, MemRefType) and strided_layout(type_) is not None,
    kind=MemRefType,
)


def expect_memref(reader: Reader, type_: Type) -> MemRefType:
    return reader.expect(type_, MemRefType, "a ranked memref type")


def read_i32(reader: Reader, number: int) -> IntegerAttr:
    if not -(2**31) <= number < 2**32:
        raise reader.error("integer constant out of range for attribute")
    return IntegerAttr(wrap(number, 32), I32)


def use_element(reader: Reader, element: WrittenElement, type_: Type) -> list[Value]:
    return [reader.use(element[0], type_), *reader.use_all(element[1], INDEX)]


def print_element(p: Printer, values: Sequence[Value]) -> str:
    return f"{p.value(values[0])}[{p.values(values[1:])}]"


def source_and_result(op: Operation) -> tuple[MemRefType, MemRefType]:
    return op.operands[0].type_as(MemRefType), op.result.type_as(MemRefType)


def memory_space(type_: Type) -> object:
    assert isinstance(type_, MemRefType | UnrankedMemRefType)
    return type_.memory_space


def known_layout(memref: MemRefType) -> StridedLayoutAttr:
    """The layout of a type that is already known to be strided."""
    layout = strided_layout(memref)
    assert layout is not None
    return layout


def check_same_space(op: Operation, source_noun: str, result_noun: str) -> None:
    source, result = op.operands[0].type, op.result.type
    if memory_space(source) is not memory_space(result):
        raise op.plain_error(
            f"different memory spaces specified for {source_noun} type '{source}' "
            f"and {result_noun} type '{result}'"
        )


def check_same_element(op: Operation, source_noun: str) -> None:
    source, result = op.operands[0].type, op.result.type
    if element_of(source) is not element_of(result):
        raise op.plain_error(
            f"different element types specified for {source_noun} type '{source}' "
            f"and result memref type '{result}'"
        )
