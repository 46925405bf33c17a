"""What ops compute. A row names its meaning, and `meaning_of(op)` gives it as a list of steps.

    for step in meaning_of(op):
        match step:
            case Pad(result, source, low, high): ...
            case Elementwise(result, function, operands): ...

- `steps` has the kinds of step. Most ops are one step, and an op with no meaning has none. In
  several (`linalg.pack` is a `Pad`, a `Reshape` and a `Transpose`), a step's `result` may be a
  typed value with no owner, which a later step takes. Each call makes those values anew.
- `amounts` has the integers in a step, which may only be known at run time, and `resolve`.
- `scalars` is the table of the functions that `Elementwise` applies and that reductions combine
  with. A function's `name` is stable, and its signedness is already chosen.

A step says what the elements are. Whether a memref result shares its source's memory is among the
row's `effects`. Overflow, `exact` and fast-math flags and rounding modes stay on the op.
"""

from typing import TypeVar

from padopt.ir import Operation, Value
from padopt.meaning.steps import CountedLoop, Step, Structure

S = TypeVar("S", bound=Step)


def meaning_of(op: Operation) -> list[Step]:
    """Of a verified op. There are no steps if it is in doubt, or its row doesn't say."""
    definition = op.definition
    if op.doubts or definition is None or definition.meaning is None:
        return []
    found = definition.meaning(op)
    return found if isinstance(found, list) else [found]


def sole_step(op: Operation | None, kind: type[S]) -> S | None:
    """The op's meaning, if that is one step of this kind."""
    steps = meaning_of(op) if op else ()
    return steps[0] if len(steps) == 1 and isinstance(steps[0], kind) else None


def step_behind(value: Value) -> Step | None:
    """The step that gives an op's result."""
    for step in meaning_of(op) if (op := value.defining_op) else ():
        if isinstance(step, Structure | CountedLoop) or step.result is value:
            return step
    return None
