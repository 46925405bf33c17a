"""The MLIR in a file.

A snippet is never cut out of its host. Everything around it is blanked instead, so an offset in a
snippet is the same offset in the host file, for findings and for edits alike.
"""

import os
import re
from importlib import import_module
from typing import NamedTuple

from padopt.project.snippets.layout import Layout
from padopt.text.source import END, SPLIT_MARKER, Chunk, Source
from padopt.text.spans import Span

_HOST_FORMATS = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".rst": "restructuredtext",
    ".td": "tablegen",
}
SUFFIXES = (".mlir", *_HOST_FORMATS)

# With more dashes or with words after it, the marker is only a comment that draws a line.
_SPLIT = re.compile(re.escape(SPLIT_MARKER) + r"(?=[ \t]*(?:[\r\n]|//|\Z))")
_MENTIONS_MLIR = re.compile("mlir", re.IGNORECASE)
_BLANKS = bytes(byte if byte in b"\r\n" else ord(" ") for byte in range(256))


class HostFile(NamedTuple):
    """`code` is the host's text with all but the MLIR blanked. `comments` are the host's own.

    A snippet is a code block if `embedded`, and otherwise a part between split markers.
    """

    code: Source
    embedded: bool
    snippets: list[Span]
    chunks: list[Chunk]
    comments: list[Span]


def read_document(host: Source) -> HostFile:
    host_format = _HOST_FORMATS.get(os.path.splitext(host.name)[1].lower())
    if host_format is None:
        chunks = _split(host, [Span(0, len(host.text))])
        return HostFile(host, False, [Span(c.start, c.end) for c in chunks], chunks, [])
    layout = Layout([], [], [])
    if _MENTIONS_MLIR.search(host.text):
        layout = import_module(f"{__name__}.{host_format}").scan(host.text)
    code = Source(host.name, _blank_all_but_code(host.text, layout))
    return HostFile(code, True, layout.blocks, _split(code, layout.blocks), layout.comments)


def _blank_all_but_code(text: str, layout: Layout) -> str:
    original = text.encode("latin-1")
    blank = original.translate(_BLANKS)
    code = bytearray(blank)
    for start, end in layout.blocks:
        code[start:end] = original[start:end]
    for start, end in layout.margins:
        code[start:end] = blank[start:end]
    return code.decode("latin-1")


def _split(code: Source, blocks: list[Span]) -> list[Chunk]:
    parts = []
    for start, end in blocks:
        for marker in _SPLIT.finditer(code.text, start, end):
            parts.append(Span(start, marker.start()))
            start = marker.end()
        parts.append(Span(start, end))
    resumes = [0, *(part.end + 1 for part in parts)]
    pieces = [code.text[resume : part.end] for resume, part in zip(resumes, parts, strict=False)]
    buffer = END.join([*pieces, code.text[resumes[-1] :]])
    return [Chunk(code, buffer, start, end) for start, end in parts]
