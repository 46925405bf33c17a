"""The first dump of a pass log at which the program computes something else."""

import re
from collections.abc import Callable, Container, Sequence
from typing import NamedTuple

from padopt.compare.modules import compare_function, compare_modules
from padopt.compare.sides import Side
from padopt.compare.states import States, Unreadable
from padopt.compare.verdicts import AGREE, DIFFER, UNKNOWN, Comparison, Criteria, FunctionComparison

_MOST_TRUSTED = 8


class Bisection(NamedTuple):
    """The last dump that agrees, or -1; and the first that differs, with the `difference`.

    `skipped` says why each dump that was looked at in vain can't be compared, and `ran` counts
    those that were run. `left_out` are the functions that can't be compared even with themselves.
    At each of the `trusted` dumps the elided weights changed, so later ones are compared with it.
    """

    agrees: int
    differs: int | None
    difference: Sequence[FunctionComparison]
    skipped: dict[int, str]
    ran: int
    left_out: Sequence[FunctionComparison]
    trusted: Sequence[int]


class _Judge:
    """Compares dumps with the first state."""

    def __init__(
        self, states: States, first: Side, names: Sequence[str], criteria: Criteria
    ) -> None:
        self._states, self._first, self._names, self._criteria = states, first, names, criteria
        self._known: dict[int, Comparison] = {}
        self._obstacles: dict[str, str] = {}
        self._witness: FunctionComparison | None = None
        self.ran = self.ran_in_vain = 0

    def start_from(self, number: int) -> None:
        self._first = self._states.side(number)
        self._known.clear()

    def __call__(self, number: int) -> Comparison:
        texts = tuple([piece.text for piece in self._states.parts(number)])
        # Reading a dump takes longer than running it, and most passes change nothing.
        if (key := hash(texts)) not in self._known:
            self._known[key] = Comparison(tuple(self._compare(number, texts)))
        return self._known[key]

    def _compare(self, number: int, texts: Sequence[str]) -> list[FunctionComparison]:
        for name, reason in self._obstacles.items():
            if len(texts) == 1 and f" {name} " in texts[0]:
                return [FunctionComparison("", UNKNOWN, reason)]
        try:
            side = self._states.side(number)
        except Unreadable as error:
            line, _ = error.source.position(error.fault.diagnostic.offset)
            return [FunctionComparison("", UNKNOWN, f"line {line} can't be read: {error}")]
        verdicts = [self._compare_one(side, name) for name in self._names]
        for verdict in verdicts:
            if verdict.verdict == DIFFER and verdict.inputs is not None:
                self._witness = verdict
            elif verdict.verdict == UNKNOWN and verdict.places:
                self._note_obstacle(verdict.places[0].text)
        stuck = [each for each in verdicts if each.verdict == UNKNOWN]
        has_run = len(stuck) < len(verdicts) or any("can't run" not in e.reason for e in stuck)
        self.ran += has_run
        self.ran_in_vain += has_run and not all(each.is_unpaired for each in stuck)
        return verdicts

    def _note_obstacle(self, text: str) -> None:
        if found := re.match(r"'([\w.]+)' op .*padopt doesn't know what it computes", text):
            self._obstacles[found[1]] = text

    def _compare_one(self, side: Side, name: str) -> FunctionComparison:
        verdict = compare_function(self._first, side, name, self._criteria)
        witness = self._witness
        if verdict.verdict == AGREE and witness and witness.name == name and witness.inputs:
            # Each dump suggests its own inputs, and may miss those that showed the difference.
            criteria = self._criteria._replace(inputs=list(witness.inputs))
            again = compare_function(self._first, side, name, criteria)
            return again if again.verdict == DIFFER else verdict
        return verdict


def bisect(
    states: States,
    count: int,
    entry: str | None,
    criteria: Criteria,
    report: Callable[[int, int], None],
) -> Bisection:
    """Raises `Unreadable` for the first state, and `Fault` if it has no such entry."""
    first = states.side(-1)
    own = compare_modules(first, first, entry, criteria).functions
    names = [function.name for function in own if function.verdict == AGREE]
    left_out = [function for function in own if function.verdict != AGREE]
    judge = _Judge(states, first, names, criteria)
    low, high, probe = -1, count, count - 1 if names else None
    difference: list[FunctionComparison] = []
    skipped: dict[int, str] = {}
    trusted: list[int] = []
    while probe is not None and judge.ran_in_vain <= 2 * count.bit_length():
        report(count - (high - low - 1), count)
        comparison = judge(probe)
        if comparison.verdict == AGREE:
            low = probe
        elif comparison.verdict == DIFFER or any(f.is_unpaired for f in comparison.functions):
            high = probe
            difference = [each for each in comparison.functions if each.verdict == DIFFER]
        else:
            why = next(each for each in comparison.functions if each.verdict == UNKNOWN)
            skipped[probe] = why.places[0].text if why.places else why.reason
        probe = _next_probe(low, high, skipped)
        if probe is None and high < count and not difference and len(trusted) < _MOST_TRUSTED:
            trusted.append(high)
            judge.start_from(high)
            low, high = high, count
            probe = count - 1 if low < count - 1 else None
    differs = high if difference else None
    return Bisection(low, differs, difference, skipped, judge.ran, left_out, trusted)


def _next_probe(low: int, high: int, skipped: Container[int]) -> int | None:
    untried = [number for number in range(low + 1, high) if number not in skipped]
    return untried[len(untried) // 2] if untried else None
