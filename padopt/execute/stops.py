"""The three ways in which a run ends without a result."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Self

from padopt.ir import Operation
from padopt.ir.types import DYNAMIC
from padopt.text.diagnostics import Fault

_MOST_NOTES = 24


class Stop(Exception):
    """Kernels raise it without an op: the machine fills in the one that it was running."""

    def __init__(self, message: str, op: Operation | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.op = op
        self.notes: list[tuple[str, int]] = []

    def note(self, message: str, offset: int) -> Self:
        self.notes.append((message, offset))
        return self

    def fault(self) -> Fault:
        fault = self.op.error(self.message) if self.op else Fault(self.message, 0)
        notes = [
            (message + f", {count} times over" * (count > 1), offset)
            for (message, offset), run in groupby(self.notes)
            for count in [len(list(run))]
        ]
        if len(notes) > _MOST_NOTES:
            half = _MOST_NOTES // 2
            gap = f"and {len(notes) - _MOST_NOTES} more loops and calls", notes[half][1]
            notes = [*notes[:half], gap, *notes[-half:]]
        for message, offset in notes:
            fault.note(message, offset)
        return fault


class Trap(Stop):
    """The program's behaviour is undefined, or one of its assertions fails.

    For the search of valid inputs, `misfits` has pairs of sizes or indices that had to be equal,
    and `stage` grows with the number of the op's checks that have passed.
    """

    misfits: Sequence[tuple[int, int]] = ()
    stage = 0

    def between(self, found: Iterable[int], wanted: Iterable[int], stage: int = 0) -> Self:
        self.stage = stage
        pairs = zip(found, wanted, strict=False)
        self.misfits = [(int(a), int(b)) for a, b in pairs if a != b and DYNAMIC not in (a, b)]
        return self


class Unsupported(Stop):
    """The program needs an op, a type or a function that padopt can't run."""


class Exhausted(Stop):
    """The run needs more steps or memory than it may use."""
