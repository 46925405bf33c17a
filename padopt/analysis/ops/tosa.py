"""The sizes of TOSA's tensors."""

from collections.abc import Sequence

from padopt.analysis.facts import Kind, PaddedDim, Verdict, Window
from padopt.analysis.frames import Sizes, unknown_size
from padopt.analysis.operators import any_of, at_least, equal, floor_div, modulo, product, select
from padopt.analysis.ops.arithmetic import check_division, check_shift
from padopt.analysis.ops.reshapes import require_same_count
from padopt.analysis.ops.shapes import agree, best_known, concatenate, give_result, keep_shape
from padopt.analysis.ops.tosa_shapes import entries, raw_entries
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, low
from padopt.dialects.tosa.pad import PLACEHOLDER
from padopt.ir import Operation

_UNARY = (
    "abs bitwise_not cast ceil clamp clz cos erf exp floor identity log logical_not negate "
    "reciprocal rescale reverse rsqrt sigmoid sin table tanh"
)
_BINARY = (
    "add bitwise_and bitwise_or bitwise_xor equal greater greater_equal logical_and logical_or "
    "logical_xor maximum minimum mul pow sub"
)
_REDUCTIONS = "argmax reduce_all reduce_any reduce_max reduce_min reduce_product reduce_sum"


def _sizes(state: State, op: Operation, number: int, rank: int) -> Sizes:
    """Those of an operand that must have this rank."""
    sizes = state.frame.sizes(op.operands[number])
    if sizes is None or len(sizes) != rank:
        return tuple(unknown_size(op.operands[number], dim) for dim in range(rank))
    return sizes


def _broadcast(state: State, op: Operation) -> None:
    operands = op.operands[: 3 if op.name == "tosa.select" else 2]
    shapes = [sizes for value in operands if (sizes := state.frame.sizes(value)) is not None]
    if len(shapes) < len(operands) or len(set(map(len, shapes))) > 1:
        return
    merged = []
    for dim, column in enumerate(zip(*shapes, strict=True)):
        leader, size = 0, column[0]
        for number, other in enumerate(column):
            if size == 1:
                leader, size = number, other
            elif other not in (1, size):
                goal = any_of([equal(size, other), equal(size, 1), equal(other, 1)])
                place = {"operand": leader, "dim": dim, "other": number, "other_dim": dim}
                found = state.require(
                    op, Kind.BROADCAST, goal, operands, size=size, other_size=other, **place
                )
                if found is Verdict.WRONG:
                    return
                size = other if low(other) > 1 else select(equal(size, 1), other, size)
        merged.append(size)
    give_result(state, op, merged, operands)


def _divide(state: State, op: Operation) -> None:
    check_division(state, op)
    _broadcast(state, op)


def _shift(state: State, op: Operation) -> None:
    check_shift(state, op)
    _broadcast(state, op)


def _reduce(state: State, op: Operation) -> None:
    sizes, axis = state.frame.sizes(op.operands[0]), op.integer("axis")
    if sizes is not None and 0 <= axis < len(sizes):
        kept = () if op.name == "tosa.argmax" else (1,)
        give_result(state, op, sizes[:axis] + kept + sizes[axis + 1 :], op.operands)


def _transpose(state: State, op: Operation) -> None:
    sizes, order = state.frame.sizes(op.operands[0]), op.integers("perms")
    if sizes is not None and sorted(order) == list(range(len(sizes))):
        give_result(state, op, [sizes[dim] for dim in order], op.operands)


def _tile(state: State, op: Operation) -> None:
    if (multiples := entries(state, op.operands[1])) and _are_sizes(state, op, multiples):
        sizes = _sizes(state, op, 0, len(multiples))
        give_result(state, op, [a * b for a, b in zip(sizes, multiples, strict=True)], op.operands)


def _are_sizes(state: State, op: Operation, sizes: Sequence[Term]) -> bool:
    """The last operand gives them, and may hold placeholders."""
    return all(
        state.require(
            op,
            Kind.NEGATIVE_SIZE,
            at_least(size, PLACEHOLDER),
            op.operands[-1:],
            dim=dim,
            size=size,
        )
        is not Verdict.WRONG
        for dim, size in enumerate(sizes)
    )


def _reshape(state: State, op: Operation) -> None:
    wanted, source = raw_entries(state, op.operands[1]), state.frame.sizes(op.operands[0])
    if wanted is None or not _are_sizes(state, op, wanted):
        return
    rest = product(size for size in wanted if size != PLACEHOLDER)
    is_inferred = source is not None and wanted.count(PLACEHOLDER) == 1 and low(rest) > 0
    sizes = [
        size
        if low(size) >= 0
        else floor_div(product(source or ()), rest)
        if is_inferred and size == PLACEHOLDER
        else unknown_size()
        for size in wanted
    ]
    require_same_count(state, op, sizes)
    give_result(state, op, sizes, op.operands)


