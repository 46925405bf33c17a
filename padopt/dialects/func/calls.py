"""The ops that call a function or take its address."""

from padopt.dialects.func.function import SLOT_ATTRIBUTES, signature
from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    ANY_TYPES,
    FLAT_SYMBOL_ATTR,
    UNIT_ATTR,
    of_kind,
)
from padopt.dialects.shared.forms import Attributes, apply_signature
from padopt.dialects.shared.traits import holds, quoted
from padopt.ir import Operation, Type
from padopt.ir.attributes import SymbolRefAttr
from padopt.ir.operation import types_of
from padopt.ir.symbols import Symbols
from padopt.ir.types import FunctionType
from padopt.schema import Form, OpDef
from padopt.schema.effects import PURE
from padopt.syntax.actions.attributes import symbol_reference
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref


@action
def call_op(
    reader: Reader,
    op: Operation,
    callee: str,
    operands: list[Ref],
    attributes: Attributes,
    type_: Type,
) -> None:
    op.attributes["callee"] = symbol_reference(reader, callee)
    reader.add_attributes(op, attributes)
    apply_signature(reader, op, operands, type_)


def _print_call(p: Printer, op: Operation) -> str:
    return (
        f" {p.attr(op.attributes['callee'])}({p.values(op.operands)})"
        f"{p.attr_dict(op, ('callee',))} : {p.signature(op)}"
    )


def _check_callee(op: Operation, symbols: Symbols) -> None:
    reference = op.attr("callee", SymbolRefAttr)
    callee = symbols.lookup(op, reference)
    if callee is None or callee.name != "func.func":
        raise op.error(f"'{reference.root}' does not reference a valid function")
    type_ = signature(callee)
    if len(type_.inputs) != len(op.operands):
        raise op.error("incorrect number of operands for callee")
    for index, (operand, wanted) in enumerate(zip(op.operands, type_.inputs, strict=True)):
        if operand.type is not wanted:
            raise op.error(
                f"operand type mismatch: expected operand type '{wanted}', but provided "
                f"'{operand.type}' for operand number {index}"
            )
    if len(type_.results) != len(op.results):
        raise op.error("incorrect number of results for callee")
    for index, (result, wanted) in enumerate(zip(op.results, type_.results, strict=True)):
        if result.type is not wanted:
            fault = op.error(f"result type mismatch at index {index}")
            fault.note(f"      op result types: {quoted(types_of(op.results))}")
            raise fault.note(f"function result types: {quoted(type_.results)}")


@action
def indirect_call_op(
    reader: Reader,
    op: Operation,
    callee: Ref,
    operands: list[Ref],
    attributes: Attributes,
    type_: Type,
) -> None:
    function = reader.use(callee, reader.expect(type_, FunctionType, "a function type"))
    apply_signature(reader, op, operands, type_)
    op.operands.insert(0, function)
    reader.add_attributes(op, attributes)


def _print_indirect_call(p: Printer, op: Operation) -> str:
    callee, *operands = op.operands
    return f" {p.value(callee)}({p.values(operands)}){p.attr_dict(op)} : {p.type(callee.type)}"


def _callee_type(op: Operation) -> FunctionType:
    return op.operands[0].type_as(FunctionType)


@action
def function_constant_op(
    reader: Reader, op: Operation, attributes: Attributes, name: str, type_: Type
) -> None:
    op.attributes["value"] = symbol_reference(reader, name)
    reader.add_attributes(op, attributes)
    op.set_results(type_)


def _print_constant(p: Printer, op: Operation) -> str:
    value = op.attributes["value"]
    return f"{p.attr_dict(op, ('value',))} {p.attr(value)} : {p.type(op.result.type)}"


def _check_referenced_function(op: Operation, symbols: Symbols) -> None:
    reference = op.attr("value", SymbolRefAttr)
    function = symbols.lookup(op, reference)
    if function is None or function.name != "func.func":
        raise op.error(f"reference to undefined function '{reference.root}'")
    if signature(function) is not op.result.type:
        raise op.error("reference to function with mismatched type")


OPS = [
    OpDef(
        "func.call",
        Form("CALL_OP", _print_call),
        operands={"operands": ANY_TYPES},
        results={"results": ANY_TYPES},
        attributes={"callee": FLAT_SYMBOL_ATTR, **SLOT_ATTRIBUTES, "no_inline": UNIT_ATTR},
        symbol_check=_check_callee,
    ),
    OpDef(
        "func.call_indirect",
        Form("INDIRECT_CALL_OP", _print_indirect_call),
        operands={"callee": of_kind("function type", FunctionType), "callee_operands": ANY_TYPES},
        results={"results": ANY_TYPES},
        attributes=SLOT_ATTRIBUTES,
        checks=[
            holds(
                "callee input types match argument types",
                lambda op: list(_callee_type(op).inputs) == types_of(op.operands[1:]),
            ),
            holds(
                "callee result types match result types",
                lambda op: list(_callee_type(op).results) == types_of(op.results),
            ),
        ],
    ),
    OpDef(
        "func.constant",
        Form("FUNCTION_CONSTANT_OP", _print_constant),
        results={"result": ANY_TYPE},
        attributes={"value": FLAT_SYMBOL_ATTR},
        constant="value",
        effects=PURE,
        result_names="f",
        symbol_check=_check_referenced_function,
    ),
]
