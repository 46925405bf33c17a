"""Renames a value, a block, a symbol or an alias in the text."""

import re
from collections.abc import Callable

from padopt.editing.survivors import Survivors
from padopt.ir import Operation
from padopt.ir.attributes import SymbolRefAttr
from padopt.ir.node import nodes_within, quote
from padopt.ir.symbols import Symbols
from padopt.syntax.index import BLOCK, SYMBOL, VALUE, Entity, SourceIndex
from padopt.text.edits import Edit, apply_edits, offsets_after
from padopt.text.excerpts import printable

_SUFFIX = re.compile(r"\d+|[A-Za-z_$.-][\w$.-]*", re.ASCII)
_BARE_SYMBOL = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_ALIAS = re.compile(r"[A-Za-z_][\w$]*", re.ASCII)
_IN_A_NAME = re.compile(r"[\w$.-]", re.ASCII)


def name_edit(text: str, start: int, end: int, spelling: str) -> Edit:
    """With a space where the new name would take in what follows, as `%i` would in `%0-1`."""
    return Edit(start, end, spelling + " " * bool(_IN_A_NAME.match(text, end)))


def renaming(
    index: SourceIndex, entity: Entity, wanted: str, reread: Callable[[str], SourceIndex]
) -> list[Edit]:
    """`wanted` may have the sigil or not. `reread` indexes the same part of a changed text.

    Raises `ValueError` unless every name means afterwards what it did before.
    """
    kind, text = entity.kind, index.text
    name = wanted.removeprefix(kind)
    name = name.removeprefix('"').removesuffix('"') if kind == SYMBOL else name
    old, new = printable(kind + entity.name), printable(kind + name)
    if entity.definition is None:
        raise ValueError(f"{old} is not defined here")
    if entity.doubtful is not None:
        line = text.count("\n", 0, entity.doubtful) + 1
        raise ValueError(f"{old} on line {line} may mean this or another")
    pattern = _SUFFIX if kind in (VALUE, BLOCK) else _ALIAS
    if not (name if kind == SYMBOL else pattern.fullmatch(name)):
        raise ValueError(f"'{new}' is not a valid name")
    if any(e.name == name and e is not entity and e.clashes_with(entity) for e in index.entities):
        raise ValueError(f"{new} is already in use in this scope")
    spelling = kind + (name if kind != SYMBOL or _BARE_SYMBOL.fullmatch(name) else quote(name))
    edits = [
        name_edit(text, *at, quote(name) if text[at.start] == '"' else spelling)
        for at in entity.occurrences
    ]
    try:
        _check(index, reread(apply_edits(text, edits)), edits)
    except ValueError as change:
        raise ValueError(f"{old} can't be renamed to {new}: {printable(str(change))}") from None
    return edits


def _check(before: SourceIndex, after: SourceIndex, edits: list[Edit]) -> None:
    moved = offsets_after(edits)
    ops = [op for op in before.module.walk() if op.parent and op.start < op.end]
    survivors = Survivors(ops, after.module, moved)
    old_symbols, new_symbols = Symbols(), Symbols()
    for op, got in survivors.counterparts.items():
        if got.faulty and not op.faulty:
            raise ValueError(f"'{op.name}' would no longer be valid")
        survivors.check_operands(op, op.operands)
        meant = [each and survivors.counterparts.get(each) for each in _named(op, old_symbols)]
        if meant != _named(got, new_symbols):
            raise ValueError(f"a symbol in '{op.name}' would mean another op")
    # The index also sees the names in ops that were only skimmed.
    groups = {frozenset(moved(at.start) for at in each.occurrences) for each in before.entities}
    if groups != {frozenset(at.start for at in each.occurrences) for each in after.entities}:
        raise ValueError("another name would change its meaning")


def _named(op: Operation, symbols: Symbols) -> list[Operation | None]:
    nodes = nodes_within([*op.attributes.values(), *filter(None, [op.properties])])
    return [symbols.lookup(op, node) for node in nodes if isinstance(node, SymbolRefAttr)]
