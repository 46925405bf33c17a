"""`llvm.func`, `llvm.mlir.global` and `llvm.mlir.alias`."""

from padopt.ir import Operation, Region, Type
from padopt.ir.attributes import (
    UNIT,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    TypeAttr,
    spell_symbol,
)
from padopt.ir.operation import types_of
from padopt.ir.parametrized import DialectAttr, DialectType
from padopt.ir.symbols import symbol_name
from padopt.ir.types import I8, I32
from padopt.packs.supplements import signatures
from padopt.packs.supplements.llvm_types import ARRAY, FUNCTION, VOID
from padopt.packs.supplements.supplement import (
    Written,
    keyword_of,
    print_keywords,
    read_attributes_with_keyword,
    read_keywords,
    require,
)
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.nodes import AttrDef, Stripped
from padopt.syntax.printer import NoCustomForm, Printer

_FUNCTION_KEYWORDS = {"linkage": "external", "visibility_": "", "unnamed_addr": "", "CConv": "ccc"}
_IN_FUNCTION_FORM = ("sym_name", "function_type", "arg_attrs", "res_attrs", "comdat")
_IN_GLOBAL_FORM = ("linkage", "visibility_", "thread_local_", "unnamed_addr", "sym_name")


def _read_comdat(cursor: Cursor, op: Operation) -> None:
    if cursor.take("comdat"):
        cursor.expect("(")
        op.attributes["comdat"] = cursor.attribute_of_kind(SymbolRefAttr)
        cursor.expect(")")


def _print_comdat(p: Printer, op: Operation) -> str:
    return f" comdat({p.attr(op.attributes['comdat'])})" if "comdat" in op.attributes else ""


def _read_vscale_range(cursor: Cursor, op: Operation) -> None:
    assert op.definition is not None
    syntax = op.definition.attributes["vscale_range"].syntax
    definition = syntax.definition if isinstance(syntax, Stripped) else None
    if isinstance(definition, AttrDef) and cursor.take("vscale_range"):
        start, bounds = cursor.position, cursor.bracketed("(", lambda: cursor.integer(32))
        if len(bounds) != len(definition.parameters):
            raise cursor.error("expected a least and a greatest vscale", start)
        op.attributes["vscale_range"] = definition(*[IntegerAttr(each, I32) for each in bounds])


def _print_vscale_range(op: Operation) -> str:
    if "vscale_range" not in op.attributes:
        return ""
    written = op.optional_attr("vscale_range", DialectAttr)
    bounds = [
        str(n.value) for n in (written.parameters if written else ()) if isinstance(n, IntegerAttr)
    ]
    require(len(bounds) == 2)
    return f" vscale_range({', '.join(bounds)})"


def _read_function(cursor: Cursor, op: Operation) -> None:
    read_keywords(cursor, op, **_FUNCTION_KEYWORDS)
    op.attributes["sym_name"] = StringAttr(cursor.symbol_name())
    parameters, is_variadic = signatures.read_parameters(cursor, may_be_variadic=True)
    start, results = cursor.position, signatures.read_results(cursor) if cursor.take("->") else []
    if len(results) > 1:
        message = "failed to construct function type: expected zero or one function result"
        raise cursor.error(message, start)
    result = results[0].type if results else VOID
    inputs = signatures.slot_types(parameters)
    op.attributes["function_type"] = TypeAttr(FUNCTION(result, inputs, is_variadic))
    signatures.set_slot_attributes(op, arg_attrs=parameters, res_attrs=results)
    _read_vscale_range(cursor, op)
    _read_comdat(cursor, op)
    read_attributes_with_keyword(cursor, op)
    signatures.read_body(cursor, op, parameters)


def _print_function(p: Printer, op: Operation) -> str:
    type_, has_body = op.attr("function_type", TypeAttr).value, bool(op.regions[0].blocks)
    if not (isinstance(type_, DialectType) and FUNCTION.holds(type_)):
        raise NoCustomForm
    result, inputs, is_variadic = type_.parameters
    if has_body:
        require(tuple(types_of(op.body.arguments)) == inputs)
        parameters = signatures.print_arguments(p, op, "arg_attrs", op.body.arguments)
    else:
        parameters = signatures.print_types(p, op, "arg_attrs", inputs)
    results = signatures.print_results(p, op, [result] * (result is not VOID))
    elided = (*_IN_FUNCTION_FORM, *_FUNCTION_KEYWORDS, "vscale_range")
    return (
        f"{print_keywords(op, **_FUNCTION_KEYWORDS)} {spell_symbol(symbol_name(op) or '')}"
        f"({', '.join(parameters + ['...'] * is_variadic)})"
        f"{f' -> {results}' * (result is not VOID)}{_print_vscale_range(op)}{_print_comdat(p, op)}"
        f"{p.attr_dict(op, elided, keyword=True)}"
        f"{f' {p.region(op.regions[0], arguments=False)}' if has_body else ''}"
    )


