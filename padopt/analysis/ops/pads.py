"""The four pad ops."""

from collections.abc import Sequence

from padopt.analysis.facts import Kind, PaddedDim, Verdict
from padopt.analysis.frames import Sizes, unknown_size
from padopt.analysis.operators import INT64_MAX, all_of, at_least, equal, negation, within
from padopt.analysis.ops.counting import Range, counter_for
from padopt.analysis.ops.loops import run_body
from padopt.analysis.ops.regions import entry_block
from padopt.analysis.state import Culprits, Handler, State
from padopt.analysis.terms import Subject, Term, high, is_hidden
from padopt.dialects.shared.padding import PAD_OPS, padding_of
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, shape_of

Amounts = tuple[Term, Term]


def _pad(state: State, op: Operation) -> None:
    rows = _amounts(state, op)
    if rows is None:
        state.note_doubt(op)
        return
    source, declared = op.operands[0], shape_of(op.result.type)
    sizes = state.frame.sizes(source)
    if sizes is None:
        sizes = tuple(unknown_size(source, dim) for dim in range(len(rows)))
    results = (DYNAMIC,) * len(rows) if declared is None else declared
    if not len(sizes) == len(results) == len(rows):
        rank = len(sizes) if len(sizes) != len(rows) else len(results)
        state.require(op, Kind.PAD_RANK, 0, [source], rank=rank, count=len(rows))
        return
    totals = [before + size + after for ((before, after), _), size in zip(rows, sizes, strict=True)]
    if visit := state.visit(op):
        visit.padding = [
            PaddedDim(before, size, after, total if result == DYNAMIC else result)
            for ((before, after), _), size, total, result in zip(
                rows, sizes, totals, results, strict=True
            )
        ]
    for dim, (amounts, culprits) in enumerate(rows):
        if not _holds(state, op, dim, amounts, sizes[dim], results[dim], culprits):
            return
    state.frame.bind(op.result, tuple(totals))
    if op.regions:
        _run_border(state, op, [before for (before, _), _ in rows], sizes)


def _amounts(state: State, op: Operation) -> list[tuple[Amounts, Culprits]] | None:
    """For each dimension, the low and the high amount, and the operands that give them."""
    if op.name == "tosa.pad":
        from padopt.analysis.ops.tosa_shapes import entries

        flat = entries(state, op.operands[1])
        if flat is None or len(flat) % 2:
            return None
        return [(pair, op.operands[1:2] * 2) for pair in zip(flat[::2], flat[1::2], strict=True)]
    padding = padding_of(op)
    if padding is None or len(padding.low) != len(padding.high):
        return None
    integer = state.frame.integer
    return [((integer(a), integer(b)), (a, b)) for a, b in zip(*padding.edges, strict=True)]


def _holds(
    state: State,
    op: Operation,
    dim: int,
    amounts: Amounts,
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


HANDLERS: dict[str, Handler] = dict.fromkeys(PAD_OPS, _pad)
