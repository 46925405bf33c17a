"""A format string as a tree, and the rule for the spaces between the things that it prints."""

import re
from collections.abc import Mapping, Sequence

from padopt.text import limits

LITERAL, SPACE, VARIABLE, TEXT, CALL, CUSTOM, GROUP, OILIST = range(8)

_find_tokens = re.compile(
    r'`[^`]*`|"(?:[^"\\]|\\.)*"|//.*|\$?[A-Za-z_][\w-]*|\$\d{1,3}|\S', re.ASCII
).findall
_SPACES = {"": "", " ": " ", "\\n": "\n"}
_PUNCTUATION = frozenset(["->", "...", *":,=<>(){}[]?+*-|/"])


class FormatError(Exception):
    """The format is malformed, doesn't fit its definition, or needs what we don't have."""


class PastLimit(FormatError):
    """The format is too long or too deep to be looked at."""


class Element:
    """`text` is a literal's or variable's own, or a directive's name.

    `parts` holds a directive's arguments, a group's two branches, or the clauses of an oilist.
    """

    __slots__ = ("is_anchor", "kind", "parts", "text")

    def __init__(self, kind: int, text: str = "", *parts: "list[Element]") -> None:
        self.kind = kind
        self.text = text
        self.parts = parts
        self.is_anchor = False

    @property
    def arguments(self) -> "Sequence[Element]":
        return self.parts[0] if self.parts else ()

    def only_argument(self) -> "Element":
        if len(self.arguments) != 1:
            raise FormatError(f"'{self.text}' takes one argument")
        return self.arguments[0]


class _Parser:
    def __init__(self, text: str) -> None:
        if len(text) > limits.FORMAT_LENGTH:
            raise PastLimit(f"it is longer than the limit of {limits.FORMAT_LENGTH} characters")
        self._tokens = ["", *[t for t in reversed(_find_tokens(text)) if not t.startswith("//")]]
        self._depth = 0

    def _take(self, token: str) -> bool:
        return self._tokens[-1] == token and bool(self._tokens.pop())

    def expect(self, token: str) -> None:
        if self._tokens[-1] != token:
            wanted = f"'{token}'" if token else "the end"
            raise FormatError(f"expected {wanted}, but got '{self._tokens[-1]}'")
        self._take(token)

    def sequence(self) -> list[Element]:
        self._depth += 1
        if self._depth > limits.FORMAT_NESTING:
            raise PastLimit(f"it nests deeper than the limit of {limits.FORMAT_NESTING}")
        elements = []
        while self._tokens[-1] not in ("", ")", "|", ","):
            elements.append(element := self._element())
            element.is_anchor = self._take("^")
        self._depth -= 1
        return elements

    def _lists(self, separator: str) -> list[list[Element]]:
        """Up to a closing parenthesis."""
        lists = [self.sequence()]
        while self._take(separator):
            lists.append(self.sequence())
        self.expect(")")
        return lists

    def _arguments(self) -> list[Element]:
        self.expect("(")
        lists = self._lists(",")
        if lists != [[]] and any(len(each) != 1 for each in lists):
            raise FormatError("expected one argument between commas")
        return [element for each in lists for element in each]

    def _element(self) -> Element:
        token = self._tokens.pop()
        if len(token) > 1 and token[0] == "`":
            return _literal(token[1:-1])
        if len(token) > 1 and token[0] in '$"':
            return Element(VARIABLE, token[1:]) if token[0] == "$" else Element(TEXT, token[1:-1])
        if token == "(":
            then, otherwise = self.sequence(), []
            self.expect(")")
            if self._take(":"):
                self.expect("(")
                otherwise = self.sequence()
                self.expect(")")
            self.expect("?")
            return Element(GROUP, "", then, otherwise)
        if token == "oilist":
            self.expect("(")
            return Element(OILIST, token, *self._lists("|"))
        if token == "custom":
            self.expect("<")
            name = self._tokens.pop() if self._tokens[-1] else ""
            self.expect(">")
            return Element(CUSTOM, name, self._arguments())
        if token in ("type", "functional-type", "qualified", "ref", "struct"):
            return Element(CALL, token, self._arguments())
        if token[0].isalpha():
            return Element(CALL, token)
        raise FormatError(f"unexpected '{token}'")


def _literal(text: str) -> Element:
    if text in _SPACES:
        return Element(SPACE, _SPACES[text])
    if text not in _PUNCTUATION and not is_keyword(text):
        raise FormatError(f"`{text}` is neither a keyword nor punctuation")
    return Element(LITERAL, text)


def is_keyword(text: str) -> bool:
    return text.isascii() and text[:1] not in "$." and re.sub(r"[$.]", "_", text).isidentifier()


def parse_format(text: str, directives: Mapping[str, object] = {}) -> list[Element]:
    """A directive that is bound to a fragment gives way to it."""
    parser = _Parser(text)
    elements = parser.sequence()
    parser.expect("")
    return _expanded(elements, directives) if "custom" in text else elements


def _expanded(elements: Sequence[Element], directives: Mapping[str, object]) -> list[Element]:
    expanded = []
    for element in elements:
        fragment = directives.get(element.text) if element.kind == CUSTOM else None
        if not isinstance(fragment, str):
            element.parts = tuple(_expanded(each, directives) for each in element.parts)
            expanded.append(element)
            continue
        inner = _filled_in(parse_format(fragment), element)
        anchors = [each for each in inner if each.kind not in (LITERAL, SPACE)]
        for each in anchors[:1]:
            each.is_anchor = element.is_anchor
        expanded += inner
    return expanded


def _filled_in(elements: list[Element], directive: Element) -> list[Element]:
    """With the directive's arguments in place of `$0`, `$1` and so on."""
    for element in elements:
        if element.kind == VARIABLE and element.text.isdigit():
            if int(element.text) >= len(directive.arguments):
                raise FormatError(
                    f"custom<{directive.text}> has no argument '${element.text}' here"
                )
            argument = directive.arguments[int(element.text)]
            if (argument.kind, argument.text) == (CALL, "ref"):
                argument = argument.only_argument()
            element.kind, element.text, element.parts = argument.kind, argument.text, argument.parts
        else:
            for part in element.parts:
                _filled_in(part, directive)
    return elements


def anchor_of(group: Element) -> tuple[int, int]:
    """The branch that holds a group's anchor, and its place there."""
    for branch, elements in enumerate(group.parts):
        for place, element in enumerate(elements):
            if element.is_anchor:
                return branch, place
    raise FormatError("an optional group needs an anchor, marked with '^'")


def first_of(elements: Sequence[Element]) -> int:
    """The place of the element that tells a reader whether a group is there."""
    for place, element in enumerate(elements):
        if element.kind != SPACE:
            return place
    raise FormatError("a group is empty")


class Spacing:
    """Decides, while a format is compiled, whether a space goes before each thing printed."""

    def __init__(self) -> None:
        self.is_wanted = True
        self.after_punctuation = False

    def literal(self, text: str) -> str:
        """The literal, with any space before it."""
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        has_space = self.is_wanted and not (len(text) == 1 and text in tight)
        self.is_wanted = text not in ("<", "(", "{", "[")
        self.after_punctuation = not (text[0].isalpha() or text[0] == "_")
        return " " * has_space + text

    def value(self) -> str:
        has_space = self.is_wanted or not self.after_punctuation
        self.is_wanted, self.after_punctuation = True, False
        return " " * has_space

    def space(self, text: str) -> None:
        if text != "\n":
            self.is_wanted, self.after_punctuation = False, not text
