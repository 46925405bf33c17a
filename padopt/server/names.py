"""Definition, references, rename and the outline, from the source index."""

import re

from lsprotocol import types

from padopt.ir import Operation
from padopt.ir.node import quote
from padopt.server.snapshot import Snapshot
from padopt.syntax.index import BLOCK, SYMBOL, VALUE, Entity, SourceIndex
from padopt.text.edits import Edit
from padopt.text.excerpts import printable
from padopt.text.source import to_byte_text
from padopt.text.spans import Span

_SUFFIX = re.compile(r"\d+|[A-Za-z_$.-][\w$.-]*", re.ASCII)
_BARE_SYMBOL = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_ALIAS = re.compile(r"[A-Za-z_][\w$]*", re.ASCII)


class Refusal(Exception):
    """Why a name can't be changed, for the user."""


def name_at(snapshot: Snapshot, offset: int) -> tuple[Span, Entity, SourceIndex] | None:
    if chunk := snapshot.chunk_at(offset):
        _, index = snapshot.read(chunk)
        if found := index.at(offset):
            return *found, index
    return None


def renaming(snapshot: Snapshot, entity: Entity, index: SourceIndex, wanted: str) -> list[Edit]:
    """`wanted` may have the sigil or not. Raises `Refusal`."""
    kind = entity.kind
    name = to_byte_text(wanted.strip()).removeprefix(kind)
    name = name.removeprefix('"').removesuffix('"') if kind == SYMBOL else name
    shown = printable(kind + name)
    if entity.definition is None:
        raise Refusal(f"{printable(kind + entity.name)} is not defined here")
    if entity.doubtful is not None:
        line = snapshot.positions.position(entity.doubtful).line + 1
        raise Refusal(f"{printable(kind + entity.name)} on line {line} may mean this or another")
    pattern = _SUFFIX if kind in (VALUE, BLOCK) else _ALIAS
    if not (name if kind == SYMBOL else pattern.fullmatch(name)):
        raise Refusal(f"'{shown}' is not a valid name")
    if any(e.name == name and e is not entity and e.clashes_with(entity) for e in index.entities):
        raise Refusal(f"{shown} is already in use in this scope")
    spelling = kind + (name if kind != SYMBOL or _BARE_SYMBOL.fullmatch(name) else quote(name))
    text = snapshot.source.text
    return [
        Edit(*at, quote(name) if text[at.start] == '"' else spelling) for at in entity.occurrences
    ]


def outline(snapshot: Snapshot) -> list[types.DocumentSymbol]:
    """The aliases and the symbols, each inside the symbol that holds it."""
    top: list[types.DocumentSymbol] = []
    for chunk in snapshot.document.chunks:
        _, index = snapshot.read(chunk)
        named = [
            (e.definition, e)
            for e in index.entities
            if e.definition and e.kind not in (VALUE, BLOCK)
        ]
        children: dict[Operation, list[types.DocumentSymbol]] = {}
        for span, entity in sorted(
            named, key=lambda pair: pair[1].op.start if pair[1].op else pair[0].start
        ):
            op = entity.op
            inside: list[types.DocumentSymbol] = []
            symbol = types.DocumentSymbol(
                name=printable(entity.kind + entity.name),
                kind=_kind_of(entity),
                range=snapshot.positions.range(Span(op.start, op.end) if op else span),
                selection_range=snapshot.positions.range(span),
                detail=printable(op.name) if op else None,
                children=inside,
            )
            around = op.ancestors() if op else iter(())
            next((children[each] for each in around if each in children), top).append(symbol)
            if op:
                children[op] = inside
    return top


def _kind_of(entity: Entity) -> types.SymbolKind:
    kinds, op = types.SymbolKind, entity.op
    if op is None:
        return kinds.Constant if entity.kind == "#" else kinds.TypeParameter
    return kinds.Function if "func" in op.name else kinds.Module if op.regions else kinds.Variable
