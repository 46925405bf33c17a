"""Whether the weights that two files leave out can be taken for the same."""

from padopt.compare.sides import Subject
from padopt.ir import Attribute, Operation, Value
from padopt.ir.elements import DenseElementsAttr, DenseResourceAttr
from padopt.ir.types import TensorType

_ANONYMOUS = "__elided__"


def _tables(subject: Subject) -> set[Attribute]:
    attributes = (a for op in subject.ops() for a in op.attributes.values())
    return {a for a in attributes if isinstance(a, DenseElementsAttr) and not a.is_splat}


def _is_anonymous(op: Operation) -> bool:
    return any(
        isinstance(each, DenseResourceAttr) and each.key == _ANONYMOUS
        for each in op.attributes.values()
    )


def _foldable_ops(subject: Subject) -> int | None:
    """How many compute from constants alone, one of them nameless. None once those are buffers."""
    known: dict[Value, bool] = {}
    count = 0
    for op in subject.ops():
        if _is_anonymous(op) and not op.results:
            return None
        if all(operand in known for operand in op.operands):
            is_derived = any(known[operand] for operand in op.operands)
            count += is_derived and any(isinstance(v.type, TensorType) for v in op.results)
            known.update(dict.fromkeys(op.results, is_derived or _is_anonymous(op)))
    return count


def why_unpaired(before: Subject, after: Subject) -> str | None:
    """AFTER may have a weight of its own, or have folded one into another constant."""
    old, new = (each.side.program.elided_weights(each.function) for each in (before, after))
    if unpaired := (new - old) or (_tables(after) - _tables(before) and old - new):
        return f"only one side has {min(map(str, unpaired))}"
    first, second = _foldable_ops(before), _foldable_ops(after)
    if first is not None and second is not None and second < first:
        return f"a pass may have folded one that is named {_ANONYMOUS}"
    return None
