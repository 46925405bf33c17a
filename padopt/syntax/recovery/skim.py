"""Finds the end and the parts of a statement whose syntax we don't know.

It ends at a `}` that it didn't open, or where the next statement starts outside its brackets.
"""

import re
from collections.abc import Callable

from padopt.syntax.tokens import Ref, indentation, symbol_text
from padopt.text import limits
from padopt.text.records import Record

_SPACE = r"(?:\s|//[^\n\0]*+)*+"
_SUFFIX = r"[\w$.-]++"
_WORD = r"[A-Za-z_][\w$.]*+"
_DOTTED = r"[A-Za-z_][\w$]*+\.[\w$.]++"
_STRING = r'"(?:[^"\\\n\0]++|\\[^\n\0])*+"'
_GROUP = rf"%{_SUFFIX}(?:\s*+:\s*+\d++)?"
_GROUPS = rf"{_GROUP}(?:\s*+,\s*+{_GROUP})*+"
_GENERIC = rf"{_STRING}\s*+\("
_BINDING = rf"{_GROUPS}\s*+={_SPACE}"
_CERTAIN = rf"{_BINDING}(?:{_DOTTED}|{_GENERIC})"
_LABEL = rf"\^{_SUFFIX}\s*+(?::|\((?:[^()\0]++|\([^()\0]*+\))*+\)\s*+:)"

ELLIPSIS = "..."
_match_space = re.compile(_SPACE, re.ASCII).match
_match_head = re.compile(
    rf"(?:(?P<results>{_GROUPS})\s*+(?P<equals>=)?{_SPACE})?(?P<name>{_WORD}|{_STRING}|\.\.\.+)?",
    re.ASCII,
).match
match_definition = re.compile(rf"([#!]{_SUFFIX})\s*+=|\{{-#", re.ASCII).match

_match_certain = re.compile(_CERTAIN, re.ASCII).match
_match_likely = re.compile(
    rf"{_BINDING}(?:{_WORD}|\.\.\.)|{_DOTTED}(?!\s*+[=<,])|{_GENERIC}|{_LABEL}|\.\.\."
    rf"|[#!]{_SUFFIX}\s*+=|\{{-#",
    re.ASCII,
).match
_match_region = re.compile(
    rf"\{{{_SPACE}(?:\^|{_BINDING}(?:{_WORD}|\"|\.\.\.)|{_GENERIC}|{_WORD}{_SPACE}[^-=:,}}]|\.\.\."
    rf"|{_DOTTED}\s++->|{_GROUPS}[^\w\n}}]++{_DOTTED})",  # the last has a slip for its `=`
    re.ASCII,
).match
_match_key = re.compile(rf"{_WORD}{_SPACE}[=,}}]", re.ASCII).match
_PLAIN = rf"[#!^]{_SUFFIX}|{_WORD}(?!<)|\d\w*+|{_STRING}|->|[,:=?*]"
# A run of tokens that don't matter is one match, with the last as its group.
_find_token = re.compile(
    rf"(?:({_PLAIN}) *+)+|//[^\n\0]*+|\"[^\n\0]*+|%{_SUFFIX}(?:#\d++)?|@(?:{_WORD}|{_STRING})"
    rf"|{_WORD}<|\.\.\.|[^ \t\r]",
    re.ASCII,
).search

_OPENERS = {")": "(", "]": "[", "}": "{"}
_CONTINUING = frozenset([",", ":", "=", "->", "to", "into"])
_LOOK_AROUND = 400  # characters, so that huge lines and lists stay linear


class Head(Record):
    """How a statement starts. Either part may be empty."""

    results: str
    name: str
    name_offset: int
    end: int
    is_binding: bool  # whether `=` follows the results


def statement_head(text: str, offset: int) -> Head:
    head = _match_head(text, offset)
    assert head is not None
    name = (head["name"] or "").strip('"')
    name_offset = max(head.start("name"), offset)
    return Head(head["results"] or "", name, name_offset, head.end(), bool(head["equals"]))


def after_space(text: str, offset: int) -> int:
    space = _match_space(text, offset)
    return space.end() if space else offset


