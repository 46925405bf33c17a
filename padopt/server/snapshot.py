"""One version of one document, and what has been worked out about it so far."""

from collections import Counter
from functools import cached_property

from padopt.ir import Operation
from padopt.linter.baselines import match
from padopt.linter.checker import diagnose
from padopt.linter.findings import locate
from padopt.project.snippets import HostFile, read_document
from padopt.server.positions import Positions
from padopt.server.projects import Project
from padopt.syntax.index import SourceIndex
from padopt.syntax.recovery import read_tolerantly
from padopt.text.diagnostics import Diagnostic
from padopt.text.source import END, Chunk, with_line_feeds
from padopt.verify.tolerant import verify_tolerantly


class Snapshot:
    def __init__(
        self, uri: str, version: int | None, positions: Positions, project: Project
    ) -> None:
        self.uri = uri
        self.version = version
        self.positions = positions
        self.project = project
        self.source = with_line_feeds(project.path, positions.text.replace(END, " "))
        self._read: dict[int, tuple[Operation, SourceIndex]] = {}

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

    def chunk_at(self, offset: int) -> Chunk | None:
        return next((c for c in self.document.chunks if c.start <= offset <= c.end), None)

    def read(self, chunk: Chunk) -> tuple[Operation, SourceIndex]:
        """The chunk's verified module, and its index."""
        if chunk.start not in self._read:
            settings, document = self.project.settings, self.document
            registry, fragment = (
                self.project.registry,
                settings.fragments or document.is_fragment(chunk),
            )
            reading = read_tolerantly(chunk, registry, fragment, document.own_ops)
            verify_tolerantly(reading, registry)
            self._read[chunk.start] = reading.module, SourceIndex(chunk, reading.module)
        return self._read[chunk.start]
