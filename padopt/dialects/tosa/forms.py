"""The two forms that nearly every TOSA op has: `%a, %b {attributes} : (types) -> types`."""

from padopt.dialects.shared.forms import apply_signature
from padopt.dialects.tosa.attributes import MODES
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import FALSE, DictionaryAttr, EnumAttr
from padopt.ir.definition import Form
from padopt.syntax.actions import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

_MODE_KINDS = {enum.kind for enum in MODES.values()}


@action
def tosa_op(
    reader: Reader,
    op: Operation,
    operands: list[Ref] | None,
    attributes: DictionaryAttr | None,
    signature: Type,
) -> None:
    apply_signature(reader, op, operands, signature)
    op.add_attributes(attributes)


def _print_plain(p: Printer, op: Operation) -> str:
    assert op.definition is not None
    is_default = op.attributes.get("local_bound") is FALSE
    elided = op.definition.attributes.keys() & {"local_bound"} if is_default else ()
    return f" {p.values(op.operands)}{p.attr_dict(op, elided)} : {p.signature(op)}"


@action
def tosa_mode_entry(reader: Reader, name: str, value: Attribute | str) -> None:
    op = reader.op
    assert op.definition is not None
    if isinstance(value, str):
        if name not in MODES or name not in op.definition.attributes:
            raise reader.op_error(f"expected an attribute value, but got '{value}'")
        value = MODES[name].read(value)
    if name in op.attributes:
        raise reader.op_error(f"attribute '{name}' occurs more than once in the attribute list")
    op.attributes[name] = value


@action
def tosa_mode_op(
    reader: Reader, op: Operation, operands: list[Ref], _: object, signature: Type
) -> None:
    apply_signature(reader, op, operands, signature)


def _print_with_modes(p: Printer, op: Operation) -> str:
    assert op.definition is not None
    entries = [
        f"{name} = " + (a.value if isinstance(a, EnumAttr) and a.kind in _MODE_KINDS else p.attr(a))
        for name, a in sorted(op.attributes.items())
        if op.definition.defaults.get(name) is not a
    ]
    attributes = f" {{{', '.join(entries)}}}" if entries else ""
    return f" {p.values(op.operands)}{attributes} : {p.signature(op)}"


FORM = Form("TOSA_OP", _print_plain)
MODE_FORM = Form("TOSA_MODE_OP", _print_with_modes)