class Skimmer:
    """`read_region(offset, names)` returns the region's end; `names` were written before it.

    `is_dictionary(offset)` says whether the grammar took that `{` for something else.
    `is_op(word, deeper)` says whether a word, first on its line, names an op.
    """

    def __init__(
        self,
        text: str,
        start: int,
        read_region: Callable[[int, list[Ref]], int],
        is_dictionary: Callable[[int], bool],
        is_op: Callable[[str, bool], bool],
    ) -> None:
        self.names: list[Ref] = []
        self.symbols: list[str] = []
        self.is_abridged = False
        self.has_region_in_brackets = False  # which may be another op's, in a region we missed
        self._text = text
        self._start = start
        self._read_region = read_region
        self._is_dictionary = is_dictionary
        self._is_op = is_op
        self._open: list[str] = []

    def skim(self, position: int, through: int) -> int:
        """Go on from `position`, past `through`, and return the end of the last token."""
        text, end, previous = self._text, position, ""
        while True:
            match = _find_token(text, position)
            assert match is not None
            if plain := match[1]:
                end = position = match.end(1)
                previous = plain
                continue
            token = match[0]
            start, position = match.span()
            first = token[0]
            if first == "\n":
                position = after_space(text, start)
                if end > through and self._starts_statement(position, previous):
                    return end
                continue
            if token.startswith("//"):
                continue
            if first == "\0" or (first == "}" and not self._is_open("{")):
                return end
            if first == "%":
                if previous not in _CONTINUING and end > through and _match_certain(text, start):
                    return end
                self.names.append((token, start))
            elif first == "@" and len(token) > 1:
                self.symbols.append(symbol_text(token))
            elif token == ELLIPSIS:
                self.is_abridged = True
            elif first == "{" and self._opens_region(start):
                self.has_region_in_brackets |= bool(self._open)
                position = self._read_region(start, self.names)
            else:
                self._count_bracket(token, position)
            end, previous = position, token

    def assume_region(self, end: int) -> int:
        """Go on as if a `{` stood at `end`, if what follows looks like a region's body."""
        text = self._text
        following = after_space(text, end)
        is_indented = indentation(text, following) > indentation(text, self._start)
        if text[following] not in "}\0" and (is_indented or text[following] == "^"):
            return self.skim(self._read_region(end - 1, self.names), end)
        return end

    def _opens_region(self, offset: int) -> bool:
        if "<" in self._open[-1:] or self._is_dictionary(offset):
            return False
        return bool(_match_region(self._text, offset))

    def _is_open(self, bracket: str) -> bool:
        return bracket in self._open[-limits.NESTING :]

    def _count_bracket(self, token: str, after: int) -> None:
        stack = self._open
        if token in "([{":
            stack.append(token)
        elif token in _OPENERS:
            # A slip may have left other brackets open, or this one may have no partner.
            if self._is_open(_OPENERS[token]):
                while stack.pop() != _OPENERS[token]:
                    pass
        elif token == ">":
            if stack[-1:] == ["<"]:
                stack.pop()
        elif token[-1] == "<" and self._text[after] != "=":
            is_comparison = self._text[after - 2] == " " and self._text[after] != "{"
            stack += [] if is_comparison else ["<"]

    def _starts_statement(self, position: int, previous: str) -> bool:
        text = self._text
        is_in_a_list = previous == "," and text.find("=", position, position + _LOOK_AROUND) < 0
        if text[position] == "%" and is_in_a_list:
            return False
        ends_label = text[self._start] == "^" and previous == ":" and not self._open
        if ends_label or _match_certain(text, position):
            return True
        if self._open[-1:] == ["{"] and previous in ("{", ",") and _match_key(text, position):
            return False
        is_plain = not self._open and previous not in _CONTINUING
        if is_plain and (text[position] in "}\0" or _match_likely(text, position)):
            return text[position] not in "}\0"
        deeper = indentation(text, position) > indentation(text, self._start)
        if deeper and (self._open or previous in _CONTINUING):
            return False
        if _match_likely(text, position):
            return not (self._open and text[position] == '"')
        head = statement_head(text, position)
        is_word = (
            not head.results and head.name.replace(".", "").isidentifier() and text[position] != '"'
        )
        return is_word and self._is_op(head.name, deeper or bool(self._open))
