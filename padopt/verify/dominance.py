"""Checks that each value is defined where it is used."""

from padopt.ir import Block, Operation, Region, Value
from padopt.ir.operation import Definition
from padopt.text.diagnostics import Fault

Use = tuple[Operation, int]


def unusual_uses(root: Operation, definition: Definition | None = None) -> list[Use]:
    """The uses inside `root` of values that no enclosing block defines before them.

    Only these can break isolation or dominance. Isolated ops inside are not entered.
    `definition` is that of a root which was skimmed.
    """
    found: list[Use] = []
    visible: set[Value] = set()

    def visit(owner: Operation, definition: Definition | None) -> None:
        for region in owner.regions:
            is_alone = len(region.blocks) == 1
            for block in region.blocks:
                defined = list(block.arguments)
                visible.update(defined)
                if (definition is None or definition.graph_regions) and is_alone:
                    visible.update([result for op in block.operations for result in op.results])
                for op in block.operations:
                    if not visible.issuperset(op.operands):
                        found.extend((op, i) for i, v in enumerate(op.operands) if v not in visible)
                    if op.regions and not (op.definition and op.definition.isolated):
                        visit(op, op.definition)
                    for result in op.results:
                        visible.add(result)
                        defined.append(result)
                visible.difference_update(defined)

    visit(root, definition or root.definition)
    return found


def _enclosing_blocks(block: Block | None) -> list[Block]:
    """`block`, then each block around it."""
    blocks = []
    while block is not None:
        blocks.append(block)
        block = block.parent_op.parent if block.parent_op else None
    return blocks


def check_isolation(isolated: Operation, user: Operation, index: int) -> None:
    around = _enclosing_blocks(user.operands[index].block)
    if not any(block.parent_op is isolated for block in around):
        raise user.error("using value defined outside the region").note(
            "required by region isolation constraints", isolated.offset
        )


class Dominance:
    def __init__(self) -> None:
        self._spans: dict[Region | None, dict[Block, range]] = {}

    def _span(self, block: Block) -> range | None:
        """None for a block that can't be reached."""
        region = block.parent
        assert region is not None
        if region not in self._spans:
            from padopt.verify.dominator_tree import dominator_spans  # few files need it

            self._spans[region] = dominator_spans(region)
        return self._spans[region].get(block)

    def check(self, user: Operation, index: int) -> None:
        """Check one of `unusual_uses`."""
        value = user.operands[index]
        home, blocks = value.block, _enclosing_blocks(user.parent)
        if self._span(blocks[0]) is None:
            return
        assert home is not None
        for block in blocks:
            if block.parent is home.parent and block is not home:
                here, there = self._span(block), self._span(home)
                if here is None or (there is not None and here.start in there):
                    return
        fault = user.plain_error(f"operand #{index} does not dominate this use")
        raise _with_definition(fault, value, home, blocks)


def _with_definition(fault: Fault, value: Value, home: Block, blocks: list[Block]) -> Fault:
    if home.parent is blocks[0].parent:
        where = "in the same region"
    elif any(block.parent is home.parent for block in blocks):
        where = "in a parent region"
    elif any(block.parent is blocks[0].parent for block in _enclosing_blocks(home)):
        where = "in a child region"
    else:
        where = "neither in a parent nor in a child region"
    if op := value.defining_op:
        where = "in the same block" if home is blocks[0] else where
        verb = "is " if where.startswith("neither") else ""
        return fault.note(f"operand defined here (op {verb}{where})", op.offset)
    assert home.parent is not None and home.parent_op is not None
    number = home.parent.blocks.index(home)
    return fault.note(
        f"operand defined as a block argument (block #{number} {where})", home.parent_op.offset
    )
