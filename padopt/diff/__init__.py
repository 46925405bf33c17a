"""`padopt diff`: two files as listings, their values paired, and the lines that then differ."""

import re
from collections.abc import Iterator
from itertools import count

from padopt.diff.alignment import common, gaps
from padopt.diff.listing import Line, Listing
from padopt.diff.pairing import pair_values
from padopt.diff.weights import DIGEST, summary

Change = tuple[range, range]

_SYMBOL = re.compile(r' *[\w.]+(?: \w+)? @(?:[\w$.]+|"[^"]*")')


def hunks(old: Listing, new: Listing, context: int = 3) -> Iterator[str]:
    """The lines of a unified diff after its header, as byte text. Values have the old names."""
    before = [(line.shape, *line.values) for line in old.lines]
    if before == [(line.shape, *line.values) for line in new.lines]:
        return
    olds = pair_values(old, new)
    after = [(line.shape, *[olds.get(each, ~each) for each in line.values]) for line in new.lines]
    names, headings = _new_names(old, new, olds), _headings(old)
    for changes in _grouped(gaps(common(before, after), len(before), len(after)), context):
        (first, new_first), (last, new_last) = changes[0], changes[-1]
        lead, trail = min(context, first.start), min(context, len(before) - last.stop)
        ours = range(first.start - lead, last.stop + trail)
        theirs = range(new_first.start - lead, new_last.stop + trail)
        yield f"@@ -{_extent(old, ours)} +{_extent(new, theirs)} @@{headings[first.start]}"
        done = ours.start
        for removed, added in changes:
            yield from (f" {line.text(old.names)}" for line in old.lines[done : removed.start])
            yield from (f"-{old.lines[n].text(old.names)}" for n in removed)
            outgoing = _by_blanked_shape([old.lines[n] for n in removed])
            for line in [new.lines[n] for n in added]:
                yield f"+{line.text(names)}"
                if partners := outgoing.get(re.sub(DIGEST, "", line.shape)):
                    yield from _changed_weights(old, partners.pop(0), new, line)
            done = removed.stop
        yield from (f" {line.text(old.names)}" for line in old.lines[done : ours.stop])


def _new_names(old: Listing, new: Listing, olds: dict[int, int]) -> list[str]:
    """An added value keeps its name, unless that means another value in the old file."""
    taken = {name.partition("#")[0] for name in old.names}
    spare = (f"new{n}" for n in count() if f"%new{n}" not in taken)
    names, stem = [], ""
    for value, name in enumerate(new.names):
        group, mark, member = name.partition("#")
        if value not in olds and group in taken:
            stem = stem if stem and member not in ("", "0") else next(spare)
            name = f"{group[0]}{stem}{mark}{member}"
        names.append(old.names[olds[value]] if value in olds else name)
    return names


def _grouped(changes: Iterator[Change], context: int) -> list[list[Change]]:
    groups: list[list[Change]] = []
    for change in changes:
        if not groups or change[0].start - groups[-1][-1][0].stop > 2 * context:
            groups.append([])
        groups[-1].append(change)
    return groups


def _extent(listing: Listing, lines: range) -> str:
    first = lines.start if lines else lines.start - 1
    return f"{listing.line_number(first) if first >= 0 else 0},{len(lines)}"


def _headings(listing: Listing) -> list[str]:
    """The symbol that each line is in, and none for the end."""
    headings, around = [], [(-1, "")]
    for line in listing.lines:
        while around[-1][0] >= line.indent + line.shape.endswith(":"):
            around.pop()
        headings.append(around[-1][1])
        if line.shape.endswith("{") and (found := _SYMBOL.match(line.shape)):
            around.append((line.indent, f" {found[0].lstrip()}"))
    return [*headings, ""]


def _by_blanked_shape(lines: list[Line]) -> dict[str, list[Line]]:
    """Of those that have weights."""
    found: dict[str, list[Line]] = {}
    for line in lines:
        if (blanked := re.sub(DIGEST, "", line.shape)) != line.shape:
            found.setdefault(blanked, []).append(line)
    return found


def _changed_weights(old: Listing, was: Line, new: Listing, now: Line) -> Iterator[str]:
    for ours, theirs in zip(
        re.findall(DIGEST, was.shape), re.findall(DIGEST, now.shape), strict=False
    ):
        before = [w for text, w in old.weights.get(ours, {}).items() if text in was.shape]
        after = [w for text, w in new.weights.get(theirs, {}).items() if text in now.shape]
        if ours != theirs and before and after and (words := summary(before[0], after[0])):
            yield f"\\ {words}"
