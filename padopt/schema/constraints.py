"""What an op asks of one operand, result or attribute."""

from collections.abc import Callable
from typing import Any

from padopt.ir.node import Attribute, Speller, Type
from padopt.text.records import Record

ONE, OPTIONAL, VARIADIC = range(3)


class ValueSyntax:
    """How a format reads and prints one value: a type, an attribute, or a parameter of either."""

    def is_next(self, cursor: Any) -> bool:
        """Whether the next token may start such a value."""
        raise NotImplementedError

    def read(self, cursor: Any) -> Any:
        raise NotImplementedError

    def spell(self, speller: Speller, value: Any) -> str:
        raise NotImplementedError

    def qualified(self) -> "ValueSyntax":
        """The same, under `qualified(...)`."""
        return self


class TypeConstraint(Record):
    """`summary` is mlir-opt's wording, as in "operand #0 must be <summary>"."""

    summary: str
    accepts: Callable[[Type], bool]
    arity: int = ONE
    kind: type[Type] | tuple[type[Type], ...] = Type
    """The class of type that a custom form insists on while it is still being read."""
    only: Type | None = None
    """The one type that it accepts, which a format therefore needn't spell."""
    syntax: ValueSyntax | None = None
    """A shorter spelling than the type's own, for a single value."""
    segments: str | None = None
    """For a variadic of variadics: the attribute that holds the size of each inner list."""

    def complaint(self, noun: str, index: int, type_: Type) -> str:
        return f"{noun} #{index} must be {self.summary}, but got '{type_}'"


class AttrConstraint(Record):
    """`kind` is the class that holds the attribute, and `accepts` any further test."""

    summary: str
    kind: type[Attribute] | tuple[type[Attribute], ...]
    accepts: Callable[[Any], bool] | None = None
    optional: bool = False
    default: Attribute | None = None
    """Filled in when the attribute is missing, and left out of the custom form."""
    is_class: bool | Callable[[Any], bool] = False
    """Whether mlir-opt has a class for just the accepted attributes, and so refuses any other as
    soon as it reads them; or the test for such a class, where `accepts` asks for more."""
    syntax: ValueSyntax | None = None
    """A shorter spelling than the attribute's own, for formats."""
    implied: Attribute | None = None
    """What a missing optional attribute means. It isn't filled in, but is left out likewise."""
    is_property: bool = False
    """Whether mlir-opt holds it as no attribute, so that `{...}` can't set it."""

    def allows(self, attribute: Attribute) -> bool:
        return isinstance(attribute, self.kind) and (not self.accepts or self.accepts(attribute))

    def is_of_class(self, attribute: Attribute) -> bool:
        if callable(self.is_class):
            return isinstance(attribute, self.kind) and self.is_class(attribute)
        return self.allows(attribute) if self.is_class else isinstance(attribute, self.kind)

    def complaint(self, name: str) -> str:
        return f"attribute '{name}' failed to satisfy constraint: {self.summary}"
