"""The verdict on one function."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from padopt.compare import pictures
from padopt.compare.observations import (
    Tolerance,
    differing,
    epsilon_of,
    first_printed_difference,
    has_fast_math,
    is_float,
    is_informative,
    precise,
)
from padopt.compare.search import NUMBER, Space, Trial, landmarks_of, repair
from padopt.compare.sides import Run, Side
from padopt.compare.signatures import Pair, Signatures
from padopt.compare.verdicts import (
    AGREE,
    DIFFER,
    UNKNOWN,
    Criteria,
    Difference,
    FunctionComparison,
    Place,
)
from padopt.execute.arguments import arguments_for
from padopt.execute.arrays import Array, spell_shape
from padopt.execute.calls import Outcome
from padopt.execute.inputs import Style
from padopt.execute.numbers import Data
from padopt.execute.settings import Settings
from padopt.execute.spelling import spell_element
from padopt.execute.stops import Exhausted, Stop, Trap
from padopt.ir import Operation

# Effort is counted in steps and not in seconds, so that a verdict is the same on every machine.
_STEPS_TO_SPEND = 40_000
_STEPS_TO_SEARCH = 400_000
_STEPS_PER_RUN = 60
_LEAST_RUNS, _RUNS, _RUNS_ON_INTEGERS = 3, 16, 64
_FIRST_LIMITS = {"max_steps": 100_000, "max_memory": 1 << 28}
_NOISE_RUNS, _NOISE_MARGIN = 2, 16


class Case(NamedTuple):
    """Inputs, and the first program's run on them, which ended."""

    inputs: list[Data]
    settings: Settings
    run: Run
    outcome: Outcome
    trial: Trial | None = None


class Failure(NamedTuple):
    """What the second run did wrong: `stop`, or `mask` over the elements of `pair`."""

    reason: str
    stop: Stop | None = None
    pair: Pair | None = None
    mask: Data | None = None


class Undecided(Exception):
    def __init__(self, reason: str, places: Sequence[Place] = ()) -> None:
        super().__init__(reason)
        self.places = tuple(places)


