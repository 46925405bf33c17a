"""The step that puts a region's body in place of its op."""

import re
from collections.abc import Iterator, Sequence

from padopt.ir import Block, Operation, Region, Value
from padopt.ir.operation import types_of
from padopt.ir.types import UNKNOWN
from padopt.reduce.draft import Draft
from padopt.reduce.functions import is_function
from padopt.reduce.ops import is_terminator, stand_ins
from padopt.reduce.specimen import Specimen
from padopt.syntax.surroundings import top_level_ops
from padopt.syntax.tokens import indentation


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
