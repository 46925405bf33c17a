"""`memref.global` and `memref.get_global`."""

from padopt.dialects.memref.common import ALIGNMENT, expect_memref
from padopt.dialects.shared.constraints import (
    FLAT_SYMBOL_ATTR,
    MAYBE_ANY_ATTR,
    STRING_ATTR,
    UNIT_ATTR,
    optional_attr,
)
from padopt.dialects.shared.forms import Attributes
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import UNIT, StringAttr, SymbolRefAttr, TypeAttr, spell_symbol
from padopt.ir.elements import ElementsAttr
from padopt.ir.symbols import Symbols, symbol_name
from padopt.ir.types import MemRefType, TensorType, shape_of
from padopt.schema import AttrConstraint, Form, OpDef, TypeConstraint
from padopt.schema.effects import OTHER, PURE
from padopt.schema.traits import SYMBOL
from padopt.syntax.actions.attributes import aliased_attribute, symbol_reference
from padopt.syntax.actions.elements import UntypedElements, typed_elements
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader
from padopt.text.diagnostics import Malformed, listed

_IN_FORM = ("sym_visibility", "constant", "sym_name", "type", "initial_value")
_MEMREF_TYPE_ATTR = AttrConstraint(
    "memref type attribute", TypeAttr, lambda a: isinstance(a.value, MemRefType)
)
_STATIC_MEMREF = TypeConstraint(
    "statically shaped memref of any type values",
    lambda type_: isinstance(type_, MemRefType) and type_.is_static,
)


def _not_static(type_: Type) -> str:
    return f"type should be static shaped memref, but got '{type_}'"


def _global_type(op: Operation) -> MemRefType:
    type_ = op.attr("type", TypeAttr).value
    assert isinstance(type_, MemRefType)
    return type_


@action
def global_header(
    reader: Reader, op: Operation, visibility: str | None, constant: list[str] | None, name: str
) -> Operation:
    if visibility is not None:
        op.attributes["sym_visibility"] = StringAttr(visibility)
    if constant is not None:
        op.attributes["constant"] = UNIT
    op.attributes["sym_name"] = StringAttr(name)
    return op


@action
def aliased_initial_value(reader: Reader, alias: str) -> Attribute:
    value = aliased_attribute(reader, alias)
    return reader.expect(value, ElementsAttr, "elements as the initial value")


@action
def global_op(
    reader: Reader,
    op: Operation,
    type_: Type,
    value: Attribute | UntypedElements | None,
    attributes: Attributes,
) -> None:
    is_static = isinstance(type_, MemRefType) and type_.is_static
    if not is_static and not reader.doubts(type_):
        raise reader.op_error(_not_static(type_), op.offset)
    memref = expect_memref(reader, type_)
    op.attributes["type"] = TypeAttr(memref)
    tensor = TensorType(memref.element, memref.shape)
    if callable(value):
        try:
            value = typed_elements(reader, value, tensor)
        except Malformed as problem:
            raise problem.at(reader.text.index("=", op.offset)) from None
    elif isinstance(value, ElementsAttr) and value.type is not tensor:
        raise reader.error(
            f"attribute type different than expected: expected '{tensor}', but got '{value.type}'",
            reader.end - 1 if attributes else min(reader.next_offset(), reader.chunk.end - 1),
        )
    if value:
        op.attributes["initial_value"] = value
    reader.add_attributes(op, attributes)


def _print_initial_value(p: Printer, value: Attribute | None) -> str:
    if not isinstance(value, ElementsAttr):
        return " = uninitialized" if value else ""
    return " = " + p.attr(value).removesuffix(f" : {p.type(value.type)}")


def _print_global(p: Printer, op: Operation) -> str:
    visibility = op.attributes.get("sym_visibility")
    return (
        f"{f' {p.attr(visibility)}' if visibility else ''}"
        f"{' constant' * ('constant' in op.attributes)} {spell_symbol(symbol_name(op) or '')}"
        f" : {p.type(_global_type(op))}"
        f"{_print_initial_value(p, op.attributes.get('initial_value'))}{p.attr_dict(op, _IN_FORM)}"
    )


def _check_global(op: Operation) -> None:
    memref, value = _global_type(op), op.attributes.get("initial_value", UNIT)
    if not memref.is_static:
        raise op.error(_not_static(memref))
    if value is UNIT:
        return
    if not isinstance(value, ElementsAttr):
        raise op.error(f"initial value should be a unit or elements attribute, but got {value}")
    if value.type.element is not memref.element:
        raise op.error(
            f"initial value element expected to be of type '{memref.element}', "
            f"but was of type '{value.type.element}'"
        )
    if (shape := shape_of(value.type) or ()) != memref.shape:
        wanted, found = listed(memref.shape), listed(shape)
        raise op.error(f"initial value shape expected to be {wanted} but was {found}")


@action
def get_global_op(
    reader: Reader, op: Operation, name: str, type_: Type, attributes: Attributes
) -> None:
    op.attributes["name"] = symbol_reference(reader, name)
    op.set_results(expect_memref(reader, type_))
    reader.add_attributes(op, attributes)


def _print_get_global(p: Printer, op: Operation) -> str:
    name = p.attr(op.attributes["name"])
    return f" {name} : {p.type(op.result.type)}{p.attr_dict(op, ('name',))}"


def _check_referenced_global(op: Operation, symbols: Symbols) -> None:
    reference = op.attr("name", SymbolRefAttr)
    target = symbols.lookup(op, reference)
    if target is None or target.name != "memref.global":
        raise op.error(f"'{reference.root}' does not reference a valid global memref")
    if not target.faulty and (wanted := _global_type(target)) is not op.result.type:
        raise op.error(
            f"result type '{op.result.type}' does not match type '{wanted}' "
            f"of the global memref @{reference.root}"
        )


OPS = [
    OpDef(
        "memref.global",
        Form("GLOBAL_OP", _print_global),
        attributes={
            "sym_name": STRING_ATTR,
            "sym_visibility": optional_attr(STRING_ATTR),
            "type": _MEMREF_TYPE_ATTR,
            "initial_value": MAYBE_ANY_ATTR,
            "constant": UNIT_ATTR,
            "alignment": ALIGNMENT,
        },
        traits=SYMBOL,
        effects=OTHER,
        checks=[_check_global],
    ),
    OpDef(
        "memref.get_global",
        Form("GET_GLOBAL_OP", _print_get_global),
        results={"result": _STATIC_MEMREF},
        attributes={"name": FLAT_SYMBOL_ATTR},
        effects=PURE,
        symbol_check=_check_referenced_global,
    ),
]
