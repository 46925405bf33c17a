"""Editing slips: the small mistakes that a person makes in valid MLIR."""

import re
from collections.abc import Callable
from random import Random

Slip = Callable[[str, Random], str]

_VALUE = r"%[\w$.]+"
_ELEMENT_TYPE = r"(?:(?<![\w%#@.^])|(?<=[\d?*\]]x))(?:[su]?i\d+|b?f\d+|index)\b"
_ELEMENT_TYPES = ["i1", "i8", "i16", "i32", "i64", "ui8", "si32", "index", "f16", "f32", "f64"]
_SHAPED_TYPE = r"\b(?:tensor|memref|vector)<[^<>]*(?:<[^<>]*>[^<>]*)*>"
_DIMENSION = r"(?:(?<=<)|(?<=[\d?]x))(?:\d+|\?)x"
_NUMBER = r"(?<![\w%#.<^])-?\d+(?![\w.])"
_ITEM = r"[^,()\[\]{}<>:\n]+"
_OP_NAME = r"(?<![\w#!@%.])[a-z]+\.[a-z_]\w+"
_TOKEN = r'"[^"\n]*"|[%@^#!]?[\w$.]+|->|\S'


def _edit(pattern: str, change: Callable[[str, Random], str]) -> Slip:
    """The slip that changes one match of the pattern."""

    def slip(text: str, random: Random) -> str:
        matches = list(re.finditer(pattern, text))
        if not matches:
            return text
        match = random.choice(matches)
        return text[: match.start()] + change(match[0], random) + text[match.end() :]

    return slip


def _replace(pattern: str, choices: list[str]) -> Slip:
    return _edit(pattern, lambda _, random: random.choice(choices))


def _confuse(pattern: str) -> Slip:
    """The slip that writes one match of the pattern where another belongs."""
    return lambda text, random: _replace(pattern, re.findall(pattern, text))(text, random)


def _everywhere(pattern: str, slips: list[Slip]) -> Slip:
    """The slip that changes all copies of a match alike, which gets past the parser's checks."""

    def slip(text: str, random: Random) -> str:
        old = random.choice(re.findall(pattern, text) or [""])
        new = random.choice(slips)(old, random)
        return re.sub(pattern, lambda match: new if match[0] == old else match[0], text)

    return slip


def _nudge(number: str, random: Random) -> str:
    value = int(number[:18])
    return str(random.choice([value + 1, value - 1, -value, 0, -1, 2 * value]))


def _swap_lines(text: str, random: Random) -> str:
    lines = text.splitlines(keepends=True)
    at = random.randrange(max(1, len(lines) - 1))
    lines[at : at + 2] = reversed(lines[at : at + 2])
    return "".join(lines)


_ELEMENT_SLIP = _replace(_ELEMENT_TYPE, _ELEMENT_TYPES)
_TYPE_SLIPS = [
    _ELEMENT_SLIP,
    _replace(_DIMENSION, ["?x", "0x", "1x", "2x", "3x", "7x"]),
    _edit(_DIMENSION, lambda old, random: random.choice(["", old + old])),
    _replace(r"\b(?:tensor|memref|vector)(?=<)", ["tensor", "memref", "vector"]),
    _replace(r"(?<=<)(?:(?:\d+|\?)x)+", ["*x", ""]),
]

SLIPS: list[Slip] = [
    *_TYPE_SLIPS,
    *[_everywhere(_SHAPED_TYPE, _TYPE_SLIPS)] * 5,
    *[_everywhere(_ELEMENT_TYPE, [_ELEMENT_SLIP])] * 2,
    *[_edit(_NUMBER, _nudge)] * 3,
    *[_confuse(_VALUE)] * 2,
    _confuse(_SHAPED_TYPE),
    _confuse(_OP_NAME),
    _confuse(r"\b[ds]\d+\b"),
    _confuse(r"[@^#][\w$.]+"),
    _confuse(r'"\w+"'),
    _edit(r"[%@^#][\w$.]+|\b[a-z_]+(?= =)", lambda old, _: old + "x"),
    _edit(f",{_ITEM}", lambda old, random: random.choice(["", old + old])),
    _edit(r"\b\w+ = (?:array<[^<>]*>|\[[^\[\]]*\]|[^,{}<>\[\]\n]+)(?:, |(?=}))", lambda *_: ""),
    _edit(_TOKEN, lambda *_: ""),
    _edit(r".*\S.*\n", lambda old, random: random.choice(["", old + old])),
    _swap_lines,
]
"""A slip stands here as many times as its weight. One with nothing to change returns its text."""


def wrap_lines(text: str) -> str:
    """Valid text with each op spread over lines, so that the line of an error says more."""
    verbatim = r'"[^"\n]*"|[!#][\w.]+<[^>\n]*>'
    gap = r" (?=: |-> |to |into |ins\(|outs\(|\{\w)"
    return re.sub(f"({verbatim})|{gap}", lambda match: match[1] or "\n    ", text)


def mutate(text: str, random: Random) -> str:
    """The text with one slip in it, if any slip applies."""
    for _ in range(50):
        mutant = random.choice(SLIPS)(text, random)
        if mutant != text:
            return mutant
    return text
