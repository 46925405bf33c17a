"""Where each value, block, symbol and alias of a chunk is written.

The IR gives the definitions and the scopes, and the text gives the names. So the index costs the
parser nothing, and covers the ops that were only skimmed.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator

from padopt.ir import Operation, Region, Value
from padopt.ir.extents import Extents
from padopt.ir.symbols import symbol_name
from padopt.syntax.tokens import symbol_text, unquote
from padopt.text.source import Chunk
from padopt.text.spans import Span

VALUE, BLOCK, SYMBOL, ATTRIBUTE_ALIAS, TYPE_ALIAS = "%^@#!"

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_NAME = re.compile(
    rf"""//.* | \bsym_name\s*+=\s*+(?P<quoted>{_STRING}) | {_STRING}
      | (?P<name> [%^](?:\d++|[\w$.-]++) | @(?:[A-Za-z_][\w$.]*+|{_STRING}) | [#!][\w$-]++(?![.<]) )
        (?:\#\d++)?""",
    re.ASCII | re.VERBOSE,
)
_match_label_end = re.compile(r"\s*+(?:\((?:[^()]++|\([^()]*+\))*+\))?\s*+:").match
_FUNCTION_LIKE = re.compile(r"\.\w*func")
_FUNCTION = re.compile(r"\w+\.func")
_match_equals = re.compile(r"\s*+=").match
_match_declared = re.compile(
    rf"[\w.$]++(?:\s++(?:\w++|{_STRING}))*+\s*+(@(?:[\w$.]++|{_STRING}))(?!\s*+::)", re.ASCII
).match


class Entity:
    """One named thing. Its `kind` is its sigil, which `name` is without.

    `scope` is the chain of regions, or of symbol tables, from the outermost to its own. `values`
    are those of a result group, and `op` defines a symbol. At `doubtful` is a name that may mean
    this symbol or another.
    """

    def __init__(self, kind: str, name: str, scope: tuple[object, ...]) -> None:
        self.kind = kind
        self.name = name
        self.scope = scope
        self.definition: Span | None = None
        self.occurrences: list[Span] = []
        self.values: list[Value] = []
        self.op: Operation | None = None
        self.doubtful: int | None = None

    def clashes_with(self, other: "Entity") -> bool:
        """Whether the two can't have one name. Only values are seen from the scopes inside."""
        depth = min(len(self.scope), len(other.scope)) if self.kind == VALUE else None
        return self.kind == other.kind and self.scope[:depth] == other.scope[:depth]


class SourceIndex:
    def __init__(self, chunk: Chunk, module: Operation) -> None:
        self.text = chunk.source.text
        self.module = module
        operations = list(module.walk())
        self.extents = Extents(operations[1:])
        self.entities: list[Entity] = []
        self._defined_at: dict[int, Entity] = {}
        self._tables: dict[tuple[str, object, str], list[Entity]] = {}
        self._symbols: dict[str, list[Entity]] = {}
        self._undefined: dict[tuple[str, object, str], Entity] = {}
        names = list(_NAME.finditer(self.text, chunk.start, chunk.end))
        for op in operations:
            self._define_values(op)
        self._define_symbols(operations[1:])
        for found in names:
            self._define_by_text(found)
        self._found: list[tuple[Span, Entity]] = []
        for found in names:
            if found.lastgroup and (entity := self._resolve(found)):
                span = Span(*found.span(found.lastgroup))
                entity.occurrences.append(span)
                self._found.append((span, entity))
        self._starts = [span.start for span, _ in self._found]

    def at(self, offset: int) -> tuple[Span, Entity] | None:
        """The name that holds the offset, or ends at it."""
        index = bisect_right(self._starts, offset)
        return self._found[index - 1] if index and offset <= self._found[index - 1][0].end else None

    # Definitions

    def _add(self, kind: str, name: str, scope: tuple[object, ...], span: Span) -> Entity:
        entity = self._defined_at[span.start] = Entity(kind, name, scope)
        entity.definition = span
        self.entities.append(entity)
        self._tables.setdefault((kind, scope[-1] if scope else None, name), []).append(entity)
        return entity

    def _define_values(self, op: Operation) -> None:
        """Ops come outermost first, so a name that is visible from outside is already known."""
        for region in op.regions:
            scope = _regions_around(region)
            for block in region.blocks:
                results = [result for each in block.operations for result in each.results]
                for value in (*block.arguments, *results):
                    name = (value.name or "").partition("#")[0]
                    if not name or not self.text.startswith(name, value.offset):
                        continue
                    entity = self._defined_at.get(value.offset)
                    if entity and entity.scope != scope:  # a header's name, in another region
                        self._tables.setdefault((VALUE, region, name[1:]), []).append(entity)
                        continue
                    is_guess = op.opaque and value.owner is block
                    if is_guess and self._visible(name[1:], scope[:-1], value.offset):
                        continue  # an operand in the header; renaming both alike is right anyway
                    span = Span(value.offset, value.offset + len(name))
                    (entity or self._add(VALUE, name[1:], scope, span)).values.append(value)

    def _define_symbols(self, operations: list[Operation]) -> None:
        """An unknown op that starts with a symbol defines it, unless a likelier one does."""
        declarations = [each for op in operations for each in self._declaration(op)]
        certain = {name for op, name, _ in declarations if _surely_defines(op)}
        for op, name, span in declarations:
            is_taken = name in certain or (SYMBOL, op.parent_op, name) in self._tables
            if _surely_defines(op) or not (is_taken or "call" in op.name or _is_in_code(op)):
                entity = self._add(SYMBOL, name, tuple(reversed([*op.ancestors()])), span)
                entity.op = op
                self._symbols.setdefault(name, []).append(entity)
            elif not ("call" in op.name or _is_in_code(op)):
                # In an op of its own name, it may as well define a second symbol as use that one.
                for outer in self._symbols.get(name, ()):
                    outer.doubtful = span.start if outer.op is op.parent_op else outer.doubtful

    def _declaration(self, op: Operation) -> Iterator[tuple[Operation, str, Span]]:
        text, name = self.text, symbol_name(op)
        if name is None and not (op.opaque and not op.results):
            return
        header = _match_declared(text, op.offset, op.end)
        if header and name in (None, symbol_text(header[1])):
            yield op, symbol_text(header[1]), Span(*header.span(1))
        elif name is not None:
            for found in _NAME.finditer(text, op.offset, op.end):
                is_it = found["quoted"] and unquote(found["quoted"]) == name
                if is_it and self.extents.op_at(found.start()) is op:
                    yield op, name, Span(*found.span("quoted"))
                    return

    def _define_by_text(self, found: re.Match[str]) -> None:
        written, span = found["name"] or " ", Span(*found.span("name"))
        if written[0] in (ATTRIBUTE_ALIAS, TYPE_ALIAS):
            if _match_equals(self.text, span.end) and not self.extents.op_at(span.start):
                self._add(written[0], written[1:], (), span)
        elif written[0] == BLOCK and _match_label_end(self.text, span.end):
            owner = self.extents.op_at(span.start) or self.module
            if region := self._region_at(owner, span.start):
                self._add(BLOCK, written[1:], (region,), span)

    def _region_at(self, owner: Operation, offset: int) -> Region | None:
        """The region of `owner` in which a label stands."""
        following = self.extents.op_after(offset)
        if following and following.parent and following.parent_op is owner:
            return following.parent.parent
        return owner.regions[-1] if owner.regions else None

    # Uses

    def _resolve(self, found: re.Match[str]) -> Entity | None:
        offset = found.start(found.lastgroup or 0)
        if (entity := self._defined_at.get(offset)) or found["quoted"]:
            return entity
        kind, name = found["name"][0], found["name"][1:]
        op = self.extents.op_at(offset)
        region = op.parent.parent if op and op.parent else None
        scope: tuple[object, ...] = ()
        if kind == VALUE:
            scope = _regions_around(region) if region else ()
            # A loop's header may use what it defines, as in `(%i) = (0) to (%i)`.
            entity = self._visible(name, scope, offset)
        elif kind == SYMBOL:
            name = symbol_text(found["name"])
            entity = self._symbol(name, op, offset)
        else:
            scope = (region,) if kind == BLOCK else ()
            entity = _nearest(self._tables.get((kind, region if scope else None, name), []), offset)
        key = kind, scope[-1] if scope else None, name
        if entity is None and key not in self._undefined:
            self._undefined[key] = Entity(kind, name, scope)
            self.entities.append(self._undefined[key])
        return entity or self._undefined[key]

    def _visible(self, name: str, scope: tuple[object, ...], offset: int) -> Entity | None:
        for region in reversed(scope):
            if entities := self._tables.get((VALUE, region, name)):
                return _nearest(entities, offset)
        return None

    def _symbol(self, name: str, user: Operation | None, offset: int) -> Entity | None:
        tables: list[Operation | None] = [*user.ancestors(), user] if user else [self.module]
        before = self.text[self._found[-1][0].end : offset] if self._found else ""
        if is_nested := before.strip() == "::":
            outer = self._found[-1][1].op
            tables = [*outer.walk()] if outer else []
        for table in tables:
            if entities := self._tables.get((SYMBOL, table, name)):
                return _nearest(entities, offset)
            is_own = table is user or is_nested
            if user and table and table.parent and _is_sealed(table) and not is_own:
                break
        return self._closest(name, user, offset) if user and not is_nested else None

    def _closest(self, name: str, user: Operation, offset: int) -> Entity | None:
        """A foreign op may look its symbols up anywhere, such as in its parent's other children."""
        for around in user.ancestors() if user.is_foreign else ():
            inside = [each for each in self._symbols.get(name, ()) if around in each.scope]
            if len(inside) == 1:
                return inside[0]
            for entity in inside:
                entity.doubtful = offset
            if inside or _is_sealed(around):
                break
        return None


def _is_sealed(table: Operation) -> bool:
    """A known symbol table hides what is outside it."""
    return table.is_understood and table.definition is not None and table.definition.symbol_table


def _surely_defines(op: Operation) -> bool:
    parent = op.parent_op
    is_in_table = bool(parent and parent.definition and parent.definition.symbol_table)
    is_function = bool(_FUNCTION.fullmatch(op.name))
    return symbol_name(op) is not None or is_in_table or is_function or bool(op.regions)


def _is_in_code(op: Operation) -> bool:
    return bool(op.operands) or any(_FUNCTION_LIKE.search(each.name) for each in op.ancestors())


def _regions_around(region: Region) -> tuple[Region, ...]:
    ops = [region.parent, *region.parent.ancestors()] if region.parent else []
    outer = [op.parent.parent for op in ops if op.parent and op.parent.parent]
    return (*reversed(outer), region)


def _nearest(entities: list[Entity], offset: int) -> Entity | None:
    """A snippet may define a name again."""
    earlier = [each for each in entities if each.definition and each.definition.start < offset]
    return earlier[-1] if earlier else entities[0] if entities else None
