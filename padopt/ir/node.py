"""The base of types and attributes: immutable, interned values that can spell themselves.

Nodes with equal fields are the same object, so `is` and `==` agree and hashing is cheap.
"""

import re
from _thread import RLock
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self, dataclass_transform
from weakref import WeakValueDictionary

from padopt.text import limits
from padopt.text.diagnostics import Malformed

# Weak, so that a process that reads file after file keeps none of their nodes.
_INSTANCES: "WeakValueDictionary[tuple[Any, ...], Interned]" = WeakValueDictionary()
_ADDING = RLock()
# The same small nodes are made again and again, so the latest are kept, and found faster.
_RECENT: "dict[tuple[Any, ...], Interned]" = {}
_MOST_RECENT = 8192


@dataclass_transform(eq_default=False)
class Interned:
    """Subclasses list their fields as annotations; fields are passed by position."""

    _fields: ClassVar[tuple[str, ...]] = ()
    _defaults: ClassVar[tuple[Any, ...]] = ()
    is_small: ClassVar[bool] = True

    def __init_subclass__(cls) -> None:
        own = [
            name
            for name, kind in cls.__annotations__.items()
            if name not in cls._fields and getattr(kind, "__origin__", None) is not ClassVar
        ]
        cls._fields += tuple(own)
        cls._defaults += tuple(vars(cls)[name] for name in own if name in vars(cls))

    if not TYPE_CHECKING:

        def __new__(cls, *fields):
            if missing := len(cls._fields) - len(fields):
                fields += cls._defaults[-missing:]
            key = (cls, *fields)
            node = _RECENT.get(key)
            if node is not None:
                return node
            node = _INSTANCES.get(key)
            if node is None:
                node = object.__new__(cls)
                node.__dict__.update(zip(cls._fields, fields, strict=True))
                node._finish()
                with _ADDING:  # another thread may have made the same one meanwhile
                    node = _INSTANCES.setdefault(key, node)
            if cls.is_small:
                if len(_RECENT) >= _MOST_RECENT:
                    _RECENT.clear()
                _RECENT[key] = node
            return node

    def _finish(self) -> None:
        """Derive what follows from the fields; raise `Malformed` to refuse them."""

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...]]:
        return type(self), tuple(getattr(self, name) for name in self._fields)


class Node(Interned):
    if TYPE_CHECKING:

        @property
        def depth(self) -> int: ...
        @property
        def weight(self) -> int: ...

    else:
        depth = weight = 1

    def children(self) -> "Iterable[Node]":
        return ()

    def spell(self, speller: "Speller") -> str:
        """The text of this node, with `speller[child]` for each child."""
        raise NotImplementedError

    def alias_prefix(self) -> str | None:
        """The stem of the alias that stands for this node in printed IR, such as `#map`."""
        return None

    def _finish(self) -> None:
        if children := list(self.children()):
            depth = 1 + max([child.depth for child in children])
            weight = 1 + sum([child.weight for child in children])
            if depth > limits.NESTING:
                raise Malformed(
                    f"types and attributes nest deeper than the limit of {limits.NESTING}"
                )
            if weight > limits.EXPANSION:
                raise Malformed(
                    f"this expands to more than the limit of {limits.EXPANSION} "
                    "types and attributes"
                )
            self.__dict__.update(depth=depth, weight=weight)

    def __str__(self) -> str:
        with limits.deep_stack():
            return self.spell(Speller())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


class Type(Node):
    """The type of a value. `width` is a number's, in bits, and None for any other type."""

    if TYPE_CHECKING:

        @property
        def width(self) -> int | None: ...

    else:
        width = None

    @property
    def kind(self) -> str:
        """Its name without its parameters, such as `tensor` or `quant.uniform`."""
        return str(self).removeprefix("!").partition("<")[0]

    @property
    def sizes(self) -> tuple[int | None, ...] | None:
        """None for a dynamic size, and in place of the sizes of a type that has no rank."""
        return None

    @property
    def element_type(self) -> "Type":
        """The type itself, if it has no elements."""
        return self


class Attribute(Node):
    """Compile-time data on an op."""

    is_small: ClassVar[bool] = False  # most kinds can hold megabytes

    def spell_short(self, speller: "Speller") -> str:
        """The text where an `i64` or `f64` type goes without saying, as inside an array."""
        return speller[self]


class Speller(dict[Node, str]):
    """Maps nodes to their text, spelling each once. This base class uses no aliases."""

    elide_elements_above: int | None = None

    def __init__(self) -> None:
        self.distinct_numbers: dict[Node, int] = {}
        self.resources_used: dict[str, None] = {}

    def __missing__(self, node: Node) -> str:
        text = self[node] = node.spell(self)
        return text

    def join(self, nodes: Iterable[Node]) -> str:
        return ", ".join([self[node] for node in nodes])

    def bulk(self, data: bytes) -> str:
        """The hex digits of data that may be very long."""
        return data.hex().upper()


def nodes_within(nodes: Iterable[Node]) -> set[Node]:
    """These nodes and all inside them."""
    found, pending = set(), list(nodes)
    while pending:
        if (node := pending.pop()) not in found:
            found.add(node)
            pending += node.children()
    return found


_ESCAPES = {code: f"\\{code:02X}" for code in (*range(32), ord('"'), *range(127, 256))}
_ESCAPES[ord("\\")] = "\\\\"
_is_bare = re.compile(r"[A-Za-z_][\w$.]*+", re.ASCII).fullmatch


def quote(text: str) -> str:
    return f'"{text.translate(_ESCAPES)}"'


def bare_or_quoted(name: str) -> str:
    return name if _is_bare(name) else quote(name)


def dialect_symbol(sigil: str, dialect: str, body: str) -> str:
    """`!dialect.body` where that reads back, and `!dialect<body>` otherwise."""
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9._]*(<.*>)?", body, re.DOTALL):
        return f"{sigil}{dialect}.{body}"
    return f"{sigil}{dialect}<{body}>"
