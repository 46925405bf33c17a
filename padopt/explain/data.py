"""The explanation of a file as plain data, which is also its JSON form."""

from typing import TypedDict

from padopt.linter.formulas import Formula

VERDICTS = ("safe", "wrong", "unknown", "unreached", "invalid")


class Padded(TypedDict):
    dim: int
    low: Formula
    size: Formula
    high: Formula
    interior: Formula
    total: Formula
    result: Formula


class UnreadPadding(TypedDict):
    dim: int
    side: str
    width: int


class SlidingWindow(TypedDict):
    dim: int
    kernel: Formula
    stride: int
    dilation: int
    count: Formula
    left_over: Formula


class IndexRange(TypedDict):
    operand: str
    dim: int
    first: Formula
    last: Formula
    min: int | None
    max: int | None
    size: Formula
    verdict: str


class Regrouped(TypedDict):
    source: list[Formula]
    result: list[Formula]
    source_count: Formula
    result_count: Formula
    verdict: str


class Call(TypedDict):
    line: int
    callee: str


class LineNote(TypedDict):
    line: int
    message: str


class Explanation(TypedDict):
    line: int
    column: int
    op: str | None
    calls: list[Call]
    verdict: str
    message: str | None
    witness: dict[str, int]
    warnings: list[str]
    notes: list[LineNote]
    padding: list[Padded]
    pad_value: str | None
    unread: list[UnreadPadding]
    windows: list[SlidingWindow]
    loops: list[Formula]
    ranges: list[IndexRange]
    regroupings: list[Regrouped]
