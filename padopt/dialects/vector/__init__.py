"""The vector dialect."""

from padopt.dialects.vector import (
    basics,
    contractions,
    elements,
    masks,
    memory,
    reductions,
    shapes,
    slices,
    transfers,
)
from padopt.schema import Dialect

_PARTS = basics, contractions, elements, masks, memory, reductions, shapes, slices, transfers

DIALECT = Dialect(
    [op for part in _PARTS for op in part.OPS],
    attributes=[basics.PUNCTUATION, contractions.ITERATOR_TYPE, reductions.KIND],
)
