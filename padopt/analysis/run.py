"""The analysis of one module."""

from collections.abc import Container, Sequence
from importlib import import_module

from padopt.analysis.facts import WARNINGS, Facts, Kind, Verdict, Violation
from padopt.analysis.lifetimes import Frees
from padopt.analysis.memory import changes_on
from padopt.analysis.ops.calls import Calls
from padopt.analysis.ops.integers import constant
from padopt.analysis.ops.regions import visit_unknown
from padopt.analysis.ops.steps import by_meaning
from padopt.analysis.paths import ALWAYS
from padopt.analysis.state import Handler, State, Watcher
from padopt.analysis.unproved import unproved_accesses
from padopt.ir import Operation
from padopt.ir.operation import Definition

_MODULES = {
    "affine": ("affine", "conditionals", "loops"),
    "builtin": ("regions",),
    "cf": ("regions",),
    "chlo": ("stablehlo",),
    "func": ("regions",),
    "linalg": ("structured", "packing"),
    "memref": ("shapes", "views", "accesses", "regions"),
    "scf": ("conditionals", "loops", "regions"),
    "stablehlo": ("stablehlo",),
    "tensor": ("shapes", "loops"),
    "tosa": ("tosa", "tosa_shapes", "conditionals"),
    "vector": ("vectors",),
}
"""Where in `ops` each dialect's `HANDLERS` are. The key `dialect.*` serves its remaining ops."""

# Many tests of a project's own dialects have no other built-in op, and so need no walk.
_NEVER_WRONG = {"builtin.module", "func.func", "func.call", "func.return"}


_OUTSIDE = {
    *(Kind.INDEX, Kind.SLICE, Kind.EMPTY_SLICE, Kind.MAPPED_INDEX, Kind.LOOP_SIZES),
    *(Kind.TOSA_SLICE, Kind.CLAIMED_LANES, Kind.LANES, Kind.POSITION),
}


_UNTIMELY = (Kind.USE_AFTER_FREE, Kind.WRITE_RACE, Kind.READ_RACE, Kind.OVERLAP)


class _Handlers(dict[Definition, Handler | None]):
    """By the op's name, or else by its meaning. Imports only the handlers that a module needs."""

    def __init__(self, named: dict[str, Handler | None]) -> None:
        self._named = named

    def __missing__(self, row: Definition) -> Handler | None:
        dialect = row.name.partition(".")[0]
        modules = [import_module(f"padopt.analysis.ops.{m}") for m in _MODULES.get(dialect, ())]
        tables = [self._named, *(module.HANDLERS for module in modules)]
        own, usual = (
            next(filter(None, (table.get(key) for table in tables)), None)
            for key in (row.name, f"{dialect}.*")
        )
        if not own and row.meaning:
            own = by_meaning(usual or visit_unknown)
        self[row] = own or (constant if row.constant else usual)
        return self[row]


def analyse(
    operations: Sequence[Operation],
    detailed: Container[Operation] = (),
    watcher: Watcher | None = None,
) -> Facts:
    """`operations` is a walk of a verified module. Those in `detailed` get their `visits`.

    The walk recurses into regions and calls, so run it under `limits.deep_stack`.
    """
    definitions = [each for each in {op.definition for op in operations} if each]
    if not (detailed or watcher) and all(
        d.learned or d.constant or d.name in _NEVER_WRONG for d in definitions
    ):
        return Facts()
    calls = Calls(operations)
    state = State(_Handlers(calls.handlers()), visit_unknown, len(operations), detailed)
    state.watchers = {type(watcher): watcher} if watcher else {}
    state.external_calls = calls.external
    if any(each.effects and each.effects.frees for each in definitions):
        state.watcher(Frees)
    for region in operations[0].regions:
        for block in region.blocks:
            state.walk(block, ALWAYS)
    calls.run_functions(state)
    state.facts.changes = changes_on(state.facts.trail)
    for op, frame, _ in unproved_accesses(state.facts):
        state.doubted.add(op)
        with state.back_in(frame):
            state.note_doubt(op)
    for op in state.doubted.intersection(state.facts.accesses):
        state.facts.accesses[op] = Verdict.UNKNOWN
    state.facts.violations = _standing_violations(state)
    return state.facts


def _standing_violations(state: State) -> list[Violation]:
    """For each op, the error and the warning that need the fewest calls."""
    best: dict[tuple[Operation, bool], Violation] = {}
    for suspicion in state.suspicions:
        violation, visit = suspicion.violation, suspicion.visit
        is_warning = violation.kind in WARNINGS
        rival = best.get((violation.op, is_warning))
        if rival is None or len(violation.calls) < len(rival.calls):
            best[violation.op, is_warning] = violation
        if visit and is_warning:
            visit.warning = visit.warning or violation
        elif visit and not visit.violation:
            visit.verdict, visit.violation = Verdict.WRONG, violation
        is_access = violation.op in state.facts.accesses
        if violation.kind in _OUTSIDE or (is_access and violation.kind in _UNTIMELY):
            state.facts.accesses[violation.op] = Verdict.WRONG
    return list(best.values())
