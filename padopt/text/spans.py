"""A stretch of a source's byte text."""

from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int
