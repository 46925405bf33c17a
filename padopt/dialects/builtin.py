"""The builtin dialect."""

from padopt.dialects.shared.constraints import ANY_TYPES, STRING_ATTR, optional_attr
from padopt.dialects.shared.forms import Attributes
from padopt.ir import Block, Operation, Region, Type, Value
from padopt.ir.attributes import StringAttr, spell_symbol
from padopt.ir.symbols import symbol_name
from padopt.schema import Dialect, Form, OpDef
from padopt.schema.effects import OTHER, PURE
from padopt.schema.traits import (
    AFFINE_SCOPE,
    GRAPH_REGIONS,
    ISOLATED,
    NO_TERMINATOR,
    SINGLE_BLOCK,
    SYMBOL,
    SYMBOL_TABLE,
)
from padopt.syntax.lalr.rules import action
from padopt.syntax.printer import Printer
from padopt.syntax.reader import Reader

_MODULE_ATTRIBUTES = dict.fromkeys(("sym_name", "sym_visibility"), optional_attr(STRING_ATTR))


@action
def module_op(
    reader: Reader, op: Operation, name: str | None, attributes: Attributes, body: Region
) -> None:
    if name is not None:
        op.attributes["sym_name"] = StringAttr(name)
    reader.add_attributes(op, attributes)
    if not body.blocks:
        body.append(Block())
    op.set_regions(body)


def _print_module(p: Printer, op: Operation) -> str:
    name = symbol_name(op)
    head = "" if name is None else f" {spell_symbol(name)}"
    return f"{head}{p.attr_dict(op, ('sym_name',), keyword=True)} {p.region(op.regions[0])}"


def _check_module(op: Operation) -> None:
    if op.body.arguments:
        raise op.error("region should have no arguments")
    for name in sorted(op.attributes):
        if "." not in name and name not in _MODULE_ATTRIBUTES:
            raise op.error(
                f"can only contain attributes with dialect-prefixed names, found: '{name}'"
            )


@action
def unrealized_cast_op(
    reader: Reader,
    op: Operation,
    inputs: list[Value] | None,
    types: list[Type],
    attributes: Attributes,
) -> None:
    op.operands = inputs or []
    op.set_results(*types)
    reader.add_attributes(op, attributes)


def _print_unrealized_cast(p: Printer, op: Operation) -> str:
    inputs = f" {p.typed_values(op.operands)}" if op.operands else ""
    return f"{inputs} to {p.types_of(op.results)}{p.attr_dict(op)}"


def _check_unrealized_cast(op: Operation) -> None:
    if not op.results:
        raise op.error("expected at least one result for cast operation")


DIALECT = Dialect(
    [
        OpDef(
            "builtin.module",
            Form("MODULE_OP", _print_module),
            attributes=_MODULE_ATTRIBUTES,
            regions={"bodyRegion": 1},
            traits=SINGLE_BLOCK
            | NO_TERMINATOR
            | GRAPH_REGIONS
            | ISOLATED
            | SYMBOL
            | SYMBOL_TABLE
            | AFFINE_SCOPE,
            default_dialect="builtin",
            effects=OTHER,
            checks=[_check_module],
        ),
        OpDef(
            "builtin.unrealized_conversion_cast",
            Form("UNREALIZED_CAST_OP", _print_unrealized_cast),
            operands={"inputs": ANY_TYPES},
            results={"outputs": ANY_TYPES},
            effects=PURE,
            checks=[_check_unrealized_cast],
        ),
    ]
)
