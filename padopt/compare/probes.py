"""The trials that follow the ordinary ones: corner data, and sizes that are large or empty."""

from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from math import prod
from random import Random

from padopt.compare.corners import Corner
from padopt.compare.search import BOUND, NUMBER, SIZE, Space, Trial
from padopt.ir.types import INDEX, FloatType

_FEW, _TURNS_ON_FEW = 8, 12
_PAST_A_BYTE, _LARGEST_SIZE = 259, 1 << 14


def corner_trials(space: Space, valid: Sequence[Trial], has_sums: bool) -> Iterator[Trial]:
    """Trials near the `valid` ones, with the data and the sizes that `Space.starts` never has."""
    random = Random(valid[0].seed)
    data = _corner_data(space, valid[0], has_sums, random)
    sizes = _corner_sizes(space, max(valid, key=lambda trial: len(set(trial.numbers))), random)
    for pair in zip_longest(data, sizes):
        yield from filter(None, pair)


def _corner_data(space: Space, trial: Trial, has_sums: bool, random: Random) -> Iterator[Trial]:
    corners = [Corner.MENTIONED, Corner.LOW, Corner.HIGH]
    if any(isinstance(element, FloatType) for element in space.elements):
        # Lowerings add products with padding to a sum, which is right for finite data only.
        is_ieee = space.arithmetic.takes_nan and not has_sums
        corners += [*[Corner.SPECIAL] * is_ieee, Corner.TINY]
    elif all(element is INDEX for element in space.elements):
        return
    for turn in range(_TURNS_ON_FEW if max(map(prod, space.shapes(trial))) <= _FEW else 2):
        for corner in corners:
            if not turn or corner in (Corner.MENTIONED, Corner.SPECIAL):
                yield trial._replace(style=corner, seed=random.getrandbits(32))


def _corner_sizes(space: Space, trial: Trial, random: Random) -> Iterator[Trial]:
    """All sizes change together, and then each group of equal ones."""
    groups: dict[int, list[int]] = {}
    for i, (knob, number) in enumerate(zip(space.knobs, trial.numbers, strict=True)):
        if knob.kind == SIZE or (knob.kind == NUMBER and space.types[knob.argument] is INDEX):
            groups.setdefault(number, []).append(i)
    mentioned = [n for n in reversed(space.landmarks) if 4 < n <= _LARGEST_SIZE][:4]
    tiles = [2 * n + 3 for n in mentioned[:2]]
    changes = [
        [(i, size) for i in group]
        for size in dict.fromkeys([*tiles, *mentioned, _PAST_A_BYTE])
        for group in dict.fromkeys([tuple(chain(*groups.values())), *map(tuple, groups.values())])
        if group
    ]
    extents = sorted({n for shape in space.shapes(trial) for n in shape}, reverse=True)[:2]
    bounds = [i for i, knob in enumerate(space.knobs) if knob.kind == BOUND]
    changes[:0] = [[(i, extent) for i in bounds] for extent in extents if bounds]
    for change in changes:
        if space.is_sound(turned := trial.turned(change)):
            yield turned._replace(seed=random.getrandbits(32))
    for group in groups.values() if space.arithmetic.takes_empty else ():
        if empty := [(i, 0) for i in group if space.knobs[i].kind == SIZE]:
            yield trial.turned(empty)
