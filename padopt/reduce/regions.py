"""Steps that flatten control flow: a body in place of its op, and fewer blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from padopt.ir import Block, Operation, Region, Value
from padopt.ir.operation import types_of
from padopt.ir.types import UNKNOWN
from padopt.reduce.draft import Draft
from padopt.reduce.functions import is_function
from padopt.reduce.ops import is_terminator, stand_ins
from padopt.reduce.specimen import Specimen
from padopt.syntax.surroundings import top_level_ops
from padopt.syntax.tokens import indentation
from padopt.text.spans import Span

_TARGET = re.compile(r"\^[\w$.-]++(?:\((?:[^()]++|\([^()]*+\))*+\))?")


def _body(region: Region) -> list[Operation]:
    return [op for op in region.blocks[0].operations if op.is_written and not is_terminator(op)]


def bodies(specimen: Specimen) -> Iterator[Region]:
    """A function's ops don't belong in a module."""
    modules = [p.module for p in specimen.parts if top_level_ops(p.chunk, p.module) == [p.module]]
    for op in [*modules, *specimen.ops]:
        parent = op.parent_op
        is_in_module = parent and parent.definition and parent.definition.symbol_table
        if not is_function(op) and (op.name == "builtin.module" or not is_in_module):
            yield from (each for each in op.regions if len(each.blocks) == 1 and _body(each))


def hoist(draft: Draft, regions: Sequence[Region], as_arguments: bool) -> None:
    chosen: dict[Operation, Region] = {}
    for region in regions:
        op = region.parent
        if op and op not in chosen and not any(each in chosen for each in op.ancestors()):
            chosen[op] = region
    wanted = [(op, _rewire(draft, op, region.blocks[0])) for op, region in chosen.items()]
    text = draft.specimen.text
    for op, lines in stand_ins(draft, wanted, as_arguments):
        body = _body(chosen[op])
        start, end = body[0].start, body[-1].end
        draft.edit(op.start, start, draft.lines_at(op, [*lines, ""]))
        draft.edit(end, op.end)
        if (depth := indentation(text, start) - indentation(text, op.start)) > 0:
            for found in re.compile(f"\n {{{depth}}}").finditer(text, start, end):
                draft.edit(found.start() + 1, found.end())
        _rename_shared(draft, body)


def _rewire(draft: Draft, op: Operation, block: Block) -> list[Value]:
    """A body gets the op's operands, as on a loop's first trip. Gives the values that lack one."""
    end, count = block.operations[-1], len(op.results)
    pairs: dict[Value, Value] = {}
    if is_terminator(end) and types_of(end.operands) == types_of(op.results):
        pairs.update(zip(op.results, end.operands, strict=True))
    if count and types_of(block.arguments[-count:]) == types_of(op.operands[-count:]):
        pairs.update(zip(block.arguments[-count:], op.operands[-count:], strict=True))
    for argument, operand in zip(block.arguments, op.operands, strict=False):
        if argument.type is operand.type is not UNKNOWN:
            pairs.setdefault(argument, operand)
    draft.replacements.update({old: new for old, new in pairs.items() if new not in op.results})
    values = [*block.arguments, *op.results]
    return [each for each in values if each not in pairs and draft.specimen.mentions[each]]


def _rename_shared(draft: Draft, body: Sequence[Operation]) -> None:
    """A name that other regions use too would clash with theirs."""
    for op in body:
        for stem in dict.fromkeys((result.name or "").partition("#")[0] for result in op.results):
            if len(draft.specimen.value_names.get(stem, ())) < 2:
                continue
            members = [r for r in op.results if (r.name or "").partition("#")[0] == stem]
            name = draft.fresh_name("v")
            draft.edit(members[0].offset, members[0].offset + len(stem), name)
            for member in members:
                new = draft.replacements[member] = Value(member.type, None)
                new.name = (member.name or "").replace(stem, name, 1)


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


def unreachable_blocks(specimen: Specimen) -> Iterator[list[Span]]:
    """Those of a region go together, as they may name each other."""
    found: dict[Region | None, list[tuple[Block, Block]]] = {}
    for previous, block in _later_blocks(specimen):
        found.setdefault(block.parent, []).append((previous, block))
    for pairs in found.values():
        lost = {block for _, block in pairs}
        while reached := {
            block
            for block in lost
            if any(m.user and m.user.parent not in lost for m in specimen.mentions[block])
        }:
            lost -= reached
        if lost:
            yield [Span(a.operations[-1].end, b.operations[-1].end) for a, b in pairs if b in lost]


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
