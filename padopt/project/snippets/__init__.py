"""The MLIR in a file.

A snippet is never cut out of its host. Everything around it is blanked instead, so an offset in a
snippet is the same offset in the host file, for findings and for edits alike.
"""

import os
import re
from collections.abc import Mapping, Sequence
from importlib import import_module

from padopt.project import HOST_FORMATS
from padopt.project.lit import LitPart, LitTest, read_test
from padopt.project.snippets.layout import HostLayout
from padopt.project.snippets.pass_log import Dump, blank_margins, read_dumps
from padopt.text.records import Record
from padopt.text.source import END, SPLIT_MARKER, Chunk, Source
from padopt.text.spans import Span

_MENTIONS_MLIR = re.compile("mlir", re.IGNORECASE)
_QUALIFIED_NAME = re.compile(r"(?<![\w./!#%@-])([a-z]\w*+)\.([a-z]\w*+)")
_MNEMONIC = re.compile(r'^[ \t]*def\b[^{;"]*+"(\w+)"', re.MULTILINE)
_HEIRS_OF_STANDARD = ("std", "arith", "builtin", "cf", "func", "math", "memref", "tensor")
_BLANKS = bytes(byte if byte in b"\r\n" else ord(" ") for byte in range(256))


class HostFile(Record):
    """`code` is the host's text with all but the MLIR blanked. `comments` are the host's own.

    A snippet is a code block if `embedded`, and otherwise a part between split markers. `chunks`
    are what is read as one module, which in a lit `test` its RUN lines decide. `own_ops` are
    the bare names of the ops that the host describes. A pass log has `dumps`, by their start.
    """

    code: Source
    embedded: bool
    snippets: list[Span]
    chunks: list[Chunk]
    comments: list[Span]
    test: LitTest | None = None
    own_ops: frozenset[str] = frozenset()
    open_fences: Sequence[Span] = ()
    dumps: Mapping[int, Dump] = {}

    def expects_errors(self, chunk: Chunk) -> bool:
        return any(part.expects_errors for part in self._parts_around(chunk))

    def is_fragment(self, chunk: Chunk) -> bool:
        """Whether what surrounds it is left out."""
        if dump := self.dumps.get(chunk.start):
            return not dump.is_module
        return self.embedded or any(part.is_fragment for part in self._parts_around(chunk))

    def _parts_around(self, chunk: Chunk) -> list[LitPart]:
        parts = self.test.parts if self.test else []
        return [part for part in parts if part.span.start <= chunk.start <= part.span.end]

    def pieces_between_markers(self, chunk: Chunk) -> list[Chunk]:
        """What `--split-input-file` would make of a chunk; nothing if it has no marker."""
        pieces = _split(self.code.text, Span(chunk.start, chunk.end))
        return _chunks(self.code, pieces) if len(pieces) > 1 else []


def read_document(host: Source) -> HostFile:
    host_format = HOST_FORMATS.get(os.path.splitext(host.name)[1].lower())
    if host_format is None:
        return _read_mlir_file(host)
    layout = HostLayout([], [], [], [])
    if _MENTIONS_MLIR.search(host.text):
        layout = import_module(f"{__name__}.{host_format}").scan(host.text)
    code = Source(host.name, _blank_all_but_code(host.text, layout))
    pieces = [piece for block in layout.blocks for piece in _split(code.text, block)]
    own_ops = _own_ops(host.text, host_format) if pieces else frozenset()
    chunks = _chunks(code, pieces)
    return HostFile(
        code, True, layout.blocks, chunks, layout.comments, None, own_ops, layout.open_fences
    )


def _own_ops(text: str, host_format: str) -> frozenset[str]:
    """A record's mnemonic, and `select` where the page has `my.select` but no `arith.select`."""
    mentions = set(_QUALIFIED_NAME.findall(text))
    upstream = {name for dialect, name in mentions if dialect in _HEIRS_OF_STANDARD}
    defined = _MNEMONIC.findall(text) if host_format == "tablegen" else []
    return frozenset({name for _, name in mentions} - upstream).union(defined)


def _read_mlir_file(host: Source) -> HostFile:
    text, test = host.text, read_test(host)
    if test is None and (dumps := read_dumps(text)):
        code = Source(host.name, blank_margins(text))
        whole = [d._replace(span=piece) for d in dumps for piece in _split(code.text, d.span)]
        spans, by_start = [dump.span for dump in whole], {dump.span.start: dump for dump in whole}
        return HostFile(code, False, spans, _chunks(code, spans), [], dumps=by_start)
    if test is None:
        pieces = snippets = _split(text, Span(0, len(text)))
    else:
        parts = [part for part in test.parts if part.is_mlir]
        pieces = [piece for part in parts for piece in _split(text, part.span, part.markers)]
        snippets = [s for p in parts for s in _split(text, p.span, (SPLIT_MARKER, *p.markers))]
    return HostFile(host, False, snippets, _chunks(host, pieces), [], test)


def _blank_all_but_code(text: str, layout: HostLayout) -> str:
    original = text.encode("latin-1")
    blank = original.translate(_BLANKS)
    code = bytearray(blank)
    for start, end in layout.blocks:
        code[start:end] = original[start:end]
    for start, end in layout.margins:
        code[start:end] = blank[start:end]
    return code.decode("latin-1")


def _split(text: str, block: Span, markers: tuple[str, ...] = (SPLIT_MARKER,)) -> list[Span]:
    if not markers:
        return [block]
    # With more dashes or with words after it, a marker is only a comment that draws a line.
    pattern = re.compile(rf"(?:{'|'.join(map(re.escape, markers))})(?=[ \t]*(?:[\r\n]|//|\Z))")
    pieces, start = [], block.start
    for marker in pattern.finditer(text, *block):
        pieces.append(Span(start, marker.start()))
        start = marker.end()
    return [*pieces, Span(start, block.end)]


def _chunks(code: Source, spans: list[Span]) -> list[Chunk]:
    resumes = [0, *(span.end + 1 for span in spans)]
    pieces = [code.text[resume : span.end] for resume, span in zip(resumes, spans, strict=False)]
    buffer = END.join([*pieces, code.text[resumes[-1] :]])
    return [Chunk(code, buffer, start, end) for start, end in spans]
