"""Folds each view into its loads and stores, as guarded accesses to its source."""

from collections.abc import Sequence

from padopt.ir import Block, Operation, Value
from padopt.ir.builder import clone, users
from padopt.ir.types import DYNAMIC, MemRefType
from padopt.meaning import sole_step
from padopt.meaning.amounts import Amount, Formula, values_in
from padopt.meaning.steps import Dimension, Store
from padopt.rewrites.lower_padded_view.views import (
    DEEPEST_VIEW,
    VIEW,
    accessed,
    checked_views,
    element_access,
    view_behind,
)
from padopt.rewrites.shared import indexing, pads
from padopt.rewrites.shared.emitter import Emitter, Index, known
from padopt.rewrites.shared.pads import Padding
from padopt.rewrites.shared.replacing import Refusals, rewrite_ops
from padopt.schema import Registry

_MOST_OPS_FOR_A_LOAD = 10_000


def fold_views(module: Operation, registry: Registry) -> None:
    views, uses, refusals = checked_views(module), users(module), Refusals()
    growth: dict[Operation, tuple[int, int]] = {}
    for view in views:
        _measure(view, growth, 1)
        with refusals.collected():
            for user in uses.get(view.result, ()):
                _check_use(view, user)
    refusals.raise_any()
    # Folding an access to a view of a view leaves an access to the inner one.
    rewrite_ops(module, registry, _is_folded, _fold, again=True)


def _check_use(view: Operation, user: Operation) -> None:
    is_stored = isinstance(element_access(user), Store) and user.operands[0] is view.result
    if is_stored or not (_is_foldable(user) or user.name == VIEW):
        raise pads.refusal(
            view, f"it escapes to '{user.name}', and only loads and stores can be folded"
        ).note("the view is used here", user.offset)


def _measure(
    view: Operation, growth: dict[Operation, tuple[int, int]], level: int
) -> tuple[int, int]:
    """How many ops one load becomes, and through how many views. Both have a limit."""
    if view not in growth and level <= DEEPEST_VIEW:
        size, depth = 0, 1
        for op in view.walk():
            size += 1
            for inner in filter(None, map(view_behind, op.operands)):
                inner_size, inner_depth = _measure(inner, growth, level + 1)
                size, depth = size + inner_size, max(depth, inner_depth + 1)
        growth[view] = size, depth
    size, depth = growth.get(view, (0, level))
    if depth > DEEPEST_VIEW:
        raise pads.refusal(view, f"views are nested more than {DEEPEST_VIEW} deep")
    if size > _MOST_OPS_FOR_A_LOAD:
        raise pads.refusal(view, f"each load would become more than {_MOST_OPS_FOR_A_LOAD} ops")
    return size, depth


def _is_foldable(op: Operation) -> bool:
    return bool(element_access(op) or sole_step(op, Dimension)) or op.name == "memref.rank"


def _is_folded(op: Operation) -> bool:
    return op.name == VIEW or (_is_foldable(op) and view_behind(accessed(op)) is not None)


def _fold(b: Emitter, op: Operation) -> Sequence[Value]:
    if op.name == VIEW:
        return op.operands[:1]  # once its uses are folded, nothing is left to see this
    view = view_behind(accessed(op))
    assert view is not None
    source, padding = view.operands[0], pads.checked_padding(view)
    if query := sole_step(op, Dimension):
        return [_size(b, view, padding, query.dim)]
    if (access := element_access(op)) is None:
        return [b.index(len(padding.low))]
    indices = [_index(b, each) for each in access.indices]
    is_inside, shifted = pads.locate(b, source, padding, indices)
    if isinstance(access, Store):
        stored = op.operands[0]
        b.when(is_inside, lambda: b.op("memref.store", [stored, source, *b.indices(shifted)]))
        return []
    return [
        b.choose(
            is_inside,
            lambda: b.op("memref.load", [source, *b.indices(shifted)], [op.result.type]).result,
            lambda: b.inline(_copy_of_body(view), indices),
        )
    ]


def _copy_of_body(view: Operation) -> Block:
    return clone([view], {})[0].body


def _index(b: Emitter, amount: Amount) -> Index:
    if isinstance(amount, Formula):
        operands = values_in(amount)
        return indexing.emit(b, amount.expr, operands, operands[amount.dims :])
    assert isinstance(amount, int | Value)
    return amount


def _size(b: Emitter, view: Operation, padding: Padding, which: Value) -> Value:
    shape = view.result.type_as(MemRefType).shape

    def size(dim: int) -> Value:
        if shape[dim] != DYNAMIC:
            return b.index(shape[dim])
        return b.index(b.sum(padding.low[dim], b.size(view.operands[0], dim), padding.high[dim]))

    dim = known(which)
    if not shape or (isinstance(dim, int) and not 0 <= dim < len(shape)):
        raise pads.refusal(b.origin, "the view has no such dimension")
    if isinstance(dim, int):
        return size(dim)
    chosen = size(0)
    for other in range(1, len(shape)):
        chosen = b.select(b.compare("eq", dim, other), size(other), chosen)
    return chosen
