"""What a TableGen file says on its face, unevaluated: its includes, macros and statements."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = r"//[^\n]*+|/\*(?s:.*?)\*/"
_CODE = r"\[\{(?s:.*?)\}\]"
_GAP = rf"(?:\s|{_COMMENT})*+"
_find_landmarks = re.compile(
    rf"{_COMMENT}|{_CODE}|{_STRING}|\binclude{_GAP}(?P<include>{_STRING})"
    r"|\bdef\s++(?P<definition>\w++)(?!\s*+#)|\bclass\s++(?P<class>\w++)"
    r"|#(?:ifn?def[ \t]++(?P<tested>\w++)|define[ \t]++(?P<defined>\w++))"
).finditer
_find_tokens = re.compile(
    rf"{_COMMENT}|#(?:ifn?def|define|else|endif)\b[^\n]*+|({_CODE}|{_STRING}|[!$]?\w++|\S)"
).finditer
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_RECORDS = ("class", "def", "defm")
_BLOCKS = ("defset", "else", "foreach", "if", "let", "multiclass")
_STARTS = frozenset([*_RECORDS, "defset", "multiclass", "include"])


class Statement(NamedTuple):
    """A record, a variable, or the head of a block. The numbers are places in the tokens.

    `parents` is at the colon before its classes, or else at `body`. `body` is at its `{` or `;`.
    `blocks` are the heads of the blocks around it.
    """

    keyword: str
    name: str
    start: int
    parents: int
    body: int
    stop: int
    blocks: tuple[int, ...]

    @property
    def is_record(self) -> bool:
        return self.keyword in _RECORDS


class Outline:
    """`includes` pairs each name with the span of its whole `include "name"`.

    `text` has one character for each byte, as tblgen's columns count them.
    """

    def __init__(self, path: Path) -> None:
        self.text = path.read_bytes().removeprefix(b"\xef\xbb\xbf").decode("latin-1")
        self.includes: list[tuple[str, tuple[int, int]]] = []
        self.definitions: set[str] = set()
        self.classes: set[str] = set()
        self.first_definition = len(self.text)
        self.tested_macros: set[str] = set()
        self.defined_macros: set[str] = set()
        for found in _find_landmarks(self.text):
            if name := found["include"]:
                name = name[1:-1].encode("latin-1").decode(errors="replace")
                self.includes.append((name.replace("\\\\", "/"), found.span()))
            elif found["definition"]:
                self.definitions.add(found["definition"])
                self.first_definition = min(self.first_definition, found.start())
            elif found["class"]:
                self.classes.add(found["class"])
            elif found["tested"]:
                self.tested_macros.add(found["tested"])
            elif found["defined"]:
                self.defined_macros.add(found["defined"])

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        """Of the tokens. Comments and the preprocessor's lines are none."""
        return [found.span() for found in _find_tokens(self.text) if found[1]]

    @cached_property
    def tokens(self) -> list[str]:
        return [self.text[start:stop] for start, stop in self.spans]

    def after(self, place: int) -> int:
        """The place after a token, or after the partner of an opening bracket."""
        tokens, opener, depth = self.tokens, self.tokens[place], 0
        if opener not in _CLOSERS:
            return place + 1
        for each in range(place, len(tokens)):
            depth += (tokens[each] == opener) - (tokens[each] == _CLOSERS[opener])
            if not depth:
                return each + 1
        return place + 1

    def find(self, wanted: tuple[str, ...], place: int, stop: int | None = None) -> int:
        """The first such token outside brackets, or else `stop`."""
        stop = len(self.tokens) if stop is None else stop
        while place < stop and self.tokens[place] not in wanted:
            place = self.after(place)
        return min(place, stop)

    def items(self, start: int, stop: int, separator: str) -> Iterator[range]:
        """Each ends before its separator."""
        while start < stop:
            end = self.find((separator,), start, stop)
            yield range(start, end)
            start = end + 1

    @cached_property
    def statements(self) -> list[Statement]:
        found: list[Statement] = []
        blocks: list[tuple[int, int]] = []  # each head, and where its block ends
        tokens, place = self.tokens, 0
        while place < len(tokens):
            blocks = [each for each in blocks if place < each[1]]
            keyword, heads = tokens[place], tuple(head for head, _ in blocks)
            if keyword in ("include", "}"):
                place += 1 + (keyword == "include")
                continue
            enders = ("in", "then", "{", *_BLOCKS[3:]) if keyword in _BLOCKS else ("{", ";")
            body = self.find((*enders, *_STARTS), place + 1)
            parents = self.find((":",), place, body)
            name = "".join(tokens[place + 1 : self.find(("<", "="), place, parents)])
            if keyword in _BLOCKS:
                body += tokens[body : body + 1] in (["in"], ["then"])
                is_braced = tokens[body : body + 1] == ["{"]
                blocks.append((place, self.after(body) if is_braced else body + 1))
                stop = body + is_braced
            else:
                is_cut_off = body == len(tokens) or tokens[body] in _STARTS
                stop = body if is_cut_off else self.after(body)
            is_named = keyword in (*_RECORDS, "multiclass", "defvar", "deftype")
            found.append(Statement(keyword, name * is_named, place, parents, body, stop, heads))
            place = stop
        return found