def _slice(state: State, op: Operation) -> None:
    starts, lengths = entries(state, op.operands[1]), raw_entries(state, op.operands[2])
    if starts is None or lengths is None or len(starts) != len(lengths):
        state.count_access(op, Verdict.UNKNOWN)
        return
    if not _are_sizes(state, op, lengths):
        return
    source, sizes, verdict = op.operands[0], [], Verdict.SAFE
    path = state.nonempty(length for length in lengths if length != PLACEHOLDER)
    extents = _sizes(state, op, 0, len(starts))
    for dim, (start, length, extent) in enumerate(zip(starts, lengths, extents, strict=True)):
        to_end = equal(length, PLACEHOLDER)
        sizes.append(select(to_end, extent - start, length))
        span = start, select(to_end, extent - 1, start + length - 1)
        is_empty = equal(sizes[-1], 0)
        found = state.require_inside(
            op, Kind.TOSA_SLICE, source, dim, span, extent, op.operands[::-1], path, is_empty
        )
        verdict = max(verdict, found)
    state.count_access(op, verdict)
    if verdict is not Verdict.WRONG:
        give_result(state, op, sizes, op.operands[::-1])


def _matmul(state: State, op: Operation) -> None:
    (batch, rows, inner), (other_batch, other_inner, columns) = (
        _sizes(state, op, number, 3) for number in (0, 1)
    )
    agree(state, op, Kind.CONTRACTION, inner, other_inner)
    agree(state, op, Kind.BATCH, batch, other_batch)
    give_result(state, op, [best_known([batch, other_batch]), rows, columns], op.operands[:2])


def _windows(
    state: State, op: Operation, sizes: Sequence[Term], kernel: Sequence[Term]
) -> list[Term]:
    """How many times a window fits along each spatial dimension."""
    pad, strides = op.integers("pad"), op.integers("stride")
    dilations = op.integers("dilation") if "dilation" in op.attributes else [1] * len(sizes)
    counts = []
    if (visit := state.visit(op)) and (image := state.frame.sizes(op.operands[0])):
        lows, highs = (0, *pad[::2], 0), (0, *pad[1::2], 0)
        rows = zip(lows, image, highs, strict=False)
        visit.padding = [PaddedDim(a, size, b, a + size + b) for a, size, b in rows]
    for dim, (size, width) in enumerate(zip(sizes, kernel, strict=True)):
        slack = size + pad[2 * dim] + pad[2 * dim + 1] - (width - 1) * dilations[dim] - 1
        stride = strides[dim]
        if visit:
            visit.windows.append(Window(dim + 1, width, stride, dilations[dim], slack))
        if stride > 1:
            goal, numbers = equal(modulo(slack, stride), 0), {"slack": slack, "stride": stride}
            state.require(op, Kind.STRIDE, goal, op.operands[:2], dim=dim + 1, **numbers)
        counts.append(floor_div(slack, stride) + 1 if stride > 0 else unknown_size())
    return counts


def _convolve(state: State, op: Operation) -> None:
    rank = 5 if op.name == "tosa.conv3d" else 4
    (batch, *space, channels), weights = _sizes(state, op, 0, rank), _sizes(state, op, 1, rank)
    if op.name == "tosa.depthwise_conv2d":
        *kernel, expected, multiplier = weights
        filters = best_known([expected, channels]) * multiplier
    else:
        filters, *kernel, expected = weights
    agree(state, op, Kind.CHANNELS, channels, expected)
    (bias,) = _sizes(state, op, 2, 1)
    goal = any_of([equal(bias, 1), equal(bias, filters)])
    state.require(op, Kind.BIAS, goal, op.operands[2:0:-1], size=bias, expected=filters)
    if op.name == "tosa.transpose_conv2d":
        pad, strides = op.integers("out_pad"), op.integers("stride")
        space = [
            (size - 1) * strides[dim] + pad[2 * dim] + pad[2 * dim + 1] + kernel[dim]
            for dim, size in enumerate(space)
        ]
    else:
        space = _windows(state, op, space, kernel)
    give_result(state, op, [batch, *space, filters], op.operands[:2])


def _pool(state: State, op: Operation) -> None:
    batch, *space, channels = _sizes(state, op, 0, 4)
    counts = _windows(state, op, space, op.integers("kernel"))
    give_result(state, op, [batch, *counts, channels], op.operands[:1])


def _gather(state: State, op: Operation) -> None:
    (batch, _, channels), (other_batch, count) = _sizes(state, op, 0, 3), _sizes(state, op, 1, 2)
    agree(state, op, Kind.BATCH, batch, other_batch)
    give_result(state, op, [best_known([batch, other_batch]), count, channels], op.operands)


def _family(names: str, handler: Handler) -> dict[str, Handler]:
    return {f"tosa.{name}": handler for name in names.split()}


HANDLERS: dict[str, Handler] = {
    **_family(f"{_UNARY} scatter", keep_shape),
    **_family(f"{_BINARY} select", _broadcast),
    **_family("arithmetic_right_shift logical_left_shift logical_right_shift", _shift),
    "tosa.intdiv": _divide,
    **_family(_REDUCTIONS, _reduce),
    **_family("conv2d conv3d depthwise_conv2d transpose_conv2d", _convolve),
    **_family("avg_pool2d max_pool2d", _pool),
    "tosa.concat": lambda state, op: concatenate(state, op, op.integer("axis")),
    "tosa.gather": _gather,
    "tosa.matmul": _matmul,
    "tosa.reshape": _reshape,
    "tosa.slice": _slice,
    "tosa.tile": _tile,
    "tosa.transpose": _transpose,
}
