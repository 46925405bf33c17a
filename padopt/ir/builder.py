"""Copying ops, and small queries on how values are made and used."""

from collections.abc import Iterable

from padopt.ir.attributes import IntegerAttr
from padopt.ir.node import Attribute
from padopt.ir.operation import Block, Operation, Region, Value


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


def clone(ops: Iterable[Operation], values: dict[Value, Value]) -> list[Operation]:
    """Detached deep copies. `values` redirects operands, and gains each value that is copied."""
    blocks: dict[Block, Block] = {}
    copies: list[Operation] = []

    def copy_value(value: Value, owner: Operation | Block) -> Value:
        values[value] = twin = Value(value.type, owner, value.index, value.offset)
        twin.name, twin.location = value.name, value.location
        return twin

    def copy_block(block: Block) -> Block:
        blocks[block] = twin = Block()
        twin.arguments = [copy_value(argument, twin) for argument in block.arguments]
        for op in block.operations:
            twin.append(copy_op(op))
        return twin

    def copy_op(op: Operation) -> Operation:
        twin = Operation.__new__(Operation)
        for slot in Operation.__slots__:
            setattr(twin, slot, getattr(op, slot))
        twin.parent, twin.attributes = None, dict(op.attributes)
        twin.results = [copy_value(result, twin) for result in op.results]
        twin.set_regions(*[Region(map(copy_block, region.blocks)) for region in op.regions])
        copies.append(twin)
        return twin

    roots = [copy_op(op) for op in ops]
    for twin in copies:  # only now, since a use may come before its definition
        twin.operands = [values.get(value, value) for value in twin.operands]
        twin.successors = [blocks.get(block, block) for block in twin.successors]
    return roots
