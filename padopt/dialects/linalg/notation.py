"""The shorthand in which named ops give their indexing maps, such as `mnk: mk,kn,mn`.

The loops come first, then the loops that index each operand; a scalar has none. A capital is an
offset in a window: with loops `h` and `H`, an `h` in the first operand is `h * stride + H *
dilation`. Loops that the output lacks are reductions.
"""

from functools import lru_cache

from padopt.dialects.linalg.structured import CACHE_SIZE, Maps
from padopt.ir.affine import AffineExpr, AffineMap, Dim


def window_rank(notation: str) -> int:
    return sum(map(str.isupper, notation.partition(":")[0]))


@lru_cache(CACHE_SIZE)
def maps_for(notation: str, strides: tuple[int, ...] = (), dilations: tuple[int, ...] = ()) -> Maps:
    """A stride or dilation that isn't given is 1."""
    loops, _, operands = notation.partition(": ")
    dims: dict[str, AffineExpr] = {letter: Dim(i) for i, letter in enumerate(loops)}
    windowed = dict(dims)
    for number, offset in enumerate(filter(str.isupper, loops)):
        position = offset.lower()
        stride, dilation = (steps[number] if steps else 1 for steps in (strides, dilations))
        windowed[position] = dims[position] * stride + dims[offset] * dilation
    return tuple(
        AffineMap(len(loops), 0, tuple([(dims if number else windowed)[x] for x in letters]))
        for number, letters in enumerate(operands.split(","))
    )
