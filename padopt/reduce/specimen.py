"""A text that has been read, and which of its ops name which others."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from padopt.ir import Block, Operation, Value
from padopt.schema import Registry
from padopt.syntax.index import SYMBOL, VALUE, Entity, SourceIndex
from padopt.syntax.surroundings import labelled_blocks, written_children
from padopt.text.source import Source
from padopt.text.spans import Span
from padopt.verify.reading import Part, read_parts

_EMPTY_BODY = re.compile(r"\{\s*+\}\Z")
_match_member = re.compile(r"(?:\s*+#(\d+))?").match


class Mention(NamedTuple):
    """`user` is None in an alias's definition."""

    span: Span
    user: Operation | None


class Specimen:
    def __init__(self, parts: Sequence[Part], registry: Registry) -> None:
        self.parts, self.registry = parts, registry
        self.text = parts[0].chunk.source.text
        everything = [op for part in parts for op in part.module.walk()]
        self.ops = [op for op in everything if op.is_written and op.parent]
        blocks = sum([len(region.blocks) for op in everything for region in op.regions])
        operands = sum([len(op.operands) for op in everything])
        self.size = blocks, len(everything), operands, len(self.text), self.text
        """Each accepted step lowers it, so the search ends."""

    @staticmethod
    def of(text: str, registry: Registry) -> "Specimen":
        return Specimen(read_parts(Source("", text), registry), registry)

    @cached_property
    def flaws(self) -> Counter[str]:
        """The errors, without the numbers that steps change, and the names that mean nothing."""
        errors = [each for p in self.parts for each in (*p.syntax_errors, *p.verifier_errors)]
        flaws = Counter(re.sub(r"\d+", "", error.message) for error in errors)
        if any(op.doubts for op in self.ops):  # no verifier sees the names in these
            flaws.update({e.kind + e.name for i, e in self._entities() if self._is_lost(i, e)})
        return flaws

    def _is_lost(self, index: SourceIndex, entity: Entity) -> bool:
        """An empty body is read as no region, so the arguments before it seem undefined."""
        if entity.definition is not None:
            return False
        users = [index.extents.op_at(span.start) for span in entity.occurrences]
        ends = [op and _EMPTY_BODY.search(self.text, op.offset, op.end) for op in users]
        return not (entity.kind == VALUE and all(ends))

    @cached_property
    def indexes(self) -> list[SourceIndex]:
        return [SourceIndex(part.chunk, part.module) for part in self.parts]

    def _entities(self) -> Iterator[tuple[SourceIndex, Entity]]:
        return ((index, entity) for index in self.indexes for entity in index.entities)

    @cached_property
    def mentions(self) -> defaultdict[Value | Operation | Block, list[Mention]]:
        """The uses of each value, of each op that is a symbol, and of each block."""
        found: defaultdict[Value | Operation | Block, list[Mention]] = defaultdict(list)
        blocks = {e: block for each in self.indexes for e, block in labelled_blocks(each).items()}
        for index, entity in self._entities():
            for span in entity.occurrences:
                if span == entity.definition:
                    continue
                user = index.extents.op_at(span.start)
                if entity.kind == VALUE and (member := _match_member(self.text, span.end)):
                    for value in entity.values[int(member[1] or 0) :][:1]:
                        found[value].append(Mention(Span(span.start, member.end()), user))
                elif named := entity.op if entity.kind == SYMBOL else blocks.get(entity):
                    found[named].append(Mention(span, user))
        return found

    @cached_property
    def value_names(self) -> dict[str, list[Entity]]:
        found: dict[str, list[Entity]] = {}
        for _, entity in self._entities():
            if entity.kind == VALUE:
                found.setdefault(f"%{entity.name}", []).append(entity)
        return found

    def own_text(self, op: Operation) -> Iterator[Span]:
        """What is left of an op without the ops inside it."""
        start = op.offset
        for child in written_children(op):
            yield Span(start, child.start)
            start = child.end
        yield Span(start, op.end)
