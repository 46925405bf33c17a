"""Diagnostics on standard error: plain in a pipe, coloured on a terminal."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TextIO

from padopt.text.diagnostics import Diagnostic
from padopt.text.source import Source

_SEVERITY_STYLES = {"error": "bold red", "warning": "bold magenta"}


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR")


def show(diagnostics: Iterable[Diagnostic], source: Source, colour: bool | None = None) -> None:
    """Print each diagnostic and its notes. Unless `colour` is given, the stream decides."""
    spans = [span for diagnostic in diagnostics for span in _styled_spans(diagnostic, source)]
    if not spans:
        return
    if wants_colour(sys.stderr) if colour is None else colour:
        from rich.console import Console
        from rich.text import Text

        console = Console(stderr=True)
        if colour:
            console = Console(stderr=True, color_system="standard", no_color=False)
        console.print(Text.assemble(*spans), end="", soft_wrap=True)
    else:
        sys.stderr.write("".join(text for text, _ in spans))


def show_line(byte_text: str) -> None:
    """Print a message that has no source line to go with it."""
    from padopt.text.excerpts import printable

    print(printable(byte_text), file=sys.stderr)


def _styled_spans(diagnostic: Diagnostic, source: Source) -> Iterator[tuple[str, str]]:
    from padopt.text.excerpts import excerpt, printable  # a clean run is spared it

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