def _read_qualifiers(cursor: Cursor, op: Operation) -> None:
    read_keywords(cursor, op, linkage="external", visibility_="")
    if cursor.take("thread_local"):
        op.attributes["thread_local_"] = UNIT
    read_keywords(cursor, op, unnamed_addr="")


def _print_qualifiers(op: Operation) -> str:
    return (
        f" {keyword_of(op, 'linkage')}{print_keywords(op, visibility_='')}"
        f"{' thread_local' * ('thread_local_' in op.attributes)}"
        f"{print_keywords(op, unnamed_addr='')}"
    )


def _read_initializer(cursor: Cursor, op: Operation) -> None:
    op.set_regions(cursor.region() if cursor.is_at("{") else Region())


def _print_initializer(p: Printer, op: Operation) -> str:
    return f" {p.region(op.regions[0])}" if op.regions[0].blocks else ""


def _string_type(op: Operation) -> Type | None:
    """That of a global whose value is a string, which needn't be written."""
    text = op.optional_attr("value", StringAttr)
    return ARRAY(I8, len(text.value)) if text else None


def _read_global(cursor: Cursor, op: Operation) -> None:
    _read_qualifiers(cursor, op)
    if cursor.take("constant"):
        op.attributes["constant"] = UNIT
    op.attributes["sym_name"] = StringAttr(cursor.symbol_name())
    cursor.expect("(")
    if not cursor.is_at(")"):
        op.attributes["value"] = cursor.attribute()
    cursor.expect(")")
    _read_comdat(cursor, op)
    cursor.take_attributes(op)
    if cursor.take(":"):
        op.attributes["global_type"] = TypeAttr(cursor.type())
        _read_initializer(cursor, op)
    elif type_ := _string_type(op):
        op.attributes["global_type"] = TypeAttr(type_)
        op.set_regions(Region())
    else:
        raise cursor.error("type can only be omitted for string globals", op.offset)


def _print_global(p: Printer, op: Operation) -> str:
    type_, value = op.attr("global_type", TypeAttr).value, op.attributes.get("value")
    elided = (*_IN_GLOBAL_FORM, "global_type", "constant", "value", "comdat")
    text = (
        f"{_print_qualifiers(op)}{' constant' * ('constant' in op.attributes)} "
        f"{spell_symbol(symbol_name(op) or '')}({p.attr(value) if value else ''})"
        f"{_print_comdat(p, op)}"
        f"{p.entries(entry for entry in op.attributes.items() if entry[0] not in elided)}"
    )
    if type_ is _string_type(op) and not op.regions[0].blocks:
        return text
    return f"{text} : {p.type(type_)}{_print_initializer(p, op)}"


def _read_alias(cursor: Cursor, op: Operation) -> None:
    _read_qualifiers(cursor, op)
    op.attributes["sym_name"] = StringAttr(cursor.symbol_name())
    cursor.take_attributes(op)
    cursor.expect(":")
    op.attributes["alias_type"] = TypeAttr(cursor.type())
    _read_initializer(cursor, op)


def _print_alias(p: Printer, op: Operation) -> str:
    return (
        f"{_print_qualifiers(op)} {spell_symbol(symbol_name(op) or '')}"
        f"{p.attr_dict(op, (*_IN_GLOBAL_FORM, 'alias_type'))}"
        f" : {p.attr(op.attributes['alias_type'])}{_print_initializer(p, op)}"
    )


_KEYWORDS = "linkage visibility_ unnamed_addr"
OPS = {
    "func": Written(
        _read_function,
        _print_function,
        attributes="sym_name function_type comdat vscale_range",
        keywords=f"{_KEYWORDS} CConv",
        regions=1,
    ),
    "mlir.global": Written(
        _read_global,
        _print_global,
        attributes="sym_name global_type constant value",
        keywords=_KEYWORDS,
        regions=1,
    ),
    "mlir.alias": Written(
        _read_alias, _print_alias, attributes="sym_name alias_type", keywords=_KEYWORDS, regions=1
    ),
}
