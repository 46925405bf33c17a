"""The explanation of a file as plain data, which is also its JSON form."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypedDict

from padopt.analysis.facts import Extent, Visit
from padopt.analysis.frames import MOST_ELEMENTS
from padopt.analysis.ops import accesses
from padopt.analysis.run import analyse
from padopt.dialects.shared.padding import AMOUNT_ATTRIBUTES, PAD_OPS
from padopt.ir import Operation
from padopt.ir.attributes import DenseArrayAttr
from padopt.ir.builder import constant_of
from padopt.ir.elements import DenseElementsAttr
from padopt.ir.types import DYNAMIC, shape_of
from padopt.lint.formulas import Formula, formula, name_of
from padopt.lint.proofs import sentence
from padopt.lint.rules import (
    invalid_size,
    invalid_step,
    negative_padding,
    out_of_bounds,
    shape_mismatch,
)
from padopt.project.snippets import read_document
from padopt.schema import Registry
from padopt.syntax.recovery import read_tolerantly
from padopt.text.diagnostics import Diagnostic
from padopt.text.source import Source, to_readable
from padopt.verify.tolerant import verify_tolerantly

_RULES = (negative_padding, shape_mismatch, out_of_bounds, invalid_size, invalid_step)
_MESSAGES = {kind: message for rule in _RULES for kind, message in rule.MESSAGES.items()}
_EXPLAINED = {*PAD_OPS, *accesses.HANDLERS, "tosa.slice"} - {"tensor.dim", "memref.dim"}


class Padded(TypedDict):
    dim: int
    low: Formula
    size: Formula
    high: Formula
    result: Formula


class IndexRange(TypedDict):
    operand: str
    dim: int
    first: Formula
    last: Formula
    min: int | None
    max: int | None
    size: Formula
    verdict: str


class Call(TypedDict):
    line: int
    callee: str


class Entry(TypedDict):
    line: int
    column: int
    op: str | None
    calls: list[Call]
    verdict: str
    message: str | None
    witness: dict[str, int]
    padding: list[Padded]
    loops: list[Formula]
    ranges: list[IndexRange]


def explain(source: Source, registry: Registry, line: int | None = None) -> list[Entry]:
    """An entry for each op under each chain of calls, and for each error in reading the file."""
    document = read_document(source)
    entries: list[Entry] = []
    for chunk in document.chunks:
        reading = read_tolerantly(chunk, registry, document.embedded)
        errors = reading.diagnostics + verify_tolerantly(reading, registry)
        operations = list(reading.module.walk())
        wanted = operations if line is None else _ops_at(operations, source, line)
        visits = analyse(operations, set(wanted)).visits
        for op in wanted:
            entries += _entries_for(op, visits.get(op, ()), source)
        offsets = {op.offset: op for op in wanted}
        for error in errors:
            if line in (None, source.position(error.offset)[0]) or error.offset in offsets:
                entries.append(_invalid(error, offsets.get(error.offset), source))
    return sorted(entries, key=lambda entry: (entry["line"], entry["column"], len(entry["calls"])))


def _ops_at(operations: Sequence[Operation], source: Source, line: int) -> list[Operation]:
    """Those whose name is on the line, or else the innermost one to explain that spans it."""
    named = [op for op in operations if source.position(op.offset)[0] == line]
    if any(map(_is_explained, named)):
        return named
    spanning = [
        op
        for op in filter(_is_explained, operations)
        if source.position(op.start)[0] <= line <= source.position(op.end - 1)[0]
    ]
    return named + spanning[-1:]


def _is_explained(op: Operation) -> bool:
    if op.name.startswith("linalg."):
        from padopt.dialects.linalg.structured import family_of

        return op.name in PAD_OPS or family_of(op) is not None
    return op.name in _EXPLAINED


def _entries_for(op: Operation, visits: Sequence[Visit], source: Source) -> Iterator[Entry]:
    if not visits and _is_explained(op) and not op.doubts:
        yield _entry(op.offset, op, "unreached", source)
    for visit in visits:
        if visit.violation or _is_explained(op):
            yield _describe(op, visit, source)


def _entry(offset: int, op: Operation | None, verdict: str, source: Source) -> Entry:
    line, column = source.position(offset)
    return Entry(
        line=line,
        column=column,
        op=to_readable(op.name) if op else None,
        calls=[],
        verdict=verdict,
        message=None,
        witness={},
        padding=[],
        loops=[],
        ranges=[],
    )


def _invalid(error: Diagnostic, op: Operation | None, source: Source) -> Entry:
    entry = _entry(error.offset, op, "invalid", source)
    entry["message"] = to_readable(error.message)
    if op and op.name in PAD_OPS:
        entry["padding"] = _padding(_written_padding(op))
    return entry


def _written_padding(op: Operation) -> list[Sequence[Formula]]:
    """What the types and literals of an invalid pad say, if their lengths agree."""
    if not (op.operands and op.results):
        return []
    low, high = (op.optional_attr(name, DenseArrayAttr) for name in AMOUNT_ATTRIBUTES)
    lows, highs = (low.values, high.values) if low and high else ((), ())
    table = constant_of(op.operands[1]) if op.name == "tosa.pad" and op.operands[1:] else None
    if isinstance(table, DenseElementsAttr) and table.type.element_count <= MOST_ELEMENTS:
        lows, highs = tuple(table.numbers()[::2]), tuple(table.numbers()[1::2])
    columns = lows, shape_of(op.operands[0].type) or (), highs, shape_of(op.result.type) or ()
    if len(set(map(len, columns))) > 1:
        return []
    return [["?" if n == DYNAMIC else n for n in row] for row in zip(*columns, strict=True)]


def _padding(rows: Iterable[Sequence[Formula]]) -> list[Padded]:
    return [
        Padded(dim=dim, low=low, size=size, high=high, result=result)
        for dim, (low, size, high, result) in enumerate(rows)
    ]


def _describe(op: Operation, visit: Visit, source: Source) -> Entry:
    entry = _entry(op.offset, op, visit.verdict.name.lower(), source)
    entry["calls"] = [
        Call(
            line=source.position(call.offset)[0], callee=to_readable(str(call.attributes["callee"]))
        )
        for call in visit.calls
    ]
    if violation := visit.violation:
        entry["message"] = to_readable(sentence(violation, _MESSAGES))
        entry["witness"] = {name_of(subject): number for subject, number in violation.witness}
    entry["padding"] = _padding([formula(term) for term in row] for row in visit.padding)
    entry["loops"] = list(map(formula, visit.loop_sizes))
    entry["ranges"] = [_index_range(extent, visit) for extent in visit.extents]
    return entry


def _index_range(extent: Extent, visit: Visit) -> IndexRange:
    return IndexRange(
        operand=to_readable(extent.operand.name or "%?"),
        dim=extent.dim,
        first=formula(extent.first),
        last=formula(extent.last),
        min=extent.least,
        max=extent.most,
        size=formula(extent.size),
        # A violation that didn't stand leaves the op's verdict unknown.
        verdict=min(extent.verdict, visit.verdict).name.lower(),
    )
