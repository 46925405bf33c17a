"""The two ways to write a map with its operands: `#map(%i)[%n]` and `%i + symbol(%n)`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from padopt.ir import Attribute, Value
from padopt.ir.affine import AffineExpr, AffineMap, AffineSet, Dim, Symbol, spell_expr
from padopt.ir.types import INDEX
from padopt.syntax.lalr.rules import action, words_for
from padopt.syntax.printer import NoCustomForm, Printer
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref

WrittenMap = tuple[AffineMap, list[Ref]]
"""A map, and the names of its dims and then its symbols."""

Application = tuple[Attribute, list[Ref], list[Ref] | None]
"""A map or a set as written, with the names in `(...)` and in `[...]`."""


def resolve_application(
    reader: Reader, space: AffineMap | AffineSet, dims: list[Ref], symbols: list[Ref] | None
) -> list[Value]:
    """The operands of a loop bound or a condition, which must be as many as it takes."""
    operands = reader.use_all(dims + (symbols or []), INDEX)
    what = "affine map" if isinstance(space, AffineMap) else "integer set"
    if len(dims) != space.dims or len(operands) != space.inputs:
        kind = "dim" if len(dims) != space.dims else "symbol"
        message = f"{kind} operand count and {what} {kind} count must match"
        raise reader.op_error(message, reader.op.offset)
    return operands


def print_application(p: Printer, space: AffineMap | AffineSet, operands: Sequence[Value]) -> str:
    text = f"{p.attr(space)}({p.values(operands[: space.dims])})"
    return f"{text}[{p.values(operands[space.dims :])}]" if len(operands) > space.dims else text


words_for({". applied_map": "{op}invalid kind of attribute specified"})


@action
def expressions_start(reader: Reader) -> None:
    reader.affine_operands = {}


@action
def expression_map(reader: Reader, _: None, *results: AffineExpr) -> WrittenMap:
    assert reader.affine_operands is not None
    dims: list[Ref] = []
    symbols: list[Ref] = []
    for leaf, ref in reader.affine_operands.values():
        (dims if leaf.has_dims else symbols).append(ref)
    return AffineMap(len(dims), len(symbols), results), dims + symbols


@lru_cache(maxsize=1024)
def _template(map_: AffineMap) -> str:
    """The results of the map as a format string, with a numbered field for each operand."""

    def field(leaf: Dim | Symbol) -> str:
        return (
            f"{{{leaf.position}}}" if leaf.has_dims else f"symbol({{{map_.dims + leaf.position}}})"
        )

    return ", ".join([spell_expr(result, field) for result in map_.results])


def print_expressions(p: Printer, map_: AffineMap, operands: Sequence[Value]) -> str:
    text = _template(map_).format(*map(p.value, operands))
    if "#" in text and len(groups := re.findall(r"(%[^#%]+)#", text)) > len(set(groups)):
        raise NoCustomForm  # the parser takes one number of each name, and only once
    return text
