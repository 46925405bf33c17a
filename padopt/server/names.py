"""The name at a position, and the outline, from the source index."""

from collections.abc import Iterator, Sequence

from lsprotocol import types

from padopt.ir import Operation
from padopt.server.snapshot import Snapshot
from padopt.syntax.index import BLOCK, VALUE, Entity, SourceIndex
from padopt.text.excerpts import printable
from padopt.text.spans import Span


def name_at(snapshot: Snapshot, offset: int) -> tuple[Span, Entity, SourceIndex] | None:
    if chunk := snapshot.chunk_at(offset):
        index = snapshot.read(chunk)
        if found := index.at(offset):
            return *found, index
    return None


def outline(snapshot: Snapshot) -> list[types.DocumentSymbol]:
    """The aliases and the symbols, each inside the symbol that holds it."""
    top: list[types.DocumentSymbol] = []
    for chunk in snapshot.document.chunks:
        index = snapshot.read(chunk)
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


def flattened(
    symbols: Sequence[types.DocumentSymbol], uri: str, container: str | None = None
) -> Iterator[types.SymbolInformation]:
    for each in symbols:
        yield types.SymbolInformation(
            types.Location(uri, each.range), each.name, each.kind, container_name=container
        )
        yield from flattened(each.children or (), uri, each.name)


def _kind_of(entity: Entity) -> types.SymbolKind:
    kinds, op = types.SymbolKind, entity.op
    if op is None:
        # A client that lists no kinds knows only those up to `Array`.
        return kinds.Constant if entity.kind == "#" else kinds.Class
    return kinds.Function if "func" in op.name else kinds.Module if op.regions else kinds.Variable
