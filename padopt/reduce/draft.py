"""The changes that make one candidate of a specimen."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from copy import copy
from itertools import count

from padopt.ir import Block, Operation, Region, Value
from padopt.ir.changes import final_value
from padopt.options import PrintOptions
from padopt.reduce.specimen import Specimen
from padopt.syntax.printer import Printer
from padopt.syntax.printer.aliases import AliasSpeller
from padopt.syntax.printer.value_names import ValueNames
from padopt.syntax.surroundings import written_children
from padopt.syntax.tokens import indentation
from padopt.text.edits import Edit, apply_edits

_CUT = "\0"  # where text is gone, or an op stands that isn't printed again
# Each starts with a line feed, which makes for a fast search through weights.
_EMPTIED_LINE = re.compile(r"\n[ \t]*+\0[ \t\0]*+\r?(?=\n|\Z)")
_BLANK_LINES = re.compile(r"\n(?:[ \t]*+\r?\n)+(?=[ \t]*+\r?\n)|\n\s++\Z")


class Draft:
    """Of two edits that overlap, the outer one counts."""

    def __init__(self, specimen: Specimen) -> None:
        self.specimen = specimen
        self.gone: set[Operation] = set()
        self.replacements: dict[Value, Value] = {}
        self.twins: dict[Operation, Operation] = {}
        self._edits: list[Edit] = []
        self._numbers: defaultdict[str, count[int]] = defaultdict(count)

    def edit(self, start: int, end: int, new: str = "") -> None:
        self._edits.append(Edit(start, end, new or _CUT))

    def erase(self, op: Operation, instead: Iterable[str] = ()) -> None:
        self.gone.update(op.walk())
        self.edit(op.start, op.end, self.lines_at(op, instead))

    def lines_at(self, op: Operation, lines: Iterable[str]) -> str:
        return ("\n" + " " * indentation(self.specimen.text, op.start)).join(lines)

    def is_used(self, thing: Value | Operation | Block) -> bool:
        return any(each.user not in self.gone for each in self.specimen.mentions[thing])

    def fresh_name(self, stem: str) -> str:
        names = (f"%{stem}{number}" for number in self._numbers[stem])
        return next(name for name in names if name not in self.specimen.value_names)

    def fresh_value(self, like: Value, stem: str) -> Value:
        """It takes the other's place in every use."""
        value = self.replacements[like] = Value(like.type, None)
        value.name = self.fresh_name(stem)
        return value

    def twin(self, op: Operation) -> Operation:
        """A copy to change, of an op that was understood. Its blocks have the same ops."""
        if op not in self.twins:
            twin = self.twins[op] = copy(op)
            twin.operands, twin.results = list(op.operands), list(op.results)
            twin.attributes = dict(op.attributes)
            twin.set_regions(*[Region(map(_copy_block, region.blocks)) for region in op.regions])
        return self.twins[op]

    def drop_results(self, op: Operation, positions: Collection[int]) -> None:
        twin = self.twin(op)
        twin.results = [each for each in twin.results if each.index not in positions]
        for result in twin.results if any("#" in (r.name or "") for r in op.results) else ():
            if result not in self.replacements:
                self.fresh_value(result, "r")

    def text(self) -> str:
        text = self.specimen.text
        edits = [*self._edits]
        for op, twin in self.twins.items():
            edits += () if op in self.gone else self._printed(op, twin)
        for value in list(self.replacements):
            spans = [each.span for each in self.specimen.mentions[value]]
            edits += [Edit(*span, self._name(value)) for span in spans]
        if not edits:
            return text
        pieces, done = [], 0
        for start, end, new in sorted(edits, key=lambda e: (e.start, e.start < e.end, -e.end)):
            if start >= done:
                pieces += [text[done:start], new]
                done = end
        joined = _EMPTIED_LINE.sub("", "".join(["\n", *pieces, text[done:]])).replace(_CUT, "")
        return _BLANK_LINES.sub("\n", joined).lstrip("\r\n")

    def renamed(self, start: int, end: int) -> str:
        """A piece of the text, with the replacements so far."""
        edits = [
            Edit(span.start - start, span.end - start, self._name(value))
            for value in list(self.replacements)
            for span, _ in self.specimen.mentions[value]
            if start <= span.start < end
        ]
        return apply_edits(self.specimen.text[start:end], edits)

    def _name(self, value: Value) -> str:
        return final_value(value, self.replacements).name or "%_"

    def _printed(self, op: Operation, twin: Operation) -> list[Edit]:
        """Only before its first inner op and after its last, so that those keep their edits."""
        text = self.specimen.text
        printer = _OuterPrinter(self, generic=text[op.offset] == '"')
        printer.indent = " " * indentation(text, op.start)
        if not text.startswith(op.name, op.offset):
            printer.default_dialect = op.name.partition(".")[0]
        names = [self._name(result) for result in twin.results]
        kept = text[op.start : op.offset] if twin.results == op.results else None
        results = kept if kept is not None else f"{', '.join(names)} = " * bool(names)
        head, *rest = (results + printer.without_results(twin)).split(_CUT)
        inner = written_children(op)
        if not rest:
            return [Edit(op.start, op.end, head)]
        return [Edit(op.start, inner[0].start, head), Edit(inner[-1].end, op.end, rest[-1])]


def _copy_block(block: Block) -> Block:
    twin = copy(block)
    twin.arguments = list(block.arguments)
    return twin


class _AuthorsNames(ValueNames):
    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    def __missing__(self, value: Value) -> str:
        final = final_value(value, self._draft.replacements)
        return self.setdefault(value, final.name or self._draft.fresh_name("v"))


class _WholeSpeller(AliasSpeller):
    def bulk(self, data: bytes) -> str:
        return data.hex().upper()


class _OuterPrinter(Printer):
    def __init__(self, draft: Draft, generic: bool) -> None:
        options = PrintOptions(generic, local_scope=True)
        super().__init__(_AuthorsNames(draft), _WholeSpeller(False, None), options, None)

    def operation(self, op: Operation) -> str:
        if op.is_written:
            return self.indent + _CUT
        results = f"{self.values(op.results)} = " if op.results else ""
        return self.indent + results + self.without_results(op)
