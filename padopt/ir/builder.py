"""Creating ops, and small queries on how values are made and used."""

from collections.abc import Iterable, Mapping, Sequence

from padopt.ir.attributes import IntegerAttr
from padopt.ir.definition import Registry
from padopt.ir.node import Attribute, Type
from padopt.ir.operation import Block, Operation, Region, Value


def create(
    registry: Registry,
    name: str,
    offset: int,
    operands: Iterable[Value] = (),
    result_types: Iterable[Type] = (),
    attributes: Mapping[str, Attribute] = {},
    regions: Sequence[Region] = (),
) -> Operation:
    """A detached op with its default attributes. Diagnostics about it point at `offset`."""
    definition = registry.op(name)
    assert definition is not None, name
    op = Operation(name, definition, offset)
    op.operands = list(operands)
    op.set_results(*result_types)
    op.attributes = {**definition.defaults, **attributes}
    op.set_regions(*regions)
    return op


def ensure_terminator(registry: Registry, region: Region, name: str, offset: int) -> None:
    """End the region with an empty `name` op unless it already ends in a terminator."""
    block = region.blocks[-1] if region.blocks else region.append(Block())
    last = block.operations[-1].definition if block.operations else None
    if not (last and last.terminator):
        block.append(create(registry, name, offset))


def constant_of(value: Value) -> Attribute | None:
    """The attribute that a constant op gives to `value`."""
    op = value.defining_op
    if op is None or op.definition is None or op.definition.constant is None:
        return None
    return op.attributes.get(op.definition.constant)


def constant_integer(value: Value) -> int | None:
    attribute = constant_of(value)
    return attribute.value if isinstance(attribute, IntegerAttr) else None


def users(root: Operation) -> dict[Value, list[Operation]]:
    """The ops within `root` that use each value, in source order, once per use."""
    found: dict[Value, list[Operation]] = {}
    for op in root.walk():
        for value in op.operands:
            found.setdefault(value, []).append(op)
    return found


def replace_uses(root: Operation, replacements: Mapping[Value, Value]) -> None:
    for op in root.walk():
        op.operands = [replacements.get(value, value) for value in op.operands]
