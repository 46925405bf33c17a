"""The steps of the vector dialect's reductions, contractions and slices."""

from padopt.analysis.frames import Frame
from padopt.analysis.lanes import enclosing_mask, reach_of
from padopt.analysis.values.steps import (
    Axis,
    Describe,
    Reduction,
    Step,
    product_of,
    rank_of,
    reducing,
    slicing,
    transposing,
)
from padopt.ir import Operation, Value
from padopt.ir.affine import AffineMap
from padopt.ir.attributes import ArrayAttr, IntegerAttr
from padopt.ir.parametrized import DialectAttr

_COMBINERS = {
    **dict.fromkeys(("maxsi", "maximumf"), "max"),
    **dict.fromkeys(("minsi", "minimumf"), "min"),
    **{"maxnumf": "maxnum", "minnumf": "minnum", "maxui": "maxu", "minui": "minu"},
}
"""For the kinds that aren't called by their combiner's name."""


def _reduction(op: Operation, term: Value) -> Reduction:
    kind = op.attr("kind", DialectAttr)["value"] if "kind" in op.attributes else "add"
    return Reduction(_COMBINERS.get(kind, kind), term, next(iter(op.group("acc")), None))


def _reduce(op: Operation, frame: Frame) -> list[Step]:
    source = op.operands[0]
    dims = op.integers("reduction_dims") if op.name == "vector.multi_reduction" else [0]
    axes = [] if enclosing_mask(op) else reducing(rank_of(source, frame), dims)
    return [Step(op.result, [source], [axes], reduction=_reduction(op, source))]


def _contract(op: Operation, frame: Frame) -> list[Step]:
    maps = [
        each for each in op.attr("indexing_maps", ArrayAttr).items if isinstance(each, AffineMap)
    ]
    if enclosing_mask(op) or len(maps) != 3:
        return []
    kept = maps[2].results
    axes = [
        [Axis(expr, kept.index(expr) if expr in kept else None) for expr in map_.results]
        for map_ in maps[:2]
    ]
    compute = product_of(op.result.type)
    return [Step(op.result, op.operands[:2], axes, compute, _reduction(op, op.result))]


def _read(op: Operation, frame: Frame) -> list[Step]:
    if (reach := reach_of(op, frame)) is None:
        return []
    axes = [
        None if run.along is None else Axis(dim, run.along, 1, run.start)
        for dim, run in enumerate(reach.runs)
    ]
    return [Step(op.result, [reach.base], [axes])]


def _slice(op: Operation, frame: Frame) -> list[Step]:
    given = [
        each.value for each in op.attr("offsets", ArrayAttr).items if isinstance(each, IntegerAttr)
    ]
    offsets = given + [0] * (rank_of(op.result, frame) - len(given))
    return [Step(op.result, op.operands, [slicing(offsets, [1] * len(offsets))])]


STEPS: dict[str, Describe] = {
    "vector.contract": _contract,
    "vector.extract_strided_slice": _slice,
    "vector.multi_reduction": _reduce,
    "vector.reduction": _reduce,
    "vector.transfer_read": _read,
    "vector.transpose": transposing("permutation"),
}
