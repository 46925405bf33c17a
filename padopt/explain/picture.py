"""A small picture of a pad's source inside its border."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.explain.data import Padded
from padopt.lint.formulas import Formula

SOURCE, BORDER, UNKNOWN = "#", ".", "?"

_MOST_ROWS, _MOST_COLUMNS = 10, 24
_CELLS_FOR_UNKNOWN_SIZE = 3


class Picture(NamedTuple):
    """`dims` run down and across. With `to_scale`, each cell is one element."""

    rows: list[str]
    dims: list[int]
    to_scale: bool


def draw(padding: Sequence[Padded]) -> Picture | None:
    """Of at most two dimensions, padded ones first. None if an amount is negative."""
    numbers = [number for row in padding for number in _parts(row) if isinstance(number, int)]
    if not padding or min(numbers, default=0) < 0:
        return None
    by_interest = sorted(padding, key=lambda row: ((row["low"], row["high"]) != (0, 0), row["dim"]))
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
    parts = _parts(row)
    total = sum(part for part in parts if isinstance(part, int))
    cells = []
    for part, mark in zip(parts, (BORDER, SOURCE, BORDER), strict=True):
        if not isinstance(part, int):
            cells.append(SOURCE * _CELLS_FOR_UNKNOWN_SIZE if mark == SOURCE else UNKNOWN)
        elif part:
            cells.append(mark * (part if total <= most else max(1, part * most // total)))
    return "".join(cells), total <= most and all(isinstance(part, int) for part in parts)
