"""What the grammar's and the cursor's syntax errors share."""

import re
from collections.abc import Sequence

from padopt.text.diagnostics import SYNTAX, Fault

_NAME_KINDS = {"%": "SSA name", "^": "block name", "#": "attribute name", "!": "type identifier"}
_match_valid_string_start = re.compile(r'"(?:[^"\\\n\v\f\0]++|\\["\\nt]|\\[0-9A-Fa-f]{2})*+').match
_match_name_start = re.compile(r"[\w$.-]", re.ASCII).match
_match_token_start = re.compile(r'[\w\0"()\[\]{}<>,:=+*?|/-]|\.\.\.', re.ASCII).match


def with_choices(message: str, choices: Sequence[str]) -> str:
    """mlir-opt's message, which tests match on, and then all that could have stood there."""
    *others, last = choices
    ours = f"expected {', '.join(others)} or {last}" if others else f"expected {last}"
    return message if ours in message else ours if message in ours else f"{message} ({ours})"


def bad_token(text: str, position: int) -> Fault | None:
    """An error in the token itself, which comes before any about where it stands."""
    first = text[position]
    if text.startswith("/*", position):
        return Fault("MLIR has no block comments; use '//'", position, SYNTAX)
    if text.startswith("# ", position):
        message = "invalid attribute name; '#' starts no comment in MLIR, so use '//'"
        return Fault(message, position, SYNTAX)
    if first in _NAME_KINDS:
        is_named = _match_name_start(text, position + 1)
        return None if is_named else Fault(f"invalid {_NAME_KINDS[first]}", position, SYNTAX)
    if first == "@":
        if text[position + 1] == '"':
            return bad_token(text, position + 1)
        if re.fullmatch("[A-Za-z_]", text[position + 1]):
            return None
        return Fault("@ identifier expected to start with letter or '_'", position + 1, SYNTAX)
    if string := _match_valid_string_start(text, position):
        if text[string.end()] == "\\":
            return Fault("unknown escape in string literal", string.end(), SYNTAX)
        is_closed = text[string.end()] == '"'
        return None if is_closed else Fault("expected '\"' in string literal", position, SYNTAX)
    if _match_token_start(text, position):
        return None
    if first == ".":
        return Fault("expected three consecutive dots for an ellipsis", position, SYNTAX)
    return Fault("unexpected character", position, SYNTAX)
