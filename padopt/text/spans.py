"""A stretch of a source's byte text."""

from padopt.text.records import Record


class Span(Record):
    start: int
    end: int
