"""The verdict on one function."""

from contextlib import suppress
from typing import NamedTuple

import numpy as np

from padopt.compare import pictures, rounding
from padopt.compare.arithmetic import Arithmetic
from padopt.compare.cases import Case, Cases
from padopt.compare.observations import (
    Tolerance,
    differing,
    first_printed_difference,
)
from padopt.compare.search import Space, landmarks_of
from padopt.compare.sides import Run, Subject
from padopt.compare.signatures import Pair, Signatures
from padopt.compare.verdicts import (
    AGREE,
    DIFFER,
    UNKNOWN,
    Criteria,
    Difference,
    FunctionComparison,
    Place,
    Undecided,
)
from padopt.execute.arrays import Array, spell_shape
from padopt.execute.numbers import Data
from padopt.execute.settings import Latitude, Settings
from padopt.execute.spelling import spell_element
from padopt.execute.stops import Stop, Trap
from padopt.ir import Operation

_WORTH_TRACING = 1_000_000  # steps; finding who wrote an element runs both sides again


class Failure(NamedTuple):
    """What the second run did wrong: `stop`, or `mask` over the elements of `pair`."""

    reason: str
    stop: Stop | None = None
    pair: Pair | None = None
    mask: Data | None = None


class Contest:
    """Both functions have been prepared. Raises `Undecided` if their signatures don't fit."""

    def __init__(self, before: Subject, after: Subject, criteria: Criteria) -> None:
        self._before, self._after, self._criteria = before, after, criteria
        self._signatures = signatures = Signatures(before.function, after.function)
        old_ops, new_ops = before.ops(), after.ops()
        self._arithmetic = arithmetic = Arithmetic(old_ops, new_ops)
        landmarks = landmarks_of(old_ops + new_ops)
        space = Space(
            signatures.types, signatures.shapes(), landmarks, arithmetic, signatures.are_equal
        )
        self._cases = Cases(before, space, criteria, before.has_state() or after.has_state())

    def decide(self, name: str) -> FunctionComparison:
        runs = 0
        try:
            with np.errstate(all="ignore"):
                for case in self._cases:
                    with suppress(*[Undecided] * case.is_extra):
                        if failure := self._failure(case):
                            return self._explain(name, runs, *self._shrink(case, failure))
                        runs += case.counts
            if not runs:
                raise self._cases.why_none()
        except Undecided as doubt:
            return FunctionComparison(name, UNKNOWN, str(doubt), runs, places=doubt.places)
        return FunctionComparison(name, AGREE, f"on {runs} run{'s' * (runs != 1)}", runs)

    # Comparing

    def _run_after(self, case: Case, settings: Settings) -> Run:
        inputs = self._signatures.inputs_after(case.inputs, case.outcome)
        return self._cases.run(self._after, inputs, settings._replace(latitude=Latitude.LENIENT))

    def _tolerance(self, case: Case, run: Run) -> Tolerance:
        rtol, atol = self._criteria.rtol, self._criteria.atol
        if rtol is not None or atol is not None:
            return Tolerance(rtol or 0, atol or 0)
        terms = max(case.run.longest_sum, run.longest_sum)
        return rounding.tolerance_for(
            self._arithmetic, terms, case.inputs, case.trial and case.trial.style
        )

    def _failure(self, case: Case) -> Failure | None:
        run = self._run_after(case, case.settings)
        if isinstance(run.outcome, Trap):
            return Failure("AFTER traps where BEFORE doesn't", run.outcome)
        if isinstance(run.outcome, Stop):
            raise Undecided("AFTER can't finish", self._after.side.places(run.outcome))
        tolerance = self._tolerance(case, run)
        if lines := first_printed_difference(case.run.printed, run.printed, tolerance):
            return Failure("line {} of the printed output was {!r}, and is now {!r}".format(*lines))
        # In text an integer looks like a float, and has had its tolerance.
        if len(case.run.integers) == len(run.integers):
            for old, new in zip(case.run.integers, run.integers, strict=True):
                if old not in (new, "undefined"):
                    return Failure(f"a printed integer was {old}, and is now {new}")
        failures = []
        for pairs in self._signatures.pairings(case.inputs, case.outcome, run.outcome):
            found = (
                self._pair_failure(case, *numbered, tolerance) for numbered in enumerate(pairs)
            )
            if (failure := next(filter(None, found), None)) is None:
                return None
            failures.append(failure)
        return failures[0]

    def _pair_failure(
        self, case: Case, number: int, pair: Pair, tolerance: Tolerance
    ) -> Failure | None:
        def rerun(inputs: list[Data]) -> Array | None:
            outcome = self._cases.run(self._before, inputs, case.settings).outcome
            if isinstance(outcome, Stop):
                return None
            shown = [*outcome.results, *outcome.memrefs.values(), *outcome.variables.values()]
            return shown[number] if number < len(shown) else None

        what, before, after = pair
        if after is None:
            return Failure(f"AFTER frees {what}")
        if before.shape != after.shape:
            shapes = map(spell_shape, (before.shape, after.shape))
            return Failure("{} had the shape {}, and now has {}".format(what, *shapes))
        epsilon = self._arithmetic.epsilon if tolerance.absolute is None else 0
        if epsilon and rounding.is_exact(
            self._arithmetic, case.run.longest_sum, case.inputs, before
        ):
            epsilon, tolerance = 0, tolerance._replace(relative=0)
        mask = differing(before, after, tolerance)
        if mask.any() and epsilon:
            noise = rounding.noise(epsilon, case.inputs, before, rerun)
            mask = differing(before, after, tolerance, noise)
        return Failure(f"{what} has changed", None, pair, mask) if mask.any() else None

    # Reporting

    def _shrink(self, case: Case, failure: Failure) -> tuple[Case, Failure]:
        failures = [failure]

        def fails(smaller: Case) -> bool:
            with suppress(Undecided):
                if found := self._failure(smaller):
                    failures.append(found)
                    return True
            return False

        return self._cases.smallest(case, fails), failures[-1]

    def _explain(self, name: str, runs: int, case: Case, failure: Failure) -> FunctionComparison:
        has_gaps = case.settings.slack
        reason = failure.reason + ", on memrefs with gaps in their layout" * has_gaps
        reason += ", on a second call" * (case.settings.calls > 1)
        types = tuple(self._signatures.types)
        verdict = FunctionComparison(
            name, DIFFER, reason, runs, tuple(case.inputs), types=types, has_gaps=has_gaps
        )
        _, stop, pair, mask = failure
        if stop is not None:
            return verdict._replace(places=self._after.side.places(stop))
        if pair is None or pair.after is None or mask is None:
            return verdict
        position = tuple(np.argwhere(mask)[0].tolist())
        difference = Difference(
            pair.what,
            position,
            spell_element(pair.before, position),
            spell_element(pair.after, position),
            int(mask.sum()),
            mask.size,
            pictures.describe(mask),
            pictures.picture(mask),
        )
        places = self._writers(case, pair.what, position) if case.run.steps < _WORTH_TRACING else ()
        return verdict._replace(difference=difference, places=places)

    def _writers(self, case: Case, what: str, position: tuple[int, ...]) -> tuple[Place, ...]:
        settings = case.settings._replace(traces=True)
        old = self._cases.run(self._before, case.inputs, settings).outcome
        new = self._run_after(case, settings).outcome
        if isinstance(old, Stop) or isinstance(new, Stop):
            return ()
        pair = next(
            p for p in next(self._signatures.pairings(case.inputs, old, new)) if p.what == what
        )
        places = []
        rows = ("BEFORE", self._before, pair.before), ("AFTER", self._after, pair.after)
        for word, (side, function, _), array in rows:
            mark = int(array.all_marks()[position]) if array else 0
            if not mark and not what.startswith("result"):
                places.append(side.place(function.offset, f"in {word}, nothing wrote that element"))
                continue
            offset = abs(mark) - 1 if mark else _returned_by(function, what).offset
            deed = "left that element undefined" if mark > 0 else "wrote that element"
            text = f"'{side.name_at(offset)}' {deed}"
            if (
                0
                <= (argument := offset - function.offset)
                < len(function.regions[0].blocks[0].arguments)
            ):
                offset, text = function.offset, f"that element comes from argument {argument}"
            places.append(side.place(offset, f"in {word}, {text}"))
        return tuple(places)


def _returned_by(function: Operation, what: str) -> Operation:
    """The op that makes a scalar result, which no trace marks."""
    returns = [op for op in function.walk() if op.name == "func.return"]
    number = int(what.split()[-1])
    if len(returns) != 1 or number >= len(returns[0].operands):
        return returns[0] if returns else function
    return returns[0].operands[number].defining_op or function
