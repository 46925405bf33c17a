"""The two forms that nearly every TOSA op has: `%a, %b {attributes} : (types) -> types`."""

from padopt.dialects.shared.constraints import I32_ATTR
from padopt.dialects.shared.forms import apply_signature
from padopt.dialects.tosa.attributes import MODES
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import DenseArrayAttr, DictionaryAttr, IntegerAttr
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import I64, FunctionType
from padopt.schema import AttrConstraint, Form
from padopt.syntax.formats.enums import Enum
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref


@action
def tosa_pad_op(
    reader: Reader,
    op: Operation,
    operands: list[Ref] | None,
    attributes: DictionaryAttr | None,
    signature: Type,
) -> None:
    reader.add_attributes(op, attributes)
    apply_signature(reader, op, operands, signature)


def _print_pad(p: Printer, op: Operation) -> str:
    return f" {p.values(op.operands)}{p.attr_dict(op)} : {p.signature(op)}"


def _is_of_kind(constraint: AttrConstraint, value: Attribute) -> bool:
    """Whether `value` is the sort of attribute that is wanted, whatever its length or width."""
    if isinstance(value, DenseArrayAttr):
        return constraint.kind is DenseArrayAttr and value.element is I64
    is_integer = isinstance(value, IntegerAttr) and constraint is I32_ATTR
    return is_integer or constraint.allows(value)


def _mode(reader: Reader, name: str, word: str) -> Attribute:
    enum = MODES[name].parameters["value"]
    assert isinstance(enum, Enum)
    if word not in enum.cases:
        raise reader.op_error(
            f"invalid {name} value: {word}; expected one of {', '.join(enum.cases)}"
        )
    return MODES[name](word)


@action
def tosa_mode_entry(reader: Reader, name: str, value: Attribute | str) -> None:
    op = reader.op
    assert op.definition is not None
    if isinstance(value, str):
        if name not in MODES or name not in op.definition.attributes:
            raise reader.op_error(f"expected attribute value, but got '{value}'")
        value = _mode(reader, name, value)
    # To mlir-opt, a required attribute of the wrong kind is a missing one.
    is_required = name in op.definition.required_attributes
    if not is_required or _is_of_kind(op.definition.attributes[name], value):
        reader.add_attribute(op, name, value)


@action
def tosa_mode_op(
    reader: Reader, op: Operation, operands: list[Ref], _: object, signature: Type
) -> None:
    types = len(reader.expect(signature, FunctionType, "a function type").inputs)
    if len(operands) != types:
        # mlir-opt notices only at the next token.
        raise reader.count_mismatch(operands, types, reader.next_offset())
    apply_signature(reader, op, operands, signature)


def _print_with_modes(p: Printer, op: Operation) -> str:
    assert op.definition is not None
    entries = [
        f"{name} = "
        + (
            a["value"]
            if isinstance(a, DialectAttr) and a.definition in MODES.values()
            else p.attr(a)
        )
        for name, a in sorted(op.attributes.items())
        if op.definition.defaults.get(name) is not a
    ]
    attributes = f" {{{', '.join(entries)}}}" if entries else ""
    return f" {p.values(op.operands)}{attributes} : {p.signature(op)}"


FORMAT = "operands attr-dict `:` functional-type(operands, results)"
PAD_FORM = Form("TOSA_PAD_OP", _print_pad)
MODE_FORM = Form("TOSA_MODE_OP", _print_with_modes, declarative=False)
