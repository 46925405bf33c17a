"""What the library tells of an op beyond the IR's own members."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.ir import Attribute, Operation, Type, Value
from padopt.ir.affine import AffineMap, Dim, evaluate
from padopt.ir.attributes import FloatAttr, IntegerAttr, SymbolRefAttr, TypeAttr
from padopt.ir.elements import DenseStringsAttr, ElementsAttr
from padopt.ir.operation import types_of
from padopt.ir.symbols import Symbols
from padopt.ir.types import FunctionType
from padopt.syntax.index import Entity, SourceIndex
from padopt.syntax.surroundings import Surroundings
from padopt.text.source import Chunk

GET_GLOBAL = "memref.get_global"


class Signature(NamedTuple):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]


class IndexingMap:
    """From the indices of the loops to those of an operand. `str()` gives its MLIR text."""

    def __init__(self, map_: AffineMap) -> None:
        self._map = map_

    @property
    def loops(self) -> tuple[int | None, ...]:
        """The loop that indexes each dimension, or None where an expression does."""
        return tuple(
            [each.position if isinstance(each, Dim) else None for each in self._map.results]
        )

    def __call__(self, *indices: int) -> tuple[int, ...]:
        if len(indices) != self._map.dims:
            raise ValueError(f"{self} takes {self._map.dims} indices, not {len(indices)}")
        return tuple([evaluate(each, indices) for each in self._map.results])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, IndexingMap) and self._map is other._map

    def __hash__(self) -> int:
        return hash(self._map)

    def __repr__(self) -> str:
        return str(self._map)


class LoopNest(NamedTuple):
    """`maps` has one for each input and then each output. A dynamic size is None."""

    inputs: tuple[Value, ...]
    outputs: tuple[Value, ...]
    maps: tuple[IndexingMap, ...]
    iterators: tuple[str, ...]
    sizes: tuple[int | None, ...]


def signature_of(op: Operation) -> Signature:
    declared = op.all_attributes().get("function_type")
    if isinstance(declared, TypeAttr) and isinstance(declared.value, FunctionType):
        return Signature(declared.value.inputs, declared.value.results)
    raise ValueError(f"'{op.name}' has no function type that padopt can read")


def loop_nest_of(op: Operation) -> LoopNest | None:
    from padopt.dialects.linalg.structured import indexed_shape, structure_of

    structure = structure_of(op)
    if structure is None:
        return None
    inputs, outputs, maps, iterators = structure
    sizes: dict[int | None, int] = {}
    for type_, map_ in zip(types_of([*inputs, *outputs]), maps, strict=True):
        indexed = zip(IndexingMap(map_).loops, indexed_shape(type_), strict=False)
        sizes |= {loop: size for loop, size in indexed if size >= 0}
    return LoopNest(
        tuple(inputs),
        tuple(outputs),
        tuple(map(IndexingMap, maps)),
        iterators,
        tuple(map(sizes.get, range(len(iterators)))),
    )


def numbers_of(op: Operation) -> Attribute | None:
    """The value of a constant or a global, or of the global that the op gets."""
    row, attributes = op.definition, op.all_attributes()
    if op.name == GET_GLOBAL and (name := op.optional_attr("name", SymbolRefAttr)):
        target = Symbols().lookup(op, name)
        return numbers_of(target) if target else None
    names: Sequence[str] = [row.constant] if row and row.constant else ()
    found = next(filter(None, map(attributes.get, [*names, "initial_value", "value"])), None)
    is_scalar = bool(names) and isinstance(found, IntegerAttr | FloatAttr)
    has_elements = isinstance(found, ElementsAttr) and not isinstance(found, DenseStringsAttr)
    return found if not op.operands and (is_scalar or has_elements) else None


def users_of(symbol: Entity, index: SourceIndex, chunk: Chunk) -> list[Operation]:
    """Also those that name it through an alias."""
    aliases = Surroundings(chunk, index.module).aliases
    named, users = [symbol], set()
    for entity in named:
        for at in [span.start for span in entity.occurrences if span != entity.definition]:
            holders = [index.at(each.whole.start) for each in aliases if at in range(*each.value)]
            named += [found[1] for found in holders if found and found[1] not in named]
            users.update([] if holders else [index.extents.op_at(at) or index.module])
    return sorted(users, key=lambda op: op.start)
