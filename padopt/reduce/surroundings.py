"""Steps that drop what is no op: parts, comments, locations, aliases and resources."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from padopt.ir import Operation
from padopt.options import PrintOptions
from padopt.reduce.draft import Draft
from padopt.reduce.specimen import Specimen
from padopt.syntax.printer import print_op
from padopt.syntax.surroundings import STRING, Resource, Surroundings, comments_in, locations_in
from padopt.text.source import SPLIT_MARKER
from padopt.text.spans import Span
from padopt.verify.reading import Part

_WORD = re.compile(rf"//.*|({STRING}|[#!]?[\w$.-]++)")
_match_comma = re.compile(r"\s*+,").match


def cut(draft: Draft, chosen: Sequence[Sequence[Span]]) -> None:
    for spans in chosen:
        for span in spans:
            draft.edit(*span)


def parts(specimen: Specimen) -> list[Part]:
    return list(specimen.parts) if len(specimen.parts) > 1 else []


def drop_parts(draft: Draft, chosen: Sequence[Part]) -> None:
    text, gone = draft.specimen.text, {part.chunk for part in chosen}
    kept = [part.chunk for part in draft.specimen.parts if part.chunk not in gone]
    draft.edit(0, len(text), SPLIT_MARKER.join([text[each.start : each.end] for each in kept]))


def comments(specimen: Specimen) -> Iterator[list[Span]]:
    text = specimen.text
    for part in specimen.parts:
        for start, end in comments_in(text, part.chunk.start, part.chunk.end):
            while start > part.chunk.start and text[start - 1] in " \t":
                start -= 1
            yield [Span(start, end)]


def locations(specimen: Specimen) -> Iterator[list[Span]]:
    return ([span] for span in locations_in(specimen.text, 0, len(specimen.text)))


def unused_definitions(specimen: Specimen) -> Iterator[list[Span]]:
    """The aliases and the resources that no op needs. Those of a part go together."""
    text = specimen.text
    for chunk, module, _, _ in specimen.parts:
        around = Surroundings(chunk, module)
        values = {alias.name: alias.value for alias in around.aliases}
        edges = sorted([*[alias.whole for alias in around.aliases], *around.sections])
        starts, ends = (
            [chunk.start, *[e.end for e in edges]],
            [*[e.start for e in edges], chunk.end],
        )
        pending = list(map(Span, starts, ends)) if edges else []
        words: set[str] = set()
        while pending:
            new = set(_WORD.findall(text, *pending.pop())) - words
            words |= new
            pending += [values[word] for word in new if word in values]
        if aliases := [alias.whole for alias in around.aliases if alias.name not in words]:
            yield aliases
        for section in around.sections:
            inside = [
                each for each in around.resources if section.start < each.whole.start < section.end
            ]
            unused = {each for each in inside if each.key not in words}
            if len(unused) == len(inside):
                yield [section]
            elif unused:
                yield list(_entries(text, inside, unused))


def _entries(text: str, resources: Sequence[Resource], unused: set[Resource]) -> Iterator[Span]:
    """With their commas. The last entry that stays in a group loses its own."""
    for _, grouped in groupby(resources, lambda each: each.groups):
        group = list(grouped)
        last = [each for each in group if each not in unused][-1:]
        for each in group:
            comma = _match_comma(text, each.whole.end)
            end = comma.end() if comma else each.whole.end
            if each in unused or (each in last and comma):
                yield Span(each.whole.start if each in unused else each.whole.end, end)


def printable_parts(specimen: Specimen) -> Iterator[tuple[Span, Operation]]:
    for chunk, module, *errors in specimen.parts:
        if not any(errors) and not any(op.doubts for op in module.walk()):
            yield Span(chunk.start, chunk.end), module


def reprint(draft: Draft, chosen: Sequence[tuple[Span, Operation]]) -> None:
    """In custom form, and with short names."""
    for span, module in chosen:
        draft.edit(*span, "\n" * bool(span.start) + print_op(module, PrintOptions()))
