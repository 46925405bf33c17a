"""Checks symbols and the tables that hold them."""

from collections.abc import Iterator

from padopt.ir import Operation
from padopt.ir.attributes import StringAttr
from padopt.ir.symbols import symbol_name
from padopt.text.diagnostics import Fault


def check_symbol(op: Operation) -> None:
    if "sym_name" not in op.attributes:
        return
    visibility = op.optional_attr("sym_visibility", StringAttr)
    if visibility and visibility.value not in ("public", "private", "nested"):
        raise op.error(
            'visibility expected to be one of ["public", "private", "nested"], '
            f"but got {visibility}"
        )
    # Whether a learned op is a declaration is up to its C++.
    is_declaration = op.regions and not op.regions[0].blocks and not op.is_foreign
    if is_declaration and (visibility is None or visibility.value == "public"):
        raise op.error("symbol declaration cannot have public visibility")
    check_in_table(op)


def check_in_table(op: Operation) -> None:
    parent = op.parent_op
    if parent and parent.definition and not parent.definition.symbol_table:
        raise op.error("symbol's parent must have the SymbolTable trait")


def redefinitions(table: Operation) -> Iterator[tuple[Operation, Fault]]:
    first: dict[str, Operation] = {}
    for region in table.regions:
        for block in region.blocks:
            for op in block.operations:
                name = symbol_name(op)
                if name is not None and first.setdefault(name, op) is not op:
                    yield (
                        op,
                        op.plain_error(f"redefinition of symbol named '{name}'").note(
                            "see existing symbol definition here", first[name].offset
                        ),
                    )
