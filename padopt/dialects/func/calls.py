"""The ops that call a function or take its address."""

from padopt.dialects.func.function import SLOT_ATTRIBUTES, is_another_version, signature
from padopt.dialects.shared.constraints import (
    ANY_TYPE,
    ANY_TYPES,
    FLAT_SYMBOL_ATTR,
    UNIT_ATTR,
    of_kind,
)
from padopt.ir import Operation
from padopt.ir.attributes import SymbolRefAttr
from padopt.ir.operation import types_of
from padopt.ir.symbols import Symbols
from padopt.ir.types import FunctionType
from padopt.schema import OpDef
from padopt.schema.effects import PURE
from padopt.schema.type_rules import TypeFollows, quoted


def _check_callee(op: Operation, symbols: Symbols) -> None:
    reference = op.attr("callee", SymbolRefAttr)
    callee = symbols.lookup(op, reference)
    if callee is None or callee.name != "func.func":
        raise op.error(f"'{reference.root}' does not reference a valid function")
    if is_another_version(callee):
        return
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


def _check_referenced_function(op: Operation, symbols: Symbols) -> None:
    reference = op.attr("value", SymbolRefAttr)
    function = symbols.lookup(op, reference)
    if function is None or function.name != "func.func":
        raise op.error(f"reference to undefined function '{reference.root}'")
    if not is_another_version(function) and signature(function) is not op.result.type:
        raise op.error("reference to function with mismatched type")


OPS = [
    OpDef(
        "func.call",
        "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)",
        operands={"operands": ANY_TYPES},
        results={"results": ANY_TYPES},
        attributes={"callee": FLAT_SYMBOL_ATTR, **SLOT_ATTRIBUTES, "no_inline": UNIT_ATTR},
        symbol_check=_check_callee,
    ),
    OpDef(
        "func.call_indirect",
        "$callee `(` $callee_operands `)` attr-dict `:` type($callee)",
        operands={"callee": of_kind("function type", FunctionType), "callee_operands": ANY_TYPES},
        results={"results": ANY_TYPES},
        attributes=SLOT_ATTRIBUTES,
        checks=[
            TypeFollows(
                "callee input types match argument types",
                "callee",
                "callee_operands",
                lambda t: t.inputs,
            ),
            TypeFollows(
                "callee result types match result types", "callee", "results", lambda t: t.results
            ),
        ],
    ),
    OpDef(
        "func.constant",
        "attr-dict $value `:` type(results)",
        results={"result": ANY_TYPE},
        attributes={"value": FLAT_SYMBOL_ATTR},
        constant="value",
        effects=PURE,
        result_names="f",
        symbol_check=_check_referenced_function,
    ),
]
