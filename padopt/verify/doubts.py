"""Decides whether a fault might only be due to what the linter can't see."""

from collections.abc import Iterator
from typing import Any

from padopt.ir import Block, Operation
from padopt.ir.node import Node, nodes_within
from padopt.ir.types import ANY_MEMREF_KIND, MemRefType, TensorType
from padopt.ir.unknowns import Opaque, could_be_anything, is_learned, kind_of
from padopt.schema.traits import PAD, TYPE_BLIND


def _own_nodes(op: Operation) -> Iterator[Node]:
    yield from [value.type for value in (*op.operands, *op.results)]
    if op.definition:
        yield from [a for name, a in op.attributes.items() if op.definition.is_inherent(name)]


def _nearby_nodes(op: Operation, callee: Operation | None) -> Iterator[Node]:
    """The types and attributes that the op's checks may look at."""
    is_terminator = op.definition is not None and op.definition.terminator
    parent = op.parent_op if is_terminator else None
    for each in filter(None, (op, callee, parent)):
        yield from _own_nodes(each)
    is_pad = op.definition is not None and op.definition.has(PAD)
    if is_pad and has_unknown_ending(op, True):
        return  # only its shape is being checked
    blocks = [block for region in op.regions for block in region.blocks]
    for block in (*blocks, *op.successors):
        yield from [argument.type for argument in block.arguments]
        yield from [value.type for last in block.operations[-1:] for value in last.operands]


def involves_unknowns(op: Operation, callee: Operation | None, in_constraint: bool) -> bool:
    """Whether some unknown type or attribute might be what the failed rule asks for."""
    nodes = nodes_within(_nearby_nodes(op, callee))
    unknowns: set[Any] = {node for node in nodes if isinstance(node, Opaque)}
    if any(map(could_be_anything, unknowns)) or len(set(map(kind_of, unknowns))) < len(unknowns):
        return True
    if not in_constraint and op.definition and op.definition.has(TYPE_BLIND):
        return False
    if not op.is_foreign:  # our checks don't know which interfaces a learned type has
        unknowns |= set(filter(is_learned, nodes))
    harmless = {node.encoding for node in nodes if isinstance(node, TensorType)}
    # What reads as a memory space may be a layout, which matters to views and casts.
    if not any(isinstance(result.type, ANY_MEMREF_KIND) for result in op.results):
        harmless |= {node.memory_space for node in nodes if isinstance(node, MemRefType)}
    return bool(unknowns - harmless)


def is_unwritten(op: Operation) -> bool:
    return op.start == op.end


def has_unknown_ending(op: Operation, fragment: bool) -> bool:
    """Whether the terminator of one of its blocks is opaque, faulty or left out."""
    return any(_ends_unknown(block, fragment) for region in op.regions for block in region.blocks)


def _ends_unknown(block: Block, fragment: bool) -> bool:
    if not block.operations:
        return fragment
    last = block.operations[-1]
    if last.doubts:
        return True
    if is_unwritten(last):  # added by the parser, though the op before may be the terminator
        return any(op.opaque for op in block.operations[-2:])
    return fragment and not (last.definition and last.definition.terminator)
