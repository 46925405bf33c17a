"""Gathers and scatters, which are the same addressing of slices, read or written."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.dialects.shared.constraints import I64_ATTR, I64_DENSE_ARRAY
from padopt.dialects.stablehlo.attributes import FLAG, dimension_numbers
from padopt.dialects.stablehlo.reducers import accumulated, check_reducer
from padopt.dialects.stablehlo.rules import (
    check_distinct,
    check_in_range,
    constant_integers,
    infers,
    same_element,
)
from padopt.dialects.stablehlo.tensors import Extent, differ, extents, tensor_of, tensors
from padopt.dialects.stablehlo.types import (
    INTEGERS,
    TENSOR,
    TENSORS,
    Elements,
    ranked,
    static_integers,
)
from padopt.ir import Operation, Type
from padopt.ir.parametrized import DialectAttr
from padopt.ir.types import DYNAMIC, IndexType, IntegerType, TensorType, compatible_shapes
from padopt.schema import OpDef
from padopt.schema.effects import PURE, RECURSIVE
from padopt.text.diagnostics import listed

_GATHER = dimension_numbers(
    "stablehlo.gather",
    "offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims "
    "start_index_map index_vector_dim",
)
_SCATTER = dimension_numbers(
    "stablehlo.scatter",
    "update_window_dims inserted_window_dims input_batching_dims scatter_indices_batching_dims "
    "scatter_dims_to_operand_dims index_vector_dim",
)
ATTRIBUTES = [_GATHER, _SCATTER]

# The places of the fields in either attribute.
_WINDOW, _COLLAPSED, _BATCHING, _INDEX_BATCHING, _INDEX_MAP, _VECTOR = range(6)


class _Addressing(NamedTuple):
    """One op's dimension numbers, between the tensor that it addresses and its indices."""

    op: Operation
    numbers: DialectAttr
    operand: TensorType
    indices: TensorType

    @property
    def is_scatter(self) -> bool:
        return _SCATTER.holds(self.numbers)

    @property
    def indices_name(self) -> str:
        return "scatter_indices" if self.is_scatter else "start_indices"

    @property
    def vector_dim(self) -> int:
        return int(self.numbers["index_vector_dim"])

    @property
    def vector_size(self) -> int:
        return (*self.indices.shape, 1)[self.vector_dim]

    def name(self, field: int) -> str:
        return list(self.numbers.definition.positions)[field]

    def dims(self, field: int) -> tuple[int, ...]:
        return tuple(self.numbers.parameters[field])

    def batch(self) -> list[Extent]:
        """One for each dimension of the indices that counts slices."""
        return [each for dim, each in enumerate(extents(self.indices)) if dim != self.vector_dim]

    def window_dims(self) -> list[int]:
        """The dimensions of the operand that a slice keeps."""
        dropped = self.dims(_COLLAPSED) + self.dims(_BATCHING)
        return [dim for dim in range(self.operand.rank) if dim not in dropped]

    def _require(self, holds: bool, field: int, wanted: str) -> None:
        if holds:
            return
        name, dims = self.name(field), listed(self.dims(field))
        raise self.op.plain_error(
            f"Expects {name} to {wanted}; got: [{dims}]."
            if self.is_scatter
            else f"expects {name} to {wanted}, got: [{dims}]"
        )

    def check_sorted(self, field: int) -> None:
        self._require(list(self.dims(field)) == sorted(self.dims(field)), field, "be sorted")

    def check_unique(self, field: int) -> None:
        self._require(len(set(self.dims(field))) == len(self.dims(field)), field, "not repeat")

    def check_range(self, field: int, limit: int, what: str) -> None:
        check_in_range(
            self.op, f"each element of {self.name(field)}", self.dims(field), limit, what
        )

    def check_apart_from_batching(self, field: int) -> None:
        check_distinct(self.op, **{self.name(each): self.dims(each) for each in (field, _BATCHING)})

    def check_operand_dims(self, field: int) -> None:
        self.check_range(field, self.operand.rank, "rank-of('operand')")

    def check_vector_dim(self) -> None:
        if not 0 <= self.vector_dim <= self.indices.rank:
            raise self.op.plain_error(
                f"Expects index_vector_dim to be in range [0, rank-of('{self.indices_name}')] "
                f"i.e. [0, {self.indices.rank}]. got: {self.vector_dim}."
            )

    def check_dropped(self) -> None:
        self.check_apart_from_batching(_COLLAPSED)
        for field in (_COLLAPSED, _BATCHING):
            self.check_sorted(field)
            self.check_operand_dims(field)

    def check_batching(self) -> None:
        ours, theirs = self.name(_BATCHING), self.name(_INDEX_BATCHING)
        stop, error = "." * self.is_scatter, self.op.plain_error
        self.check_unique(_INDEX_BATCHING)
        self.check_range(_INDEX_BATCHING, self.indices.rank, f"rank-of('{self.indices_name}')")
        if self.vector_dim in self.dims(_INDEX_BATCHING):
            raise error(f"expects {theirs} not to include index_vector_dim {self.vector_dim}{stop}")
        if len(self.dims(_BATCHING)) != len(self.dims(_INDEX_BATCHING)):
            raise error(f"{ours} and {theirs} should have the same size{stop}")
        pairs = zip(self.dims(_BATCHING), self.dims(_INDEX_BATCHING), strict=True)
        for number, (dim, index_dim) in enumerate(pairs):
            if differ(size := self.operand.shape[dim], other := self.indices.shape[index_dim]):
                raise error(
                    f"{ours}[{number}] and {theirs}[{number}] must have compatible sizes, but got "
                    f"{size} and {other}{stop}"
                )


