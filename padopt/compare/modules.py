"""The verdict on each function of a module."""

from collections.abc import Callable

from padopt.compare.functions import Contest
from padopt.compare.sides import Side, Subject, is_variable, subjects
from padopt.compare.verdicts import (
    DIFFER,
    UNKNOWN,
    Comparison,
    Criteria,
    FunctionComparison,
    Undecided,
)
from padopt.compare.weights import why_unpaired
from padopt.execute.calls import entry_of, is_public, prepare, signature_of
from padopt.execute.stops import Stop, Unsupported
from padopt.ir import Operation
from padopt.ir.symbols import symbol_name
from padopt.ir.types import ANY_MEMREF_KIND


def _shows_something(side: Side, function: Operation) -> bool:
    type_ = signature_of(function)
    if type_.results or any(isinstance(each, ANY_MEMREF_KIND) for each in type_.inputs):
        return True
    return any(
        op.name == "vector.print"
        or is_variable(op)
        or not op.is_understood
        or (op.name == "func.func" and not op.regions[0].blocks)
        for op in side.program.reachable(function)
    )


def _foreign_ops(module: Operation) -> list[Operation]:
    """Those that may be a function of another dialect, or hold one."""
    ops = [op for region in module.regions for block in region.blocks for op in block.operations]
    inner = [each for op in ops if op.name == "builtin.module" for each in _foreign_ops(op)]
    return inner + [
        op
        for op in ops
        if not op.is_understood
        and (op.regions or op.opaque)
        and not op.name.startswith("transform.")
    ]


def _unknown(name: str, side: Side, word: str, stop: Unsupported) -> FunctionComparison:
    return FunctionComparison(name, UNKNOWN, f"{word} can't run", places=side.places(stop))


def compare_function(
    before: Side, after: Side, name: str, criteria: Criteria
) -> FunctionComparison:
    old, new = (side.functions().get(name) for side in (before, after))
    assert old is not None
    if new is None or not new.regions[0].blocks:
        for op in _foreign_ops(after.program.module)[:1] if new is None else ():
            stop = Unsupported("may be the function, and padopt doesn't know what it computes", op)
            return _unknown(name, after, "AFTER", stop)
        return FunctionComparison(name, DIFFER, "AFTER lacks the function")
    for word, side, function in ("BEFORE", before, old), ("AFTER", after, new):
        try:
            prepare(side.program, function)
        except Unsupported as stop:
            return _unknown(name, side, word, stop)
    both = subjects(Subject(before, old), Subject(after, new))
    try:
        verdict = Contest(*both, criteria).decide(name)
    except Undecided as doubt:
        return FunctionComparison(name, UNKNOWN, str(doubt))
    except Stop as stop:
        return FunctionComparison(
            name, UNKNOWN, "it can't take its inputs", places=before.places(stop)
        )
    if verdict.verdict == DIFFER and (why := why_unpaired(*both)):
        reason = f"the elided weights can't be paired: {why}"
        return FunctionComparison(name, UNKNOWN, reason, is_unpaired=True)
    return verdict


def compare_modules(
    before: Side,
    after: Side,
    entry: str | None,
    criteria: Criteria,
    report: Callable[[int, int], None] = lambda done, total: None,
) -> Comparison:
    """Raises `Fault` if `before` has no such entry."""
    module = before.program.module
    wanted = None if entry is None else entry_of(module, entry)
    chosen = {
        name: function
        for name, function in before.functions().items()
        if (function is wanted if wanted else is_public(function))
    }
    skipped = [
        name
        for name, function in chosen.items()
        if not (function.regions[0].blocks and _shows_something(before, function))
    ]
    verdicts = []
    for done, name in enumerate(chosen):
        report(done, len(chosen))
        if name not in skipped:
            verdicts.append(compare_function(before, after, name, criteria))
    for op in _foreign_ops(module) if wanted is None else ():
        if op.name.endswith("func"):
            stop = Unsupported("can't run: padopt doesn't know what it computes", op)
            verdicts.append(_unknown(symbol_name(op) or op.name, before, "BEFORE", stop))
    return Comparison(tuple(verdicts), tuple(skipped))
