"""A small picture of a pad's source inside its border."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.explain.data import Padded
from padopt.linter.formulas import Formula

SOURCE, BORDER, UNKNOWN = "#", ".", "?"

_MOST_ROWS, _MOST_COLUMNS = 10, 24
_CELLS_FOR_UNKNOWN_SIZE = 3


class Picture(NamedTuple):
    """`dims` run down and across. With `to_scale`, each cell is one element."""

    rows: list[str]
    dims: list[int]
    to_scale: bool


def is_padded(row: Padded) -> bool:
    return any((row["low"], row["high"], row["interior"]))


def draw(padding: Sequence[Padded], may_trim: bool = False) -> Picture | None:
    """Of at most two dimensions, padded ones first. None if an amount is wrongly negative."""
    numbers = [number for row in padding for number in _parts(row) if isinstance(number, int)]
    if not padding or (min(numbers, default=0) < 0 and not may_trim):
        return None
    by_interest = sorted(padding, key=lambda row: (is_padded(row), row["dim"]))
    shown = sorted(by_interest[-2:], key=lambda row: row["dim"])
    across, exact = _strip(shown[-1], _MOST_COLUMNS)
    down, also_exact = _strip(shown[0], _MOST_ROWS) if len(shown) > 1 else (SOURCE, True)
    rows = [" ".join(across if cell == SOURCE else cell * len(across)) for cell in down]
    dims = [row["dim"] for row in shown]
    return Picture(rows, dims, exact and also_exact) if across and down else None


def _parts(row: Padded) -> tuple[Formula, Formula, Formula]:
    return row["low"], row["size"], row["high"]


def _strip(row: Padded, most: int) -> tuple[str, bool]:
    """The cells along one dimension, and whether each stands for one element."""
    (low, size, high), interior, result = _parts(row), row["interior"], row["total"]
    if isinstance(result, int) and result <= most and (exact := _exact_strip(row, result)):
        return exact, True
    gap = (BORDER if isinstance(interior, int) else UNKNOWN) if interior else ""
    parts = [max(part, 0) if isinstance(part, int) else part for part in (low, size, high)]
    total = sum(part for part in parts if isinstance(part, int)) * (1 + len(gap))
    cells = []
    for part, mark in zip(parts, (BORDER, SOURCE, BORDER), strict=True):
        if not isinstance(part, int):
            count, mark = (_CELLS_FOR_UNKNOWN_SIZE, mark) if mark == SOURCE else (1, UNKNOWN)
        else:
            count = part if total <= most or not part else max(1, part * most // total)
        cells.append((gap if mark == SOURCE else "").join(mark * count))
    return "".join(cells), False


def _exact_strip(row: Padded, length: int) -> str | None:
    low, size, interior = row["low"], row["size"], row["interior"]
    if not (isinstance(low, int) and isinstance(size, int) and isinstance(interior, int)):
        return None
    places = range(low, low + size * (interior + 1), interior + 1)
    return "".join([SOURCE if index in places else BORDER for index in range(length)])
