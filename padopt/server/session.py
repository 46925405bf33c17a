"""The open documents of one editor, and the publishing of their findings."""

import asyncio
import gc
import os

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from padopt.server.findings import describe
from padopt.server.positions import Positions
from padopt.server.projects import Project
from padopt.server.snapshot import Snapshot
from padopt.text.edits import Edit
from padopt.version import __version__

_SECONDS_FOR_MORE_EDITS = 0.002
# Many clients can't watch files for a server, and a few `stat` calls cost nothing.
_SECONDS_BETWEEN_LOOKS = 1.0
_SUFFIXES = {"markdown": ".md", "restructuredtext": ".rst", "rst": ".rst", "tablegen": ".td"}


class Session(LanguageServer):
    def __init__(self) -> None:
        # pygls would apply partial changes by Python's notion of a line, which isn't LSP's.
        super().__init__("padopt", __version__, types.TextDocumentSyncKind.Full)
        self.was_shut_down = False
        self._idle_looks = 0
        self._snapshots: dict[str, Snapshot] = {}
        self._due: dict[str, asyncio.TimerHandle] = {}

    def snapshot(self, uri: str) -> Snapshot | None:
        """Of the latest text and settings. None if the document isn't open."""
        self._idle_looks = 0
        return self._current(uri)

    def _current(self, uri: str) -> Snapshot | None:
        current = self._snapshots.get(uri)
        if current and current.project.is_stale():
            self.update(uri)
        return self._snapshots.get(uri)

    def update(self, uri: str) -> None:
        """Take in a document's text, and publish its findings soon."""
        document, previous = self.workspace.get_text_document(uri), self._snapshots.get(uri)
        if previous and not previous.project.is_stale():
            project = previous.project
        else:
            project = self._load_project(uri, document.language_id)
        positions = Positions(document.source, self.workspace.position_encoding or "utf-16")
        self._snapshots[uri] = Snapshot(uri, document.version, positions, project)
        self._cancel(uri)
        loop = asyncio.get_running_loop()
        self._due[uri] = loop.call_later(_SECONDS_FOR_MORE_EDITS, self._publish, uri)

    def close(self, uri: str) -> None:
        self._cancel(uri)
        self._snapshots.pop(uri, None)
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def keep_house(self) -> None:
        """Looks for changed settings, and frees what no answer is waiting for."""
        asyncio.get_running_loop().call_later(_SECONDS_BETWEEN_LOOKS, self.keep_house)
        for uri in list(self._snapshots):
            self._current(uri)
        # pygls never drops the future of a notification, and has no public way to do so.
        futures = getattr(self.protocol, "_request_futures", {})
        for key in [key for key, future in futures.items() if future.done()]:
            del futures[key]
        # A full collection walks every dialect and pack, so it waits for a pause in the typing.
        if self._idle_looks < 2 and not self._due:
            gc.collect(2 if self._idle_looks else 1)
            self._idle_looks += 1

    def workspace_edit(self, snapshot: Snapshot, edits: tuple[Edit, ...]) -> types.WorkspaceEdit:
        """With the version, if the client takes one, so that it refuses an outdated edit."""
        changes = [snapshot.positions.edit(edit) for edit in edits]
        workspace = self.client_capabilities.workspace
        if not (
            workspace and workspace.workspace_edit and workspace.workspace_edit.document_changes
        ):
            return types.WorkspaceEdit(changes={snapshot.uri: changes})
        document = types.OptionalVersionedTextDocumentIdentifier(snapshot.uri, snapshot.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, changes)])

    def warn(self, message: str) -> None:
        message = "padopt: " + message.removeprefix("padopt: ")
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def _cancel(self, uri: str) -> None:
        if timer := self._due.pop(uri, None):
            timer.cancel()

    def _load_project(self, uri: str, language: str | None) -> Project:
        """A document that was never saved counts as one in the workspace's folder."""
        path = to_fs_path(uri) if uri.startswith("file:") else None
        if path is None or not os.path.basename(path):
            folders = [to_fs_path(folder) for folder in self.workspace.folders]
            root = next(filter(None, [self.workspace.root_path, *folders]), os.getcwd())
            path = os.path.join(root, "untitled" + _SUFFIXES.get(language or "", ".mlir"))
        project = Project(os.path.abspath(path))
        shown = {error for each in self._snapshots.values() for error in each.project.errors}
        for error in project.errors:
            if error not in shown:
                self.warn(error)
        return project

    def _publish(self, uri: str) -> None:
        del self._due[uri]
        snapshot = self._snapshots[uri]
        diagnostics = [describe(snapshot, finding) for finding in snapshot.findings]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, snapshot.version)
        )
        # Collecting the linter's IR only now spares the parser many passes over it.
        gc.collect(0)
        self._idle_looks = 0
