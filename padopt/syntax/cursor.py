"""Reads tokens one at a time, for formats and handwritten syntaxes, with mlir-opt's errors.

Types, attributes and regions are the grammar's: the cursor hands over to it and carries on.
"""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from padopt.ir import Attribute, Block, Operation, Region, Type, types
from padopt.ir.attributes import DictionaryAttr, StringAttr
from padopt.ir.types import F64, NONE, FunctionType
from padopt.syntax import literals
from padopt.syntax.tokens import Ref, check_length, skip_space, symbol_text, to_integer, unquote
from padopt.text.diagnostics import SYNTAX, Fault, Malformed

if TYPE_CHECKING:
    from padopt.syntax.reader import Argument, Reader, WrittenLocation

T = TypeVar("T")
Kind = type[T] | tuple[type[T], ...]

_SPACE_STARTS = frozenset(" \t\r\n/")
_SUFFIX = r"(?:\d++|[A-Za-z$._-][\w$.-]*+)"
_WORD = r"[A-Za-z_][\w$.]*+"
_STRING = r'"(?:[^"\\\n\v\f\0]++|\\["\\nt]|\\[0-9A-Fa-f]{2})*+"'
_match_word = re.compile(_WORD, re.ASCII).match
_match_value = re.compile(rf"%{_SUFFIX}(?:\s*+#\d++)?", re.ASCII).match
# The text of a type that is worth looking up: a word, with at most two levels of `<...>`.
_match_short_type = re.compile(
    r"[\w!][\w$.]*+(?:<[^<>\0]*+(?:<[^<>\0]*+>[^<>\0]*+)*+>|(?![<-]))"
).match

# Compiled on first use, which most runs never make.
_TYPE_START = (
    r"[(!]|(?:[su]?i\d+|f(?:16|32|64|80|128|[468]E\w+)|[bt]f(?:16|32)|index|none"
    r"|tensor|memref|vector|complex|tuple)(?![\w$.])"
)
_ATTRIBUTE_START = (
    r'[@#{\["\d]|-(?!>)|(?:affine_map|affine_set|dense|dense_resource|sparse|true|false|loc|unit)'
    r"(?![\w$.])"
)
_NUMBER = r"(?:-\s*+)?(?:0x[0-9A-Fa-f]++|\d++(?:\.\d*+(?:[eE][-+]?\d++)?)?)"
_CLOSERS = {"(": ")", "[": "]", "<": ">", "{": "}"}


_KIND_NAMES: dict[object, str] = {
    types.ComplexType: "complex",
    types.FunctionType: "function",
    types.IndexType: "index",
    types.IntegerType: "integer",
    types.MemRefType: "memref",
    types.TensorType: "tensor",
    types.TupleType: "tuple",
    types.UnrankedMemRefType: "unranked_memref",
    types.UnrankedTensorType: "unranked_tensor",
    types.VectorType: "vector",
}


def wrong_kind(node: object, kind: object, what: str) -> str:
    """The error for a type or attribute that isn't of the `kind` that `what` describes."""
    noun = "type" if isinstance(node, Type) else "attribute"
    message = f"invalid kind of {noun} specified"
    if kind in _KIND_NAMES:
        return f"{message}: expected builtin.{_KIND_NAMES[kind]}, but found '{node}'"
    return f"{message}; expected {what}, but got '{node}'" if what else message


class _Patterns(dict[str, re.Pattern[str]]):
    def __missing__(self, pattern: str) -> re.Pattern[str]:
        compiled = self[pattern] = re.compile(pattern, re.ASCII)
        return compiled


_PATTERNS = _Patterns()


