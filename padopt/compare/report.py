"""The verdict on a function, for people and for scripts."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Any

from padopt.compare.verdicts import AGREE, Criteria, FunctionComparison
from padopt.execute.arrays import Array
from padopt.execute.spelling import literal, spell_range, spell_value

_MOST_SPELT = 64


def literals_of(function: FunctionComparison) -> list[str] | None:
    """None if there are too many elements to spell."""
    if function.inputs is None or sum(data.size for data in function.inputs) > _MOST_SPELT:
        return None
    return list(map(literal, function.inputs, function.types))


def repeating(
    command: Sequence[str], function: FunctionComparison, criteria: Criteria, given: Sequence[str]
) -> str:
    """The command with the options that make it show this difference alone.

    Inputs that can't be spelt are found again, since the search is seeded.
    """
    words = [*command, "--entry", function.name]
    for value in given or ([] if function.has_gaps else literals_of(function) or []):
        words += [f"--input={value}"] if value.startswith("-") else ["--input", value]
    for name, default in Criteria._field_defaults.items():
        if name != "inputs" and getattr(criteria, name) != default:
            words += [f"--{name.replace('_', '-')}", str(getattr(criteria, name))]
    return shlex.join(words)


def lines_of(function: FunctionComparison, repeat: str | None, suffix: str = "") -> Iterator[str]:
    joint = " " if function.verdict == AGREE else ": "
    yield f"@{function.name}{suffix}: {function.verdict}{joint}{function.reason}"
    for detail in _details(function, repeat):
        yield from (f"  {line}" for line in detail.split("\n"))


def _details(function: FunctionComparison, repeat: str | None) -> Iterator[str]:
    for number, (data, type_) in enumerate(
        zip(function.inputs or (), function.types, strict=False)
    ):
        if data.size > _MOST_SPELT:
            yield spell_range(f"input {number}", data, type_)
        else:
            yield spell_value(f"input {number}", Array(data), type_)
    if found := function.difference:
        element = f"{found.what} at {list(found.position)}" if found.position else found.what
        yield f"{element} was {found.before}, and is now {found.after}"
        if found.total > 1:
            verb = "differs" if found.differing == 1 else "differ"
            yield f"{found.differing:,} of {found.total:,} elements {verb}, {found.where}"
        yield from (f"  {row}" for row in found.picture)
    yield from map(str, function.places)
    if repeat:
        yield f"to repeat: {repeat}"


def as_data(function: FunctionComparison, repeat: str | None) -> dict[str, Any]:
    return {
        "name": function.name,
        "verdict": function.verdict,
        "reason": function.reason,
        "runs": function.runs,
        "inputs": literals_of(function),
        "difference": function.difference and function.difference._asdict(),
        "places": [place._asdict() for place in function.places],
        "repeat": repeat,
    }
