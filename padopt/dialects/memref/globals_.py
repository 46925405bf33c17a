"""`memref.global` and `memref.get_global`."""

from padopt.dialects.memref.common import ALIGNMENT
from padopt.dialects.shared.constraints import (
    FLAT_SYMBOL_ATTR,
    MAYBE_ANY_ATTR,
    STRING_ATTR,
    SYMBOL_NAME_ATTR,
    UNIT_ATTR,
    optional_attr,
)
from padopt.ir import Attribute, Operation, Type
from padopt.ir.attributes import UNIT, SymbolRefAttr, TypeAttr
from padopt.ir.elements import ElementsAttr
from padopt.ir.symbols import Symbols
from padopt.ir.types import MemRefType, TensorType, shape_of
from padopt.schema import AttrConstraint, OpDef, TypeConstraint
from padopt.schema.effects import OTHER, PURE
from padopt.schema.traits import SYMBOL
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.formats.values import without_type
from padopt.syntax.printer import Printer
from padopt.text.diagnostics import listed

_MEMREF_TYPE_ATTR = AttrConstraint(
    "memref type attribute", TypeAttr, lambda a: isinstance(a.value, MemRefType)
)
_STATIC_MEMREF = TypeConstraint(
    "statically shaped memref of any type values",
    lambda type_: isinstance(type_, MemRefType) and type_.is_static,
    kind=MemRefType,
)


def _not_static(type_: Type) -> str:
    return f"type should be static shaped memref, but got '{type_}'"


def _global_type(op: Operation) -> MemRefType:
    type_ = op.attr("type", TypeAttr).value
    assert isinstance(type_, MemRefType)
    return type_


def _read_type_and_value(cursor: Cursor) -> tuple[Attribute, Attribute | None]:
    name_offset, type_ = cursor.reader.op.offset, cursor.type()
    if not (isinstance(type_, MemRefType) and type_.is_static):
        cursor.reader.give_up_if_doubted(type_)
        raise cursor.error(_not_static(type_), name_offset)
    if not cursor.take("="):
        return TypeAttr(type_), None
    if cursor.take("uninitialized"):
        return TypeAttr(type_), UNIT
    value = cursor.attribute(TensorType(type_.element, type_.shape))
    if not isinstance(value, ElementsAttr):
        cursor.reader.give_up_if_doubted(value)
        raise cursor.error("initial value should be a unit or elements attribute", name_offset)
    return TypeAttr(type_), value


def _print_type_and_value(
    p: Printer, _: Operation, type_: TypeAttr, value: Attribute | None
) -> str:
    if value is None:
        return p.attr(type_)
    return (
        f"{p.attr(type_)} = {'uninitialized' if value is UNIT else without_type(p.speller, value)}"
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


def _check_referenced_global(op: Operation, symbols: Symbols) -> None:
    reference = op.attr("name", SymbolRefAttr)
    target = symbols.lookup(op, reference)
    if target is None or target.name != "memref.global":
        raise op.error(f"'{reference.root}' does not reference a valid global memref")
    if target.is_understood and (wanted := _global_type(target)) is not op.result.type:
        raise op.error(
            f"result type '{op.result.type}' does not match type '{wanted}' "
            f"of the global memref @{reference.root}"
        )


OPS = [
    OpDef(
        "memref.global",
        "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` "
        "custom<TypeAndValue>($type, $initial_value) attr-dict",
        directives={"TypeAndValue": Directive(_read_type_and_value, _print_type_and_value)},
        attributes={
            "sym_name": SYMBOL_NAME_ATTR,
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
        "$name `:` type($result) attr-dict",
        results={"result": _STATIC_MEMREF},
        attributes={"name": FLAT_SYMBOL_ATTR},
        effects=PURE,
        symbol_check=_check_referenced_global,
    ),
]
