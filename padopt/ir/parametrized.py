"""The types and attributes that a dialect declares: a definition, and its parameters' values."""

from collections.abc import Iterable, Iterator
from typing import Any, Protocol

from padopt.ir.node import Attribute, Node, Speller, Type, dialect_symbol


class NodeDefinition(Protocol):
    """What the row of a type or attribute says in plain terms."""

    name: str
    dialect: str
    mnemonic: str
    positions: dict[str, int]
    traits: frozenset[str]

    def spell_body(self, speller: Speller, node: "Parametrized") -> str: ...


def _nodes_in(values: tuple[object, ...]) -> Iterator[Node]:
    for value in values:
        if isinstance(value, Node):
            yield value
        elif isinstance(value, tuple):
            yield from _nodes_in(value)


class DialectType(Type):
    """`type_["rank"]` is one parameter."""

    definition: NodeDefinition
    parameters: tuple[Any, ...]

    def __getitem__(self, name: str) -> Any:
        return self.parameters[self.definition.positions[name]]

    def children(self) -> Iterable[Node]:
        return _nodes_in(self.parameters)

    def spell(self, speller: Speller) -> str:
        definition = self.definition
        body = definition.mnemonic + definition.spell_body(speller, self)
        return dialect_symbol("!", definition.dialect, body)


class DialectAttr(Attribute):
    """`type` is the one after a trailing colon, for an attribute that has a type."""

    definition: NodeDefinition
    parameters: tuple[Any, ...]
    type: Type | None = None

    def __getitem__(self, name: str) -> Any:
        return self.parameters[self.definition.positions[name]]

    def children(self) -> Iterable[Node]:
        return _nodes_in((*self.parameters, self.type))

    def spell(self, speller: Speller) -> str:
        definition = self.definition
        body = definition.mnemonic + definition.spell_body(speller, self)
        text = dialect_symbol("#", definition.dialect, body)
        return f"{text} : {speller[self.type]}" if self.type else text


Parametrized = DialectType | DialectAttr
