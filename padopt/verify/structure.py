"""Checks where ops stand: parents, terminators, blocks and branches."""

from padopt.ir import Block, Operation
from padopt.schema import OpDef
from padopt.schema.traits import NO_REGION_ARGUMENTS
from padopt.syntax.printer import describe


def check_parent(op: Operation, definition: OpDef) -> None:
    parent = op.parent_op
    if parent is None or parent.name not in definition.parents:
        several = "to be one of " if len(definition.parents) > 1 else ""
        raise op.error(f"expects parent op {several}'{', '.join(definition.parents)}'")


def check_single_blocks(op: Operation, definition: OpDef) -> None:
    for index, region in enumerate(op.regions):
        if len(region.blocks) > 1:
            raise op.error(f"expects region #{index} to have 0 or 1 blocks")
        if region.blocks and not region.blocks[0].operations and not definition.no_terminator:
            raise op.error("expects a non-empty block")
    if definition.traits >= NO_REGION_ARGUMENTS:
        for index, region in enumerate(op.regions):
            if region.blocks and region.blocks[0].arguments:
                raise op.error(f"region #{index} should have no arguments")


def check_is_last(op: Operation) -> None:
    if op.parent is None or op.parent.operations[-1] is not op:
        raise op.error("must be the last operation in the parent block")


def check_implicit_terminator(op: Operation, definition: OpDef) -> None:
    wanted = definition.implicit_terminator
    for region in op.regions:
        if region.blocks and (found := region.blocks[0].operations[-1].name) != wanted:
            raise op.error(f"expects regions to end with '{wanted}', found '{found}'").note(
                f"in custom textual format, the absence of terminator implies '{wanted}'"
            )


def has_plain_blocks(op: Operation) -> bool:
    """Each ends in a terminator and has no branch, so that the three checks below would pass."""
    for region in op.regions:
        for block in region.blocks:
            last = block.operations[-1].definition if block.operations else None
            if not (last and last.terminator):
                return False
            for inner in block.operations:
                if inner.successors:
                    return False
    return True


def check_regions(op: Operation) -> None:
    for region in op.regions:
        for block in region.blocks:
            if block.operations and region.blocks[0] in block.operations[-1].successors:
                raise op.plain_error("entry block of region may not have predecessors")


def needs_terminator(block: Block, owner: Operation) -> bool:
    is_alone = block.parent is not None and len(block.parent.blocks) == 1
    return not (is_alone and (owner.definition is None or owner.definition.no_terminator))


def check_block_start(block: Block, owner: Operation) -> None:
    if not block.operations and needs_terminator(block, owner):
        raise owner.plain_error("empty block: expect at least a terminator")
    for op in block.operations[:-1]:
        if op.successors:
            raise op.plain_error("operation with block successors must terminate its parent block")


def check_block_end(block: Block, owner: Operation) -> None:
    if not block.operations:
        return
    last = block.operations[-1]
    for successor in last.successors:
        if successor.parent is not block.parent:
            raise last.error("branching to block of a different region")
    if last.definition and not last.definition.terminator and needs_terminator(block, owner):
        raise last.plain_error(f"block with no terminator, has {describe(last)}")
