"""Ops that read or write elements, and `dim`."""

from collections.abc import Sequence

from padopt.analysis.facts import Kind, Verdict
from padopt.analysis.operators import at_least, equal, select, within
from padopt.analysis.ops.affine import indices_for
from padopt.analysis.ops.regions import run_region
from padopt.analysis.state import Handler, State
from padopt.analysis.terms import Term, high, low
from padopt.ir import Operation, Value
from padopt.ir.types import VectorType, element_of, shape_of
from padopt.meaning.amounts import Amounts, values_in
from padopt.meaning.steps import Dimension, Load, Store

_LONGEST_TABLE = 16
"""Entries that a varying index may choose among."""


def _access(
    state: State, op: Operation, operand: Value, written: Amounts, moved: Value
) -> list[Term]:
    """Returns the indices."""
    sizes, indices, verdict = (
        state.frame.sizes(operand),
        indices_for(state, op, written),
        Verdict.UNKNOWN,
    )
    is_run = isinstance(moved.type, VectorType) and moved.type is not element_of(operand.type)
    lanes = shape_of(moved.type) or () if is_run else ()
    if sizes is not None and len(sizes) == len(indices):
        verdict = Verdict.UNKNOWN if state.may_overreach(operand) else Verdict.SAFE
        for dim, index in enumerate(indices):
            from_end = len(sizes) - dim
            span = index, (index + (lanes[-from_end] - 1) if from_end <= len(lanes) else index)
            culprits = (*values_in(written[dim]), operand)
            found = state.require_inside(op, Kind.INDEX, operand, dim, span, sizes[dim], culprits)
            verdict = max(verdict, found)
    state.count_access(op, verdict)
    return indices


def load(state: State, op: Operation, step: Load) -> None:
    indices = _access(state, op, step.source, step.indices, step.result)
    shape = shape_of(step.source.type)
    if shape is not None and (elements := state.frame.elements(step.source)):
        position: Term = 0
        for index, size in zip(indices, shape, strict=True):
            if low(index) < 0 or high(index) >= size:
                return
            position = position * size + index
        state.frame.bind(step.result, _look_up(elements, position))


def store(state: State, op: Operation, step: Store) -> None:
    _access(state, op, step.target, step.indices, step.value)
    if step.result:
        state.frame.bind(step.result, state.frame.sizes(step.target))


def _look_up(table: Sequence[Term], index: Term) -> Term | None:
    if low(index) < 0 or high(index) >= len(table) or high(index) - low(index) >= _LONGEST_TABLE:
        return None
    entry = table[high(index)]
    for position in reversed(range(low(index), high(index))):
        entry = select(equal(index, position), table[position], entry)
    return entry


def _update_atomically(state: State, op: Operation) -> None:
    _access(state, op, op.group("memref")[0], op.group("indices"), op.result)
    for region in op.regions:
        run_region(state, region, state.path)


def dimension(state: State, op: Operation, step: Dimension) -> None:
    _, source, written = step
    sizes, index = state.frame.sizes(source), state.frame.integer(written)
    if sizes is None:
        goal = at_least(index, 0)
        state.require(op, Kind.DIMENSION, goal, [written], first=index)
        return
    culprits = [written] if shape_of(source.type) is not None else op.operands[::-1]
    state.require(
        op, Kind.DIMENSION, within(index, len(sizes)), culprits, first=index, size=len(sizes)
    )
    state.frame.bind(op.result, _look_up(sizes, index))


HANDLERS: dict[str, Handler] = dict.fromkeys(
    ("memref.atomic_rmw", "memref.generic_atomic_rmw"), _update_atomically
)
