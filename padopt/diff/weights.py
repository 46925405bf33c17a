"""Large constants, which a diff shows by a digest, and how two of them differ."""

from collections.abc import Callable
from hashlib import sha256
from typing import NamedTuple

from padopt.ir import Operation
from padopt.ir.attributes import OpaqueAttr
from padopt.ir.elements import (
    DenseElementsAttr,
    DenseResourceAttr,
    ElementsAttr,
    SparseElementsAttr,
)
from padopt.ir.node import Node
from padopt.ir.types import OpaqueType
from padopt.syntax.printer.aliases import AliasSpeller

DIGEST = r"\.\.\.[0-9a-f]{16}"
_MOST_SHOWN = 16  # elements


class Weights(NamedTuple):
    attribute: ElementsAttr
    root: Operation


Digests = dict[str, dict[str, Weights]]
"""What each digest stands for, by the text of the whole attribute."""


def digest(data: bytes | memoryview) -> str:
    return f"...{sha256(data).hexdigest()[:16]}"


class DigestSpeller(AliasSpeller):
    """Uses no aliases. `weights` gains the digests that it spells.

    `respell` is for the types and attributes that are carried as text.
    """

    def __init__(self, root: Operation, weights: Digests, respell: Callable[[str], str]) -> None:
        super().__init__(False, None)
        self._root, self._weights, self._respell = root, weights, respell
        self._blobs = root.resources.blobs if root.resources else {}

    def __missing__(self, node: Node) -> str:
        if isinstance(node, OpaqueAttr | OpaqueType):
            return self.setdefault(node, self._respell(node.spell(self)))
        if isinstance(node, DenseResourceAttr) and node.key in self._blobs:
            kind, data = "dense_resource", self._blobs[node.key]
        elif isinstance(node, DenseElementsAttr) and _is_large(node):
            kind, data = "dense", node.data
        elif isinstance(node, SparseElementsAttr) and _is_large(node.indices):
            kind, data = "sparse", str(node).encode()
        else:
            return super().__missing__(node)
        short = digest(data)
        text = self[node] = f"{kind}<{short}> : {self[node.type]}"
        self._weights.setdefault(short, {})[text] = Weights(node, self._root)
        return text

    def bulk(self, data: bytes) -> str:
        return digest(data)


def _is_large(attribute: DenseElementsAttr) -> bool:
    return not attribute.is_splat and attribute.type.element_count > _MOST_SHOWN


def summary(old: Weights, new: Weights) -> str | None:
    """Of two constants of one type. None if they can't be read as numbers."""
    import numpy as np

    from padopt.execute.constants import data_of
    from padopt.execute.stops import Unsupported

    try:
        before, after = (np.ascontiguousarray(data_of(*each)) for each in (old, new))
    except Unsupported:
        return None
    if before.dtype == object:
        is_changed = before != after
    else:  # by their bits, which tell zeros and NaNs apart
        is_changed = before.view(f"V{before.itemsize}") != after.view(f"V{after.itemsize}")
    if not (count := int(is_changed.sum())):
        return None
    first = np.unravel_index(is_changed.argmax(), is_changed.shape)
    with np.errstate(all="ignore"):
        most = abs(after[is_changed].astype(complex) - before[is_changed].astype(complex)).max()
    return (
        f"{count:,} of {before.size:,} elements {'differs' if count == 1 else 'differ'}, by at "
        f"most {most:g}; {list(map(int, first))} was {before[first]!s}, and is now {after[first]!s}"
    )
