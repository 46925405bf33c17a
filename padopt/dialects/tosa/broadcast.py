"""How the operands of an elementwise op broadcast: equal ranks, and a size of 1 stretches."""

from collections.abc import Iterable
from itertools import zip_longest

from padopt.dialects.tosa.rules import shape
from padopt.ir import Operation
from padopt.ir.types import DYNAMIC, Shape, compatible_shapes, spell_size
from padopt.schema.type_rules import by_signature


def broadcast(shapes: Iterable[Shape]) -> Shape | None:
    """The common shape, aligned at the last dimension; None if there is none."""
    common = []
    for sizes in zip_longest(*map(reversed, shapes), fillvalue=1):
        fixed = set(sizes) - {1, DYNAMIC}
        if len(fixed) > 1:
            return None
        common.append(fixed.pop() if fixed else min(sizes))
    return tuple(reversed(common))


def _spell(shape: Shape) -> str:
    return "x".join(map(spell_size, shape))


@by_signature
def broadcasts(op: Operation) -> None:
    shapes = {found for value in op.operands if (found := shape(value)) is not None}
    result = shape(op.result)
    if not shapes or shapes == {result}:
        return
    common = broadcast(shapes)
    if common is None:
        raise op.error("operands don't have broadcast-compatible shapes")
    if result is not None and not compatible_shapes(
        common, result[max(len(result) - len(common), 0) :]
    ):
        raise op.error(
            f"result type '{_spell(result)}' not broadcast compatible with "
            f"broadcasted operands's shapes '{_spell(common)}'"
        )
    if len(set(map(len, shapes))) > 1:
        raise op.error("operands don't have matching ranks")
    if result is not None and len(result) != len(common):
        raise op.error("result type has different rank than operands")
