"""Turns the analysis's violations into diagnostics, for the rules that rest on it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from padopt.analysis.facts import Facts, Kind, Origin, PaddedDim, Role, Verdict, Violation
from padopt.analysis.run import analyse
from padopt.analysis.size_errors import pads_to_blame
from padopt.analysis.terms import Subject
from padopt.ir import Operation, Value
from padopt.linter.formulas import formula, name_of
from padopt.linter.rule import Context
from padopt.meaning import sole_step
from padopt.meaning.steps import Cast, Pad
from padopt.text.diagnostics import Diagnostic

Messages = Mapping[Kind, str | Callable[[Violation], str]]
"""A template for each kind of violation, or a function that makes one.

Its fields are the violation's numbers, but `operand`, `other` and `side` are names.
"""

_ACCESSES = {
    Verdict.SAFE: "accesses proved safe",
    Verdict.WRONG: "accesses proved wrong",
    Verdict.UNKNOWN: "accesses unknown",
}
_WITHOUT_ISL = "checks left unknown because islpy is not installed"
_OVER_BUDGET = "checks left unknown because they exceeded the budget"
_ROLES = {
    Role.FREE: "{} is freed here",
    Role.EARLIER_FREE: "{} is freed here, in an earlier iteration",
    Role.LOOP: "the iterations of this loop run in any order",
    Role.RIVAL: "the other access is here",
}
_MOST_CALLS = 8
_LONGEST_TYPE = 80


def findings(context: Context, messages: Messages) -> Iterator[Diagnostic]:
    """A diagnostic for each violation of a kind that has a message."""
    for violation in facts_of(context).violations:
        if violation.kind in messages:
            diagnostic = Diagnostic(sentence(violation, messages), violation.op.offset)
            for text, op in _notes(violation):
                diagnostic.note(text, op.offset)
            yield diagnostic


def with_size_notes(context: Context, errors: list[Diagnostic]) -> list[Diagnostic]:
    """The verifier's errors, each with a note at any pad that made a size which it is about."""
    ops = ops_by_offset(context.operations) if errors else {}
    for error in errors:
        for pad in pads_to_blame(ops[error.offset], error.message) if error.offset in ops else ():
            error.note(describe(pad), pad.op.offset)
    return errors


def ops_by_offset(operations: Sequence[Operation]) -> dict[int, Operation]:
    """An op shares its offset with those in a body that its custom form leaves unwritten."""
    return {op.offset: op for op in reversed(operations) if op.parent}


def facts_of(context: Context) -> Facts:
    return context.shared(_facts)


def _facts(context: Context) -> Facts:
    facts = analyse(context.operations)
    counts = Counter(facts.accesses.values())
    context.statistics.update({label: counts[verdict] for verdict, label in _ACCESSES.items()})
    limited = {_WITHOUT_ISL: facts.checks_without_isl, _OVER_BUDGET: facts.checks_over_budget}
    context.statistics.update({label: count for label, count in limited.items() if count})
    return facts


def sentence(violation: Violation, messages: Messages) -> str:
    numbers, message = violation.numbers, messages[violation.kind]
    fields: dict[str, int | str] = {**numbers, "side": "high" if numbers.get("side") else "low"}
    for role in numbers.keys() & {"operand", "other"}:
        fields[role] = violation.op.operands[numbers[role]].name or f"operand {numbers[role]}"
    text = (message if isinstance(message, str) else message(violation)).format_map(fields)
    named = {
        value
        for each in violation.origins
        if each.role is Role.LOOP
        for value in each.op.body.arguments
    }
    point = ", ".join(
        f"{name_of(at)} = {n}" for at, n in violation.witness if at.value not in named
    )
    return f"at {point} {text}" if point else text


def _name(value: Value) -> str:
    return name_of(Subject(value))


def _notes(violation: Violation) -> Iterator[tuple[str, Operation]]:
    if violation.is_example:
        yield "these values are an example: it fails for all inputs that get here", violation.op
    for origin in violation.origins:
        yield describe(origin), origin.op
    for call in violation.calls[:_MOST_CALLS]:
        yield f"in this call to {call.attributes['callee']}", call


def _padded_sum(row: PaddedDim) -> str:
    between = [] if row.interior == 0 else [row.result - row.low - row.size - row.high]
    parts = [str(formula(part)) for part in (row.low, row.size, *between, row.high)]
    return f"{' + '.join(parts)} = {formula(row.result)}"


def describe(origin: Origin) -> str:
    op, name = origin.op, _name(origin.value)
    if origin.role in _ROLES:
        return _ROLES[origin.role].format(name)
    if origin.number is not None:
        return f"{name} is the constant {origin.number}"
    if sole_step(op, Pad):
        sums = [
            f"dimension {dim} to {_padded_sum(row)}"
            for dim, row in enumerate(origin.padding)
            if (row.low, row.high, row.interior) != (0, 0, 0)
        ]
        return f"{name} is padded here" + f": {', '.join(sums)}" * bool(sums)
    if op.name == "func.call":
        return f"{name} is returned by this call to {op.attributes['callee']}"
    if sole_step(op, Cast):
        source = str(op.operands[0].type)
        return (
            f"{name} is cast from '{source}'"
            if len(source) <= _LONGEST_TYPE
            else f"{name} is cast here"
        )
    return f"{name} is created here"
