"""Formats, and pieces of the grammar's forms, that ops of several dialects share."""

from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import DictionaryAttr
from padopt.ir.operation import types_of
from padopt.ir.types import FunctionType
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

Attributes = DictionaryAttr | None

DIM_FORMAT = "attr-dict $source `,` $index `:` type($source)"


def yield_format(group: str) -> str:
    return f"attr-dict (${group}^ `:` type(${group}))?"


def operand_format(name: str) -> str:
    return f"${name} attr-dict `:` type(${name})"


def cast_format(source: str = "source", result: str = "dest") -> str:
    return f"${source} attr-dict `:` type(${source}) `to` type(${result})"


def apply_signature(reader: Reader, op: Operation, operands: list[Ref] | None, type_: Type) -> None:
    """Give `op` its operands and results from a trailing `(...) -> ...`."""
    signature = reader.expect(type_, FunctionType, "a function type")
    op.operands = reader.use_each(operands, signature.inputs)
    op.set_results(*signature.results)


def expect_declared(
    reader: Reader, op: Operation, *operands: Type, result: Type | None = None
) -> None:
    """Require the written types of the first operands and result to be of their declared kinds."""
    assert op.definition is not None
    declared = [*zip(operands, op.definition.operands.values(), strict=False)]
    if result is not None:
        declared.append((result, next(iter(op.definition.results.values()))))
    for type_, constraint in declared:
        reader.expect(type_, constraint.kind, constraint.summary)


@action
def typed_values(reader: Reader, refs: list[Ref], types: list[Type]) -> list[Value]:
    return reader.use_each(refs, types)


def print_conversion(p: Printer, op: Operation, word: str = "to") -> str:
    """` : <first operand's type> to <result's type>`."""
    return f" : {p.type(op.operands[0].type)} {word} {p.type(op.result.type)}"


def print_results(p: Printer, op: Operation) -> str:
    return f" -> {p.result_types(types_of(op.results))}" if op.results else ""
