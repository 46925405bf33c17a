"""Pads, and the windows that pad their input."""

from collections.abc import Sequence

from padopt.analysis.amounts import terms_of
from padopt.analysis.facts import Kind, Verdict, WindowedDim
from padopt.analysis.frames import Sizes, unknown_size
from padopt.analysis.operators import (
    INT64_MAX,
    all_of,
    any_of,
    at_least,
    equal,
    floor_div,
    maximum,
    modulo,
    negation,
    within,
)
from padopt.analysis.ops.counting import Range, counter_for
from padopt.analysis.ops.loops import run_body
from padopt.analysis.ops.regions import entry_block
from padopt.analysis.ops.shapes import agree, are_sizes, best_known, give_result, ranked_sizes
from padopt.analysis.origins import padded_dim
from padopt.analysis.state import Culprits, State
from padopt.analysis.terms import Subject, Term, high, is_hidden
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, shape_of
from padopt.meaning.amounts import values_in
from padopt.meaning.steps import Filters, Pad, Slide, Windowed


def pad(state: State, op: Operation, step: Pad) -> None:
    frame, source, declared = state.frame, step.source, shape_of(step.result.type)
    lows, highs, gaps = (terms_of(each, frame) for each in (step.low, step.high, step.interior))
    count, sizes = len(lows), frame.sizes(source)
    if sizes is None:
        sizes = ranked_sizes(state, source, count)
    results = (DYNAMIC,) * count if declared is None else declared
    if not len(sizes) == len(results) == count:
        rank = len(sizes) if len(sizes) != count else len(results)
        state.require(op, Kind.PAD_RANK, 0, [source], rank=rank, count=count)
        return
    rows = list(map(padded_dim, lows, sizes, highs, gaps))
    if visit := state.visit(op):
        pairs = zip(rows, results, strict=True)
        visit.padding = [row if n == DYNAMIC else row._replace(result=n) for row, n in pairs]
    totals = [row.result for row in rows]
    if step.trims:
        if are_sizes(state, op, totals, op.operands):
            give_result(state, op, totals, op.operands)
        return
    for dim, row in enumerate(rows):
        given = [next(iter(values_in(side[dim])), 0) for side in (step.low, step.high)]
        if not _holds(state, op, dim, (row.low, row.high), row.size, results[dim], given):
            return
    frame.bind(step.result, tuple(totals))
    if step.body:
        _run_border(state, op, lows, sizes)


def _holds(
    state: State,
    op: Operation,
    dim: int,
    amounts: tuple[Term, Term],
    size: Term,
    result: int,
    given: Culprits,
) -> bool:
    """Whether no fault is proved in this dimension."""
    known: Term = 0
    all_known = True
    for side, amount in enumerate(amounts):
        goal, numbers = at_least(amount, 0), {"side": side, "dim": dim, "amount": amount}
        verdict = state.require(op, Kind.NEGATIVE_AMOUNT, goal, [given[side]], **numbers)
        if verdict is Verdict.WRONG:
            return False
        if verdict is Verdict.SAFE and not is_hidden(amount):
            known += amount
        else:
            all_known = False
    culprits = (*given, op.operands[0])
    total, taken = size + sum(amounts), size + known
    parts = {"low": amounts[0], "high": amounts[1]}
    checks = []
    if high(taken) > INT64_MAX:
        checks.append((Kind.PAD_OVERFLOW, at_least(INT64_MAX, total), parts))
    if result != DYNAMIC and not all_known:
        shown = {"known": known, "taken": taken, "room": result - taken}
        checks.append((Kind.FORCED_AMOUNT, at_least(result, taken), shown))
    if result != DYNAMIC:
        checks.append((Kind.PAD_RESULT, equal(total, result), {**parts, "total": total}))
    return Verdict.WRONG not in (
        state.require(op, kind, goal, culprits, dim=dim, size=size, result=result, **shown)
        for kind, goal, shown in checks
    )


def _run_border(state: State, op: Operation, lows: Sequence[Term], sizes: Sizes) -> None:
    """The region runs for each element of the result that the source doesn't supply."""
    body, totals = entry_block(op), state.frame.sizes(op.result)
    if not body or len(body.operations) < 2 or totals is None or len(body.arguments) != len(sizes):
        return
    indices = [
        counter_for(Range(0, total), Subject(argument))
        for argument, total in zip(body.arguments, totals, strict=True)
    ]
    state.frame.bind_all(body.arguments, indices)
    places = zip(indices, lows, sizes, strict=True)
    in_source = all_of(within(index - before, size) for index, before, size in places)
    run_body(state, body, state.nonempty(totals).given(negation(in_source)), indices)


def slide(
    state: State, op: Operation, sizes: Sizes, slides: Sequence[Slide], is_exact: bool = False
) -> dict[int, Term]:
    """How many times each window fits, by the dimension of the result."""
    rows, counts, visit = [padded_dim(0, size, 0) for size in sizes], {}, state.visit(op)
    for each in slides:
        dim, stride = each.dim, each.stride
        width, before, after = terms_of([each.size, each.low, each.high], state.frame)
        rows[dim] = padded_dim(before, sizes[dim], after, each.base_dilation - 1)
        slack = rows[dim].result - (width - 1) * each.dilation - 1
        if not is_exact:
            slack = maximum(slack, -1)
        elif stride > 1:
            goal, numbers = equal(modulo(slack, stride), 0), {"slack": slack, "stride": stride}
            state.require(op, Kind.STRIDE, goal, op.operands[:2], dim=dim, **numbers)
        counts[each.result_dim] = floor_div(slack, stride) + 1 if stride > 0 else unknown_size()
        if visit and (is_exact or each[2:8] != Slide(dim, dim, 1)[2:8]):
            visit.windows.append(WindowedDim(dim, width, stride, each.dilation, slack))
    if visit:
        visit.padding = rows
    return counts


def windowed(state: State, op: Operation, step: Windowed) -> None:
    rank = len(step.slides) + 2 * bool(step.filters or step.is_exact)
    sizes = ranked_sizes(state, step.source, rank)
    placed = _filtered(state, op, sizes, step.filters) if step.filters else dict(enumerate(sizes))
    placed |= slide(state, op, sizes, step.slides, step.is_exact)
    culprits = op.operands[: 1 + bool(step.filters)]
    give_result(state, op, [placed[dim] for dim in range(rank)], culprits, result=step.result)


def _filtered(state: State, op: Operation, sizes: Sizes, filters: Filters) -> dict[int, Term]:
    """The result's batch and features."""
    kernel = ranked_sizes(state, filters.kernel, len(sizes))
    channels, taken = sizes[filters.channels[0]], kernel[filters.channels[1]]
    agree(state, op, Kind.CHANNELS, channels, taken * filters.feature_groups)
    features = kernel[filters.features[0]]
    if filters.is_depthwise:
        features *= best_known([taken, channels])
    if filters.bias:
        (bias,) = ranked_sizes(state, filters.bias, 1)
        goal, culprits = (
            any_of([equal(bias, 1), equal(bias, features)]),
            [filters.bias, filters.kernel],
        )
        state.require(op, Kind.BIAS, goal, culprits, size=bias, expected=features)
    batch = floor_div(sizes[filters.batch[0]], filters.batch_groups)
    return {filters.batch[1]: batch, filters.features[1]: features}
