"""Diagnostics as the library gives them, and its one exception for all bad input."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.text.diagnostics import Diagnostic, Fault
from padopt.text.excerpts import printable
from padopt.text.source import (
    Source,
    to_readable,
)


class Message(NamedTuple):
    """A diagnostic. Lines and columns count from 1, and columns count bytes."""

    file: str
    line: int
    column: int
    severity: str
    text: str
    notes: "tuple[Message, ...]" = ()

    def __str__(self) -> str:
        head = f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.text}"
        return "\n".join([head, *map(str, self.notes)])


class Finding(NamedTuple):
    """What the linter reports. Lines and columns are as in a `Message`."""

    file: str
    line: int
    column: int
    severity: str
    rule: str
    text: str
    notes: tuple[Message, ...] = ()

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}: {self.severity}: {self.text} [{self.rule}]"


class MlirError(Exception):
    """The input is not valid MLIR. `diagnostics` holds one message or more."""

    def __init__(self, diagnostics: Sequence[Message]) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def error_of(fault: Fault, source: Source) -> MlirError:
    return MlirError([message_of(error, source) for error in (fault.diagnostic, *fault.further)])


def message_of(diagnostic: Diagnostic, source: Source) -> Message:
    return Message(
        to_readable(source.name, "surrogateescape"),
        *source.position(diagnostic.offset),
        diagnostic.severity,
        printable(diagnostic.message),
        tuple(message_of(note, source) for note in diagnostic.notes),
    )
