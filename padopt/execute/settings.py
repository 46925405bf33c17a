"""The settings of a run. This module is free of NumPy, so that a command's help can show them."""

from enum import Enum
from typing import NamedTuple

_UNITS = ("bytes", "KB", "MB", "GB", "TB")


class Latitude(Enum):
    """What is made of code that MLIR's documentation forbids, and that has a plain meaning.

    Passes both assume that there is none, and write some. So a comparison is `STRICT` with the
    program that goes into a pass, and `LENIENT` with the one that comes out.
    """

    STRICT = "no step below 1, stride of 0, select of two shapes, gather off its row or open result"
    USUAL = "neither"
    LENIENT = "an empty slice may start anywhere, and a vector may run on into the next row"


class Settings(NamedTuple):
    """Without `whole_arrays`, loops run one iteration at a time, which tests use as the judge.

    A run that `traces` records the op that wrote each element. With `slack`, a memref argument
    has gaps between its elements, wherever its layout allows. Of several `calls`, each sees the
    globals as the one before it left them.
    """

    seed: int = 0
    max_steps: int = 30_000_000
    max_memory: int = 4 << 30
    whole_arrays: bool = True
    traces: bool = False
    slack: bool = False
    calls: int = 1
    latitude: Latitude = Latitude.USUAL


def spell_bytes(size: int) -> str:
    power = min(max(size.bit_length() - 1, 0) // 10, len(_UNITS) - 1)
    return f"{min(size, 1 << 1000) / (1 << 10 * power):,.4g} {_UNITS[power]}"
