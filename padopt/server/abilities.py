"""What the client says that it can take. Whatever it leaves unsaid, it can't."""

from typing import Any, NamedTuple

from lsprotocol import types


class Abilities(NamedTuple):
    versioned_edits: bool = False
    nested_symbols: bool = False
    action_literals: bool = False
    preferred_actions: bool = False
    markdown_hover: bool = False
    related_information: bool = False


def abilities_of(capabilities: types.ClientCapabilities) -> Abilities:
    def said(path: str) -> Any:
        part: Any = capabilities
        for name in path.split("."):
            part = getattr(part, name, None)
        return part

    markup = [
        each
        for each in said("text_document.hover.content_format") or ()
        if each in list(types.MarkupKind)
    ]
    return Abilities(
        bool(said("workspace.workspace_edit.document_changes")),
        bool(said("text_document.document_symbol.hierarchical_document_symbol_support")),
        bool(said("text_document.code_action.code_action_literal_support")),
        bool(said("text_document.code_action.is_preferred_support")),
        markup[:1] == [types.MarkupKind.Markdown],  # they are in order of preference
        bool(said("text_document.publish_diagnostics.related_information")),
    )
