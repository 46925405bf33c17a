"""Structured ops that read an output which nothing has written."""

from padopt.analysis.buffers import is_memref
from padopt.analysis.facts import Kind, Origin
from padopt.analysis.frames import known_op
from padopt.analysis.operators import all_of, any_of, negation
from padopt.analysis.paths import Path
from padopt.analysis.state import State
from padopt.analysis.terms import Term, is_hidden
from padopt.ir import Block, Operation, Value
from padopt.ir.unknowns import may_be_sparse
from padopt.meaning import sole_step, step_behind
from padopt.meaning.steps import Elementwise, Rearrangement, Structure, Undefined

_LONGEST_TRACE = 32


def check_initialized(
    state: State, op: Operation, structure: Structure, body: Block, path: Path
) -> None:
    """An output is read if the body computes with it, unless the body picks by `linalg.index`."""
    arguments = body.arguments[len(structure.inputs) :]
    for number, (output, argument) in enumerate(zip(structure.outputs, arguments, strict=False)):
        users = [inner for inner in body.operations[:-1] if argument in inner.operands]
        if not users:
            continue
        empty, is_fresh = _empty_source(state, output)
        if empty and not any(inner.name == "linalg.index" for inner in body.operations):
            is_read = any_of(_takes(state, inner, argument) for inner in users)
            goal, causes = negation(all_of([is_fresh, is_read])), [Origin(empty, empty.result)]
            position = len(structure.inputs) + number
            state.require(op, Kind.UNINITIALIZED, goal, (), path, causes, operand=position)


def _takes(state: State, op: Operation, value: Value) -> Term:
    """The condition for an op to compute with one of its operands."""
    step = sole_step(op, Elementwise)
    if not (step and step.function.name == "select") or op.operands[0] is value:
        return 1
    flag = state.frame.integer(op.operands[0])
    if is_hidden(flag) and op.operands[0].block is op.parent:
        return 1  # the data decides
    arms = zip(op.operands[1:], (flag, negation(flag)), strict=True)
    return any_of(condition for arm, condition in arms if arm is value)


def _empty_source(state: State, value: Value) -> tuple[Operation | None, Term]:
    """The op that left `value` undefined, and the condition for no iteration having written it."""
    conditions = []
    for _ in range(_LONGEST_TRACE):
        op, step = known_op(value), step_behind(value)
        if value in state.frame.initial:
            value, is_first = state.frame.initial[value]
            conditions.append(is_first)
        elif op is None or is_memref(value):
            break
        elif isinstance(step, Rearrangement):
            value = op.operands[0]
        elif isinstance(step, Undefined) and not may_be_sparse(value.type):
            return op, all_of(conditions)
        else:
            break
    return None, 0
