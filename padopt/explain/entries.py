"""Gathers the analysis's facts about each op into an entry."""

from collections.abc import Iterable, Iterator, Sequence

from padopt.analysis.facts import Facts, IndexSpan, Regrouping, Violation, Visit
from padopt.analysis.operators import product
from padopt.analysis.run import analyse
from padopt.analysis.size_errors import has_sound_structure, pads_to_blame
from padopt.explain import pads
from padopt.explain.data import Call, Explanation, IndexRange, LineNote, Regrouped
from padopt.ir import Operation
from padopt.ir.operation import FAULTY
from padopt.ir.types import INDEX, VectorType
from padopt.linter.formulas import formula, name_of
from padopt.linter.proofs import describe, ops_by_offset, sentence
from padopt.linter.rules import (
    data_race,
    division_by_zero,
    escaping_stack_buffer,
    invalid_free,
    invalid_size,
    invalid_step,
    negative_padding,
    out_of_bounds,
    oversized_shift,
    shape_mismatch,
    uninitialized_read,
    use_after_free,
    vector_out_of_bounds,
    vector_overhang,
    wrong_pad_value,
)
from padopt.meaning import meaning_of
from padopt.meaning.steps import (
    Contraction,
    Insert,
    Load,
    Pad,
    Reshape,
    Slice,
    Store,
    Structure,
    Transfer,
    Windowed,
)
from padopt.project.snippets import read_document
from padopt.schema import Registry
from padopt.syntax.recovery import read_tolerantly
from padopt.text.diagnostics import Diagnostic
from padopt.text.source import Source, to_readable
from padopt.verify.tolerant import verify_tolerantly

_RULES = (
    *(negative_padding, shape_mismatch, out_of_bounds, invalid_size, invalid_step),
    *(vector_out_of_bounds, vector_overhang, division_by_zero, oversized_shift),
    *(use_after_free, invalid_free, escaping_stack_buffer, data_race, uninitialized_read),
)
_MESSAGES = {kind: message for rule in _RULES for kind, message in rule.MESSAGES.items()}


def explain(source: Source, registry: Registry, line: int | None = None) -> list[Explanation]:
    """An entry for each op under each chain of calls, and for each error in reading the file."""
    document = read_document(source)
    entries: list[Explanation] = []
    for chunk in document.chunks:
        reading = read_tolerantly(chunk, registry, document.is_fragment(chunk), document.own_ops)
        errors = reading.diagnostics + verify_tolerantly(reading, registry)
        operations = list(reading.module.walk())
        wanted = operations[1:] if line is None else _ops_at(operations[1:], source, line)
        entries += _Describer(source, analyse(operations, set(wanted))).entries(wanted)
        ops = ops_by_offset(wanted)
        shown = [
            e for e in errors if line in (None, source.position(e.offset)[0]) or e.offset in ops
        ]
        entries += _invalid(source, operations, [(each, ops.get(each.offset)) for each in shown])
    return sorted(entries, key=lambda entry: (entry["line"], entry["column"], len(entry["calls"])))


def _ops_at(operations: Sequence[Operation], source: Source, line: int) -> list[Operation]:
    """Those whose name is on the line, or else the innermost one to explain that spans it."""
    named = [op for op in operations if source.position(op.offset)[0] == line]
    if any(op.faulty or _is_explained(op) for op in named):
        return named
    spanning = [
        op
        for op in operations
        if (op.faulty or _is_explained(op))
        and source.position(op.start)[0] <= line <= source.position(op.end - 1)[0]
    ]
    return named + spanning[-1:]


def _is_explained(op: Operation) -> bool:
    match meaning_of(op):
        case [Slice() | Insert()]:
            return not isinstance(op.operands[0].type, VectorType)
        case [Pad() | Windowed() | Structure() | Contraction() | Reshape(), *_] | [
            Load() | Store() | Transfer()
        ]:
            return True
    if op.name in ("vector.extract", "vector.insert"):
        return any(each.type is INDEX for each in op.operands[1:])
    return op.is_understood and op.name.endswith(("atomic_rmw", ".select_and_scatter"))


