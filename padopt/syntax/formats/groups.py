"""The parts of an op's format that give it structure: literals, groups and custom directives."""

from collections.abc import Callable, Sequence

from padopt.ir import Operation
from padopt.ir.attributes import FALSE, UNIT
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.directives import Directive
from padopt.syntax.formats.parts import Found, Operands, Part, Variable
from padopt.syntax.printer import Printer


class Literal(Part):
    always_prints_space = True

    def __init__(self, token: str, printed: str) -> None:
        self.token = token
        self.space = printed
        self._is_plain = token in ",:()[]<>="

    def try_read(self, cursor: Cursor, found: Found) -> bool:
        if cursor.take(self.token):
            return True
        cursor.passed.append((cursor.position, self.token))
        return False

    def read(self, cursor: Cursor, found: Found) -> None:
        if self._is_plain and cursor.text[cursor.position] == self.token:
            cursor.advance(cursor.position + 1)
        else:
            cursor.expect(self.token)

    def print(self, p: Printer, op: Operation) -> str:
        return self.space


class Space(Part):
    def __init__(self, text: str) -> None:
        self.text = text

    def read(self, cursor: Cursor, found: Found) -> None:
        pass

    def print(self, p: Printer, op: Operation) -> str:
        return "\n" + p.indent if self.text == "\n" else self.text


class Flag(Part):
    """A unit attribute that its group's literals stand for."""

    def __init__(self, name: str) -> None:
        self.name = name

    def read(self, cursor: Cursor, found: Found) -> None:
        found.op.attributes[self.name] = UNIT

    def print(self, p: Printer, op: Operation) -> str:
        return ""

    def is_present(self, op: Operation) -> bool:
        return op.attributes.get(self.name, FALSE) is not FALSE  # as a property, it may be that


class Custom(Part):
    """`arguments` pairs each with whether it is a `ref(...)`."""

    def __init__(self, directive: Directive, arguments: Sequence[tuple[Variable, bool]]) -> None:
        self.directive = directive
        self.arguments = [argument for argument, _ in arguments]
        self.inputs = [argument for argument, is_ref in arguments if is_ref]
        self.outputs = [argument for argument, is_ref in arguments if not is_ref]
        self._operands = [each.name for each in self.outputs if isinstance(each, Operands)]

    def try_read(self, cursor: Cursor, found: Found) -> bool:
        found.starts.update(dict.fromkeys(self._operands, cursor.position))
        values = self.directive.read(cursor, *[each.stored(found) for each in self.inputs])
        for output, value in zip(self.outputs, values or (), strict=False):
            output.store(found, value)
        return values is not None

    def read(self, cursor: Cursor, found: Found) -> None:
        self.try_read(cursor, found)

    def print(self, p: Printer, op: Operation) -> str:
        values = [argument.value(op) for argument in self.arguments]
        return self.space + self.directive.print(p, op, *values)

    def is_present(self, op: Operation) -> bool:
        return any(output.is_present(op) for output in self.outputs)


def printers_of(parts: Sequence[Part]) -> list[Callable[[Printer, Operation], str]]:
    """A literal becomes the space of the part after it where it can, which spares a call."""
    kept: list[Part] = []
    for part in parts:
        if isinstance(part, Space) and not part.text:
            continue
        if kept and isinstance(last := kept[-1], Literal) and part.always_prints_space:
            part.space = last.space + part.space
            kept.pop()
        kept.append(part)
    return [part.print for part in kept]


class Group(Part):
    """`(then) : (otherwise)?`. `then[first]` tells a reader which; the anchor tells a printer."""

    def __init__(self, then: list[Part], otherwise: list[Part], first: int, anchor: Part) -> None:
        self._printers = printers_of(otherwise), printers_of(then)
        self.otherwise = otherwise
        self.first, *self.rest = then[first:]
        self.anchor = anchor
        self.is_inverted = anchor in otherwise

    def try_read(self, cursor: Cursor, found: Found) -> bool:
        is_there = self.first.try_read(cursor, found)
        for part in self.rest if is_there else self.otherwise:
            part.read(cursor, found)
        return is_there or bool(self.otherwise)

    def read(self, cursor: Cursor, found: Found) -> None:
        self.try_read(cursor, found)

    def print(self, p: Printer, op: Operation) -> str:
        text = ""
        for print_ in self._printers[self.anchor.is_present(op) != self.is_inverted]:
            text += print_(p, op)
        return text

    def is_present(self, op: Operation) -> bool:
        return self.anchor.is_present(op)


class Oilist(Part):
    """Clauses in any order, each at most once. Each is a literal and the parts after it."""

    def __init__(self, clauses: list[tuple[Literal, list[Part]]]) -> None:
        self.clauses = clauses

    def read(self, cursor: Cursor, found: Found) -> None:
        seen = set()
        while clause := next((c for c in self.clauses if c[0].try_read(cursor, found)), None):
            literal, parts = clause
            if literal in seen:
                raise cursor.error(
                    f"`{literal.token}` clause can appear at most once in the expansion of the "
                    "oilist directive",
                    found.op.offset,
                )
            seen.add(literal)
            for part in parts:
                part.read(cursor, found)

    def print(self, p: Printer, op: Operation) -> str:
        return "".join(
            [
                part.print(p, op)
                for literal, parts in self.clauses
                if any(part.is_present(op) for part in parts)
                for part in (literal, *parts)
            ]
        )
