"""A dialect's type or attribute is one row too: a name, a syntax and named parameters.

SHAPE = TypeDef("tosa.shape", "`<` $rank `>`", {"rank": Integer(32)})
"""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from padopt.ir import Attribute, Type
from padopt.ir.attributes import OpaqueAttr
from padopt.ir.node import Node, Speller, nodes_within
from padopt.ir.parametrized import DialectAttr, DialectType, Parametrized
from padopt.ir.types import NONE, OpaqueType
from padopt.ir.unknowns import Opaque, is_learned
from padopt.schema import AttrConstraint, Handwritten, NodeDef, TypeConstraint, ValueSyntax
from padopt.schema.op import UnknownSyntax
from padopt.schema.traits import LEARNED, NO_TRAITS, TYPED, Traits
from padopt.syntax.cursor import Cursor
from padopt.syntax.formats.enums import Enum
from padopt.syntax.formats.values import AnyAttribute, AnyType, Optional
from padopt.text.diagnostics import Malformed

if TYPE_CHECKING:
    from padopt.syntax.formats.node_parts import NodeFormat


class _FormattedDef(NodeDef):
    """A `Handwritten` syntax has `read(cursor)`, which returns the parameters, and
    `print(speller, node)`. Both cover what follows the mnemonic. `check(node)` raises `Malformed`.
    """

    def __init__(
        self,
        name: str,
        syntax: str | Handwritten | UnknownSyntax = "",
        parameters: Mapping[str, ValueSyntax] = {},
        *,
        check: Callable[[Any], None] | None = None,
        directives: Mapping[str, Any] = {},
        traits: Traits = NO_TRAITS,
    ) -> None:
        super().__init__(name, list(parameters), traits)
        self.syntax = syntax
        self.is_readable = not isinstance(syntax, UnknownSyntax)
        self.parameters = parameters
        self.check = check
        self.directives = directives

    @cached_property
    def format(self) -> "NodeFormat":
        """Raises `FormatError`."""
        from padopt.syntax.formats.node_parts import NodeFormat

        assert isinstance(self.syntax, str)
        return NodeFormat(self.syntax, self.parameters, self.directives)

    def is_body_next(self, cursor: Cursor) -> bool:
        if not self.is_readable:
            return cursor.peek() not in ")]}>,:"  # it may start with anything else
        if not isinstance(self.syntax, str):
            return cursor.peek() == "<"
        return any(part.is_next(cursor) for part in self.format.parts[:1])

    def read_body(self, cursor: Cursor, type_: Type | None = None) -> Parametrized:
        start = cursor.position
        with cursor.reader.nesting.at(start):
            if isinstance(self.syntax, Handwritten):
                parameters = tuple(self.syntax.read(cursor))
            else:
                values = {
                    n: s.default for n, s in self.parameters.items() if isinstance(s, Optional)
                }
                for part in self.format.parts:
                    part.read(cursor, values)
                parameters = tuple(map(values.get, self.parameters))
        try:
            node = self._make(parameters, type_)
            if self.check:
                self.check(node)
        except Malformed as problem:
            cursor.reader.give_up_if_doubted(*[p for p in parameters if isinstance(p, Node)])
            raise cursor.error(str(problem), start) from None
        return node

    def _make(self, parameters: tuple[Any, ...], type_: Type | None) -> Parametrized:
        raise NotImplementedError

    def spell_body(self, speller: Speller, node: Parametrized) -> str:
        if isinstance(self.syntax, Handwritten):
            return self.syntax.print(speller, node)
        values = dict(zip(self.parameters, node.parameters, strict=True))
        return "".join([part.print(speller, values) for part in self.format.parts])

    def holds(self, node: object) -> bool:
        """Whether `node` is one of these."""
        if isinstance(node, Opaque):
            may_be_text = self.traits >= LEARNED or not self.is_readable
            return may_be_text and (node.dialect, _split_body(node)[0]) == (
                self.dialect,
                self.mnemonic,
            )
        if not isinstance(node, Parametrized) or node.definition.name != self.name:
            return False
        # A pack's version of a built-in one is none, unless our checks can look inside it.
        return node.definition is self or (
            node.definition.positions == self.positions
            and (self.traits >= LEARNED or not (is_learned(node) and _holds_foreign(node)))
        )