class Contest:
    """Both functions have been prepared. Raises `Unlike` if their signatures don't correspond."""

    def __init__(
        self, sides: Sequence[Side], functions: Sequence[Operation], criteria: Criteria
    ) -> None:
        self._before, self._after = sides
        self._old, self._new = functions
        self._criteria = criteria
        self._signatures = Signatures(*functions)
        old_ops, new_ops = (
            list(s.program.reachable(f)) for s, f in zip(sides, functions, strict=True)
        )
        self._epsilon = epsilon_of(old_ops)
        self._is_fast = has_fast_math(old_ops)
        self._space = Space(
            self._signatures.types,
            self._signatures.shapes(),
            landmarks_of(old_ops + new_ops),
            self._signatures.are_equal,
        )
        self._settings = Settings(criteria.seed, criteria.max_steps, criteria.max_memory)
        self._spent = 0
        self._allowed = _STEPS_TO_SEARCH
        self._obstacle: Stop | None = None

    def decide(self, name: str) -> FunctionComparison:
        runs = 0
        try:
            with np.errstate(all="ignore"):
                for case in self._cases():
                    if failure := self._failure(case):
                        return self._explain(name, runs, *self._shrink(case, failure))
                    runs += 1
            if not runs:
                raise self._why_no_run()
        except Undecided as doubt:
            return FunctionComparison(name, UNKNOWN, str(doubt), runs, places=doubt.places)
        return FunctionComparison(name, AGREE, f"on {runs} run{'s' * (runs != 1)}", runs)

    def _why_no_run(self) -> Undecided:
        if self._obstacle is None:
            return Undecided("BEFORE gave only NaN or undefined elements, or none")
        what = "traps" if isinstance(self._obstacle, Trap) else "can't finish"
        inputs = (
            "the given inputs"
            if self._criteria.inputs is not None
            else "every input that was tried"
        )
        return Undecided(
            f"no valid input: BEFORE {what} on {inputs}", self._before.places(self._obstacle)
        )

    # Finding cases

    def _run(self, side: Side, inputs: Sequence[Data], settings: Settings) -> Run:
        run = side.run(self._old if side is self._before else self._new, inputs, settings)
        self._spent += run.steps + _STEPS_PER_RUN + (sum(data.size for data in inputs) >> 8)
        return run

    def _case(
        self, inputs: list[Data], settings: Settings, run: Run, trial: Trial | None = None
    ) -> Case | None:
        """None unless the run shows something."""
        if isinstance(outcome := run.outcome, Stop):
            self._obstacle = self._obstacle or outcome
            return None
        shown = [is_informative(result) for result in outcome.results]
        for position, contents in outcome.memrefs.items():
            changed = differing(Array(inputs[position]), contents, Tolerance(0))
            shown.append(is_informative(contents)[changed])
        if not any(each.size for each in shown):
            shown = [is_informative(contents) for contents in outcome.memrefs.values()]
        is_telling = bool(run.printed) or any(each.any() for each in shown)
        return Case(inputs, settings, run, outcome, trial) if is_telling else None

    def _settings_for(self, trial: Trial) -> Settings:
        return self._settings._replace(slack=self._space.has_slack(trial))

    def _repaired(self, start: Trial, limits: dict[str, int]) -> Case | None:
        def attempt(trial: Trial) -> Run | None:
            if self._spent > self._allowed and trial is not start:
                return None
            settings = self._settings_for(trial)
            least: dict[str, Any] = {n: min(getattr(settings, n), k) for n, k in limits.items()}
            return self._run(self._before, self._space.inputs(trial), settings._replace(**least))

        found = repair(self._space, start, self._old, attempt)
        if found is None:
            return None
        trial, run = found
        return self._case(self._space.inputs(trial), self._settings_for(trial), run, trial)

    def _cases(self) -> Iterator[Case]:
        given, space = self._criteria.inputs, self._space
        if given is not None or not self._signatures.types:
            inputs = arguments_for(self._old, given or [])
            if case := self._case(
                inputs, self._settings, self._run(self._before, inputs, self._settings)
            ):
                yield case
            return
        most = _RUNS_ON_INTEGERS if space.has(NUMBER) else _RUNS
        limits = dict(_FIRST_LIMITS) if space.knobs else {}
        valid: list[Trial] = []
        for start in islice(space.starts(self._criteria.seed), most):
            self._allowed = self._spent + _STEPS_TO_SEARCH // (8 if valid else 4)
            case = self._repaired(start, limits)
            if case is None and not valid and isinstance(self._obstacle, Exhausted):
                if not limits:
                    return
                self._obstacle, limits = None, {}
                case = self._repaired(start, limits)
            if case is None and valid:  # other data, at least, on sizes that are known to fit
                self._allowed = 0
                case = self._repaired(start._replace(numbers=valid[-1].numbers), limits)
            if case is not None and case.trial is not None:
                if not valid and space.knobs:
                    limits = (
                        _FIRST_LIMITS
                        | {"max_steps": _FIRST_LIMITS["max_steps"] + 50 * case.run.steps}
                        if limits
                        else {}
                    )
                valid.append(case.trial)
                yield case
            least = _LEAST_RUNS + bool(space.knobs)
            if self._spent > (
                _STEPS_TO_SPEND
                if len(valid) >= least
                else _STEPS_TO_SEARCH + sum(1 for _ in valid) * self._criteria.max_steps
            ):
                return

    # Comparing

    def _tolerance(self, case: Case, run: Run) -> Tolerance:
        rtol, atol = self._criteria.rtol, self._criteria.atol
        if rtol is not None or atol is not None:
            return Tolerance(rtol or 0, atol or 0)
        terms = max(case.run.longest_sum, run.longest_sum)
        # Rounding errors mostly cancel. But in a small float, a long sum stops growing.
        growth = terms**0.5 + terms**2 * self._epsilon / 4
        if case.trial is not None and case.trial.style is Style.UNITS:
            growth = min(growth, terms**0.5)
        return Tolerance(max(self._epsilon**0.6, self._epsilon * growth), None, self._is_fast)

    def _failure(self, case: Case) -> Failure | None:
        inputs = self._signatures.inputs_after(case.inputs, case.outcome)
        run = self._run(self._after, inputs, case.settings)
        if isinstance(run.outcome, Trap):
            return Failure("AFTER traps where BEFORE doesn't", run.outcome)
        if isinstance(run.outcome, Stop):
            raise Undecided("AFTER can't finish", self._after.places(run.outcome))
        tolerance = self._tolerance(case, run)
        if lines := first_printed_difference(case.run.printed, run.printed, tolerance):
            return Failure("line {} of the printed output was {!r}, and is now {!r}".format(*lines))
        failures = []
        for pairs in self._signatures.pairings(case.outcome, run.outcome):
            found = (
                self._pair_failure(case, number, pair, tolerance)
                for number, pair in enumerate(pairs)
            )
            if (failure := next(filter(None, found), None)) is None:
                return None
            failures.append(failure)
        return failures[0]

    def _pair_failure(
        self, case: Case, number: int, pair: Pair, tolerance: Tolerance
    ) -> Failure | None:
        what, before, after = pair
        if after is None:
            return Failure(f"AFTER frees {what}")
        if before.shape != after.shape:
            shapes = map(spell_shape, (before.shape, after.shape))
            return Failure("{} had the shape {}, and now has {}".format(what, *shapes))
        mask = differing(before, after, tolerance)
        if mask.any() and self._epsilon and tolerance.absolute is None and is_float(before.data):
            mask = differing(before, after, tolerance, self._noise(case, number, before))
        return Failure(f"{what} differs", None, pair, mask) if mask.any() else None

    def _noise(self, case: Case, number: int, shown: Array) -> Data:
        """How far each element moves when the inputs move by a rounding error.

        Where sums cancel, that is far more than the element's own precision.
        """
        random, noise = np.random.default_rng(0), np.zeros(shown.shape)
        for _ in range(_NOISE_RUNS):
            nudged = [
                _nudged(data, self._epsilon, random) if is_float(data) else data
                for data in case.inputs
            ]
            outcome = self._run(self._before, nudged, case.settings).outcome
            if isinstance(outcome, Outcome):
                others = [*outcome.results, *outcome.memrefs.values()][number : number + 1]
                for other in others if others and others[0].shape == shown.shape else ():
                    moved = abs(precise(other.data) - precise(shown.data))
                    noise = np.fmax(noise, np.where(np.isfinite(moved), moved, 0))
        # A jump is no rounding error: exact data sits on ties, and those must break alike.
        largest = max(
            [float(np.nanmax(abs(precise(d)), initial=1)) for d in case.inputs if is_float(d)],
            default=1,
        )
        limit = self._epsilon**0.5 * largest / _NOISE_MARGIN
        is_exact = case.trial is not None and case.trial.style is not Style.FINE
        smooth = np.where(noise <= limit + self._epsilon**0.4 * abs(precise(shown.data)), noise, 0)
        return _NOISE_MARGIN * (
            (smooth if is_exact else noise) + (np.median(smooth) if smooth.size else 0)
        )

    # Reporting

    def _shrink(self, case: Case, failure: Failure) -> tuple[Case, Failure]:
        deadline, self._allowed = self._spent + _STEPS_TO_SPEND, 0
        while case.trial is not None:
            for trial in self._space.smaller(case.trial):
                if self._spent > deadline:
                    return case, failure
                smaller = self._repaired(trial, _FIRST_LIMITS)
                try:
                    found = smaller and self._failure(smaller)
                except Undecided:
                    continue
                if smaller and found:
                    case, failure = smaller, found
                    break
            else:
                break
        return case, failure

    def _explain(self, name: str, runs: int, case: Case, failure: Failure) -> FunctionComparison:
        verdict = FunctionComparison(name, DIFFER, failure.reason, runs, tuple(case.inputs))
        if case.settings.slack:
            verdict = verdict._replace(
                reason=f"{failure.reason}, on memrefs with gaps in their layout"
            )
        if failure.stop is not None:
            return verdict._replace(places=self._after.places(failure.stop))
        if failure.pair is None or failure.pair.after is None or failure.mask is None:
            return verdict
        what, before, after = failure.pair.what, failure.pair.before, failure.pair.after
        position = tuple(np.argwhere(failure.mask)[0].tolist())
        difference = Difference(
            what,
            position,
            spell_element(before, position),
            spell_element(after, position),
            int(failure.mask.sum()),
            failure.mask.size,
            pictures.describe(failure.mask),
            pictures.picture(failure.mask),
        )
        return verdict._replace(difference=difference, places=self._writers(case, what, position))

    def _writers(self, case: Case, what: str, position: tuple[int, ...]) -> tuple[Place, ...]:
        settings = case.settings._replace(traces=True)
        old = self._run(self._before, case.inputs, settings).outcome
        inputs = self._signatures.inputs_after(case.inputs, case.outcome)
        new = self._run(self._after, inputs, settings).outcome
        if isinstance(old, Stop) or isinstance(new, Stop):
            return ()
        pair = next(p for p in next(self._signatures.pairings(old, new)) if p.what == what)
        places = []
        rows = (
            ("BEFORE", self._before, self._old, pair.before),
            ("AFTER", self._after, self._new, pair.after),
        )
        for word, side, function, array in rows:
            mark = int(array.all_marks()[position]) if array else 0
            offset = abs(mark) - 1 if mark else _returned_by(function, what).offset
            deed = "left that element undefined" if mark > 0 else "wrote that element"
            text = f"'{side.name_at(offset)}' {deed}"
            if offset == function.offset:
                text = "that element is an argument's, unchanged"
            places.append(side.place(offset, f"in {word}, {text}"))
        return tuple(places)


def _nudged(data: Data, epsilon: float, random: np.random.Generator) -> Data:
    factors = 1 + epsilon * random.choice((-1, 1), data.shape)
    return np.asarray(precise(data) * factors).astype(data.dtype)


def _returned_by(function: Operation, what: str) -> Operation:
    """The op that makes a scalar result, which no trace marks."""
    returns = [op for op in function.walk() if op.name == "func.return"]
    number = int(what.split()[-1])
    if len(returns) != 1 or not what.startswith("result") or number >= len(returns[0].operands):
        return returns[0] if returns else function
    return returns[0].operands[number].defining_op or function