def _check_gather(gather: _Addressing, size_count: int) -> None:
    op, rank = gather.op, gather.operand.rank
    counts = [len(gather.dims(field)) for field in (_WINDOW, _COLLAPSED, _BATCHING)]
    if sum(counts) != rank:
        raise op.plain_error(
            f"offset_dims size ({counts[0]}) plus collapse_slice_dims size ({counts[1]}) plus "
            f"operand_batching_dims size ({counts[2]}) is not equal to operand rank ({rank})"
        )
    gather.check_vector_dim()
    if differ(gather.vector_size, count := len(gather.dims(_INDEX_MAP))):
        raise op.plain_error(
            f"start_index_map size ({count}) is not equal to size of index dimension "
            f"({gather.vector_dim}) of start_indices ({gather.vector_size})"
        )
    gather.check_sorted(_WINDOW)
    gather.check_unique(_WINDOW)
    gather.check_dropped()
    gather.check_batching()
    gather.check_apart_from_batching(_INDEX_MAP)
    gather.check_operand_dims(_INDEX_MAP)
    if size_count != rank:
        raise op.plain_error(f"slice_sizes size ({size_count}) not equal to operand rank ({rank})")


def _check_slice_sizes(gather: _Addressing, sizes: Sequence[int]) -> None:
    for field in (_COLLAPSED, _BATCHING):
        for dim in gather.dims(field):
            if sizes[dim] > 1:
                raise gather.op.plain_error(
                    f"Expects that for each dim in {gather.name(field)}, slice_sizes[dim] should "
                    f"be <= 1, but got {sizes[dim]}"
                )
    for dim, (size, whole) in enumerate(zip(sizes, gather.operand.shape, strict=True)):
        if whole != DYNAMIC and not 0 <= size <= whole:
            raise gather.op.plain_error(
                f"slice size ({size}) is out of bounds for operand dimension ({whole}) "
                f"at index {dim}"
            )


def _gathered(op: Operation) -> list[Type]:
    operand, indices, *dynamic = tensors(op.operands)
    gather = _Addressing(op, op.attr("dimension_numbers", DialectAttr), operand, indices)
    sizes = constant_integers(op.operands[2]) if dynamic else op.integers("slice_sizes")
    _check_gather(gather, dynamic[0].shape[0] if sizes is None else len(sizes))
    if sizes is not None:
        _check_slice_sizes(gather, sizes)
    dims, offsets = gather.batch(), gather.dims(_WINDOW)
    gather.check_range(_WINDOW, len(dims) + len(offsets), "implied-result-rank")
    for place, dim in zip(offsets, gather.window_dims(), strict=True):
        dims.insert(place, Extent(sizes[dim] if sizes else DYNAMIC))
    return [tensor_of(operand.element, dims)]


def _check_scatter_ranks(scatter: _Addressing, update: TensorType) -> None:
    op, window = scatter.op, scatter.dims(_WINDOW)
    scatter.check_vector_dim()
    if update.rank != (wanted := len(scatter.batch()) + len(window)):
        raise op.plain_error(
            f"expects updates tensor must be of rank {wanted} ( == rank-of('scatter_indices') - 1 "
            "+ size-of('update_window_dims'), where 'scatter_indices' is expanded by a trailing 1 "
            "dimension if 'index_vector_dim' == rank-of('scatter_indices')), but got "
            f"{update.rank}."
        )
    count = len(window + scatter.dims(_COLLAPSED) + scatter.dims(_BATCHING))
    if count != scatter.operand.rank:
        raise op.plain_error(
            "Expects rank-of operand to match size-of('update_window_dims') + "
            "size-of('inserted_window_dims') + size-of('input_batching_dims') i.e. "
            f"{count} but got {scatter.operand.rank}."
        )


