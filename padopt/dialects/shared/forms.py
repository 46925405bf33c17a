"""The simple forms of `grammar/forms.lark`: how each is built, and how it prints."""

from padopt.ir import Operation, Type, Value
from padopt.ir.attributes import DictionaryAttr
from padopt.ir.operation import types_of
from padopt.ir.types import INDEX, FunctionType
from padopt.schema import Form
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

Attributes = DictionaryAttr | None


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


@action
def return_op(
    reader: Reader, op: Operation, attributes: Attributes, operands: list[Value] | None
) -> None:
    op.operands = operands or []
    reader.add_attributes(op, attributes)


def _print_return(p: Printer, op: Operation) -> str:
    attributes = p.attr_dict(op)
    return f"{attributes} {p.typed_values(op.operands)}" if op.operands else attributes


@action
def cast_source(reader: Reader, type_: Type) -> Type:
    """Checked before the `to`, which an op that is a cast by mistake lacks."""
    expect_declared(reader, reader.op, type_)
    return type_


@action
def cast_op(
    reader: Reader, op: Operation, source: Ref, attributes: Attributes, before: Type, after: Type
) -> None:
    expect_declared(reader, op, result=after)
    op.operands = [reader.use(source, before)]
    op.set_results(after)
    reader.add_attributes(op, attributes)


def print_conversion(p: Printer, op: Operation, word: str = "to") -> str:
    """` : <first operand's type> to <result's type>`."""
    return f" : {p.type(op.operands[0].type)} {word} {p.type(op.result.type)}"


def _print_cast(p: Printer, op: Operation) -> str:
    return f" {p.value(op.operands[0])}{p.attr_dict(op)}{print_conversion(p, op)}"


@action
def dim_op(
    reader: Reader, op: Operation, attributes: Attributes, source: Ref, index: Ref, type_: Type
) -> None:
    expect_declared(reader, op, type_)
    op.operands = [reader.use(source, type_), reader.use(index, INDEX)]
    op.set_results(INDEX)
    reader.add_attributes(op, attributes)


def _print_dim(p: Printer, op: Operation) -> str:
    return f"{p.attr_dict(op)} {p.values(op.operands)} : {p.type(op.operands[0].type)}"


@action
def rank_op(
    reader: Reader, op: Operation, source: Ref, attributes: Attributes, type_: Type
) -> None:
    expect_declared(reader, op, type_)
    op.operands = [reader.use(source, type_)]
    op.set_results(INDEX)
    reader.add_attributes(op, attributes)


@action
def operand_op(
    reader: Reader, op: Operation, operand: Ref, attributes: Attributes, type_: Type
) -> None:
    expect_declared(reader, op, type_)
    op.operands = [reader.use(operand, type_)]
    reader.add_attributes(op, attributes)


def print_operand_and_type(p: Printer, op: Operation) -> str:
    return f" {p.value(op.operands[0])}{p.attr_dict(op)} : {p.type(op.operands[0].type)}"


@action
def operands_and_types(
    reader: Reader, op: Operation, refs: list[Ref] | None, attributes: Attributes, types: list[Type]
) -> None:
    op.operands = reader.use_each(refs, types)
    reader.add_attributes(op, attributes)


def print_operands_and_types(p: Printer, op: Operation) -> str:
    return f" {p.values(op.operands)}{p.attr_dict(op)} : {p.types_of(op.operands)}"


def print_results(p: Printer, op: Operation) -> str:
    return f" -> {p.result_types(types_of(op.results))}" if op.results else ""


RETURN_FORM = Form("RETURN_OP", _print_return)
CAST_FORM = Form("CAST_OP", _print_cast)
DIM_FORM = Form("DIM_OP", _print_dim)
RANK_FORM = Form("RANK_OP", print_operand_and_type)
OPERAND_FORM = Form("OPERAND_OP", print_operand_and_type)
