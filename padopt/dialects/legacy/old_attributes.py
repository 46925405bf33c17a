"""The attributes that MLIR 13 prints in an op's generic form, as today's op holds them."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from padopt.ir import Attribute
from padopt.ir.attributes import ArrayAttr, DenseArrayAttr, IntegerAttr
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.operation import SEGMENT_SIZES, Definition
from padopt.ir.types import DYNAMIC, I32, I64

_OLD_DYNAMIC = -1
_MOST_SEGMENTS = 10_000  # a splat may stand for any number


def _numbers(attribute: Attribute | None) -> Sequence[int]:
    """Of a `dense<...> : vector<Nxi32>`; empty for anything else."""
    if not isinstance(attribute, DenseElementsAttr) or attribute.type.element is not I32:
        return ()
    return attribute.numbers() if attribute.type.element_count <= _MOST_SEGMENTS else ()


def _amounts(array: ArrayAttr) -> Attribute:
    amounts = array.integers()
    if not all(isinstance(item, IntegerAttr) and item.type is I64 for item in array.items):
        return array
    return DenseArrayAttr(I64, tuple([DYNAMIC if n == _OLD_DYNAMIC else n for n in amounts]))


def modern_entries(
    definition: Definition, entries: Iterable[tuple[str, Attribute]]
) -> list[tuple[str, Attribute]]:
    attributes = dict(entries)
    declared = definition.attributes
    if "function_type" in declared and "type" in attributes:
        attributes.setdefault("function_type", attributes.pop("type"))
    for name, constraint in declared.items():
        if constraint.kind is DenseArrayAttr and isinstance(old := attributes.get(name), ArrayAttr):
            attributes[name] = _amounts(old)
    if definition.segmented and (sizes := _numbers(attributes.get("operand_segment_sizes"))):
        attributes[SEGMENT_SIZES] = DenseArrayAttr(I32, tuple(sizes))
        if "case_operand_segments" in declared:
            starts = _numbers(attributes.pop("case_operand_offsets", None))
            lengths = [stop - start for start, stop in pairwise([*starts, sizes[-1]])]
            attributes.setdefault("case_operand_segments", DenseArrayAttr(I32, tuple(lengths)))
    return list(attributes.items())
