"""What a block of scalar ops allows: whether it can run as lanes, and what it accumulates."""

from collections import Counter
from typing import NamedTuple

from padopt.execute.elementwise import flags_of
from padopt.execute.kernels import kernel_for
from padopt.execute.numbers import Number, number_type
from padopt.ir import Block, Operation, Value
from padopt.ir.types import ShapedType, TensorType, shape_of
from padopt.meaning import meaning_of
from padopt.meaning.steps import Elementwise


class Accumulation(NamedTuple):
    """`total = function(total, term)`, where the term is the product of the `factors`.

    Nothing else uses the results of the `absorbed` ops, so a fold can do their work.
    """

    function: str
    element: Number
    factors: list[Value]
    absorbed: list[Operation]


def only_step(op: Operation | None) -> Elementwise | None:
    """The function that an op applies, if it does no more than that."""
    steps = meaning_of(op) if op is not None else []
    if op is None or len(steps) != 1 or not isinstance(steps[0], Elementwise) or flags_of(op):
        return None
    return steps[0]


def uses_in(block: Block) -> Counter[Value]:
    return Counter([v for op in block.operations for inner in op.walk() for v in inner.operands])


def accumulation(block: Block, total: Value, result: Value) -> Accumulation | None:
    """How `block` makes `result` from `total`, if it uses each just once."""
    combine, uses = result.defining_op, uses_in(block)
    step = only_step(combine)
    if combine is None or step is None or combine.parent is not block or not step.function.noun:
        return None
    if total not in step.operands or uses[total] != 1 or uses[result] != 1:
        return None
    (term,) = [each for each in step.operands if each is not total and isinstance(each, Value)]
    name, element, maker = step.function.name, number_type(result.type), term.defining_op
    product = only_step(maker)
    is_product = product is not None and (name, product.function.name) == ("add", "mul")
    if is_product and maker is not None and maker.parent is block and uses[term] == 1:
        return Accumulation(name, element, maker.operands[:2], [combine, maker])
    return Accumulation(name, element, [term], [combine])


def _is_elementwise(op: Operation) -> bool:
    if op.definition is not None and op.definition.constant is not None:
        return True
    steps = meaning_of(op)
    return bool(steps) and all(isinstance(step, Elementwise) for step in steps)


def is_lanewise(block: Block) -> bool:
    """Whether all its values are scalars, and each op can run for many iterations at once."""
    for op in block.operations[:-1]:
        found = kernel_for(op.name)
        if not (found.lanewise if found else _is_elementwise(op)):
            return False
        if any(isinstance(value.type, ShapedType) for value in op.results):
            return False
        if op.name.endswith(".store") and isinstance(op.operands[0].type, ShapedType):
            return False
        if not all(is_lanewise(inner) for region in op.regions for inner in region.blocks):
            return False
    return not any(region.blocks for region in block.operations[-1].regions)


def is_pointwise(block: Block) -> bool:
    """The same for a block whose scalars are tensors of rank 0, as StableHLO's are."""
    return all(
        _is_elementwise(op)
        and all(isinstance(v.type, TensorType) and shape_of(v.type) == () for v in op.results)
        for op in block.operations[:-1]
    )
