"""Ops that run one of their regions."""

from collections.abc import Sequence

from padopt.analysis.operators import all_of, at_least, equal, negation
from padopt.analysis.ops.affine import terms_for
from padopt.analysis.ops.regions import entry_block, join, receive, run_region
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, hidden_between
from padopt.ir import Operation
from padopt.ir.affine import AffineSet


def _run_one_of(state: State, op: Operation, conditions: Sequence[Term]) -> None:
    """Exactly one of the conditions holds."""
    starts = [state.path.given(condition) for condition in conditions]
    state.conditions += 1
    exits = [run_region(state, *arm) for arm in zip(op.regions, starts, strict=True)]
    state.conditions -= 1
    joined = join(exits)
    receive(state, op.results, joined)
    arms = zip(starts, exits, strict=True)
    if any(end.path is not start and end.path.since(start) != 1 for start, end in arms):
        state.path = joined.path


def _if(state: State, op: Operation) -> None:
    condition = state.frame.integer(op.operands[0])
    _run_one_of(state, op, [condition, negation(condition)])


def _affine_if(state: State, op: Operation) -> None:
    domain = op.attr("condition", AffineSet)
    gaps = terms_for(state, op, [expr for expr, _ in domain.constraints], domain.dims, op.operands)
    condition = all_of(
        (equal if is_equality else at_least)(gap, 0)
        for gap, (_, is_equality) in zip(gaps, domain.constraints, strict=True)
    )
    _run_one_of(state, op, [condition, negation(condition)])


def _switch(state: State, op: Operation) -> None:
    flag = state.frame.integer(op.operands[0])
    cases = [equal(flag, number) for number in op.integers("cases")]
    _run_one_of(state, op, [all_of(map(negation, cases)), *cases])


def _tosa_if(state: State, op: Operation) -> None:
    flag = state.frame.elements(op.operands[0])
    condition = negation(equal(flag[0], 0)) if flag else hidden_between(0, 1)
    for block in filter(None, (entry_block(op, 0), entry_block(op, 1))):
        state.frame.bind_all(block.arguments, state.frame.facts(op.operands[1:]))
    _run_one_of(state, op, [condition, negation(condition)])


HANDLERS: dict[str, Handler] = {
    "affine.if": _affine_if,
    "scf.if": _if,
    "scf.index_switch": _switch,
    "tosa.cond_if": _tosa_if,
}
