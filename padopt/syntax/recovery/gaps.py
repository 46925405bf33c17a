"""What a `...` inside a fragment's op stands for, where its neighbours leave no doubt.

Each stand-in is as long as the dots, so that no position moves.
"""

import re

from padopt.syntax.recovery.skim import ELLIPSIS, after_space

TYPESET_ELLIPSIS = "…".encode().decode("latin-1")

_FREE_VALUE = "%.."
_EMPTY_REGION = "{ }"
_match_after_operand = re.compile(r"\s*+(?:[,\[]|(?:low|to|into|step)\b)").match
_match_types = re.compile(r"\s*+:").match


def ellipsis_at(text: str, offset: int) -> int | None:
    """The offset of the token that comes next, if it is `...`."""
    offset = after_space(text, offset)
    return offset if text.startswith(ELLIPSIS, offset) else None


def fill_gap(text: str, start: int, gap: int) -> str | None:
    """The text with a stand-in for the `...` at `gap`, in the op that begins at `start`."""
    before, after = text[start:gap].rstrip(), gap + len(ELLIPSIS)
    if sum(map(before.count, "([{")) != sum(map(before.count, ")]}")):
        return None  # in a list, it may stand for any number of entries
    if _match_after_operand(text, after) or (_match_types(text, after) and before.endswith(",")):
        return text[:gap] + _FREE_VALUE + text[after:]
    if _match_types(text, after) and "high[" in before and before.endswith("]"):
        return text[:gap] + _EMPTY_REGION + text[after:]  # a pad's
    return None
