"""Gives each view a buffer of its own, which holds the padding and a copy of the source."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from padopt.dialects.memref.subview import subview_type
from padopt.dialects.shared.layouts import strided_layout
from padopt.dialects.shared.mixed import split_mixed
from padopt.ir import Operation, Value
from padopt.ir.types import MemRefType, compatible_shapes
from padopt.rewrites.lower_padded_view.lifetimes import Lifetimes
from padopt.rewrites.lower_padded_view.views import checked_views
from padopt.rewrites.shared import pads
from padopt.rewrites.shared.emitter import Emitter, Index
from padopt.rewrites.shared.pads import Padding
from padopt.rewrites.shared.replacing import Refusals, rewrite_ops
from padopt.schema import Registry


class _PaddedBuffer(NamedTuple):
    """`interior` is the part of the buffer that stands for the source, unless that is empty."""

    buffer: Value
    interior: Value | None


def copy_views(module: Operation, registry: Registry) -> None:
    views = checked_views(module)
    if not views:
        return
    lifetimes, refusals = Lifetimes(module), Refusals()
    written_back: defaultdict[Operation, list[Operation]] = defaultdict(list)
    freed: defaultdict[Operation, list[Operation]] = defaultdict(list)
    for view, padding in views.items():
        with refusals.collected():
            _buffer_type(view)
            last_access, last_use = lifetimes.of(view, padding)
            freed[last_use].append(view)
            if last_access:
                written_back[last_access].append(view)
    refusals.raise_any()
    copies: dict[Operation, _PaddedBuffer] = {}

    def lower(b: Emitter, op: Operation) -> list[Value] | None:
        results = None
        if op in views:
            copies[op] = _make_copy(b, op, views[op])
            results = [b.cast(copies[op].buffer, op.result.type)]
        else:
            b.append(op)
        for view in reversed(written_back.get(op, ())):  # a view of a view before its source
            if interior := copies[view].interior:
                b.op("memref.copy", [interior, view.operands[0]])
        for view in freed.get(op, ()):
            b.op("memref.dealloc", [copies[view].buffer])
        return results

    rewrite_ops(
        module, registry, lambda op: op in views or op in freed or op in written_back, lower
    )


def _buffer_type(view: Operation) -> MemRefType:
    """A fresh buffer is row-major, so the view's type must allow for that."""
    type_ = view.result.type_as(MemRefType)
    plain = MemRefType(type_.element, type_.shape, None, type_.memory_space)
    wanted, actual = strided_layout(type_), strided_layout(plain)
    if not (
        wanted and actual and compatible_shapes(*[(s.offset, *s.strides) for s in (wanted, actual)])
    ):
        raise pads.refusal(view, f"a fresh buffer doesn't have the layout of '{type_}'")
    return plain


def _make_copy(b: Emitter, view: Operation, padding: Padding) -> _PaddedBuffer:
    source, type_ = view.operands[0], _buffer_type(view)
    sizes = b.sizes(source)
    dynamic = pads.dynamic_sizes(b, type_, padding, sizes)
    allocation = b.op("memref.alloc", types=[type_])
    allocation.set_operand_groups(dynamic, [])
    buffer = allocation.result
    _fill(b, view, padding, buffer)
    if pads.has_empty_source(view, padding):
        return _PaddedBuffer(buffer, None)
    part = subview_type(type_, _static(padding.low), _static(sizes), (1,) * type_.rank)
    interior = b.slice("memref.subview", [buffer], part, padding.low, sizes)
    b.op("memref.copy", [source, interior])
    return _PaddedBuffer(buffer, interior)


def _static(indices: Sequence[Index]) -> tuple[int, ...]:
    return split_mixed(indices)[0].values


def _fill(b: Emitter, view: Operation, padding: Padding, buffer: Value) -> None:
    def store(indices: list[Value]) -> None:
        b.op("memref.store", [b.inline(view.body, indices), buffer, *indices])

    def store_in_padding(indices: list[Value]) -> None:
        is_inside, _ = pads.locate(b, view.operands[0], padding, indices)
        b.when(b.negation(is_inside), lambda: store(indices))

    if value := pads.uniform_value(b, view.body):
        b.fill(value, buffer)
    else:
        b.loops(b.sizes(buffer), store if pads.is_harmless(view.body) else store_in_padding)
