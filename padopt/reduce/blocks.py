"""Steps that leave fewer branches and blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from padopt.ir import Block, Operation, Region, Value
from padopt.reduce.draft import Draft
from padopt.reduce.ops import stand_ins
from padopt.reduce.specimen import Specimen
from padopt.text.spans import Span

_TARGET = re.compile(r"(\^[\w$.-]++)(?:\((?:[^()]++|\([^()]*+\))*+\))?")


def _later_blocks(specimen: Specimen) -> Iterator[tuple[Block, Block]]:
    for op in specimen.ops:
        for region in op.regions:
            yield from ((a, b) for a, b in pairwise(region.blocks) if a.operations and b.operations)


def targets(specimen: Specimen) -> Iterator[tuple[Operation, Span]]:
    """Of each branch that has a choice."""
    for op in specimen.ops:
        is_last = op.parent and op.parent.operations[-1] is op
        if is_last and not op.regions and specimen.text[op.offset] != '"':
            found = [
                Span(*each.span()) for each in _TARGET.finditer(specimen.text, op.start, op.end)
            ]
            yield from ((op, span) for span in found if len(found) > 1)


def jump(draft: Draft, chosen: Sequence[tuple[Operation, Span]]) -> None:
    for op, (start, end) in dict(chosen).items():
        draft.erase(op, [f"{op.name.partition('.')[0]}.br {draft.specimen.text[start:end]}"])


def branching_regions(specimen: Specimen) -> list[Region]:
    regions = [region for op in specimen.ops for region in op.regions if len(region.blocks) > 1]
    return [region for region in regions if all(block.operations for block in region.blocks)]


def straighten(draft: Draft, regions: Sequence[Region]) -> None:
    """The ops of all blocks run in the order of the text, with no branch."""
    text = draft.specimen.text
    for region in regions:
        ends = [block.operations[-1] for block in region.blocks]
        exits = [op for op in ends if not _TARGET.search(text, op.start, op.end)]
        draft.gone.update(op for op in ends if op not in exits[-1:])
        _stand_in_for(draft, [(block, block.arguments) for block in region.blocks[1:]])
        for end, block in zip(ends, region.blocks[1:], strict=False):
            draft.edit(end.start, block.operations[0].start)
        if exits and exits[-1] is not ends[-1]:
            draft.edit(ends[-1].start, ends[-1].end, draft.renamed(exits[-1].start, exits[-1].end))


def _stand_in_for(draft: Draft, arguments: Sequence[tuple[Block, Sequence[Value]]]) -> None:
    wanted = [(b.operations[0], list(filter(draft.is_used, values))) for b, values in arguments]
    for first, lines in stand_ins(draft, wanted, as_arguments=True):
        if lines:
            draft.edit(first.start, first.start, draft.lines_at(first, [*lines, ""]))


def block_arguments(specimen: Specimen) -> Iterator[tuple[Block, Block, Value]]:
    for previous, block in _later_blocks(specimen):
        yield from ((previous, block, argument) for argument in block.arguments)


def drop_block_arguments(draft: Draft, chosen: Sequence[tuple[Block, Block, Value]]) -> None:
    text, gone = draft.specimen.text, {argument for _, _, argument in chosen}
    blocks = {block: previous for previous, block, _ in chosen}
    _stand_in_for(draft, [(block, [a for a in block.arguments if a in gone]) for block in blocks])
    for block, previous in blocks.items():
        kept = [each for each in block.arguments if each not in gone]
        if label := _TARGET.search(text, previous.operations[-1].end):
            typed = ", ".join([f"{each.name}: {each.type}" for each in kept])
            draft.edit(*label.span(), label[1] + (typed and f"({typed})"))
        for span, _ in draft.specimen.mentions[block]:
            target = _TARGET.match(text, span.start)
            names = re.findall(r"%[\w$.#-]+", draft.renamed(*target.span())) if target else []
            if target and len(names) == len(block.arguments):
                values = ", ".join([names[each.index] for each in kept])
                types = ", ".join([str(each.type) for each in kept])
                draft.edit(*target.span(), target[1] + (values and f"({values} : {types})"))


def spare_blocks(specimen: Specimen) -> list[tuple[Block, Block]]:
    return list(_later_blocks(specimen))[::-1]


def drop_blocks(draft: Draft, chosen: Sequence[tuple[Block, Block]]) -> None:
    """A branch to one goes on to where that led, as far as no values are passed."""
    text, going = draft.specimen.text, {block for _, block in chosen}
    leads: dict[Block, list[Block]] = {}
    labels: dict[Block, str] = {}
    for _, block in _later_blocks(draft.specimen):
        for span, user in draft.specimen.mentions[block] if not block.arguments else ():
            labels[block] = text[span.start : span.end]
            if user and user.parent:
                leads.setdefault(user.parent, []).append(block)
    draft.gone.update(op for block in going for each in block.operations for op in each.walk())
    for previous, block in chosen:
        draft.edit(previous.operations[-1].end, block.operations[-1].end)
        reached = [block]
        for each in reached:
            reached += [b for b in leads.get(each, ()) if each in going and b not in reached]
        for target in [each for each in reached if each not in going][:1]:
            for span, _ in draft.specimen.mentions[block]:
                draft.edit(*span, labels[target])


def straight_jumps(specimen: Specimen) -> Iterator[tuple[Operation, Block]]:
    """Each is the one way into its block, and leads nowhere else."""
    for _, block in _later_blocks(specimen):
        users = [each.user for each in specimen.mentions[block]]
        if len(users) == 1 and (op := users[0]) and len(op.operands) == len(block.arguments):
            choices = _TARGET.findall(specimen.text, op.start, op.end)
            yield from [(op, block)] * (len(choices) == 1 and op.parent is not block)


def merge(draft: Draft, jumps: Sequence[tuple[Operation, Block]]) -> None:
    """The block's text moves as it is, so those with arguments must come right after the jump."""
    text, busy = draft.specimen.text, set[Block | None]()
    for op, block in jumps:
        assert block.parent is not None
        if not busy.isdisjoint([op.parent, block]):
            continue
        busy.update([op.parent, block])
        blocks = block.parent.blocks
        previous, start, end = (
            blocks[blocks.index(block) - 1],
            block.operations[0].start,
            block.operations[-1].end,
        )
        if previous is op.parent:
            draft.edit(op.start, start)
            draft.replacements.update(zip(block.arguments, op.operands, strict=True))
        elif not block.arguments:
            draft.edit(op.start, op.end, text[start:end])
            draft.edit(previous.operations[-1].end, end)
