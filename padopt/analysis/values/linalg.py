"""The steps of structured linalg ops, from their maps and bodies."""

from collections.abc import Sequence

from padopt.analysis.frames import Frame, Sizes
from padopt.analysis.ops.carried import yielded
from padopt.analysis.values.constants import scalar_of
from padopt.analysis.values.functions import Scalar, combining, evaluate
from padopt.analysis.values.steps import Axis, Describe, Reduction, Step, rank_of, reducing
from padopt.dialects.linalg.structured import plain_dims, structure_of
from padopt.ir import Operation, Value
from padopt.ir.affine import ADD, MUL, AffineExpr, Binary, Constant, Dim


def _structured(op: Operation, frame: Frame) -> list[Step]:
    structure, loops = structure_of(op), frame.loops.get(op)
    following = yielded(op, len(structure.outputs)) if structure and loops is not None else None
    if not (structure and following and loops is not None):
        return []
    names, steps = op.body.arguments[: len(structure.inputs)], []
    for number, output in enumerate(structure.outputs):
        map_, term = structure.maps[len(names) + number], following[number]
        kept, reduction = plain_dims(map_), None
        if len(kept) < len(map_.results):
            continue
        if len(kept) < len(loops.sizes):
            totals = op.body.arguments[len(names) :]
            if not (totals and (found := combining(totals[number], term))):
                continue
            term, reduction = found[1], Reduction(*found, output)
        axes = [
            [_axis(expr, kept, loops.sizes) for expr in each.results]
            for each in structure.maps[: len(names)]
        ]

        def compute(elements: Sequence[Scalar], term: Value = term) -> Scalar:
            return scalar_of(term, frame, dict(zip(names, elements, strict=False)))

        result = op.results[number] if op.results else output
        steps.append(Step(result, structure.inputs, axes, compute, reduction))
    return steps


def _axis(expr: AffineExpr, kept: list[int], sizes: Sizes) -> Axis | None:
    if isinstance(expr, Dim):
        return Axis(expr, kept.index(expr.position) if expr.position in kept else None)
    factors = _linear(expr)
    if factors is None:
        return None
    shift = factors.pop(None, 0)
    moving = [loop for loop in kept if loop in factors]
    if len(moving) != 1 or min(factors.values()) < 1:
        return None
    stride, reach = factors.pop(moving[0]), None
    if factors:
        reach = sum((sizes[loop or 0] - 1) * factor for loop, factor in factors.items())
    return Axis(expr, kept.index(moving[0]), stride, shift, reach)


def _linear(expr: AffineExpr) -> dict[int | None, int] | None:
    """The factor of each loop, and under None the constant."""
    if isinstance(expr, Dim | Constant):
        return {expr.position: 1} if isinstance(expr, Dim) else {None: expr.value}
    if not isinstance(expr, Binary) or (left := _linear(expr.lhs)) is None:
        return None
    if expr.kind == MUL and isinstance(expr.rhs, Constant):
        return {loop: factor * expr.rhs.value for loop, factor in left.items()}
    if expr.kind == ADD and (right := _linear(expr.rhs)) is not None:
        return {loop: left.get(loop, 0) + right.get(loop, 0) for loop in left | right}
    return None


def _softmax(op: Operation, frame: Frame) -> list[Step]:
    source, output = op.operands
    axes = reducing(rank_of(source, frame), [op.integer("dimension")], keeps_dims=True)

    def weight(elements: Sequence[Scalar]) -> Scalar:
        return evaluate("exp", elements, source.type, source.type)

    result = op.result if op.results else output
    return [Step(result, [source], [axes], weight, Reduction("add", source))]


STEPS: dict[str, Describe] = {"linalg.*": _structured, "linalg.softmax": _softmax}
