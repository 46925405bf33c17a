"""The values of terminals. Any terminal not in `CONVERTERS` gives its text."""

import re

from padopt.ir.node import Type
from padopt.ir.types import DYNAMIC, FloatType, IntegerType
from padopt.syntax.lalr.automaton import Converter
from padopt.text import limits
from padopt.text.diagnostics import SYNTAX, Fault

Ref = tuple[str, int]
"""An SSA name as written, such as `%x` or `%r#1`, and its offset."""

skip_space = re.compile(r"(?:[ \t\r\n]++|//[^\r\n\0]*+)++").match

_LONGEST_LINE = 400  # characters that are looked at, so that huge lines stay linear
_MAX_WIDTH = 2**24 - 1


def indentation(text: str, offset: int) -> int:
    """That of the line which holds `offset`."""
    window = text[max(offset - _LONGEST_LINE, 0) : offset + 1]
    line = window[max(window.rfind("\n"), window.rfind("\0", 0, -1)) + 1 :]
    return len(line) - len(line.lstrip(" \t"))


class HexString:
    """A `"0x..."` literal, left in the source until it is needed, since it may be huge."""

    def __init__(self, text: str, start: int, stop: int) -> None:
        self._text, self.start, self._stop = text, start, stop

    def text(self) -> str:
        return self._text[self.start + 1 : self._stop - 1]

    def data(self) -> bytes:
        if (self._stop - self.start) % 2:
            raise Fault(
                "expected string containing hex digits starting with `0x`", self.start, SYNTAX
            )
        from binascii import unhexlify  # few files need it

        return unhexlify(self._text[self.start + 3 : self._stop - 1])


def unquote(literal: str) -> str:
    body = literal[1:-1]
    if "\\" not in body:
        return body
    named = {"n": "\n", "t": "\t", '"': '"', "\\": "\\"}
    return re.sub(r'\\(["\\nt]|..)', lambda m: named.get(m[1]) or chr(int(m[1], 16)), body)


def symbol_text(token: str) -> str:
    return unquote(token[1:]) if token[1] == '"' else token[1:]


def check_length(literal: str, offset: int) -> None:
    if len(literal) > limits.LITERAL_DIGITS:
        message = f"number is longer than the limit of {limits.LITERAL_DIGITS} digits"
        raise Fault(message, offset, SYNTAX)


def to_integer(literal: str, offset: int) -> int:
    """A decimal or hex literal, perhaps with a minus sign and space after it."""
    check_length(literal, offset)
    if literal[0] == "-":
        return -to_integer(literal[1:].lstrip(), offset)
    return int(literal, 16) if "x" in literal else int(literal)


def _int64(text: str, start: int, stop: int) -> int:
    value = to_integer(text[start:stop], start)
    if not DYNAMIC <= value < -DYNAMIC:
        raise Fault("integer value too large", start, SYNTAX)
    return value


def _number(text: str, start: int, stop: int) -> str:
    literal = text[start:stop]
    check_length(literal, start)
    return "".join(literal.split()) if literal[0] == "-" else literal


def _numbers(text: str, start: int, stop: int) -> list[str]:
    literals = "".join(text[start:stop].split()).split(",")
    check_length(max(literals, key=len), start)
    return literals


def _ref(text: str, start: int, stop: int) -> Ref:
    return text[start:stop], start


def _integer_type(text: str, start: int, stop: int) -> Type:
    signedness, _, digits = text[start:stop].partition("i")
    width = to_integer(digits, start)
    if width >= 2**32:
        raise Fault(f"invalid integer width; the limit is {_MAX_WIDTH} bits", start, SYNTAX)
    if width > _MAX_WIDTH:
        raise Fault(f"integer bitwidth is limited to {_MAX_WIDTH} bits", start, SYNTAX)
    return IntegerType(width, signedness)


CONVERTERS: dict[str, Converter] = {
    "VALUE": _ref,
    "RESULTS": _ref,
    "STRING": lambda text, start, stop: unquote(text[start:stop]),
    "HEX_STRING": HexString,
    "INTEGER": _int64,
    "SIGNED_INTEGER": _int64,
    "NUMBER": _number,
    "NUMBERS": _numbers,
    "SYMBOL_NAME": lambda text, start, stop: symbol_text(text[start:stop]),
    "INTEGER_TYPE": _integer_type,
    "FLOAT_TYPE": lambda text, start, stop: FloatType(text[start:stop]),
}
