"""A longest common subsequence. difflib finds a shorter one, and slowly, where lines repeat."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence

Pairs = list[tuple[int, int]]

_MOST_CELLS = 1 << 30  # of the table, which takes a bit for each


def common(old: Sequence[Hashable], new: Sequence[Hashable]) -> Pairs:
    """The positions of the items that stay, in order."""
    if old == new:
        return [(n, n) for n in range(len(old))]
    shared = set(old) & set(new)
    ours, theirs = ([n for n, item in enumerate(side) if item in shared] for side in (old, new))
    pairs = _in_pieces([old[n] for n in ours], [new[n] for n in theirs])
    return [(ours[a], theirs[b]) for a, b in pairs]


def gaps(pairs: Pairs, old_count: int, new_count: int) -> Iterator[tuple[range, range]]:
    """The positions between the pairs, on either side."""
    old_start = new_start = 0
    for a, b in [*pairs, (old_count, new_count)]:
        if old_start < a or new_start < b:
            yield range(old_start, a), range(new_start, b)
        old_start, new_start = a + 1, b + 1


def _in_pieces(old: list[Hashable], new: list[Hashable]) -> Pairs:
    """Huge sequences are cut at the item nearest to the middle that each has just once."""
    if len(old) * len(new) <= _MOST_CELLS:
        return _by_table(old, new)
    ours, theirs = Counter(old), Counter(new)
    a, b = len(old) // 2, len(new) // 2
    middle = range(a // 2, a + a // 2)
    if single := [n for n in middle if ours[old[n]] == theirs[old[n]] == 1]:
        a = min(single, key=lambda n: abs(n - len(old) // 2))
        b = new.index(old[a])
    rest = _in_pieces(old[a:], new[b:])
    return [*_in_pieces(old[:a], new[:b]), *[(a + i, b + j) for i, j in rest]]


def _by_table(old: list[Hashable], new: list[Hashable]) -> Pairs:
    """Each row of the usual table is one integer, whose zero bits are where the length grows."""
    width = len(new)
    places: dict[Hashable, int] = {}
    for bit, item in enumerate(reversed(new)):
        places[item] = places.get(item, 0) | 1 << bit
    rows = [everything := (1 << width) - 1]
    for item in reversed(old):
        matched = rows[-1] & places.get(item, 0)
        rows.append((rows[-1] + matched | rows[-1] - matched) & everything)
    rows.reverse()

    def length(a: int, b: int) -> int:
        return width - b - (rows[a] & everything >> b).bit_count()

    pairs: Pairs = []
    a = b = 0
    while a < len(old) and b < width:
        if old[a] == new[b]:
            pairs.append((a, b))
            a, b = a + 1, b + 1
            continue
        # Skipping as far as costs nothing keeps a change in one piece.
        left = length(a, b)
        while a < len(old) and length(a + 1, b) == left:
            a += 1
        while b < width and length(a, b + 1) == left:
            b += 1
    return pairs
