"""Where the text has what the IR doesn't place: aliases, resources, labels, locations, comments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from padopt.ir import Block, Operation
from padopt.syntax.index import BLOCK, Entity, SourceIndex
from padopt.text.source import Chunk
from padopt.text.spans import Span

STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_DEFINITION = re.compile(rf"//[^\r\n]*|{STRING}|([#!][\w$-]++)\s*+=|(\{{-#)|[^\s/\"#!{{]++|\S")
_METADATA = re.compile(rf"//.*|(?P<key>[\w$.-]++|{STRING})\s*+:\s*+(?P<value>{STRING}|\w++|\{{)|}}")
_COMMENT = re.compile(rf"{STRING}|(//[^\r\n]*)")
_LOCATION = re.compile(rf"{STRING}|//.*|(?<![\w$.%@#!^-])(loc\s*+\()|([()])")


class Alias(NamedTuple):
    """`name` has its sigil."""

    name: str
    whole: Span
    value: Span


class Resource(NamedTuple):
    """`groups` are the keys around it, such as `dialect_resources` and `builtin`."""

    groups: tuple[str, ...]
    key: str
    whole: Span
    value: Span


class Surroundings:
    """What stands around a chunk's top-level ops. `sections` are the `{-# ... #-}`."""

    def __init__(self, chunk: Chunk, module: Operation) -> None:
        self._text = chunk.source.text
        self.aliases: list[Alias] = []
        self.resources: list[Resource] = []
        self.sections: list[Span] = []
        start = chunk.start
        for op in top_level_ops(chunk, module):
            self._read(start, op.start)
            start = op.end
        self._read(start, chunk.end)

    def _read(self, position: int, end: int) -> None:
        is_in_alias = False
        while found := _DEFINITION.search(self._text, position, end):
            start, position = found.span()
            if found[1]:
                is_in_alias = True
                self.aliases.append(
                    Alias(found[1], Span(start, position), Span(position, position))
                )
            elif found[2]:
                is_in_alias = False
                position = self._read_section(position, end)
                self.sections.append(Span(start, position))
            elif is_in_alias and not found[0].startswith("//"):
                name, whole, value = self.aliases[-1]
                self.aliases[-1] = Alias(name, Span(whole[0], position), Span(value[0], position))

    def _read_section(self, position: int, end: int) -> int:
        groups: list[str] = []
        for found in _METADATA.finditer(self._text, position, end):
            if found["key"] and self._text[found.start("value")] == "{":
                groups.append(found["key"])
            elif found["key"]:
                spans = Span(*found.span()), Span(*found.span("value"))
                self.resources.append(Resource(tuple(groups), found["key"], *spans))
            elif found[0] == "}" and not groups:
                return found.end()
            elif found[0] == "}":
                groups.pop()
        return end


def top_level_ops(chunk: Chunk, module: Operation) -> list[Operation]:
    """The module, or the ops in it if it is implicit."""
    inner = written_children(module)
    is_named = chunk.buffer.startswith(("module", "builtin.", '"builtin.'), module.offset)
    return [module] if is_named and all(module.start < op.start for op in inner[:1]) else inner


def written_children(op: Operation) -> list[Operation]:
    """In the order of the text."""
    return sorted([each for each in op.children() if each.is_written], key=lambda each: each.start)


def labelled_blocks(index: SourceIndex) -> dict[Entity, Block]:
    labels = [(e, e.definition) for e in index.entities if e.kind == BLOCK and e.definition]
    firsts = [(entity, index.extents.op_after(at.start)) for entity, at in labels]
    return {e: op.parent for e, op in firsts if op and op.parent and op.parent.parent in e.scope}


def comments_in(text: str, start: int, end: int) -> list[Span]:
    return [Span(*found.span()) for found in _COMMENT.finditer(text, start, end) if found.lastindex]


def locations_in(text: str, start: int, end: int) -> Iterator[Span]:
    """Each `loc(...)` that trails something, unlike one that is an attribute's value."""
    if text.find("loc", start, end) < 0:
        return
    opening = depth = 0
    for found in _LOCATION.finditer(text, start, end):
        if depth and found.lastindex:
            depth += -1 if found[0] == ")" else 1
            if not depth:
                yield Span(opening, found.end())
        elif found[1]:
            opening = found.start()
            while opening > start and text[opening - 1].isspace():
                opening -= 1
            depth = int(opening == start or text[opening - 1] not in "=[,<(")
