"""Steps that drop attributes, and shrink weights and numbers."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from padopt.ir import Operation, Value
from padopt.reduce.draft import Draft
from padopt.reduce.specimen import Specimen
from padopt.syntax.surroundings import STRING
from padopt.text.spans import Span

_SKIPPED = rf"//.*|{STRING}"
_BRACKET = re.compile(rf"{_SKIPPED}|->|[<>]=|(?P<mark>[][(){{}}<>,])")
_match_key = re.compile(rf"\s*+(?:[A-Za-z_][\w$.]*+|{STRING})\s*+[=,}}]").match
_LEAD = re.compile(r"\s*+(?:attributes\s*+|attrs\s*+=\s*+|(<))?\Z")
_WEIGHTS = re.compile(rf'{_SKIPPED}|\b(dense(?:<(?=\s*+[\["])|_resource<)(?:{STRING}|[^<>"]++)*+>)')
_ELEMENT = re.compile(r"[<x](complex<)?(?:(b?f|tf)\d|[su]?i\d|index)")
_NUMBER = re.compile(
    rf"{_SKIPPED}|[%^#!@][\w$.#-]++|0x\w++|\?x|\d++\.[\w+-]*+|(\d{{1,18}})(?:x|\b)|[A-Za-z_][\w$.]*+"
)


class Dictionary(NamedTuple):
    """`whole` includes the keyword or the angle brackets that go when the last entry does."""

    whole: Span
    entries: tuple[Span, ...]


def _dictionaries(text: str, start: int, end: int) -> Iterator[Dictionary]:
    cuts: list[int] = []
    depth = 0
    for found in _BRACKET.finditer(text, start, end):
        mark = found["mark"] or " "
        if not depth:
            cuts = [found.start()]
            depth = int(mark == "{" and bool(_match_key(text, found.end(), end)))
        elif mark == "," and depth == 1:
            cuts.append(found.start())
        elif not (depth := depth + (mark in "([{<") - (mark in ")]}>")):
            lead = _LEAD.search(text, max(start, cuts[0] - 80), cuts[0])
            assert lead is not None
            stops = [*cuts[1:], found.start()]
            entries = tuple([Span(a + 1, b) for a, b in zip(cuts, stops, strict=True)])
            yield Dictionary(Span(lead.start(), found.end() + bool(lead[1])), entries)


def entries(specimen: Specimen) -> Iterator[tuple[Dictionary, Span]]:
    """Of each dictionary in the text of an op, whether or not its syntax is known."""
    inner = [span for op in specimen.ops for span in specimen.own_text(op)]
    for start, end in [*inner, *_module_heads(specimen)]:
        for dictionary in _dictionaries(specimen.text, start, end):
            yield from ((dictionary, entry) for entry in dictionary.entries)


def _module_heads(specimen: Specimen) -> list[Span]:
    modules = [part.module for part in specimen.parts]
    written = [op for op in modules if specimen.text.startswith("module", op.offset)]
    return [next(specimen.own_text(op)) for op in written]


def drop_entries(draft: Draft, chosen: Sequence[tuple[Dictionary, Span]]) -> None:
    gone = {entry for _, entry in chosen}
    for whole, spans in dict(chosen):
        kept = [draft.specimen.text[slice(*each)].strip() for each in spans if each not in gone]
        if kept:
            draft.edit(spans[0].start, spans[-1].end, ", ".join(kept))
        else:
            draft.edit(*whole)


def keywords(specimen: Specimen) -> Iterator[tuple[Operation, str]]:
    """The optional attributes that a custom form spells in its own way, such as `private`."""
    for op in specimen.ops:
        if (row := op.definition) and op.is_understood and not op.successors:
            optional = row.attributes.keys() - row.required_attributes
            for name, value in op.attributes.items():
                if name in optional and value is not row.unprinted.get(name):
                    yield op, name


def drop_keywords(draft: Draft, chosen: Sequence[tuple[Operation, str]]) -> None:
    for op, name in chosen:
        assert op.definition is not None
        twin = draft.twin(op)
        del twin.attributes[name]
        twin.attributes = op.definition.defaults | twin.attributes


def weights(specimen: Specimen) -> Iterator[tuple[Span, str]]:
    """Each list of elements, with a splat for its place."""
    text = specimen.text
    for found in _WEIGHTS.finditer(text):
        if found[1]:
            # The type follows, but for a global's.
            is_typed = text[found.end() : found.end() + 80].lstrip().startswith(":")
            start = found.end() if is_typed else text.rfind(":", 0, found.start())
            if element := _ELEMENT.search(text, max(start, 0)):
                one = "1.0" if element[2] else "1"
                yield (
                    Span(*found.span()),
                    f"dense<({one},{one})>" if element[1] else f"dense<{one}>",
                )


def overwrite(draft: Draft, chosen: Sequence[tuple[Span, str]]) -> None:
    for span, new in chosen:
        draft.edit(*span, new)


class Number(NamedTuple):
    """Places that hold one value. `constants` have it in their names too, like `%c64`."""

    value: int
    spans: list[Span]
    constants: list[Value]


def _numbers(specimen: Specimen, op: Operation) -> Iterator[Number]:
    for span in specimen.own_text(op):
        for found in _NUMBER.finditer(specimen.text, *span):
            if found[1] and int(found[1]) > 1:
                named = [
                    r for r in op.results if re.fullmatch(rf"%c{found[1]}(_\w+)?", r.name or "")
                ]
                yield Number(int(found[1]), [Span(*found.span(1))], named)


def sizes(specimen: Specimen) -> list[Number]:
    """Equal numbers shrink together, since types and bounds have to match."""
    found: dict[int, Number] = {}
    for value, spans, constants in (n for op in specimen.ops for n in _numbers(specimen, op)):
        number = found.setdefault(value, Number(value, [], []))
        number.spans.extend(spans)
        number.constants.extend(constants)
    return [found[value] for value in sorted(found, reverse=True)]


def bounds(specimen: Specimen) -> Iterator[Number]:
    """Each number in a constant, or in the header of an op with a body."""
    for op in specimen.ops:
        if op.regions or not op.operands:
            numbers = _numbers(specimen, op)
            yield from (each for each in numbers if specimen.text[each.spans[0].end] != "x")


def shrink(draft: Draft, numbers: Sequence[Number], smaller: Callable[[int], int]) -> None:
    taken = set(draft.specimen.value_names)
    for value, spans, constants in numbers:
        new = min(smaller(value), value)
        for span in spans if new < value else ():
            draft.edit(*span, str(new))
        for constant in dict.fromkeys(constants) if new < value else ():
            renamed = draft.fresh_value(constant, f"c{new}_")
            renamed.name = renamed.name if f"%c{new}" in taken else f"%c{new}"
            taken.add(f"%c{new}")
            end = constant.offset + len(constant.name or "")
            draft.edit(constant.offset, end, renamed.name or "")
