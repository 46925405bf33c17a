"""The analysis of one module."""

from collections.abc import Container, Sequence
from importlib import import_module

from padopt.analysis.facts import Facts, Kind, Verdict, Violation
from padopt.analysis.ops.calls import Calls
from padopt.analysis.ops.regions import visit_unknown
from padopt.analysis.paths import ALWAYS
from padopt.analysis.state import Handler, State
from padopt.ir import Operation

_MODULES = {
    "affine": ("affine", "accesses", "conditionals", "loops"),
    "arith": ("integers",),
    "bufferization": ("shapes",),
    "builtin": ("regions",),
    "cf": ("regions",),
    "linalg": ("structured", "packing", "pads"),
    "math": ("integers",),
    "memref": ("shapes", "reshapes", "accesses", "regions"),
    "scf": ("conditionals", "loops", "regions"),
    "tensor": ("shapes", "reshapes", "accesses", "pads", "loops"),
    "tosa": ("tosa", "tosa_shapes", "pads", "conditionals"),
}
"""Where in `ops` each dialect's `HANDLERS` are. The key `dialect.*` serves its remaining ops."""

_OUTSIDE = (Kind.INDEX, Kind.SLICE, Kind.MAPPED_INDEX, Kind.LOOP_SIZES, Kind.TOSA_SLICE)


class _Handlers(dict[str, Handler | None]):
    """Imports only the handlers that a module needs."""

    def __missing__(self, name: str) -> Handler | None:
        dialect = name.partition(".")[0]
        modules = [import_module(f"padopt.analysis.ops.{m}") for m in _MODULES.get(dialect, ())]
        found = (m.HANDLERS.get(key) for key in (name, f"{dialect}.*") for m in modules)
        handler: Handler | None = next(filter(None, found), None)
        self[name] = handler
        return handler


def analyse(operations: Sequence[Operation], detailed: Container[Operation] = ()) -> Facts:
    """`operations` is a walk of a verified module. Those in `detailed` get their `visits`.

    The walk recurses into regions and calls, so run it under `limits.deep_stack`.
    """
    calls = Calls(operations)
    state = State(_Handlers(calls.handlers()), visit_unknown, len(operations), detailed)
    for region in operations[0].regions:
        for block in region.blocks:
            state.walk(block, ALWAYS)
    calls.run_functions(state)
    state.facts.violations = _standing_violations(state)
    return state.facts


def _standing_violations(state: State) -> list[Violation]:
    """For each op, the error and the uninitialized read that need the fewest calls."""
    best: dict[tuple[Operation, bool], Violation] = {}
    for suspicion in state.suspicions:
        if not suspicion.stands:
            continue
        violation, visit = suspicion.violation, suspicion.visit
        is_warning = violation.kind is Kind.UNINITIALIZED
        rival = best.get((violation.op, is_warning))
        if rival is None or len(violation.calls) < len(rival.calls):
            best[violation.op, is_warning] = violation
        if visit and not visit.violation and not is_warning:
            visit.verdict, visit.violation = Verdict.WRONG, violation
        if violation.kind in _OUTSIDE:
            state.facts.accesses[violation.op] = Verdict.WRONG
    return list(best.values())
