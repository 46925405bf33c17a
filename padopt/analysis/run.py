"""The analysis of one module."""

from collections.abc import Container, Sequence
from functools import lru_cache
from importlib import import_module

from padopt.analysis.facts import WARNINGS, Facts, Kind, Site, Verdict, Violation
from padopt.analysis.ops.calls import Calls
from padopt.analysis.ops.regions import visit_unknown
from padopt.analysis.paths import ALWAYS
from padopt.analysis.state import Handler, State, Watcher
from padopt.dialects.shared.padding import HLO_PADS, PAD_OPS
from padopt.ir import Operation

_MODULES = {
    "affine": ("affine", "accesses", "conditionals", "loops"),
    "arith": ("integers",),
    "bufferization": ("shapes",),
    "builtin": ("regions",),
    "cf": ("regions",),
    "chlo": ("stablehlo",),
    "func": ("regions",),
    "index": ("integers",),
    "linalg": ("structured", "packing", "pads"),
    "math": ("integers",),
    "memref": ("shapes", "reshapes", "views", "accesses", "regions"),
    "scf": ("conditionals", "loops", "regions"),
    "stablehlo": ("stablehlo_pads", "stablehlo_slices", "stablehlo"),
    "tensor": ("shapes", "reshapes", "accesses", "pads", "loops"),
    "tosa": ("tosa", "tosa_shapes", "pads", "conditionals"),
    "vector": ("vectors",),
}
"""Where in `ops` each dialect's `HANDLERS` are. The key `dialect.*` serves its remaining ops."""

# Many tests of a project's own dialects have no other built-in op, and so need no walk.
_NEVER_WRONG = {"builtin.module", "func.func", "func.call", "func.return", "arith.constant"}

_PADDING = {*PAD_OPS, *HLO_PADS, "vector.transfer_read"}

_OUTSIDE = {
    *(Kind.INDEX, Kind.SLICE, Kind.EMPTY_SLICE, Kind.MAPPED_INDEX, Kind.LOOP_SIZES),
    *(Kind.TOSA_SLICE, Kind.CLAIMED_LANES, Kind.LANES, Kind.POSITION),
}


_UNTIMELY = (Kind.USE_AFTER_FREE, Kind.WRITE_RACE, Kind.READ_RACE, Kind.OVERLAP)


@lru_cache(maxsize=1024)
def _handler_for(name: str) -> Handler | None:
    """Imports only the handlers that a module needs."""
    dialect = name.partition(".")[0]
    modules = [import_module(f"padopt.analysis.ops.{m}") for m in _MODULES.get(dialect, ())]
    found = (m.HANDLERS.get(key) for key in (name, f"{dialect}.*") for m in modules)
    return next(filter(None, found), None)


class _Handlers(dict[str, Handler | None]):
    def __missing__(self, name: str) -> Handler | None:
        self[name] = _handler_for(name)
        return self[name]


class _Trail(Watcher):
    def see(self, state: State, op: Operation) -> None:
        state.facts.trail.append(Site(op, state.frame, state.path))


def analyse(
    operations: Sequence[Operation],
    detailed: Container[Operation] = (),
    watcher: Watcher | None = None,
) -> Facts:
    """`operations` is a walk of a verified module. Those in `detailed` get their `visits`.

    The walk recurses into regions and calls, so run it under `limits.deep_stack`.
    """
    definitions = [each for each in {op.definition for op in operations} if each]
    if not (detailed or watcher) and all(d.learned or d.name in _NEVER_WRONG for d in definitions):
        return Facts()
    calls = Calls(operations)
    state = State(_Handlers(calls.handlers()), visit_unknown, len(operations), detailed)
    state.watchers = {type(watcher): watcher} if watcher else {}
    state.external_calls = calls.external
    if any(each.name in _PADDING for each in definitions):
        state.watcher(_Trail)
    if any(each.effects and each.effects.frees for each in definitions):
        from padopt.analysis.lifetimes import Lifetimes

        state.watcher(Lifetimes)
    for region in operations[0].regions:
        for block in region.blocks:
            state.walk(block, ALWAYS)
    calls.run_functions(state)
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