def _holds_foreign(node: Node) -> bool:
    return any(isinstance(n, Opaque) or is_learned(n) for n in nodes_within(node.children()))


def _split_body(node: Opaque) -> tuple[str, str]:
    """The mnemonic, and what follows it."""
    mnemonic, *rest = re.split(r"(?=[^\w$.])", node.body.strip(), maxsplit=1)
    return mnemonic, "".join(rest)


class TypeDef(_FormattedDef):
    def __call__(self, *parameters: Any) -> DialectType:
        return DialectType(self, parameters)

    def _make(self, parameters: tuple[Any, ...], type_: Type | None) -> Parametrized:
        return DialectType(self, parameters)

    def constraint(self, summary: str) -> TypeConstraint:
        only = self() if self.is_readable and not self.parameters else None
        return TypeConstraint(summary, self.holds, only=only, syntax=Stripped(self))


class AttrDef(_FormattedDef):
    """With the trait `TYPED`, it keeps the type after a trailing colon."""

    def __call__(self, *parameters: Any) -> DialectAttr:
        return DialectAttr(self, parameters)

    def _make(self, parameters: tuple[Any, ...], type_: Type | None) -> Parametrized:
        return DialectAttr(
            self, parameters, type_ if self.traits >= TYPED and type_ is not NONE else None
        )

    def constraint(self, summary: str) -> AttrConstraint:
        return AttrConstraint(summary, Attribute, self.holds, is_class=True, syntax=Stripped(self))


class ClassDef(NodeDef):
    """For a type or attribute that is a class of its own, and so spells itself."""

    def __init__(self, name: str, read: Callable[[Cursor], Node]) -> None:
        super().__init__(name, (), NO_TRAITS)
        self._read = read

    def read_body(self, cursor: Cursor, type_: Type | None = None) -> Node:
        return self._read(cursor)


def enum_attribute(name: str, enum: Enum, syntax: str = "`<` $value `>`") -> AttrDef:
    """`attribute["value"]` is its keyword."""
    return AttrDef(name, syntax, {"value": enum})


class Stripped(ValueSyntax):
    """A type or attribute without its name, as in `fastmath<fast>`. The long form reads too."""

    def __init__(self, definition: TypeDef | AttrDef) -> None:
        self.definition = definition
        self._is_type = isinstance(definition, TypeDef)
        self._is_whole = not definition.syntax

    def qualified(self) -> ValueSyntax:
        return AnyType() if self._is_type else AnyAttribute()

    def is_next(self, cursor: Cursor) -> bool:
        return cursor.peek() == "#!"[self._is_type] or self.definition.is_body_next(cursor)

    def read(self, cursor: Cursor) -> Node:
        if cursor.peek() != "#!"[self._is_type] and not self._is_whole:
            is_readable = self.definition.is_readable
            return self.definition.read_body(cursor) if is_readable else self.as_text(cursor)
        start = cursor.position
        node = cursor.type() if self._is_type else cursor.attribute()
        if self.definition.holds(node):
            return node
        cursor.reader.give_up_if_doubted(node)
        noun = "type" if self._is_type else "attribute"
        wanted = f"expected {self.definition.name}, but found '{node}'"
        raise cursor.error(f"invalid kind of {noun} specified: {wanted}", start)

    def as_text(self, cursor: Cursor) -> Node:
        definition, text = self.definition, cursor.take_angled_text()
        if text is None:
            cursor.reader.lack(f"the syntax of '{definition.name}'", cursor.position, False)
        body = definition.mnemonic + cursor.reader.without_aliases(text or "")
        return (OpaqueType if self._is_type else OpaqueAttr)(definition.dialect, body)

    def spell(self, speller: Speller, value: Node) -> str:
        if isinstance(value, Opaque) and self.definition.holds(value):
            body = _split_body(value)[1]
            return body if body.startswith("<") else speller[value]
        if isinstance(value, Parametrized) and self.definition.holds(value):
            return value.definition.spell_body(speller, value) or speller[value]
        return speller[value]
