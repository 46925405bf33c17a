"""Diagnostics as data. Only `padopt.cli` turns them into output."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from padopt.text.edits import Fix
    from padopt.text.spans import Span

SYNTAX = "syntax"
VERIFIER = "verifier"
NEGATIVE_PADDING = "negative-padding"
NEVER_CLOSED = "this '{' is never closed"
"""The message of the one syntax error that is found later than where it points."""
HINT = "hint"
"""In place of a rule, marks a note that mlir-opt doesn't give, so that no test need expect it."""


class Diagnostic:
    """A message, in byte text, about an offset in a source.

    `rule` is the lint rule that it falls under. Without an `end`, it is about the token at
    `offset`. The linter fills in the `statement` that it concerns, and the `symbol` around that.
    """

    __slots__ = (
        "end",
        "fix",
        "is_from_lookup",
        "message",
        "notes",
        "offset",
        "rule",
        "severity",
        "statement",
        "symbol",
    )

    def __init__(
        self,
        message: str,
        offset: int,
        rule: str = VERIFIER,
        severity: str = "error",
        end: int | None = None,
    ) -> None:
        self.message = message
        self.offset = offset
        self.rule = rule
        self.severity = severity
        self.end = end
        self.notes: list[Diagnostic] = []
        self.fix: Fix | None = None
        self.statement: Span | None = None
        self.symbol = ""
        self.is_from_lookup = False  # of a symbol, by the verifier

    def note(self, message: str, offset: int | None = None) -> Self:
        at = self.offset if offset is None else offset
        self.notes.append(Diagnostic(message, at, self.rule, "note"))
        return self

    def __repr__(self) -> str:
        return f"Diagnostic({self.severity}: {self.message!r} at {self.offset})"


class Fault(Exception):
    """Raised by parsing, verifying and rewriting code to report one error."""

    def __init__(self, message: str, offset: int, rule: str = VERIFIER) -> None:
        super().__init__(message)
        self.diagnostic = Diagnostic(message, offset, rule)
        self.further: list[Diagnostic] = []  # errors found at the same moment

    def note(self, message: str, offset: int | None = None) -> Self:
        self.diagnostic.note(message, offset)
        return self

    def hint(self, message: str) -> Self:
        self.diagnostic.notes.append(Diagnostic(message, self.diagnostic.offset, HINT, "note"))
        return self


class Malformed(Exception):
    """A type or attribute that can't be built. Whoever knows the position makes it a `Fault`."""

    def __init__(self, message: str, note: str | None = None) -> None:
        super().__init__(message)
        self.note = note

    def at(self, offset: int) -> Fault:
        fault = Fault(str(self), offset, SYNTAX)
        return fault.note(self.note) if self.note else fault


def listed(numbers: Iterable[int]) -> str:
    """As mlir-opt's messages spell a list: `1, 2, 3`."""
    return ", ".join(map(str, numbers))
