"""A file's IR as lines in one layout, in which each value and block is a number."""

import re
from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from typing import NamedTuple

from padopt.diff.implied import ImpliedBodies
from padopt.diff.spacing import respaced
from padopt.diff.weights import Digests, DigestSpeller, digest
from padopt.ir import Block, Operation, Region, Value
from padopt.options import PrintOptions
from padopt.schema import Registry
from padopt.syntax.index import Entity, SourceIndex
from padopt.syntax.printer import Printer
from padopt.syntax.printer.value_names import ValueNames
from padopt.syntax.surroundings import (
    STRING,
    Surroundings,
    comments_in,
    labelled_blocks,
    written_children,
)
from padopt.text.edits import Edit, apply_edits
from padopt.text.limits import deep_stack
from padopt.text.source import SPLIT_MARKER, Source
from padopt.verify.reading import Part

HOLE = "\0"
"""Where a value or a block stands in a line's shape. No source has one."""

_OFFSET = "\0\0"  # follows the offset that starts an op's line
_LONGEST_TOKEN = 400
_LONGEST_ALIAS = 4_000
_END = re.compile(rf"{STRING}|>")
_SPACE = re.compile(rf"({STRING})|\s++")
_GROUP = re.compile(r"(%[\w$.-]+)#0(?:, \1#(\d+))+(?= = )")


class Line(NamedTuple):
    """`values` fill the holes. `defined` are those that no earlier line has."""

    shape: str
    values: list[int]
    defined: list[int]
    offset: int | None

    @property
    def indent(self) -> int:
        return len(self.shape) - len(self.shape.lstrip())

    def text(self, names: Sequence[str]) -> str:
        holes = iter(self.values)
        text = re.sub(HOLE, lambda _: names[next(holes)], self.shape)
        return _GROUP.sub(lambda group: f"{group[1]}:{int(group[2]) + 1}", text)


class Listing:
    """`names` are the author's. `locate` says where the text at an offset was read."""

    def __init__(
        self,
        parts: Sequence[Part],
        registry: Registry,
        locate: Callable[[int], tuple[Source, int]] | None = None,
    ) -> None:
        self.lines: list[Line] = []
        self.names: list[str] = []
        self.weights: Digests = {}
        self._locate = locate or (lambda offset: (parts[0].chunk.source, offset))
        self._seen: set[int] = set()
        for part in parts:
            if part.chunk.start:
                self.lines.append(Line(SPLIT_MARKER, [], [], part.chunk.start))
            if part.syntax_errors:
                self._add_text(part)
            else:
                with deep_stack():
                    self._add(_Lister(part, registry, self).text())

    def line_number(self, index: int) -> int:
        """Where in the file a line stands, going by the last op up to it."""
        for earlier in range(index, -1, -1):
            if (offset := self.lines[earlier].offset) is not None:
                source, offset = self._locate(offset)
                return source.position(offset)[0] + index - earlier
        return index + 1

    def _add(self, text: str) -> None:
        seen = self._seen
        for line in text.split("\n") if text else ():
            offset, marked, rest = line.partition(_OFFSET) if line[:1].isdigit() else ("", "", line)
            pieces = rest.split(HOLE)
            values = list(map(int, pieces[1::2]))
            defined = [each for each in dict.fromkeys(values) if each not in seen]
            seen.update(defined)
            self.lines.append(
                Line(HOLE.join(pieces[::2]), values, defined, int(offset) if marked else None)
            )

    def _add_text(self, part: Part) -> None:
        """The IR of a part with syntax errors would hide some of it."""
        text = part.chunk.source.text[part.chunk.start : part.chunk.end]
        blanks = [
            Edit(start, end, " " * (end - start)) for start, end in comments_in(text, 0, len(text))
        ]
        for found in re.finditer(r"\S.*", apply_edits(text, blanks)):
            self.lines.append(Line(found[0].rstrip(), [], [], part.chunk.start + found.start()))


class _Holes(ValueNames):
    def __init__(self, fill: Callable[[Value], str]) -> None:
        self._fill = fill

    def __missing__(self, value: Value) -> str:
        hole = self[value] = self._fill(value)
        return hole


