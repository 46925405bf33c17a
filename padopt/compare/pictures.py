"""Where in an array the elements differ, in words and as a picture."""

import numpy as np

from padopt.execute.numbers import Data

_ROWS, _COLUMNS = 16, 48


def _runs(flags: Data) -> list[str]:
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    return [str(a) if b == a + 1 else f"{a} to {b - 1}" for a, b in edges.tolist()]


def _along(mask: Data, *dims: int) -> Data:
    return mask.any(tuple([dim for dim in range(mask.ndim) if dim not in dims]))


def describe(mask: Data) -> str:
    if mask.all():
        return "everywhere"
    parts = []
    for dim in range(mask.ndim):
        flags = _along(mask, dim)
        if not flags.all() and len(runs := _runs(flags)) <= 3:
            parts.append(f"{' and '.join(runs)} of dimension {dim}")
    if parts:
        return "at " + ", and ".join(parts)
    inner = mask[
        tuple([slice(1, -1) if d in _telling_dims(mask) else slice(None) for d in range(mask.ndim)])
    ]
    return "on the border" if inner.size and not inner.any() else "scattered"


def _telling_dims(mask: Data) -> list[int]:
    """The one or two along which the share of differing elements changes most."""
    dims = [dim for dim in range(mask.ndim) if mask.shape[dim] > 1]

    def spread(dim: int) -> tuple[float, int]:
        return float(np.ptp(mask.mean(tuple([d for d in range(mask.ndim) if d != dim])))), dim

    return sorted(sorted(dims, key=spread)[-2:])


def picture(mask: Data) -> tuple[str, ...]:
    """A caption, then rows in which `X` stands for elements of which some differ."""
    dims = _telling_dims(mask)
    if not dims or mask.all():
        return ()
    grid = np.atleast_2d(_along(mask, *dims))
    scales = [-(-size // most) for size, most in zip(grid.shape, (_ROWS, _COLUMNS), strict=True)]
    for axis, scale in enumerate(scales):
        grid = np.logical_or.reduceat(grid, np.arange(0, grid.shape[axis], scale), axis)
    caption = f"dimension {dims[-1]} across"
    caption = f"dimension {dims[0]} down, {caption}" if len(dims) > 1 else caption
    if scales != [1, 1]:
        caption += f", {scales[0]}x{scales[1]} elements to a mark"
    return (f"X differs; {caption}", *["".join(np.where(row, "X", ".")) for row in grid])