def _check_update_sizes(scatter: _Addressing, update: TensorType) -> None:
    window = scatter.dims(_WINDOW)
    for place, dim in zip(window, scatter.window_dims(), strict=True):
        size, whole = update.shape[place], scatter.operand.shape[dim]
        if whole != DYNAMIC and size > whole:
            raise scatter.op.plain_error(
                "expects bounds of the window dimensions of updates to not exceed the bounds of "
                f"the corresponding dimensions of operand. For dimension {place}, updates bound "
                f"is {size}, operand bound is {whole}."
            )
    places = [place for place in range(update.rank) if place not in window]
    for place, extent in zip(places, scatter.batch(), strict=True):
        if differ(update.shape[place], extent.size):
            raise scatter.op.plain_error(
                "expects bounds of the scatter dimensions of updates to be same as the bounds of "
                f"the corresponding dimensions of scatter indices. For scatter dimension {place}, "
                f"updates bound is {update.shape[place]} , scatter_indices bound is {extent.size}."
            )


def _check_scatter(op: Operation) -> None:
    inputs, (indices,), updates = [
        tensors(op.group(name)) for name in ("inputs", "scatter_indices", "updates")
    ]
    for noun, group in (("inputs", inputs), ("updates", updates)):
        if not all(compatible_shapes(each.shape, group[0].shape) for each in group):
            raise op.plain_error(f"Not all {noun} have compatible shapes.")
    check_reducer(op, op.body, inputs, [TensorType(update.element, ()) for update in updates])
    scatter = _Addressing(op, op.attr("scatter_dimension_numbers", DialectAttr), inputs[0], indices)
    _check_scatter_ranks(scatter, updates[0])
    scatter.check_sorted(_WINDOW)
    scatter.check_unique(_WINDOW)
    scatter.check_range(_WINDOW, updates[0].rank, "rank-of('updates')")
    scatter.check_dropped()
    scatter.check_batching()
    if differ(count := len(scatter.dims(_INDEX_MAP)), scatter.vector_size):
        raise op.plain_error(
            f"Scatter op has {count} elements in scatter_dims_to_operand_dims and the bound of "
            f"dimension index_vector_dim={scatter.vector_dim} of scatter_indices is "
            f"{scatter.vector_size}. These two numbers must be equal."
        )
    scatter.check_apart_from_batching(_INDEX_MAP)
    scatter.check_operand_dims(_INDEX_MAP)
    for update in updates:
        _check_update_sizes(scatter, update)


def _scattered(op: Operation) -> list[Type]:
    return list(map(TensorType.with_element, tensors(op.group("inputs")), accumulated(op.body)))


_GATHER_ATTRIBUTES = {
    "dimension_numbers": _GATHER.constraint(
        "Attribute that models the dimension information for gather"
    ),
    "indices_are_sorted": FLAG,
}
_ANY_INTEGER = Elements("integer or index", lambda t: isinstance(t, IntegerType | IndexType))

OPS = [
    OpDef(
        "stablehlo.gather",
        None,
        operands={"operand": TENSOR, "start_indices": INTEGERS},
        results={"result": TENSOR},
        attributes={**_GATHER_ATTRIBUTES, "slice_sizes": I64_DENSE_ARRAY},
        effects=PURE,
        checks=[same_element("operand", "result")],
        region_checks=infers(_gathered),
    ),
    OpDef(
        "stablehlo.dynamic_gather",
        None,
        operands={"operand": TENSOR, "start_indices": INTEGERS, "slice_sizes": static_integers(1)},
        results={"result": TENSOR},
        attributes=_GATHER_ATTRIBUTES,
        effects=PURE,
        region_checks=infers(_gathered),
    ),
    OpDef(
        "stablehlo.scatter",
        None,
        operands={"inputs": TENSORS, "scatter_indices": ranked(_ANY_INTEGER), "updates": TENSORS},
        results={"results": TENSORS},
        attributes={
            "scatter_dimension_numbers": _SCATTER.constraint(
                "Attribute that models the dimension information for scatter"
            ),
            "indices_are_sorted": FLAG,
            "unique_indices": FLAG,
        },
        regions={"update_computation": 1},
        effects=RECURSIVE,
        checks=[_check_scatter],
        region_checks=infers(_scattered),
    ),
    OpDef(
        "stablehlo.torch_index_select",
        None,
        operands={"operand": TENSOR, "index": TENSOR},
        results={"result": TENSOR},
        attributes={"dim": I64_ATTR, "batch_dims": I64_ATTR},
        effects=PURE,
    ),
]
