"""The actions of the core grammar. Importing this package registers them."""

from padopt.syntax.actions import (
    affine,
    attributes,
    dialect_symbols,
    elements,
    lists,
    locations,
    operations,
    types,
)

__all__ = [
    "affine",
    "attributes",
    "dialect_symbols",
    "elements",
    "lists",
    "locations",
    "operations",
    "types",
]
