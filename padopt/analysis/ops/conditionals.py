"""Ops that run one of their regions."""

from collections.abc import Sequence

from padopt.analysis.operators import all_of, at_least, equal, negation
from padopt.analysis.ops.affine import term_for
from padopt.analysis.ops.regions import join, run_region
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term
from padopt.ir import Operation
from padopt.ir.affine import AffineSet


def _run_one_of(state: State, op: Operation, conditions: Sequence[Term]) -> None:
    """Exactly one of the conditions holds."""
    starts = [state.path.given(condition) for condition in conditions]
    exits = [run_region(state, *arm) for arm in zip(op.regions, starts, strict=True)]
    joined = join(exits)
    state.frame.bind_all(op.results, joined.facts)
    arms = zip(starts, exits, strict=True)
    if any(end.path is not start and end.path.since(start) != 1 for start, end in arms):
        state.path = joined.path


def _if(state: State, op: Operation) -> None:
    condition = state.frame.integer(op.operands[0])
    _run_one_of(state, op, [condition, negation(condition)])


def _affine_if(state: State, op: Operation) -> None:
    domain = op.attr("condition", AffineSet)
    terms = state.frame.integers(op.operands)
    condition = all_of(
        (equal if is_equality else at_least)(term_for(expr, terms, terms[domain.dims :]), 0)
        for expr, is_equality in domain.constraints
    )
    _run_one_of(state, op, [condition, negation(condition)])


def _switch(state: State, op: Operation) -> None:
    flag = state.frame.integer(op.operands[0])
    cases = [equal(flag, number) for number in op.integers("cases")]
    _run_one_of(state, op, [all_of(map(negation, cases)), *cases])


HANDLERS: dict[str, Handler] = {"scf.if": _if, "affine.if": _affine_if, "scf.index_switch": _switch}
