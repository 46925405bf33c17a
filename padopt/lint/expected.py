"""Errors that a test asks for with `expected-error`, and that are therefore no findings."""

from padopt.lint.rule import ERROR
from padopt.text.diagnostics import SYNTAX, VERIFIER, Diagnostic
from padopt.text.source import Source


class Expected:
    """The annotations of one file. One that nothing meets is left alone: a pass may meet it."""

    def __init__(self, code: Source) -> None:
        self._code = code
        self._expectations = None
        self._lines: set[int | None] = set()
        if "expected-error" in code.text:
            from padopt.text.expectations import Expectations

            self._expectations = Expectations(code)
            annotations = self._expectations.annotations
            self._lines = {each.line for each in annotations if each.severity == ERROR}

    def covers(self, diagnostic: Diagnostic) -> bool:
        """Only the verifier's messages are mlir-opt's; for the others, the line must do."""
        if self._expectations is None or diagnostic.severity != ERROR:
            return False
        if self._expectations.claim(diagnostic):
            return True
        # The note of a syntax error may mark where mlir-opt reports it.
        places = [diagnostic, *diagnostic.notes] if diagnostic.rule == SYNTAX else [diagnostic]
        lines = {self._code.position(each.offset)[0] for each in places}
        return diagnostic.rule != VERIFIER and not lines.isdisjoint(self._lines)

    def parsing_stops_at(self, syntax_errors: list[Diagnostic]) -> int | None:
        """The offset of the first one that is expected, past which mlir-opt reads nothing."""
        return min((error.offset for error in syntax_errors if self.covers(error)), default=None)
