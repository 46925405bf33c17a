"""Views that choose their own layout, and so can be larger than the buffer behind them."""

from padopt.analysis.buffers import buffers_of
from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.frames import Frame, known_op
from padopt.analysis.memory import is_allocated
from padopt.analysis.operators import all_of, at_least, less, maximum, minimum, product
from padopt.analysis.ops.shapes import create, give_result, require_sizes
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, low
from padopt.dialects.shared.mixed import mixed_of
from padopt.ir import Operation, Type, Value
from padopt.ir.types import ComplexType, FloatType, IndexType, IntegerType, MemRefType, VectorType

_METADATA = "memref.extract_strided_metadata"


def _view(state: State, op: Operation) -> None:
    create(state, op, op.operands[2:])
    source, sizes = state.frame.sizes(op.operands[0]), state.frame.sizes(op.result)
    width = _bytes_in(op.result.type_as(MemRefType).element)
    verdict = Verdict.UNKNOWN
    if source and sizes is not None and width:
        first = state.frame.integer(op.operands[1])
        last = first + product([*sizes, width]) - 1
        goal, path = _fits(first, last, source[0]), state.nonempty(sizes)
        numbers = {"first": first, "last": last, "size": source[0]}
        verdict = state.require(op, Kind.VIEW_BYTES, goal, op.operands, path, **numbers)
    state.trust(op.result, verdict)


def _bytes_in(element: Type) -> int | None:
    """None where a target may pack or pad the elements."""
    if isinstance(element, ComplexType | VectorType):
        count = 2 if isinstance(element, ComplexType) else element.element_count
        is_plain = count.bit_count() == 1 and not getattr(element, "scalable", ())
        return count * (_bytes_in(element.element) or 0) if is_plain else None
    if isinstance(element, IntegerType | IndexType | FloatType) and element.width.bit_count() == 1:
        return element.width // 8
    return None


def _reinterpret(state: State, op: Operation) -> None:
    """Its offset counts from the start of the allocation, whatever the operand's is."""
    frame, written = state.frame, mixed_of(op, "sizes")
    sizes = require_sizes(state, op, written)
    give_result(state, op, sizes, written)
    verdict, buffers = Verdict.UNKNOWN, buffers_of(op.operands[0], frame)
    if sizes is not None and len(buffers) == 1 and buffers[0].condition == 1:
        _, buffer, home = buffers[0]
        first = last = frame.integer(mixed_of(op, "offsets")[0])
        for size, stride in zip(sizes, frame.integers(mixed_of(op, "strides")), strict=True):
            first += (size - 1) * minimum(stride, 0)
            last += (size - 1) * maximum(stride, 0)
        count = _element_count(buffer, home, op.result.type_as(MemRefType).element)
        if count is not None:
            goal, path = _fits(first, last, count), state.nonempty(sizes)
            makers = {each.name for each in map(known_op, (buffer, op.operands[0])) if each}
            # A view of a memref's base is how a subview of that memref is lowered.
            if is_allocated((buffer, home)) or makers & {_METADATA, "memref.get_global"}:
                numbers = {"first": first, "last": last, "size": count}
                verdict = state.require(op, Kind.VIEW_ELEMENTS, goal, op.operands, path, **numbers)
            elif goal == 1:  # a caller's buffer may be larger than its type says
                verdict = Verdict.SAFE
    state.trust(op.result, verdict)


def _metadata(state: State, op: Operation) -> None:
    (source,), (base, offset, *rest) = op.operands, op.results
    frame, sizes = state.frame, state.frame.sizes(source) or ()
    frame.bind_all(rest[: len(sizes)], sizes)
    if isinstance(source.type, MemRefType) and source.type.layout is None:
        frame.bind_all(
            [offset, *rest[len(sizes) :]],
            [0, *(product(sizes[dim + 1 :]) for dim in range(len(sizes)))],
        )
    # The base claims one element, which an empty buffer lacks.
    state.trust(base, Verdict.SAFE if all(low(size) > 0 for size in sizes) else Verdict.UNKNOWN)


def _element_count(buffer: Value, frame: Frame, element: Type) -> Term | None:
    type_, sizes = buffer.type, frame.sizes(buffer)
    is_dense = isinstance(type_, MemRefType) and type_.layout is None and type_.element is element
    return product(sizes) if is_dense and sizes is not None else None


def _fits(first: Term, last: Term, size: Term) -> Term:
    return all_of([at_least(first, 0), less(last, size)])


HANDLERS: dict[str, Handler] = {
    "memref.view": _view,
    "memref.reinterpret_cast": _reinterpret,
    _METADATA: _metadata,
}
