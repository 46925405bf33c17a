"""Turns the analysis's violations into diagnostics, for the rules that rest on it."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from padopt.analysis.facts import Facts, Kind, Origin, Verdict, Violation
from padopt.analysis.run import analyse
from padopt.analysis.terms import Subject
from padopt.ir import Operation, Value
from padopt.lint.rule import Context
from padopt.text.diagnostics import Diagnostic

Messages = Mapping[Kind, str | Callable[[dict[str, int]], str]]
"""A template for each kind of violation, or a function that picks one by the numbers.

Its fields are the violation's numbers, but `operand`, `other` and `side` are names.
"""

_ACCESSES = {
    Verdict.SAFE: "accesses proved safe",
    Verdict.WRONG: "accesses proved wrong",
    Verdict.UNKNOWN: "accesses unknown",
}
_WITHOUT_ISL = "checks left unknown because islpy is not installed"
_OVER_BUDGET = "checks left unknown because they exceeded the budget"
_MOST_CALLS = 8
_LONGEST_TYPE = 80


def findings(context: Context, messages: Messages) -> Iterator[Diagnostic]:
    """A diagnostic for each violation of a kind that has a message."""
    for violation in context.shared(_facts).violations:
        if violation.kind in messages:
            diagnostic = Diagnostic(sentence(violation, messages), violation.op.offset)
            for text, op in _notes(violation):
                diagnostic.note(text, op.offset)
            yield diagnostic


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
    text = (message if isinstance(message, str) else message(numbers)).format_map(fields)
    point = ", ".join(f"{name_of(subject)} = {number}" for subject, number in violation.witness)
    return f"at {point} {text}" if point else text


def name_of(subject: Subject) -> str:
    value, dim = subject
    if value is None:
        return "?" if dim is None else f"d{dim}"
    return _name(value) if dim is None else f"dim({_name(value)}, {dim})"


def _name(value: Value) -> str:
    return value.name or "%?"


def _notes(violation: Violation) -> Iterator[tuple[str, Operation]]:
    if violation.is_example:
        yield "these values are an example: it fails for all inputs that get here", violation.op
    for origin in violation.origins:
        yield _describe(origin), origin.op
    for call in violation.calls[:_MOST_CALLS]:
        yield f"in this call to {call.attributes['callee']}", call


def _describe(origin: Origin) -> str:
    op, name = origin.op, _name(origin.value)
    if origin.number is not None:
        return f"{name} is the constant {origin.number}"
    if op.name == "func.call":
        return f"{name} is returned by this call to {op.attributes['callee']}"
    if op.name.endswith(".cast"):
        source = str(op.operands[0].type)
        return (
            f"{name} is cast from '{source}'"
            if len(source) <= _LONGEST_TYPE
            else f"{name} is cast here"
        )
    return f"{name} is created here"
