"""What every structured op is: a loop nest, a map from it into each operand, and a body."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import cast

from padopt.dialects.linalg.bodies import Recipe
from padopt.ir import Operation, Type, Value
from padopt.ir.affine import AffineMap, Dim
from padopt.ir.attributes import ArrayAttr
from padopt.ir.operation import SEGMENT_SIZES
from padopt.ir.types import MemRefType, Shape, TensorType
from padopt.meaning.steps import Structure

PARALLEL, REDUCTION = "parallel", "reduction"
CACHE_SIZE = 4_096

Maps = tuple[AffineMap, ...]
Indexing = tuple[Maps, tuple[str, ...]]


class Family:
    """The `meaning` of a structured op's row. `body` is for ops whose custom form has none."""

    def __init__(
        self, indexing: Callable[[Operation], Indexing], body: Recipe | None = None
    ) -> None:
        self.indexing = indexing
        self.body = body

    def __call__(self, op: Operation) -> Structure:
        return Structure(*split_operands(op), *self.indexing(op))


def family_of(op: Operation | None) -> Family | None:
    family = op.definition.meaning if op is not None and op.definition is not None else None
    return family if isinstance(family, Family) else None


def structure_of(op: Operation) -> Structure | None:
    """The structure of a verified op. None for any op that isn't a valid structured op."""
    family = family_of(op)
    return None if family is None or op.doubts else family(op)


def split_operands(op: Operation) -> tuple[list[Value], list[Value]]:
    """The inputs and the outputs."""
    assert op.definition is not None
    if op.definition.segmented:
        inputs = op.integers(SEGMENT_SIZES)[0]
    else:
        inputs = len(op.operands) // 2 if op.name == "linalg.reduce" else -1
    return op.operands[:inputs], op.operands[inputs:]


def indexed_shape(type_: Type) -> Shape:
    """The shape that an operand's map indexes. A vector is passed whole, like a scalar."""
    return type_.shape if isinstance(type_, TensorType | MemRefType) else ()


def scalar_type(type_: Type) -> Type:
    """The type in which the body sees an operand."""
    return type_.element if isinstance(type_, TensorType | MemRefType) else type_


def maps_in(op: Operation, name: str = "indexing_maps") -> Maps | None:
    """The maps in an attribute that has passed `MAP_ARRAY`."""
    array = op.optional_attr(name, ArrayAttr)
    return None if array is None else cast(Maps, array.items)


def projection(loops: int, dims: Iterable[int]) -> AffineMap:
    return AffineMap(loops, 0, tuple([Dim(position) for position in dims]))


def plain_dims(map_: AffineMap) -> list[int]:
    """The loops that stand alone as a result."""
    return [result.position for result in map_.results if isinstance(result, Dim)]


def is_projected_permutation(map_: AffineMap) -> bool:
    return not map_.symbols and len(set(plain_dims(map_))) == len(map_.results)


@lru_cache(CACHE_SIZE)
def iterators_for(output: AffineMap) -> tuple[str, ...]:
    """The loops that don't index the output are reductions."""
    kept = plain_dims(output)
    return tuple([PARALLEL if loop in kept else REDUCTION for loop in range(output.dims)])
