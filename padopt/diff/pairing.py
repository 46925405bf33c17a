"""Decides which value of the new listing is which of the old.

Lines are then compared under this pairing, so a poor one makes a diff longer, and never wrong.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable

from padopt.diff.alignment import common, gaps
from padopt.diff.listing import Line, Listing

_REACH = 2  # lines on either side of where a line's partner is expected

Claim = tuple[bool, int, bool]
"""Whether the two lines are the same, how many uses agree, and whether the lines are aligned."""


def pair_values(old: Listing, new: Listing) -> dict[int, int]:
    """The old value for each new one that has one."""
    pairing = _Pairing(old.lines, new.lines)
    expected = 0
    for number, line in enumerate(old.lines):
        expected = pairing.place(number, expected) + 1 if line.defined else expected + 1
    olds = pairing.finish()
    taken = set(olds.values())
    spare = {name: value for value, name in enumerate(old.names) if value not in taken}
    for value, name in enumerate(new.names):
        if value not in olds and name in spare:
            olds[value] = spare.pop(name)
    return olds


def _in_context(lines: list[Line], origins: dict[int, int]) -> list[Hashable]:
    """Each line's shape, with those of its operands' lines and of the lines nested in it."""
    keys: list[Hashable] = []
    later: list[tuple[int, Hashable]] = []
    for line in reversed(lines):
        indent = line.indent
        parts: list[Hashable] = [line.shape, *[lines[origins[each]].shape for each in line.values]]
        while later and later[-1][0] > indent:
            parts.append(later.pop()[1])
        keys.append(hash(tuple(parts)))
        later.append((indent, keys[-1]))
    return keys[::-1]


class _Pairing:
    def __init__(self, old: list[Line], new: list[Line]) -> None:
        self._old, self._new = old, new
        old_origins, self._origins = (
            {value: n for n, line in enumerate(side) for value in line.defined}
            for side in (old, new)
        )
        pairs = common(_in_context(old, old_origins), _in_context(new, self._origins))
        self._aligned = dict(pairs)
        for ours, theirs in gaps(pairs, len(old), len(new)):
            alike = common([old[n].shape for n in ours], [new[n].shape for n in theirs])
            self._aligned.update((ours[a], theirs[b]) for a, b in alike)
        self._votes: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for a, b in self._aligned.items():
            for value, other in zip(old[a].values, new[b].values, strict=True):
                if old_origins[value] != a:
                    self._votes[value][other] += 1
        self._news: dict[int, int] = {}
        self._claims: dict[int, tuple[Claim, int]] = {}

    def place(self, number: int, expected: int) -> int:
        """Pairs the values that an old line defines, and gives the number of its new line."""
        line, aligned = self._old[number], self._aligned.get(number)
        voted = [self._origins[other] for value in line.defined for other in self._votes[value]]
        near = range(max(expected - _REACH, 0), min(expected + _REACH + 1, len(self._new)))
        claims = [
            (self._claim(line, self._new[n], n == aligned), -abs(n - expected), n)
            for n in {*voted, *near, *([] if aligned is None else [aligned])}
            if self._new[n].shape == line.shape and len(self._new[n].defined) == len(line.defined)
        ]
        for claim, _, partner in sorted(claims, reverse=True):
            pairs = list(zip(line.defined, self._new[partner].defined, strict=True))
            is_likely = claim[0] or partner == aligned
            if is_likely and all(self._is_stronger(claim, other) for _, other in pairs):
                for value, other in pairs:
                    self._pair(value, other, claim)
                return partner
        for value in line.defined:
            self._pair_by_uses(value)
        return expected

    def finish(self) -> dict[int, int]:
        """A leftover value goes with the one in its place, in a line that has a partner."""
        for number, line in reversed(list(enumerate(self._old))):
            known = [self._origins[self._news[each]] for each in line.defined if each in self._news]
            partner = known[0] if known else self._aligned.get(number)
            others = [] if partner is None else self._new[partner].values
            for value, other in zip(line.values, others, strict=False):
                if value not in self._news and other not in self._claims:
                    self._pair(value, other, (False, 0, False))
        return {other: value for value, other in self._news.items()}

    def _claim(self, line: Line, other: Line, is_aligned: bool) -> Claim:
        own = dict(zip(line.defined, other.defined, strict=True))
        is_same = [own.get(each, self._news.get(each)) for each in line.values] == other.values
        return is_same, sum([self._votes[a][b] for a, b in own.items()]), is_aligned

    def _is_stronger(self, claim: Claim, other: int) -> bool:
        return other not in self._claims or self._claims[other][0] < claim

    def _pair_by_uses(self, value: int) -> None:
        for other, count in self._votes[value].most_common():
            if self._is_stronger((False, count, False), other):
                return self._pair(value, other, (False, count, False))

    def _pair(self, value: int, other: int, claim: Claim) -> None:
        if other in self._claims:
            del self._news[self._claims[other][1]]
        self._news[value], self._claims[other] = other, (claim, value)
