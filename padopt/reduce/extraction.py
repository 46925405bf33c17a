"""A text with only some of its ops, and with what those need."""

from collections.abc import Collection
from functools import partial

from padopt.ir import Operation
from padopt.ir.types import UNKNOWN
from padopt.reduce import functions, ops, surroundings
from padopt.reduce.draft import Draft
from padopt.reduce.specimen import Specimen
from padopt.schema.effects import effects_of
from padopt.syntax.surroundings import comments_in, written_children


def extracted(specimen: Specimen, chosen: Collection[Operation]) -> str:
    """The ops around the chosen ones stay too. A function among those gets a new signature."""
    chosen = [_in_function_body(specimen, op) for op in chosen]
    kept = set(chosen)
    around = {outer for op in chosen for outer in op.ancestors()}
    around -= {inner for op in chosen for inner in op.walk()}
    while True:
        draft = Draft(specimen)
        others = [
            op for op in specimen.ops if op.parent_op in around and not (op in kept or op in around)
        ]
        draft.gone.update(ends := [op for op in others if _is_replaced_return(op)])
        loose = [op for op in reversed(others) if not ops.is_terminator(op)]
        going = ops.spare(draft, loose, partial(_stays_if_used, draft))
        draft.gone.difference_update(ends)
        called = [op for op in around if functions.is_function(op) and draft.is_used(op)]
        if not called:
            break
        kept.update(called)  # what is still called must stay whole
        around -= {inner for op in called for inner in op.walk()}
    opened = [op for op in specimen.ops if op in around and functions.is_function(op)]
    for function in opened:
        ops.return_loose_ends(draft, function, kept)
    ops.erase(draft, going, as_arguments=True)
    for outer in around:
        _drop_comments(draft, outer)

    names = [function.attributes["sym_name"] for function in opened]
    rest = Specimen.of(draft.text(), specimen.registry)
    draft = Draft(rest)
    spare = functions.spare_inputs(rest)
    functions.drop_inputs(draft, [at for at in spare if at[0].attributes.get("sym_name") in names])
    rest = Specimen.of(draft.text(), specimen.registry) if draft.twins else rest
    draft = Draft(rest)
    surroundings.cut(draft, list(surroundings.unused_definitions(rest)))
    return draft.text()


def _in_function_body(specimen: Specimen, op: Operation) -> Operation:
    """The loop or the like around the op, since no argument can stand for what varies in it."""
    for inner in [op, *op.ancestors()]:
        if functions.takes_arguments(specimen, inner):
            break
        if inner.parent_op and functions.takes_arguments(specimen, inner.parent_op):
            return inner
    return op


def _is_replaced_return(op: Operation) -> bool:
    function = op.parent_op
    is_straight = (
        function and functions.is_function(function) and not function.regions[0].blocks[1:]
    )
    return bool(is_straight) and op.is_understood and ops.is_terminator(op)


def _stays_if_used(draft: Draft, op: Operation) -> bool:
    """Unless arguments can stand for its results: nothing else would mean the same."""
    function = functions.uncalled_function_around(draft, op)
    if function is None or _is_constant(op):
        return True
    return any(each.type is UNKNOWN for each in op.results)


def _is_constant(op: Operation) -> bool:
    """Unlike an allocation, whose contents other ops may have written."""
    effects = effects_of(op)
    return ops.is_leaf(op) and not (effects and effects.allocates)


def _drop_comments(draft: Draft, outer: Operation) -> None:
    """Those that lead up to an op that is gone, or follow it on its line."""
    text, start, previous = draft.specimen.text, outer.start, None
    for op in [*written_children(outer), None]:
        for comment in comments_in(text, start, op.start if op else outer.end):
            is_trailing = previous and "\n" not in text[start : comment.start]
            if (previous if is_trailing else op) in draft.gone:
                draft.edit(*comment)
        start, previous = op.end if op else start, op
