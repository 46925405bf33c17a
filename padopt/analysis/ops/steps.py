"""The handler of each kind of step, which serves every op whose row has a meaning."""

from collections.abc import Callable
from typing import Any

from padopt.analysis.ops import (
    accesses,
    integers,
    loops,
    pads,
    reshapes,
    shapes,
    slices,
    structured,
    vectors,
)
from padopt.analysis.ops.regions import visit_unknown
from padopt.analysis.state import Handler, State
from padopt.ir import Operation
from padopt.meaning import steps

_HANDLERS: dict[type, Callable[[State, Operation, Any], None]] = {
    steps.Broadcast: shapes.broadcast,
    steps.Cast: shapes.cast,
    steps.Concat: shapes.concatenate,
    steps.Contraction: shapes.contract,
    steps.Copy: shapes.copy,
    steps.CountedLoop: loops.counted_loop,
    steps.Dimension: accesses.dimension,
    steps.Elementwise: integers.elementwise,
    steps.Insert: slices.insert_slice,
    steps.Load: accesses.load,
    steps.Pad: pads.pad,
    steps.Reduce: shapes.reduce,
    steps.Reshape: reshapes.reshape,
    steps.Slice: slices.take_slice,
    steps.Store: accesses.store,
    steps.Structure: structured.structured,
    steps.Transfer: vectors.transfer,
    steps.Transpose: shapes.transpose,
    steps.Undefined: shapes.undefined,
    steps.Windowed: pads.windowed,
}


def by_meaning(otherwise: Handler) -> Handler:
    def handle(state: State, op: Operation) -> None:
        found = state.frame.steps(op)
        if not found:
            otherwise(state, op)
        elif op.regions and isinstance(found[0], steps.Reduce | steps.Windowed):
            visit_unknown(state, op)
        for step in found:
            if isinstance(step, steps.Concat | steps.Elementwise) and op.name.endswith("_shape"):
                from padopt.analysis.ops.tosa_shapes import computes_shape

                computes_shape(state, op, step)
            else:
                _HANDLERS[type(step)](state, op, step)

    return handle
