"""The sizes of those TOSA ops that have no meaning on their rows."""

from padopt.analysis.amounts import PLACEHOLDER, entries_of
from padopt.analysis.facts import Kind
from padopt.analysis.ops.shapes import (
    agree,
    are_sizes,
    best_known,
    give_result,
    keep_shape,
    ranked_sizes,
)
from padopt.analysis.state import Handler, State
from padopt.ir import Operation


def _argmax(state: State, op: Operation) -> None:
    sizes, axis = state.frame.sizes(op.operands[0]), op.integer("axis")
    if sizes is not None and 0 <= axis < len(sizes):
        give_result(state, op, sizes[:axis] + sizes[axis + 1 :], op.operands)


def _tile(state: State, op: Operation) -> None:
    multiples = entries_of(op.operands[1], state.frame)
    if multiples and are_sizes(state, op, multiples, op.operands[1:], PLACEHOLDER):
        sizes = ranked_sizes(state, op.operands[0], len(multiples))
        give_result(state, op, [a * b for a, b in zip(sizes, multiples, strict=True)], op.operands)


def _gather(state: State, op: Operation) -> None:
    batch, _, channels = ranked_sizes(state, op.operands[0], 3)
    other_batch, count = ranked_sizes(state, op.operands[1], 2)
    agree(state, op, Kind.BATCH, batch, other_batch)
    give_result(state, op, [best_known([batch, other_batch]), count, channels], op.operands)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("tosa.rescale", "tosa.reverse", "tosa.scatter", "tosa.table"), keep_shape),
    "tosa.argmax": _argmax,
    "tosa.gather": _gather,
    "tosa.tile": _tile,
}
