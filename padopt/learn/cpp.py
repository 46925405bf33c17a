"""Parses the little C++ that TableGen records hold: one expression, as nested tuples.

("name", "a::b", template arguments)    ("literal", value)          ("list", items)
("call", function, arguments)           ("member", object, name)    ("index", object, index)
("operator", sign, *operands)           ("lambda", parameter, body)
"""

import re
from typing import Any

Tree = tuple[Any, ...]

_find_tokens = re.compile(
    r'/\*.*?\*/|//[^\n]*|"(?:[^"\\]|\\.)*"|(?:::\s*)?\$?[A-Za-z_]\w*(?:\s*::\s*[A-Za-z_]\w*)*'
    r"|0x[0-9A-Fa-f]+\w*|\d+\.?\d*(?:[eE][-+]?\d+)?\w*|&&|\|\||[=!<>]=|->|\S",
    re.DOTALL,
).findall
_is_template = re.compile(
    r"(isa\w*|cast\w*|getType|getAttr|hasTrait|equal_to|optional|Ref|Vector)$"
).search
_LEVELS = (
    ("||",),
    ("&&",),
    ("|",),
    ("==", "!="),
    ("<", "<=", ">", ">="),
    ("+", "-"),
    ("*", "/", "%"),
)
_DEEPEST = 50


class NotAnExpression(Exception):
    pass


def plain_name(name: str) -> str:
    """Without the namespaces that nearly every name is in."""
    return re.sub(r"(?<![\w:])(::)?((mlir|llvm)::)?", "", "".join(name.split()))


def parse(text: str) -> Tree | None:
    parser = _Parser(text)
    try:
        tree = parser.expression()
        parser.expect("")
    except NotAnExpression:
        return None
    return tree


class _Parser:
    def __init__(self, text: str) -> None:
        tokens = [token for token in _find_tokens(text) if not token.startswith(("/*", "//"))]
        self._tokens = ["", *reversed(tokens)]
        self._depth = 0

    def _next(self) -> str:
        if not self._tokens[-1]:
            raise NotAnExpression
        return self._tokens.pop()

    def _take(self, *tokens: str) -> str | None:
        return self._tokens.pop() if self._tokens[-1] in tokens else None

    def expect(self, token: str) -> None:
        if self._take(token) is None:
            raise NotAnExpression

    def expression(self) -> Tree:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise NotAnExpression
        tree = self._binary(0)
        if self._take("?"):
            then = self.expression()
            self.expect(":")
            tree = "operator", "?", tree, then, self.expression()
        self._depth -= 1
        return tree

    def _binary(self, level: int) -> Tree:
        if level == len(_LEVELS):
            return self._unary()
        tree = self._binary(level + 1)
        while sign := self._take(*_LEVELS[level]):
            tree = "operator", sign, tree, self._binary(level + 1)
        return tree

    def _unary(self) -> Tree:
        if sign := self._take("!", "-"):
            return "operator", sign, self._unary()
        tree = self._primary()
        while opener := self._take("(", "{", ".", "->", "["):
            if opener in "({":
                tree = "call", tree, self._items(")" if opener == "(" else "}")
            elif opener == "[":
                tree = "index", tree, self.expression()
                self.expect("]")
            else:
                tree = "member", tree, self._name(self._next())
        return tree

    def _items(self, closer: str) -> list[Tree]:
        items: list[Tree] = []
        while not self._take(closer):
            if items:
                self.expect(",")
            items.append(self.expression())
        return items

    def _primary(self) -> Tree:
        token = self._next()
        if token == "(":
            tree = self.expression()
            self.expect(")")
            return tree
        if token == "{":
            return "list", self._items("}")
        if token == "[":
            return self._lambda()
        if token[0] == '"' and "\\" not in token:
            return "literal", token[1:-1]
        if token in ("true", "false"):
            return "literal", token == "true"
        if number := re.fullmatch(r"(0x[0-9A-Fa-f]{1,16}|0|[1-9]\d{0,19})[uUlL]*", token):
            return "literal", int(number[1], 0)
        if number := re.fullmatch(r"(\d+(?=[.eE])\.?\d*(?:[eE][-+]?\d+)?)f?", token):
            return "literal", float(number[1])
        return self._name(token)

    def _name(self, token: str) -> Tree:
        if not re.match(r"::|\$?[A-Za-z_]", token):
            raise NotAnExpression
        inside, depth = [], int(bool(_is_template(token) and self._take("<")))
        while depth:
            inside.append(self._next())
            depth += (inside[-1] == "<") - (inside[-1] == ">")
        # A class stays as written: without `mlir::`, it may be the project's own of that name.
        arguments = [each for each in "".join(inside[:-1]).split(",") if each]
        return "name", token if token.endswith("::get") else plain_name(token), arguments

    def _lambda(self) -> Tree:
        """`[...](Type parameter) { return body; }`."""
        parameter = ""
        while (token := self._next()) != ")":
            parameter = token
        self.expect("{")
        self.expect("return")
        body = self.expression()
        self.expect(";")
        self.expect("}")
        return "lambda", parameter, body
