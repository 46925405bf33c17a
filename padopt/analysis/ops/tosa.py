"""The sizes of those TOSA ops that have no meaning on their rows."""

from collections.abc import Sequence

from padopt.analysis.amounts import PLACEHOLDER, entries_of
from padopt.analysis.facts import Kind
from padopt.analysis.operators import within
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
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import IntegerType
from padopt.text.limits import RESULTS


def _argmax(state: State, op: Operation) -> None:
    sizes, axis = state.frame.sizes(op.operands[0]), op.integer("axis")
    if sizes is not None and 0 <= axis < len(sizes):
        give_result(state, op, sizes[:axis] + sizes[axis + 1 :], op.operands)


def _tile(state: State, op: Operation) -> None:
    multiples = entries_of(op.operands[1], state.frame)
    if multiples and are_sizes(state, op, multiples, op.operands[1:], PLACEHOLDER):
        sizes = ranked_sizes(state, op.operands[0], len(multiples))
        give_result(state, op, [a * b for a, b in zip(sizes, multiples, strict=True)], op.operands)


def _check_rows(state: State, op: Operation) -> Sequence[int]:
    """The indices, if they are a constant."""
    constant, rows = constant_of(op.operands[1]), ranked_sizes(state, op.operands[0], 3)[1]
    if not (
        isinstance(constant, DenseElementsAttr)
        and isinstance(constant.type.element, IntegerType)
        and 0 < constant.type.element_count <= RESULTS
    ):
        return ()
    indices = constant.numbers()
    for index in (min(indices), max(indices)):
        state.require(op, Kind.ROW, within(index, rows), op.operands[1::-1], first=index, size=rows)
    return indices


def _scatter(state: State, op: Operation) -> None:
    keep_shape(state, op)
    indices, count = _check_rows(state, op), ranked_sizes(state, op.operands[1], 2)[1]
    places: dict[tuple[int, int], int] = {}
    if not (isinstance(count, int) and count):
        return
    for position, row in enumerate(indices):
        batch, last = divmod(position, count)
        if (first := places.setdefault((batch, row), last)) != last:
            shown = {"batch": batch, "row": row, "first": first, "last": last}
            state.require(op, Kind.REPEATED_ROW, 0, op.operands[1:2], **shown)
            return


def _gather(state: State, op: Operation) -> None:
    batch, _, channels = ranked_sizes(state, op.operands[0], 3)
    other_batch, count = ranked_sizes(state, op.operands[1], 2)
    agree(state, op, Kind.BATCH, batch, other_batch)
    _check_rows(state, op)
    give_result(state, op, [best_known([batch, other_batch]), count, channels], op.operands)


HANDLERS: dict[str, Handler] = {
    **dict.fromkeys(("tosa.rescale", "tosa.reverse", "tosa.table"), keep_shape),
    "tosa.argmax": _argmax,
    "tosa.gather": _gather,
    "tosa.scatter": _scatter,
    "tosa.tile": _tile,
}
