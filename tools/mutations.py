"""Editing slips: the small mistakes that a person makes in MLIR, and in padopt's other inputs."""

import json
import re
from collections.abc import Callable, Iterator
from random import Random
from typing import Any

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


def _one_of(slips: list[Slip]) -> Slip:
    """The slip that makes one of these, if any applies."""

    def slip(text: str, random: Random) -> str:
        for _ in range(50):
            mutant = random.choice(slips)(text, random)
            if mutant != text:
                return mutant
        return text

    return slip


def _wrap(pattern: str, frames: list[str]) -> Slip:
    """The slip that puts a match in place of each `@` of a frame."""
    return _edit(pattern, lambda old, random: random.choice(frames).replace("@", old))


mutate = _one_of(SLIPS)

_ELEMENT = r"`[^`]*`|(?:custom<\w+>|[\w-]+)\((?:[^()]|\([^()]*\))*\)|\$?[\w-]+"
_DIRECTIVES = (
    "attr-dict attr-dict-with-keyword prop-dict operands results regions successors params"
)
_PUNCTUATION = ["", " ", r"\n", "->", "...", "x", *":,=<>(){}[]?+*-|"]

mutate_format = _one_of(
    [
        _confuse(_ELEMENT),
        _confuse(r"\$\w+"),
        _replace(_ELEMENT, _DIRECTIVES.split()),
        _wrap(_ELEMENT, [f"@ {each}" for each in _DIRECTIVES.split()]),
        _wrap(_ELEMENT, [f"@ `{each}`" for each in _PUNCTUATION]),
        _wrap(_ELEMENT, ["", "@ @", "@^", "(@^)?", "(`k` @^)?", "(`k`):(@^)?", "oilist(`k` @)"]),
        _wrap(
            _ELEMENT, ["type(@)", "qualified(@)", "ref(@)", "struct(@)", "functional-type(@, @)"]
        ),
        _wrap(
            r"\$\w+",
            [
                "custom<DynamicIndexList>(@, @)",
                "custom<SemiFunctionType>(type(@), type(@))",
                *[f"custom<{name}>(@)" for name in ("DimensionList", "SymbolVisibility")],
                "custom<BareInteger>(@)",
            ],
        ),
        _replace(r"[()^?|,]", [""]),
    ]
)

_SHELL_WORDS = [
    *["|", "||", "&&", ";", "<", ">", "2>&1", "'", '"', "\\", "(", ")", "not", "env", "A=b", "="],
    *["%s", "%t", "%t/a.mlir", "%{a}", "%if a %{", "%}", "%else %{", "split-file", "FileCheck"],
    *["--split-input-file", "--split-input-file=", "--split-input-file=//", "--verify-diagnostics"],
    *["--check-prefix", "--check-prefixes=A,,[", "--comment-prefixes=", "-DA=", "-D#", "-D"],
    *["--match-full-lines", "--strict-whitespace", "--enable-var-scope", "--input-file"],
]
_SCRIPT_LINES = [
    *["RUN: opt %s | FileCheck %s", "RUN: split-file %s %t", "RUN: opt %t/a.mlir \\", "RUN:"],
    *["DEFINE: %{a} = %{a} %{a}", "REDEFINE: %{a} = \\", "XFAIL: *", "REQUIRES: false", "END."],
    *["CHECK: [[A:.*]] [[A]]", "CHECK-NEXT: [[#%d,A+1]]", "CHECK-COUNT-0: {{", "CHECK{LITERAL}:"],
    *["expected-error @+1 {{a}}", "expected-note-re@below {{{{(}}}}", "expected-error@-99 {{"],
    *["-----", "padopt: format off", "padopt: format on"],
]
_ADD_COMMENT = _wrap(r"(?m)^", [*[f"// {line}\n" for line in _SCRIPT_LINES], "//--- a.mlir\n"])

mutate_script = _one_of(
    [
        *[_wrap(r"(?m)^// RUN:.*", [f"@ {word}" for word in _SHELL_WORDS])] * 2,
        _edit(r"(?m)^//.*", _wrap(" ", [f" {word} " for word in _SHELL_WORDS])),
        _edit(r"(?m)^//.*", _replace(_TOKEN, [""])),
        _ADD_COMMENT,
        mutate,
    ]
)

mutate_layout = _one_of(
    [
        *[_replace(r"\s+|\b", ["", " ", "   ", "\t", "\n", "\r\n", "\r", "\n  ", " // a \n"])] * 3,
        _wrap(_TOKEN, ["(@)", "{\n@\n}", "[@\n]", "<@>", '"@"', "@,", "@=", "^bb:\n@"]),
        _ADD_COMMENT,
        mutate,
    ]
)

_JUNK: list[object] = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2**64,
    1.5,
    1e400,
    "",
    "\0",
    "\ud800",
    "..",
    "/",
    [],
    {},
    [[]],
]


def _places(value: object) -> Iterator[tuple[Any, Any]]:
    """Each container within a value, with each of its keys."""
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield value, key
            yield from _places(each)


def mutate_json(text: str, random: Random) -> str:
    """One value is dropped or repeated, or gives way to junk or to another value."""
    try:
        root = json.loads(text)
        places = list(_places(root))
        container, key = random.choice(places)
    except (ValueError, RecursionError, IndexError):
        return text
    values = [each[name] for each, name in places]
    alike = [value for value in values if type(value) is type(container[key])]
    new = json.loads(json.dumps(random.choice(random.choice([alike, alike, values, _JUNK]))))
    chance = random.random()
    if chance < 0.2:
        del container[key]
    elif chance < 0.3 and isinstance(container, list):
        container.insert(key, new)
    else:
        container[key] = new
    return json.dumps(root, separators=(",", ":"))
