"""Diagnostics on standard error: plain in a pipe, coloured on a terminal."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO

from padopt.text.diagnostics import Diagnostic
from padopt.text.excerpts import excerpt, printable
from padopt.text.source import Source

_SEVERITY_STYLES = {"error": "bold red", "warning": "bold magenta"}


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def show(diagnostics: Iterable[Diagnostic], source: Source) -> None:
    """Print each diagnostic and its notes."""
    spans = [span for diagnostic in diagnostics for span in _styled_spans(diagnostic, source)]
    if not spans:
        return
    if wants_colour(sys.stderr):
        from rich.console import Console
        from rich.text import Text

        Console(stderr=True).print(Text.assemble(*spans), end="", soft_wrap=True)
    else:
        sys.stderr.write("".join(text for text, _ in spans))


def show_line(byte_text: str) -> None:
    """Print a message that has no source line to go with it."""
    print(printable(byte_text), file=sys.stderr)


def _styled_spans(diagnostic: Diagnostic, source: Source) -> Iterator[tuple[str, str]]:
    shown_offset = None
    for part in (diagnostic, *diagnostic.notes):
        line, column = source.position(part.offset)
        yield f"{printable(source.name)}:{line}:{column}: ", "bold"
        yield f"{part.severity}: ", _SEVERITY_STYLES.get(part.severity, "bold cyan")
        yield f"{printable(part.message)}\n", "bold"
        if part.offset != shown_offset:
            text, indent = excerpt(source, part.offset)
            yield f"{text}\n{' ' * indent}", ""
            yield "^\n", "bold green"
        shown_offset = part.offset
