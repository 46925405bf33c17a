"""Matches an op's text against a format of which some parts can't be read.

Such a part is a gap: it may stand for any run of tokens. Every way to fill the gaps is tried, so
an error means that no C++ at all could make the text fit the rest of the format.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from padopt.ir import Operation, Region
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.groups import Custom, Group, Oilist, Space
from padopt.syntax.formats.parts import Found, Operands, Part, Regions
from padopt.syntax.policy import Doubt
from padopt.syntax.reader import Reader
from padopt.syntax.tokens import Ref
from padopt.text.diagnostics import Fault

_MOST_STEPS = 4000
_find_tokens = re.compile(
    r'//[^\n\0]*+|("(?:[^"\\\n\0]|\\.)*+"|->|[%^][\w$.-]++(?:#\d++)?|[@#!]?[\w$.]++|[^\s\0])',
    re.ASCII,
).search


class TooManyWays(Exception):
    pass


class Match:
    """One way to read the text, up to `end`. `gaps` pairs each unread part with its SSA names."""

    def __init__(self, op: Operation) -> None:
        self.found = Found(Operation(op.name, op.definition, op.offset))
        self.gaps: list[tuple[Part, list[Ref]]] = []
        self.end = 0

    def copy(self) -> "Match":
        twin, found = Match(self.found.op), self.found
        twin.found.op.attributes = dict(found.op.attributes)
        twin.found.refs, twin.found.types = dict(found.refs), dict(found.types)
        twin.found.dictionary, twin.gaps = found.dictionary, list(self.gaps)
        return twin

    def skip(self, part: Part, names: list[Ref]) -> None:
        self.gaps.append((part, names))
        outputs = part.outputs if isinstance(part, Custom) else []
        groups = [each for each in outputs if isinstance(each, Operands | Regions)]
        if len(names) == len(groups) == 1 and groups[0].kind == "operand":
            self.found.refs[groups[0].name] = names


class Matcher:
    """For the text from `start` to `end`. `regions` have been read, and are passed over.

    `furthest` is the fault of the attempt that got furthest.
    """

    def __init__(
        self, reader: Reader, op: Operation, end: int, regions: Mapping[int, tuple[Region, int]]
    ) -> None:
        self._reader, self._op, self._end, self._regions = reader, op, end, regions
        self._steps = 0
        self._balanced = True
        self.furthest: Fault | None = None

    def matches(self, parts: Sequence[Part], start: int, balanced: bool) -> Iterator[Match]:
        """A gap that isn't `balanced` may leave a bracket open. Raises `TooManyWays`."""
        self._balanced = balanced
        return self._match(parts, start, Match(self._op))

    def _match(self, parts: Sequence[Part], position: int, match: Match) -> Iterator[Match]:
        cursor = Cursor(self._reader, position, self._op)
        for place, part in enumerate(parts):
            self._steps += 1
            if self._steps > _MOST_STEPS:
                raise TooManyWays
            before, rest = cursor.end, parts[place + 1 :]
            try:
                instead = self._read(part, cursor, match.found)
            except Fault as fault:
                if not self.furthest or fault.diagnostic.offset >= self.furthest.diagnostic.offset:
                    self.furthest = fault
                return
            except Doubt:
                if isinstance(part, Group):
                    yield from self._match([*part.otherwise, *rest], before, match.copy())
                    rest, part = [*part.rest, *rest], part.first
                for end, names in self._gap_ends(before):
                    (twin := match.copy()).skip(part, names)
                    yield from self._match(rest, end, twin)
                return
            if instead:
                yield from self._match([*instead, *rest], cursor.end, match)
                return
        match.end = cursor.end
        yield match

    def _read(self, part: Part, cursor: Cursor, found: Found) -> Sequence[Part]:
        """The parts that come next, if this one chooses among some."""
        if isinstance(part, Group) and isinstance(part.first, Regions):
            return [part.first, *part.rest] if cursor.is_at("{") else part.otherwise
        if isinstance(part, Group) and isinstance(part.first, Group):
            raise Doubt
        if isinstance(part, Group):
            return part.rest if part.first.try_read(cursor, found) else part.otherwise
        if isinstance(part, Oilist):
            taken = (parts for word, parts in part.clauses if word.try_read(cursor, found))
            return next(([*parts, part] for parts in taken), [])
        if isinstance(part, Regions):
            self._pass_regions(cursor, part.is_list)
        elif not isinstance(part, Space):
            part.read(cursor, found)
        return []

    def _pass_regions(self, cursor: Cursor, is_list: bool) -> None:
        def pass_region() -> None:
            if not cursor.is_at("{"):
                raise cursor.missing("expected '{' to begin a region")
            ends = (
                end for end, _ in self._gap_ends(cursor.position, True) if end > cursor.position
            )
            cursor.advance(next(ends, self._end))

        if not is_list:
            pass_region()
        elif cursor.is_at("{"):
            cursor.separated(pass_region)

    def _gap_ends(self, position: int, balanced: bool = False) -> Iterator[tuple[int, list[Ref]]]:
        """Each place where a gap that starts here may end, and the SSA names up to there."""
        text, depth, balanced = self._reader.text, 0, balanced or self._balanced
        names: list[Ref] = []
        yield position, []
        while (token := _find_tokens(text, position)) and token.start() < self._end:
            position = token.end()
            if token.start() in self._regions:
                position = self._regions[token.start()][1]
            elif token[0][0] == "%":
                names.append((token[0], token.start()))
            elif token[1]:
                depth += (token[0] in "([{<") - (token[0] in ")]}>")
            if balanced and depth < 0:
                return
            if token[1] and not (balanced and depth):
                yield position, list(names)
