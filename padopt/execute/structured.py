"""The kernel of `Structure`: one for all of linalg's structured ops."""

from collections.abc import Sequence
from math import prod
from typing import TYPE_CHECKING

import numpy as np

from padopt.execute.arrays import Array, Shape
from padopt.execute.bodies import accumulation, is_lanewise, uses_in
from padopt.execute.buffers import MemRef, Storage, buffer_of
from padopt.execute.indices import Index, index_array
from padopt.execute.kernels import Action, Env
from padopt.execute.lanes import accumulate, iterate, read, write
from padopt.execute.loops import AFFINE, names_of, written_buffers
from padopt.execute.nests import LOADS, STORES, memref_of
from padopt.execute.stops import Trap, Unsupported
from padopt.ir import Block, Operation
from padopt.ir.affine import AffineMap, Dim, evaluate
from padopt.ir.types import MemRefType, TensorType
from padopt.meaning.steps import Structure

if TYPE_CHECKING:
    from padopt.execute.machine import Machine

_MANY = 64  # more than any rank


def _loop_sizes(maps: Sequence[AffineMap], shapes: Sequence[Shape]) -> list[int]:
    found: dict[int, tuple[int, int, int]] = {}
    for operand, (map_, shape) in enumerate(zip(maps, shapes, strict=True)):
        for dim, (expr, size) in enumerate(zip(map_.results, shape, strict=False)):
            if isinstance(expr, Dim):
                first, first_operand, first_dim = found.setdefault(
                    expr.position, (size, operand, dim)
                )
                if size != first:
                    raise Trap(
                        f"has sizes that don't agree: dimension {dim} of operand {operand} is "
                        f"{size}, and dimension {first_dim} of operand {first_operand} is {first}"
                    ).between([size], [first], _MANY * (operand - len(maps)) + dim)
    if len(found) < maps[0].dims:
        raise Unsupported("can't run: no operand gives the size of one of its loops")
    return [found[loop][0] for loop in range(len(found))]


def _is_permutation(map_: AffineMap) -> bool:
    return sorted(getattr(expr, "position", -1) for expr in map_.results) == list(range(map_.dims))


def build(op: Operation, structure: Structure) -> Action:
    inputs, outputs, maps, iterators = structure
    body, first = op.body, len(inputs)
    uses, yielded = uses_in(body), body.operations[-1].operands
    totals = body.arguments[first:]  # `linalg.map` may have none
    sums = [accumulation(body, *pair) for pair in zip(totals, yielded, strict=False)]
    sums = [
        None if _is_permutation(map_) else how
        for map_, how in zip(maps[first:], sums or [None] * len(outputs), strict=True)
    ]
    inner = [each for inner in body.operations for each in inner.walk()]
    can_widen = is_lanewise(body) and not any(each.name in STORES for each in inner)
    can_widen = can_widen and all(value.shape is None for value in body.arguments)
    loaded = [memref_of(each) for each in inner if each.name in LOADS] if can_widen else []
    wide = [
        can_widen
        and all(
            loop in map_.results
            or (how is not None and not any(loop in expr.walk() for expr in map_.results))
            for map_, how in zip(maps[first:], sums, strict=True)
        )
        for loop in map(Dim, range(len(iterators)))
    ]
    for loop in range(len(wide)):  # a fold around a loop that is no axis would reorder its terms
        if not all(wide[loop:]) and any(Dim(loop) not in map_.results for map_ in maps[first:]):
            wide[loop] = False
    folded = {each for how in sums if how for each in how.absorbed}
    is_indexed = [isinstance(value.type, TensorType | MemRefType) for value in op.operands]
    is_overwritten = [
        _is_permutation(map_) and not (totals and uses[totals[number]])
        for number, map_ in enumerate(maps[first:])
    ]
    names = [f"d{loop}" for loop in range(len(iterators))]

    def run(m: "Machine", env: Env) -> None:
        operands = [env[value] for value in op.operands]
        shapes = [
            each.shape if flag else () for each, flag in zip(operands, is_indexed, strict=True)
        ]
        sizes = _loop_sizes(maps, shapes)
        targets = [
            each if isinstance(each, MemRef) else _private_copy(m, op, each, is_blank)
            for each, is_blank in zip(operands[first:], is_overwritten, strict=True)
        ]
        # An input may be an output, as long as each iteration reads only what it writes.
        others = [
            each
            for each, map_ in zip(operands[:first], maps, strict=False)
            if isinstance(each, MemRef)
            if not any(
                each.buffer is target.buffer
                and map_ is own
                and _is_permutation(own)
                and each.is_same_view(target)
                for target, own in zip(targets, maps[first:], strict=True)
            )
        ]
        shared = [each for each in operands[first:] if isinstance(each, MemRef)]
        written = written_buffers(shared, others + [env[value] for value in loaded])
        if written is not None:
            written.update(
                t.buffer for t, flag in zip(targets, is_overwritten, strict=True) if not flag
            )
        sources = [*operands[:first], *targets]

        def visit(point: list[Index]) -> None:
            m.points[op] = point
            places = [[evaluate(e, point, (), AFFINE) for e in map_.results] for map_ in maps]
            folds = sums if m.lanes is not None else [None] * len(sums)
            for number, argument in enumerate(body.arguments):
                if not is_indexed[number]:
                    env[argument] = sources[number]
                elif number < first or (uses[argument] and not folds[number - first]):
                    env[argument] = read(m, sources[number], places[number])
            m.run(
                m.program.remembered(m.program.compile, body, omitted)
                if any(folds)
                else m.code(body),
                env,
            )
            for target, place, value, how in zip(
                targets, places[first:], yielded, folds, strict=True
            ):
                if how:
                    accumulate(m, target, place, how, op)
                else:
                    write(m, target, place, m.written_by(op, env[value]))

        spans = [range(size) for size in sizes]
        flags = wide if written is not None else [False] * len(wide)
        iterate(m, op, spans, names, flags, written or (), visit)
        for value in scalars:
            env.pop(value, None)
        tensors = [t for t, each in zip(targets, operands[first:], strict=True) if t is not each]
        env.update(zip(op.results, map(_as_tensor, tensors), strict=True))

    omitted = frozenset(folded)
    scalars = [*body.arguments, *[value for each in inner for value in each.results]]
    return run


def _private_copy(m: "Machine", op: Operation, tensor: Array, is_blank: bool) -> MemRef:
    m.reserve(prod(tensor.shape), tensor.data.dtype)
    contents = Array(np.zeros(tensor.shape, tensor.data.dtype)) if is_blank else tensor.copy()
    return buffer_of(contents, Storage.HEAP, op)


def _as_tensor(memref: MemRef) -> Array:
    return Array(memref.buffer.data, memref.buffer.marks).reshape(memref.shape)


def generate(
    m: "Machine", op: Operation, body: Block, tensor: Array, boxes: Sequence[Sequence[range]]
) -> Array:
    """Give each element in the boxes what `body` yields for its indices. `tensor` is private."""
    target = buffer_of(tensor, Storage.HEAP, op)
    inner = [each for inner in body.operations for each in inner.walk()]
    can_widen = is_lanewise(body) and not any(each.name in STORES for each in inner)

    def visit(point: list[Index]) -> None:
        write(m, target, point, m.run_block(body, [index_array(index) for index in point])[0])

    for box in boxes:
        iterate(m, op, box, names_of(body.arguments), [can_widen] * len(box), (), visit)
    return _as_tensor(target)
