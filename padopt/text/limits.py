"""Bounds on input, far above what real files need, so that no input exhausts time or memory."""

import sys
from _thread import RLock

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

PACK_BYTES = 16_000_000
"""The size of a pack. That of all of MLIR is a twelfth of it."""

PACK_DECLARATIONS = 100_000
"""Dialects, ops, types and attributes in a pack."""

DECLARATION_BYTES = 100_000
"""The size of one op, type, attribute, constraint or enum in a pack, without spaces."""

DEFAULT_NESTING = 20
"""Types or attributes of a pack, of which each has the next as a parameter's default."""

BASELINE_BYTES = 32_000_000
"""The size of a baseline, which is that of about 150,000 findings."""

BASELINE_PATH = 4_096
"""Characters in the path of a baseline's finding."""

_FRAMES = 20_000


class _DeepStack:
    """The recursion limit is the whole process's, so the last thread to leave restores it."""

    def __init__(self) -> None:
        self._lock = RLock()
        self._users = 0
        self._previous = 0

    def __enter__(self) -> None:
        with self._lock:
            if (limit := sys.getrecursionlimit()) < _FRAMES:
                self._previous = limit
                sys.setrecursionlimit(_FRAMES)
            self._users += 1

    def __exit__(self, *details: object) -> None:
        with self._lock:
            self._users -= 1
            if self._previous and not self._users:
                if sys.getrecursionlimit() == _FRAMES:  # else the program has set its own
                    sys.setrecursionlimit(self._previous)
                self._previous = 0


_DEEP_STACK = _DeepStack()


def deep_stack() -> _DeepStack:
    """Within `with`, recursive code has room for any IR that is within the limits."""
    return _DEEP_STACK