class _Lister(Printer):
    """Prints the ops that were understood, and respaces the text of the others."""

    def __init__(self, part: Part, registry: Registry, listing: Listing) -> None:
        speller = DigestSpeller(part.module, listing.weights, self._unknown)
        super().__init__(_Holes(self._hole_of), speller, PrintOptions(local_scope=True), None)
        self._part, self._registry, self._names = part, registry, listing.names
        self._text = part.chunk.source.text
        self._holes: dict[Hashable, str] = {}
        self._expansions: dict[str, str] = {}
        self._implied = ImpliedBodies(registry)
        self._tokens: set[str] = set()  # of unknown syntax, any of which may name a resource

    def text(self) -> str:
        module = self._part.module
        is_empty = not (module.children() or module.attributes or module.doubts)
        text = "" if is_empty else self.operation(module)
        if self._text.find("{-#", self._part.chunk.start, self._part.chunk.end) < 0:
            return text
        for groups, key, _, value in self._surroundings.resources:
            if groups != ("dialect_resources", "builtin") or key in self._tokens:
                text += f"\n{{-# {'.'.join(groups)}.{key}: {self._respaced(*value)} #-}}"
        return text.lstrip("\n")

    def operation(self, op: Operation) -> str:
        results = f"{self.values(op.results)} = " if op.results else ""
        head = f"{op.start}{_OFFSET}" * op.is_written + self.indent + results
        if not (op.doubts and op.is_written):
            text = self.without_results(op)
            hides_body = op.regions and "\n" not in text and written_children(op)
            if hides_body and not self._implied.has_usual_body(op):
                text = f'"{op.name}"{self._generic(op)}'
            return head + text
        indent, dialect = self.indent, self.default_dialect
        self.indent, self.default_dialect = indent + "  ", ""
        lines: list[str] = []
        start = op.offset if op.results else op.start
        for child in [*written_children(op), None]:
            if between := self._respaced(start, child.start if child else op.end, op):
                lines.append((indent if lines else head) + between)
            if child:
                lines.append(self.operation(child))
                start = child.end
        self.indent, self.default_dialect = indent, dialect
        return "\n".join(lines)

    def region(
        self,
        region: Region,
        arguments: bool = True,
        terminator: bool = True,
        empty_block: bool = False,
    ) -> str:
        """A terminator that has attributes is never left out."""
        ends = [op for block in region.blocks[:1] for op in block.operations[-1:]]
        terminator = terminator or any(op.attributes for op in ends)
        return super().region(region, arguments, terminator, empty_block)

    def successor(self, block: Block) -> str:
        if block in self._holes or not (block.parent and block.operations):
            return self._hole(block, "^bb")
        return self._hole(block, self._labels.get(block, "^bb0"))

    def _label(self, block: Block, number: int, predecessors: dict[Block, list[str]]) -> str:
        arguments = ", ".join([self.argument(argument) for argument in block.arguments])
        label = self.successor(block) if number else "^bb0"
        return f"{label}({arguments}):" if arguments else f"{label}:"

    @cached_property
    def _index(self) -> SourceIndex:
        return SourceIndex(self._part.chunk, self._part.module)

    @cached_property
    def _surroundings(self) -> Surroundings:
        return Surroundings(self._part.chunk, self._part.module)

    @cached_property
    def _blocks(self) -> dict[Entity, Block]:
        return labelled_blocks(self._index)

    @cached_property
    def _labels(self) -> dict[Block, str]:
        return {block: f"^{entity.name}" for entity, block in self._blocks.items()}

    @cached_property
    def _aliases(self) -> dict[str, tuple[int, int]]:
        return {alias.name: alias.value for alias in self._surroundings.aliases}

    def _hole(self, thing: Hashable, name: str) -> str:
        if thing not in self._holes:
            self._holes[thing] = f"{HOLE}{len(self._names)}{HOLE}"
            self._names.append(name)
        return self._holes[thing]

    def _hole_of(self, value: Value) -> str:
        written = value.owner is None and re.compile(r"%[\w$.#-]+").match(self._text, value.offset)
        if written:  # a use under another spelling of an unknown type
            return self._named(written[0], value.offset, None)
        return self._hole(value, value.name or f"%_{len(self._names)}")

    def _named(self, name: str, offset: int, op: Operation | None) -> str:
        found = self._index.at(offset)
        if found is None:
            return name
        entity, member = found[1], int(name.partition("#")[2] or 0)
        if entity in self._blocks:
            return self.successor(self._blocks[entity])
        if member < len(entity.values):
            return self._hole(entity.values[member], name)
        is_declaration = op and op.parent_op is self._part.module and not op.regions
        return self._hole((entity, member, op if is_declaration else None), name)

    def _respaced(self, start: int, end: int, op: Operation | None = None) -> str:
        def spell(token: str, offset: int) -> str:
            if token[0] in "%^":
                return self._named(token, offset, op)
            return self._token(self._text, token, offset)

        return respaced(self._text, start, end, spell)

    def _unknown(self, text: str) -> str:
        """A type or an attribute that is carried as text, with the aliases in it."""
        return respaced(text, 0, len(text), partial(self._token, text))

    def _token(self, text: str, token: str, offset: int) -> str:
        is_alias = token[0] in "#!" and "." not in token and token in self._aliases
        if is_alias and not text.startswith("<", offset + len(token)):
            return self._expansion(token)
        if token.startswith("dense") and "<" in token:
            return self._elements(token)
        self._tokens.add(token)
        return token if len(token) <= _LONGEST_TOKEN else digest(token.encode())

    def _expansion(self, alias: str) -> str:
        if alias not in self._expansions:
            self._expansions[alias] = alias  # for one that holds itself
            text = self._respaced(*self._aliases[alias])
            self._expansions[alias] = text if len(text) <= _LONGEST_ALIAS else digest(text.encode())
        return self._expansions[alias]

    def _elements(self, token: str) -> str:
        from padopt.editing.attributes import read_attribute

        end = next(found.start() for found in _END.finditer(token) if found[0] == ">")
        body, type_ = token[:end], token[end + 1 :]
        type_ = re.sub(
            r"[!#][\w$-]++(?![.<])",
            lambda alias: self._expansion(alias[0]) if alias[0] in self._aliases else alias[0],
            type_,
        )
        with suppress(ValueError):
            return self.attr(read_attribute(f"{body}>{type_}", self._registry))
        kind, _, elements = _SPACE.sub(r"\1", body).partition("<")
        resources = self._part.module.resources
        if resources and elements in resources.blobs:
            elements = digest(resources.blobs[elements])
        elements = elements if len(elements) <= _LONGEST_TOKEN else digest(elements.encode())
        return f"{kind}<{elements}>{''.join(type_.split()).replace(':', ' : ', 1)}"
