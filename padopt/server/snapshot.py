"""One version of one document, and what has been worked out about it so far."""

from collections import Counter
from functools import cached_property

from padopt.linter.baselines import match
from padopt.linter.checker import diagnose
from padopt.linter.findings import locate
from padopt.project.lit.inputs import FilesOfTests
from padopt.project.snippets import HostFile, read_document
from padopt.server.positions import Positions
from padopt.server.projects import Project
from padopt.syntax.index import SourceIndex
from padopt.syntax.recovery import read_tolerantly
from padopt.text.diagnostics import Diagnostic
from padopt.text.source import END, Chunk, Source, with_line_feeds
from padopt.verify.tolerant import verify_tolerantly


class Snapshot:
    def __init__(
        self, uri: str, version: int | None, positions: Positions, project: Project, suffix: str
    ) -> None:
        """The `suffix` decides the format, whatever the file's own is."""
        self.uri = uri
        self.version = version
        self.positions = positions
        self.project = project
        name = project.path + ("" if project.path.lower().endswith(suffix) else suffix)
        self.source = with_line_feeds(name, positions.text.replace(END, " "))
        self._read: dict[int, SourceIndex] = {}

    @cached_property
    def document(self) -> HostFile:
        return read_document(self.source)

    @cached_property
    def findings(self) -> list[Diagnostic]:
        """Those of `padopt lint`, less the ones that the baseline knows."""
        project = self.project
        found = [] if project.is_excluded else diagnose(self.source, project.settings, Counter())
        located = {locate(diagnostic, self.source): diagnostic for diagnostic in found}
        entries = project.baseline.entries_for(project.path) if project.baseline else []
        return [located[each] for each in match(entries, sorted(located))[0]]

    @cached_property
    def is_read_by_a_test(self) -> bool:
        return FilesOfTests().is_read(self.project.path)

    def chunk_at(self, offset: int) -> Chunk | None:
        return next((c for c in self.document.chunks if c.start <= offset <= c.end), None)

    def read(self, chunk: Chunk) -> SourceIndex:
        """The index of the chunk's verified module."""
        if chunk.start not in self._read:
            self._read[chunk.start] = self._index(chunk)
        return self._read[chunk.start]

    def reread(self, chunk: Chunk, text: str) -> SourceIndex:
        """Likewise, after `text` has replaced that of the document's code."""
        end = chunk.end + len(text) - len(chunk.source.text)
        changed = Chunk(Source(self.source.name, text), text[:end] + END, chunk.start, end)
        return self._index(changed)

    def _index(self, chunk: Chunk) -> SourceIndex:
        registry, document = self.project.registry, self.document
        fragment = self.project.settings.fragments or document.is_fragment(chunk)
        reading = read_tolerantly(chunk, registry, fragment, document.own_ops)
        verify_tolerantly(reading, registry)
        return SourceIndex(chunk, reading.module)
