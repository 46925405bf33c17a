"""The protocol's requests and notifications."""

from functools import partial
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException, JsonRpcInvalidParams

from padopt.editing.names import renaming
from padopt.formatter import format_source
from padopt.project.lit.inputs import FilesOfTests
from padopt.server import names
from padopt.server.completion import complete
from padopt.server.findings import describe, fixes_in
from padopt.server.hover import hover, without_markdown
from padopt.server.session import Session
from padopt.server.snapshot import Snapshot
from padopt.syntax.index import Entity, SourceIndex
from padopt.text.edits import Edit
from padopt.text.source import END, Source, to_byte_text
from padopt.text.spans import Span

_APPLY_FIX = "padopt.applyFix"

_At = (
    types.DefinitionParams
    | types.ReferenceParams
    | types.DocumentHighlightParams
    | types.PrepareRenameParams
    | types.RenameParams
)


def make_server() -> Session:
    server = Session()
    quick_fixes = types.CodeActionOptions([types.CodeActionKind.QuickFix])
    server.feature(types.INITIALIZE)(_initialize)
    server.command(_APPLY_FIX)(_apply_fix)
    server.feature(types.SHUTDOWN)(_shut_down)
    server.feature(types.TEXT_DOCUMENT_DID_OPEN)(_opened)
    server.feature(types.TEXT_DOCUMENT_DID_CHANGE)(_changed)
    server.feature(types.TEXT_DOCUMENT_DID_CLOSE)(_closed)
    server.feature(types.TEXT_DOCUMENT_CODE_ACTION, quick_fixes)(_actions)
    server.feature(types.TEXT_DOCUMENT_FORMATTING)(_format)
    server.feature(types.TEXT_DOCUMENT_DEFINITION)(_definition)
    server.feature(types.TEXT_DOCUMENT_REFERENCES)(_references)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)(_highlights)
    server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)(_prepare_rename)
    server.feature(types.TEXT_DOCUMENT_RENAME)(_rename)
    server.feature(types.TEXT_DOCUMENT_HOVER)(_hover)
    server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["."]))(_completion)
    server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)(_symbols)
    return server


# pygls hands the server to a first parameter that is called `ls`.


def _initialize(ls: Session, params: types.InitializeParams) -> None:
    ls.greet(params)


def _shut_down(ls: Session, params: None) -> None:
    ls.was_shut_down = True


def _opened(ls: Session, params: types.DidOpenTextDocumentParams) -> None:
    ls.update(params.text_document.uri)


def _changed(ls: Session, params: types.DidChangeTextDocumentParams) -> None:
    ls.update(params.text_document.uri)


def _closed(ls: Session, params: types.DidCloseTextDocumentParams) -> None:
    ls.close(params.text_document.uri)


def _actions(
    ls: Session, params: types.CodeActionParams
) -> list[types.CodeAction | types.Command] | None:
    only = params.context.only
    snapshot = ls.snapshot(params.text_document.uri)
    if snapshot is None or (only and {"", types.CodeActionKind.QuickFix.value}.isdisjoint(only)):
        return None
    fixes = list(fixes_in(snapshot, params.range))
    if not ls.abilities.action_literals:
        return [
            types.Command(
                fix.title, _APPLY_FIX, arguments=[snapshot.uri, snapshot.version, fix.edits]
            )
            for _, fix in fixes
        ]
    return [
        types.CodeAction(
            title=fix.title,
            kind=types.CodeActionKind.QuickFix,
            diagnostics=[describe(snapshot, finding, ls.abilities)],
            is_preferred=fix == finding.fix if ls.abilities.preferred_actions else None,
            edit=ls.workspace_edit(snapshot, fix.edits),
        )
        for finding, fix in fixes
    ]


def _apply_fix(ls: Session, *arguments: Any) -> None:
    """For a client that takes commands only. The arguments are those that `_actions` gave it."""
    try:
        uri, version, rows = arguments
        snapshot = ls.snapshot(uri)
        edits = tuple(Edit(int(start), int(end), str(new)) for start, end, new in rows)
    except (TypeError, ValueError):
        raise JsonRpcInvalidParams(f"these are no arguments of '{_APPLY_FIX}'") from None
    if snapshot is None or snapshot.version != version:
        code = types.LSPErrorCodes.ContentModified.value
        raise JsonRpcException("the document has changed since this fix was offered", code)
    ls.workspace_apply_edit(types.ApplyWorkspaceEditParams(ls.workspace_edit(snapshot, edits)))


