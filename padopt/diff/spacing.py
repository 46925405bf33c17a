"""One spelling for the text of an op whose syntax is unknown."""

import re
from collections.abc import Callable, Iterator

from padopt.syntax.surroundings import STRING, locations_in

_TOKEN = re.compile(
    rf"""//[^\r\n]*
      | dense(?:_resource)?\s*+<(?:{STRING}|[^<>"]++)*+>(?:\s*+:\s*+[\w!]++(?:<[^<>]*+>)?)?
      | [%^][\w$.-]++(?:\#\d++)? | @?{STRING} | [\#!][\w$.-]++ | \d++\.\d*+[eE][-+]\d++
      | [@\w$.?*\x80-\xff]++ | -> | :: | [<>=!]= | \S""",
    re.ASCII | re.VERBOSE,
)
_is_shape = re.compile(r"(?:[\d?*]++x)++").fullmatch
_TIGHT_AFTER = frozenset(["(", "[", "<", "{", "-", "::"])
_TIGHT_BEFORE = frozenset([")", "]", ">", "}", ",", "::"])
_SPACED_AFTER = frozenset([",", ":", "=", "->", "+", "*", ")", "]", "}"])


def _tokens(text: str, start: int, end: int) -> Iterator[re.Match[str]]:
    for location in [*locations_in(text, start, end), (end, end)]:
        yield from _TOKEN.finditer(text, start, location[0])
        start = location[1]


def respaced(text: str, start: int, end: int, spell: Callable[[str, int], str]) -> str:
    """On one line, with no comments or locations. `spell` gets each token and its offset."""
    pieces, previous = [], "("
    for found in _tokens(text, start, end):
        token = found[0]
        if token.startswith("//"):
            continue
        spelled = spell(token, found.start())
        is_attached = token in ("(", "[", "<") and previous not in _SPACED_AFTER
        is_tight = previous in _TIGHT_AFTER or token in _TIGHT_BEFORE or is_attached
        is_tight = is_tight or bool(_is_shape(previous))
        pieces.append(spelled if is_tight else f" {spelled}")
        previous = token
    return "".join(pieces)
