"""The open documents of one editor, and the publishing of their findings."""

import asyncio
import gc
import os
import re
from json import JSONDecodeError
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from padopt.project import SUFFIXES
from padopt.server.abilities import Abilities, abilities_of
from padopt.server.findings import describe
from padopt.server.positions import Positions
from padopt.server.projects import Project
from padopt.server.protocol import StrictProtocol, message_converter
from padopt.server.snapshot import Snapshot
from padopt.text.edits import Edit
from padopt.version import __version__

_SECONDS_FOR_MORE_EDITS = 0.002
# Many clients can't watch files for a server, and a few `stat` calls cost nothing.
_SECONDS_BETWEEN_LOOKS = 1.0
_LANGUAGES = {
    "mlir": ".mlir",
    "markdown": ".md",
    "restructuredtext": ".rst",
    "rst": ".rst",
    "tablegen": ".td",
}
"""By `languageId`, the suffix that a file of that format would have."""


class Session(LanguageServer):
    def __init__(self) -> None:
        # pygls would apply partial changes by Python's notion of a line, which isn't LSP's.
        super().__init__(
            "padopt",
            __version__,
            types.TextDocumentSyncKind.Full,
            protocol_cls=StrictProtocol,
            converter_factory=message_converter,
        )
        self.abilities = Abilities()
        self._is_child = False
        self._parent: int | None = None
        self.was_shut_down = False
        self._idle_looks = 0
        self._snapshots: dict[str, Snapshot] = {}
        self._due: dict[str, asyncio.TimerHandle] = {}

    def greet(self, client: types.InitializeParams) -> None:
        self.abilities = abilities_of(client.capabilities)
        # In a container the editor's number may be no process of ours.
        if client.process_id and client.process_id > 0 and not _has_ended(client.process_id):
            self._parent = client.process_id
            self._is_child = client.process_id == os.getppid()
        self.keep_house()

    def report_server_error(self, error: Exception, source: Any) -> None:
        if isinstance(error, JSONDecodeError | UnicodeDecodeError):
            assert isinstance(self.protocol, StrictProtocol)
            self.protocol.refuse(None, types.ErrorCodes.ParseError, f"this is not JSON: {error}")
        else:
            super().report_server_error(error, source)

    def snapshot(self, uri: str) -> Snapshot | None:
        """Of the latest text and settings. None unless the document is open, and ours."""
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
        path = self._path_of(uri, document.language_id)
        suffix = _suffix_for(path, document.language_id)
        if suffix is None:
            return
        is_current = previous and not previous.project.is_stale()
        project = previous.project if previous and is_current else self._load_project(path)
        positions = Positions(document.source, self.workspace.position_encoding or "utf-16")
        self._snapshots[uri] = Snapshot(uri, document.version, positions, project, suffix)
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
        # A process that has ended keeps its number until it is waited for, but not its children.
        is_orphan = self._is_child and os.getppid() != self._parent
        if is_orphan or (self._parent and _has_ended(self._parent)):
            os._exit(1)  # a thread waits on standard input, which another process may hold open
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
        if not self.abilities.versioned_edits:
            return types.WorkspaceEdit(changes={snapshot.uri: changes})
        document = types.OptionalVersionedTextDocumentIdentifier(snapshot.uri, snapshot.version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, changes)])

    def warn(self, message: str) -> None:
        message = "padopt: " + message.removeprefix("padopt: ")
        self.window_show_message(types.ShowMessageParams(types.MessageType.Warning, message))

    def _cancel(self, uri: str) -> None:
        if timer := self._due.pop(uri, None):
            timer.cancel()

    def _path_of(self, uri: str, language: str | None) -> str:
        """A document that was never saved counts as one in the workspace's folder."""
        path = _local_path(uri)
        if path is None or not os.path.basename(path):
            folders = map(_local_path, [self.workspace.root_uri or "", *self.workspace.folders])
            root = next(filter(None, folders), os.getcwd())
            path = os.path.join(root, "untitled" + _LANGUAGES.get(language or "mlir", ""))
        return os.path.abspath(path)

    def _load_project(self, path: str) -> Project:
        project = Project(path)
        shown = {error for each in self._snapshots.values() for error in each.project.errors}
        for error in project.errors:
            if error not in shown:
                self.warn(error)
        return project

    def _publish(self, uri: str) -> None:
        del self._due[uri]
        snapshot = self._snapshots[uri]
        diagnostics = [describe(snapshot, finding, self.abilities) for finding in snapshot.findings]
        self.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics, snapshot.version)
        )
        # Collecting the linter's IR only now spares the parser many passes over it.
        gc.collect(0)
        self._idle_looks = 0


def _local_path(uri: str) -> str | None:
    return to_fs_path(re.sub(r"(?i)^file://localhost/", "file:///", uri))


def _suffix_for(path: str, language: str | None) -> str | None:
    """The language decides the format. None for a text that holds no MLIR that we could find."""
    own = os.path.splitext(path)[1].lower()
    if suffix := _LANGUAGES.get((language or "").lower()):
        return suffix
    return own if own in SUFFIXES else None


def _has_ended(process: int) -> bool:
    """On Windows, signal 0 is no question. There the end of standard input must do."""
    try:
        if os.name == "posix":
            os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False