def _format(ls: Session, params: types.DocumentFormattingParams) -> list[types.TextEdit] | None:
    snapshot = ls.snapshot(params.text_document.uri)
    if snapshot is None or snapshot.project.is_excluded or END in snapshot.positions.text:
        return None
    if FilesOfTests().layout_counts(snapshot.project.path):
        return []
    registry = snapshot.project.registry if snapshot.project.settings.dialects else None
    formatted = format_source(Source(snapshot.source.name, snapshot.positions.text), registry)
    for skipped in formatted.skipped[:1]:
        line = snapshot.positions.position(skipped.offset).line + 1
        ls.warn(f"line {line}: {skipped.message}")
    return [snapshot.positions.edit(edit) for edit in formatted.edits]


def _name_at(ls: Session, params: _At) -> tuple[Snapshot, Span, Entity, SourceIndex] | None:
    snapshot = ls.snapshot(params.text_document.uri)
    found = snapshot and names.name_at(snapshot, snapshot.positions.offset(params.position))
    return (snapshot, *found) if snapshot and found else None


def _definition(ls: Session, params: types.DefinitionParams) -> types.Location | None:
    if (found := _name_at(ls, params)) is None:
        return None
    snapshot, _, entity, _ = found
    span = entity.definition
    return types.Location(snapshot.uri, snapshot.positions.range(span)) if span else None


def _references(ls: Session, params: types.ReferenceParams) -> list[types.Location] | None:
    if (found := _name_at(ls, params)) is None:
        return None
    snapshot, _, entity, _ = found
    return [
        types.Location(snapshot.uri, snapshot.positions.range(span))
        for span in entity.occurrences
        if params.context.include_declaration or span != entity.definition
    ]


def _highlights(
    ls: Session, params: types.DocumentHighlightParams
) -> list[types.DocumentHighlight] | None:
    if (found := _name_at(ls, params)) is None:
        return None
    snapshot, _, entity, _ = found
    return [types.DocumentHighlight(snapshot.positions.range(span)) for span in entity.occurrences]


def _prepare_rename(ls: Session, params: types.PrepareRenameParams) -> types.Range | None:
    if (found := _name_at(ls, params)) is None:
        return None
    snapshot, span, entity, _ = found
    return snapshot.positions.range(span) if entity.definition else None


def _rename(ls: Session, params: types.RenameParams) -> types.WorkspaceEdit | None:
    if (found := _name_at(ls, params)) is None:
        return None
    snapshot, span, entity, index = found
    chunk = snapshot.chunk_at(span.start)
    assert chunk is not None
    try:
        wanted = to_byte_text(params.new_name.strip())
        edits = renaming(index, entity, wanted, partial(snapshot.reread, chunk))
    except ValueError as refusal:
        raise JsonRpcException(str(refusal), types.LSPErrorCodes.RequestFailed.value) from None
    return ls.workspace_edit(snapshot, tuple(edits))


def _hover(ls: Session, params: types.HoverParams) -> types.Hover | None:
    snapshot = ls.snapshot(params.text_document.uri)
    found = snapshot and hover(snapshot, snapshot.positions.offset(params.position))
    if not (snapshot and found):
        return None
    text, span = found
    content = types.MarkupContent(types.MarkupKind.Markdown, text)
    if not ls.abilities.markdown_hover:
        content = types.MarkupContent(types.MarkupKind.PlainText, without_markdown(text))
    return types.Hover(content, snapshot.positions.range(span))


def _completion(ls: Session, params: types.CompletionParams) -> types.CompletionList | None:
    snapshot = ls.snapshot(params.text_document.uri)
    return complete(snapshot, snapshot.positions.offset(params.position)) if snapshot else None


def _symbols(
    ls: Session, params: types.DocumentSymbolParams
) -> list[types.DocumentSymbol] | list[types.SymbolInformation] | None:
    if (snapshot := ls.snapshot(params.text_document.uri)) is None:
        return None
    symbols = names.outline(snapshot)
    return symbols if ls.abilities.nested_symbols else list(names.flattened(symbols, snapshot.uri))