class Cursor:
    """`position` is where the next token starts, and `end` where the last one ended.

    `take_x` gives None, or False, and stays put unless an x comes next; plain `x` insists on one.
    With an `op`, errors say which op's syntax was being read.
    """

    __slots__ = ("end", "op", "passed", "position", "reader", "text")

    def __init__(self, reader: "Reader", position: int, op: Operation | None = None) -> None:
        self.reader = reader
        self.text = reader.text
        self.op = op
        self.passed: list[tuple[int, str]] = []  # optional tokens that weren't there, by place
        self.advance(position)

    def advance(self, end: int) -> None:
        """Move past a token that ends at `end`."""
        self.end = end
        text = self.text
        character = text[end]
        if character in _SPACE_STARTS:
            if character == " " and text[end + 1] not in _SPACE_STARTS:
                end += 1
            elif space := skip_space(text, end):
                end = space.end()
        self.position = end

    def peek(self) -> str:
        """The first character of the next token."""
        return self.text[self.position]

    def matches(self, pattern: str) -> bool:
        return _PATTERNS[pattern].match(self.text, self.position) is not None

    def take_matching(self, pattern: str) -> str | None:
        found = _PATTERNS[pattern].match(self.text, self.position)
        if found is None:
            return None
        self.advance(found.end())
        return found[0]

    # Errors

    def error(self, message: str, offset: int | None = None) -> Fault:
        """About what was read, or by default about the next token."""
        prefix = f"custom op '{self.op.name}' " if self.op else ""
        return Fault(prefix + message, self.position if offset is None else offset, SYNTAX)

    def unexpected(self, message: str) -> Fault:
        """The next token isn't what the syntax asks for, and takes the blame."""
        return self._stuck(self.error(message))

    def missing(self, message: str) -> Fault:
        """Likewise, but the blame stays on the line where something is missing."""
        same_line = self.text.find("\n", self.end, self.position) < 0
        return self._stuck(Fault(message, self.position if same_line else self.end, SYNTAX))

    def _stuck(self, fault: Fault) -> Fault:
        from padopt.syntax.bad_tokens import bad_token

        return self.reader.stuck(bad_token(self.text, self.position) or fault)

    # Punctuation and keywords

    def is_at(self, token: str) -> bool:
        """`token` is punctuation or a keyword."""
        text, position = self.text, self.position
        if not text.startswith(token, position):
            return False
        if token[0].isalpha() or token[0] == "_":
            return self.next_word() == token
        return token not in "-{" or not text.startswith(("->", "{-#"), position)

    def take(self, token: str) -> bool:
        if self.is_at(token):
            self.advance(self.position + len(token))
            return True
        return False

    def expect(self, token: str, context: str = "") -> None:
        if not self.take(token):
            is_keyword = token[0].isalpha() or token[0] == "_"
            from padopt.syntax.bad_tokens import with_choices

            tokens = [token, *[each for place, each in self.passed if place == self.position]]
            message = with_choices(f"expected '{token}'{context}", [f"'{t}'" for t in tokens])
            raise (self.unexpected if is_keyword else self.missing)(message)

    def next_word(self) -> str | None:
        found = _match_word(self.text, self.position)
        return found[0] if found else None

    def take_word(self) -> str | None:
        if word := self.next_word():
            self.advance(self.position + len(word))
        return word

    def word(self) -> str:
        if word := self.take_word():
            return word
        raise self.unexpected("expected valid keyword")

    # Lists

    def separated(self, item: Callable[[], T]) -> list[T]:
        """One item or more, with commas between."""
        items = [item()]
        while self.text[self.position] == ",":
            self.advance(self.position + 1)
            items.append(item())
        return items

    def bracketed(self, opener: str, item: Callable[[], T], context: str = "") -> list[T]:
        """Any number of items, with commas between, from `opener` to its partner."""
        self.expect(opener, context)
        if self.take(_CLOSERS[opener]):
            return []
        items = self.separated(item)
        self.passed.append((self.position, ","))
        self.expect(_CLOSERS[opener], context)
        return items

    # Literals

    def take_string(self) -> str | None:
        literal = self.take_matching(_STRING)
        return None if literal is None else unquote(literal)

    def string(self) -> str:
        if (value := self.take_string()) is None:
            raise self.unexpected("expected string")
        return value

    def take_word_or_string(self) -> str | None:
        return self.take_word() or self.take_string()

    def take_symbol_name(self) -> str | None:
        token = self.take_matching(rf"@(?:{_WORD}|{_STRING})")
        return None if token is None else symbol_text(token)

    def symbol_name(self) -> str:
        if (name := self.take_symbol_name()) is None:
            raise self.unexpected("expected valid '@'-identifier for symbol name")
        return name

    def is_at_number(self) -> bool:
        return self.matches(_NUMBER)

    def take_number(self) -> str | None:
        """An integer or float literal, as written."""
        start = self.position
        literal = self.take_matching(_NUMBER)
        if literal is None:
            return None
        check_length(literal, start)
        return "".join(literal.split()) if literal[0] == "-" else literal

    def take_integer(self, width: int | None = 64, signed: bool = True) -> int | None:
        """`width` bounds it, unless it is None. As in MLIR, `true` is 1."""
        start = self.position
        literal = self.take_matching(r"(?:-\s*+)?(?:0x[0-9A-Fa-f]++|\d++)(?!\.)")
        if literal is None:
            return 1 if self.take("true") else 0 if self.take("false") else None
        value = to_integer(literal, start)
        if width is not None:
            least = -(1 << width - 1) if signed else 0
            if not least <= value < least + (1 << width):
                raise self.error("integer value too large", start)
        return value

    def integer(self, width: int | None = 64, signed: bool = True) -> int:
        if (value := self.take_integer(width, signed)) is None:
            raise self.unexpected("expected integer value")
        return value

    def float_bits(self) -> int:
        """The bits of an f64."""
        start = self.position
        if (literal := self.take_number()) is None:
            raise self.unexpected("expected floating point literal")
        try:
            return literals.float_bits(literal, F64)
        except Malformed as problem:
            raise problem.at(start) from None

    def take_angled_text(self) -> str | None:
        """`<...>`, with balanced brackets, as it is written."""
        start, depth = self.position, 0
        tokens = _PATTERNS[rf"{_STRING}|->|>=|[<>\0]"].finditer(self.text, start)
        for token in tokens if self.peek() == "<" else ():
            if token[0] == "\0":
                raise Fault("unbalanced '<' character in pretty dialect name", start, SYNTAX)
            depth += (token[0] == "<") - (token[0] == ">")
            if not depth:
                self.advance(token.end())
                return self.text[start : self.end]
        return None

    # Values and blocks

    def operand(self) -> Ref:
        start = self.position
        found = _match_value(self.text, start)
        if found is None:
            raise self.missing("expected SSA operand")
        self.advance(found.end())
        return found[0], start

    def operands(self) -> list[Ref]:
        """Any number, with commas between."""
        return self.separated(self.operand) if self.text[self.position] == "%" else []

    def bracketed_operands(self, opener: str) -> list[Ref]:
        return self.bracketed(opener, self.operand, " in operand list")

    def successor(self) -> Block:
        start = self.position
        if (name := self.take_matching(rf"\^{_SUFFIX}")) is None:
            raise self.missing("expected block name")
        return self.reader.scopes.refer_to_block(name, start)

    # What the grammar reads

    def rule(self, name: str) -> Any:
        """One of the grammar's entry points."""
        reader = self.reader
        value, end = reader.shortcut(name, self.position) or reader.parse(name, self.end)
        self.advance(end)
        return value

    def is_at_type(self) -> bool:
        return self.matches(_TYPE_START)

    def type(self) -> Type:
        reader, start = self.reader, self.position
        short = _match_short_type(self.text, start)
        type_: Type | None = reader.known_types.get(short[0]) if short else None
        if short and type_:
            self.advance(short.end())
            return type_
        if self.text[start] == "(":
            return self._function_type()
        read: Type = self.rule("type")
        if short and short.end() == self.end:
            reader.remember_type(short[0], read)
        return read

    def _function_type(self) -> Type:
        """The same as the grammar's, but each type in it is looked up."""
        start = self.position
        with self.reader.nesting.at(start):
            inputs = self.bracketed("(", self.type)
            self.expect("->", " in function type")
            results = self.result_types()
        try:
            return FunctionType(tuple(inputs), tuple(results))
        except Malformed as problem:
            raise problem.at(start) from None

    def result_types(self) -> list[Type]:
        """What follows an arrow: `f32`, `()` or `(f32, i32)`."""
        return self.bracketed("(", self.type) if self.peek() == "(" else [self.type()]

    def types(self) -> list[Type]:
        return self.separated(self.type)

    def type_of_kind(self, kind: "Kind[T]", what: str = "") -> T:
        """`what` names the kind, for an error."""
        start, type_ = self.position, self.type()
        if isinstance(type_, kind):
            return type_
        self.reader.give_up_if_doubted(type_)
        raise self.error(wrong_kind(type_, kind, what), start)

    def is_at_attribute(self) -> bool:
        return (self.matches(_ATTRIBUTE_START) and not self.matches(r"\{-#")) or self.is_at_type()

    def attribute(self, type_: Type | None = None) -> Attribute:
        """With a type, a literal has that one, and no `: type` follows it."""
        reader, start = self.reader, self.position
        try:
            if type_ is None:
                pass
            elif (literal := self.take_number()) is not None:
                reader.start, reader.end = start, self.end
                return literals.number_attribute(reader, literal, type_)
            elif (text := self.take_string()) is not None:
                return StringAttr(text, None if type_ is NONE else type_)
            elif self.next_word() in ("dense", "sparse", "dense_resource"):
                from padopt.syntax.actions.elements import typed_elements

                elements = self.rule("untyped_elements")
                reader.start, reader.end = start, self.end
                return typed_elements(reader, elements, type_)
        except Malformed as problem:
            raise problem.at(start) from None
        first = self.peek()
        attribute: Attribute = self.rule("dictionary" if first == "{" else "attribute")
        written = getattr(attribute, "type", None) if first == "#" else None
        if type_ and written and written is not type_ and not reader.doubts(attribute):
            raise reader.error(
                f"attribute type different than expected: expected '{type_}', but got '{written}'",
                min(self.position, reader.chunk.end - 1),
            )
        return attribute

    def attribute_of_kind(self, kind: "Kind[T]", type_: Type | None = None) -> T:
        start, attribute = self.position, self.attribute(type_)
        if isinstance(attribute, kind):
            return attribute
        raise self.wrong_attribute(attribute, start)

    def wrong_attribute(self, attribute: Attribute, offset: int, what: str = "") -> Fault:
        self.reader.give_up_if_doubted(attribute)
        return self.error(wrong_kind(attribute, None, what), offset)

    def take_dictionary(self) -> DictionaryAttr | None:
        if self.text[self.position] != "{" or not self.is_at("{"):
            self.passed.append((self.position, "{"))
            return None
        dictionary: DictionaryAttr = self.rule("dictionary")
        return dictionary

    def take_attributes(self, op: Operation) -> None:
        """A handwritten form's dictionary, which only the verifier will check."""
        dictionary = self.take_dictionary()
        for name, value in dictionary.entries if dictionary else ():
            self.reader.add_attribute(op, name, value)

    def take_location(self) -> "WrittenLocation":
        location: WrittenLocation = self.rule("trailing_location") if self.is_at("loc") else None
        return location

    def region(self, arguments: "Iterable[tuple[Ref, Type] | Argument]" = ()) -> Region:
        """`arguments` are those of the entry block, where the op's header names them."""
        if not self.is_at("{"):
            raise self.missing("expected '{' to begin a region")
        self.reader.declare_arguments(arguments)
        region: Region = self.rule("region")
        return region
