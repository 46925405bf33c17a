"""Bounds on input, far above what real files need, so that no input exhausts time or memory."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

NESTING = 200
"""Regions inside regions, and types or attributes inside one another."""

AFFINE_DEPTH = 1_000
"""Operators on the longest path through one affine expression."""

LITERAL_DIGITS = 4_000
"""Digits in one integer or float literal."""

INTEGER_BITS = 14_000
"""Bits in an integer that is written in hex. Python refuses to print much longer ones."""

RESULTS = 100_000
"""Results bound by one op."""

EXPANSION = 5_000_000
"""Nodes in one type or attribute once its aliases are written out."""

FORMAT_LENGTH = 10_000
"""Characters in one format string."""

FORMAT_NESTING = 20
"""Groups and directives inside one another, in a format string."""

PACK_BYTES = 64_000_000
"""The size of a pack."""

_FRAMES = 20_000


@contextmanager
def deep_stack() -> Iterator[None]:
    """Give recursive code room for any IR that is within the limits."""
    previous = sys.getrecursionlimit()
    if previous >= _FRAMES:
        yield
        return
    sys.setrecursionlimit(_FRAMES)
    try:
        yield
    finally:
        sys.setrecursionlimit(previous)
