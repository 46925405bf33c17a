"""The whole program as it was at each dump of a pass log.

A dump of one function is put in that function's place in the last dump of the whole module.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from padopt.compare.sides import Side
from padopt.execute.program import Program
from padopt.ir import Operation
from padopt.ir.symbols import symbol_name
from padopt.project.snippets.pass_log import Dump
from padopt.schema import Registry
from padopt.text.diagnostics import Fault
from padopt.text.source import Source
from padopt.verify.reading import read_valid

_SYMBOL = re.compile(
    r"""\s*(?:[#!].*\s+)*+(?:[\w.]+(?: \w+)? @(?:"(?P<quoted>[^"\n]*)"|(?P<bare>[\w$.-]+))"""
    r"""|"[\w.]+"\(\).*?\bsym_name = "(?P<generic>[^"\n]*)")"""
)


class Piece(NamedTuple):
    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def symbol(self) -> str | None:
        """That of the op with which printed IR starts."""
        found = _SYMBOL.match(self.source.text, self.start, self.end)
        return found[found.lastindex or 0] if found else None


class Unreadable(Exception):
    """`fault` is about `source`."""

    def __init__(self, fault: Fault, source: Source) -> None:
        super().__init__(str(fault))
        self.fault, self.source = fault, source


class States:
    """State `n` is the program at dump `n`, and state -1 the earliest that is known."""

    def __init__(
        self, first: Source | None, log: Source, dumps: Sequence[Dump], registry: Registry
    ) -> None:
        self._registry = registry
        self._pieces = [Piece(log, *dump.span) for dump in dumps]
        self.symbols = [piece.symbol for piece in self._pieces]
        modules = [n for n, dump in enumerate(dumps) if dump.is_module]
        self._base = None if first is None else Piece(first, 0, len(first.text))
        if self._base is not None:
            root = symbol_name(self._module([self._base]))
        else:
            root = self.symbols[modules[0]] if modules else None
        self._whole = [n for n in modules if self.symbols[n] in (root, None)]
        self._outdated = {n for n in self._whole if not dumps[n].is_after}
        self._spans: dict[Piece, dict[str | None, tuple[int, int]]] = {}
        self.blobs: dict[str, bytes] = {}

    def is_whole(self, number: int) -> bool:
        return number in self._whole

    def parts(self, number: int) -> list[Piece]:
        """The module's text, and then those of the ops that have changed since."""
        last = max((n for n in self._whole if n <= number), default=-1)
        base = self._pieces[last] if last >= 0 else self._base
        changed: dict[str | None, Piece] = {}
        if base is None or (last in self._outdated and last < number):
            # No dump shows what the last pass on the module left. So each function is taken from
            # its own first dump since, and the rest from the next dump of the module.
            end = min((n for n in self._whole if n > last), default=len(self._pieces))
            changed = {self.symbols[n]: self._pieces[n] for n in reversed(range(last + 1, end))}
            base = next(iter(self._pieces[end:]), base or self._pieces[0]._replace(start=0, end=0))
        changed |= {self.symbols[n]: self._pieces[n] for n in range(last + 1, number + 1)}
        changed.pop(None, None)
        return [base, *changed.values()]

    def side(self, number: int) -> Side:
        """Raises `Unreadable`."""
        pieces = self._pieces_of(number)
        module = self._module(pieces)
        # A log may leave out the weights that the input has.
        if module.resources is not None:
            self.blobs = module.resources.blobs = self.blobs | module.resources.blobs
        return Side(Program(module), _locator(pieces))

    def text(self, number: int) -> tuple[Source, Callable[[int], tuple[Source, int]]]:
        """The program's text, and where each offset of it was read."""
        pieces = self._pieces_of(number)
        return Source("", "".join([piece.text for piece in pieces])), _locator(pieces)

    def _pieces_of(self, number: int) -> list[Piece]:
        base, *changed = self.parts(number)
        return self._spliced(base, changed) if changed else [base]

    def _spliced(self, base: Piece, changed: Sequence[Piece]) -> list[Piece]:
        if base.start == base.end:
            return list(changed)
        if base not in self._spans:
            ops = sorted(self._module([base]).walk(), key=lambda op: -len(list(op.ancestors())))
            self._spans[base] = {symbol_name(op): (op.start, op.end) for op in ops if op.parent}
        spans = self._spans[base]
        pieces, done = [], 0
        rows = [(spans[piece.symbol], piece) for piece in changed if piece.symbol in spans]
        for (start, _), _ in rows[:1]:  # a function that the module lacks goes beside another
            rows += [((start, start), piece) for piece in changed if piece.symbol not in spans]
        for (start, end), piece in sorted(rows, key=lambda row: row[0]):
            if start >= done:
                pieces += [Piece(base.source, base.start + done, base.start + start), piece]
                done = end
        return [*pieces, base._replace(start=base.start + done)]

    def _module(self, pieces: Sequence[Piece]) -> Operation:
        source = Source("", "".join([piece.text for piece in pieces]))
        try:
            return read_valid(source.chunks()[0], self._registry)
        except Fault as fault:
            error = fault.diagnostic
            origin, offset = _locator(pieces)(error.offset)
            raise Unreadable(Fault(error.message, offset), origin) from None


def _locator(pieces: Sequence[Piece]) -> Callable[[int], tuple[Source, int]]:
    starts = [0, *accumulate([piece.end - piece.start for piece in pieces[:-1]])]

    def locate(offset: int) -> tuple[Source, int]:
        number = bisect_right(starts, offset) - 1
        return pieces[number].source, pieces[number].start + offset - starts[number]

    return locate
