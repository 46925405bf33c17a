"""What an op asks of one operand, result or attribute."""

from collections.abc import Callable
from typing import Any, NamedTuple

from padopt.ir.node import Attribute, Type

ONE, OPTIONAL, VARIADIC = range(3)


class TypeConstraint(NamedTuple):
    """`summary` is mlir-opt's wording, as in "operand #0 must be <summary>".

    `kind` is the class of type that a custom form insists on while it is still being read.
    """

    summary: str
    accepts: Callable[[Type], bool]
    arity: int = ONE
    kind: type[Type] | tuple[type[Type], ...] = Type


class AttrConstraint(NamedTuple):
    """`kind` is the class that holds the attribute, and `accepts` any further test.

    A missing attribute takes `default` when the op is built; failing that it is an error unless
    `optional`. With `is_class`, mlir-opt has a class for just the accepted attributes, and so
    refuses any other as soon as it reads the properties.
    """

    summary: str
    kind: type[Attribute] | tuple[type[Attribute], ...]
    accepts: Callable[[Any], bool] | None = None
    optional: bool = False
    default: Attribute | None = None
    is_class: bool = False

    def allows(self, attribute: Attribute) -> bool:
        return isinstance(attribute, self.kind) and (not self.accepts or self.accepts(attribute))

    def complaint(self, name: str) -> str:
        return f"attribute '{name}' failed to satisfy constraint: {self.summary}"
