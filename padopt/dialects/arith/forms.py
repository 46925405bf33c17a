"""The forms that arith and math ops share."""

from padopt.dialects.arith.modifiers import print_modifiers
from padopt.dialects.shared.traits import holds
from padopt.ir import Operation, Type
from padopt.ir.types import I1, element_of, with_element
from padopt.schema import Form
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

BOOLEAN_RESULT = frozenset({"boolean_result"})

has_boolean_result = holds(
    "result type has i1 element type and same shape as operands",
    lambda op: op.result.type is with_element(op.operands[0].type, I1),
)


def build_test(reader: Reader, op: Operation, refs: list[Ref], type_: Type) -> None:
    """For an op with a boolean result. Its type derives from `type_`, so that is checked first."""
    assert op.definition is not None
    name, constraint = next(iter(op.definition.operands.items()))
    if not constraint.accepts(type_) and not reader.doubts(element_of(type_)):
        raise op.plain_error(
            f"custom op '{op.name}' '{name}' must be {constraint.summary}, but got '{type_}'"
        )
    op.operands = reader.use_all(refs, type_)
    op.set_results(with_element(type_, I1))


@action
def same_type_op(reader: Reader, op: Operation, refs: list[Ref], _: None, type_: Type) -> None:
    assert op.definition is not None
    if "boolean_result" in op.definition.traits:
        build_test(reader, op, refs, type_)
    else:
        op.operands = reader.use_all(refs, type_)
        op.set_results(*[type_] * len(op.definition.results))


def _print_same_type(p: Printer, op: Operation) -> str:
    assert op.definition is not None
    typed = op.operands[0] if "boolean_result" in op.definition.traits else op.results[0]
    return f" {p.values(op.operands)}{print_modifiers(p, op)} : {p.type(typed.type)}"


@action
def two_types_op(
    reader: Reader, op: Operation, refs: list[Ref], _: None, first: Type, second: Type
) -> None:
    """The second type is that of the second result if there is one, else of the second operand."""
    assert op.definition is not None
    if len(op.definition.results) == 2:
        op.operands = reader.use_all(refs, first)
        op.set_results(first, second)
    else:
        op.operands = reader.use_each(refs, [first, second])
        op.set_results(first)


def _print_two_types(p: Printer, op: Operation) -> str:
    typed = op.results if len(op.results) == 2 else op.operands
    return f" {p.values(op.operands)}{print_modifiers(p, op)} : {p.types_of(typed)}"


UNARY = Form("UNARY_OP", _print_same_type)
BINARY = Form("BINARY_OP", _print_same_type)
TERNARY = Form("TERNARY_OP", _print_same_type)
TWO_TYPES = Form("TWO_TYPES_OP", _print_two_types)
