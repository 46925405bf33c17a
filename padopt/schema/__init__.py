"""What a dialect declares about its ops, types and attributes, and the registry of dialects."""

from padopt.schema.constraints import (
    ONE,
    OPTIONAL,
    VARIADIC,
    AttrConstraint,
    TypeConstraint,
    ValueSyntax,
)
from padopt.schema.op import (
    ANY_NUMBER,
    UNKNOWN_SYNTAX,
    Check,
    Form,
    Handwritten,
    OpDef,
    elementwise_rows,
    rows,
    split_groups,
)
from padopt.schema.registry import AttributeCheck, Dialect, NodeDef, OpsByModule, Registry

__all__ = [
    "ANY_NUMBER",
    "ONE",
    "OPTIONAL",
    "UNKNOWN_SYNTAX",
    "VARIADIC",
    "AttrConstraint",
    "AttributeCheck",
    "Check",
    "Dialect",
    "Form",
    "Handwritten",
    "NodeDef",
    "OpDef",
    "OpsByModule",
    "Registry",
    "TypeConstraint",
    "ValueSyntax",
    "elementwise_rows",
    "rows",
    "split_groups",
]