def _invalid(
    source: Source,
    operations: Sequence[Operation],
    errors: Sequence[tuple[Diagnostic, Operation | None]],
) -> Iterator[Explanation]:
    """An op that is wrong only in its sizes is analysed as if the verifier had passed it."""
    examined = {
        op for e, op in errors if op and op.doubts == FAULTY and has_sound_structure(e.message)
    }
    for each in examined:
        each.doubts = 0
    facts = analyse(operations, examined) if examined else Facts()
    describer = _Describer(source, facts)
    for error, op in errors:
        visits = facts.visits.get(op) if op else None
        if op and visits:
            entry = describer.entry(op, visits[0])
            if entry["message"]:
                entry["notes"].insert(0, LineNote(line=entry["line"], message=entry["message"]))
        else:
            entry = describer.blank(error.offset, op, "invalid")
            entry["padding"] = pads.written_padding(op) if op else []
        blamed = pads_to_blame(op, error.message) if op else []
        notes = describer.notes((describe(pad), pad.op.offset) for pad in blamed)
        entry["notes"] += [note for note in notes if note not in entry["notes"]]
        entry["verdict"], entry["message"] = "invalid", to_readable(error.message)
        yield entry


class _Describer:
    def __init__(self, source: Source, facts: Facts) -> None:
        self._source = source
        self._facts = facts
        self._readers = pads.Readers(facts.trail)
        warnings = *wrong_pad_value.diagnostics(facts), *uninitialized_read.diagnostics(facts)
        self._warnings = {each.offset: each for each in warnings}

    def entries(self, operations: Iterable[Operation]) -> Iterator[Explanation]:
        for op in operations:
            visits, is_explained = self._facts.visits.get(op, ()), _is_explained(op)
            if not visits and is_explained and not op.doubts:
                yield self.blank(op.offset, op, "unreached")
            yield from (self.entry(op, each) for each in visits if each.violation or is_explained)

    def blank(self, offset: int, op: Operation | None, verdict: str) -> Explanation:
        line, column = self._source.position(offset)
        return Explanation(
            line=line,
            column=column,
            op=to_readable(op.name) if op else None,
            calls=[],
            verdict=verdict,
            message=None,
            witness={},
            warnings=[],
            notes=[],
            padding=[],
            pad_value=None,
            unread=[],
            windows=[],
            loops=[],
            ranges=[],
            regroupings=[],
        )

    def notes(self, notes: Iterable[tuple[str, int]]) -> list[LineNote]:
        return [
            LineNote(line=self._line(offset), message=to_readable(text)) for text, offset in notes
        ]

    def _line(self, offset: int) -> int:
        return self._source.position(offset)[0]

    def entry(self, op: Operation, visit: Visit) -> Explanation:
        entry = self.blank(op.offset, op, visit.verdict.name.lower())
        entry["calls"] = [
            Call(line=self._line(call.offset), callee=to_readable(str(call.attributes["callee"])))
            for call in visit.frame.calls()
        ]
        if violation := visit.violation:
            entry["message"] = self._tell(entry, violation)
            entry["witness"] = {name_of(subject): number for subject, number in violation.witness}
        if visit.warning:
            entry["warnings"].append(self._tell(entry, visit.warning))
        entry["pad_value"] = pads.pad_value(op, visit.frame)
        if (op.start < op.end) and (warning := self._warnings.get(op.offset)):
            entry["warnings"].append(to_readable(warning.message))
            entry["notes"] += self.notes((note.message, note.offset) for note in warning.notes)
        entry["padding"] = pads.padding(visit.padding)
        entry["unread"] = self._readers.unread(op, visit.frame)
        entry["windows"] = pads.windows(visit.windows)
        entry["loops"] = list(map(formula, visit.loop_sizes))
        entry["ranges"] = [_index_range(extent, visit) for extent in visit.extents]
        entry["regroupings"] = [_regrouped(row, visit) for row in visit.regroupings]
        return entry

    def _tell(self, entry: Explanation, violation: Violation) -> str:
        """Add its notes to the entry, and return its message."""
        entry["notes"] += self.notes((describe(each), each.op.offset) for each in violation.origins)
        return to_readable(sentence(violation, _MESSAGES))


def _index_range(extent: IndexSpan, visit: Visit) -> IndexRange:
    # A violation that didn't stand leaves the op's verdict unknown.
    verdict = extent.verdict if visit.warning else min(extent.verdict, visit.verdict)
    return IndexRange(
        operand=to_readable(extent.operand.name or "%?"),
        dim=extent.dim,
        first=formula(extent.first),
        last=formula(extent.last),
        min=extent.least,
        max=extent.most,
        size=formula(extent.size),
        verdict=verdict.name.lower(),
    )


def _regrouped(row: Regrouping, visit: Visit) -> Regrouped:
    return Regrouped(
        source=list(map(formula, row.source)),
        result=list(map(formula, row.result)),
        source_count=formula(product(row.source)),
        result_count=formula(product(row.result)),
        verdict=min(row.verdict, visit.verdict).name.lower(),
    )
