"""Types and attributes that we carry as text, and what little can be said about them."""

from padopt.ir.attributes import OpaqueAttr
from padopt.ir.node import Node
from padopt.ir.parametrized import Parametrized
from padopt.ir.types import UNKNOWN, OpaqueType, RankedType, TensorType

Opaque = OpaqueType | OpaqueAttr


def placeholder(alias: str) -> Opaque:
    """What an alias stands for when its definition is missing."""
    return (OpaqueType if alias[0] == "!" else OpaqueAttr)(UNKNOWN.dialect, alias[1:])


def is_learned(node: object) -> bool:
    return isinstance(node, Parametrized) and "learned" in node.definition.traits


def may_be_shaped(type_: Node) -> bool:
    """Whether it may have a shape and elements that only C++ knows."""
    return isinstance(type_, OpaqueType) or (
        isinstance(type_, Parametrized) and "shaped" in type_.definition.traits
    )


def could_be_anything(node: Node) -> bool:
    return isinstance(node, Opaque) and node.dialect == UNKNOWN.dialect


def may_be_sparse(type_: Node) -> bool:
    encoding = type_.encoding if isinstance(type_, TensorType) else None
    if isinstance(encoding, Parametrized):
        return encoding.definition.dialect == "sparse_tensor"
    return isinstance(encoding, Opaque) and encoding.dialect in ("sparse_tensor", UNKNOWN.dialect)


def kind_of(node: Opaque) -> tuple[str, str]:
    """Two texts of one kind may spell the same thing."""
    return node.dialect, node.body.partition("<")[0].strip()


def might_be_equal(a: Node, b: Node) -> bool:
    if a is b or could_be_anything(a) or could_be_anything(b):
        return True
    for text, read in ((a, b), (b, a)):
        if isinstance(text, Opaque) and isinstance(read, Parametrized):
            return ".".join(kind_of(text)) == read.definition.name
    if type(a) is not type(b) or (
        isinstance(a, RankedType) and isinstance(b, RankedType) and a.shape != b.shape
    ):
        return False
    if isinstance(a, Opaque) and isinstance(b, Opaque):
        return kind_of(a) == kind_of(b)
    ours, theirs = list(a.children()), list(b.children())
    if len(ours) != len(theirs):
        # A missing alias may be the identity layout or the default memory space.
        return any(map(could_be_anything, ours + theirs))
    return ours != theirs and all(map(might_be_equal, ours, theirs))
