"""The inputs that two functions are compared on, and the effort that finding them may take.

Effort is counted in steps and not in seconds, so that a verdict is the same on every machine.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice, takewhile
from typing import NamedTuple

from padopt.compare.observations import Tolerance, differing, is_informative
from padopt.compare.probes import corner_trials
from padopt.compare.search import NUMBER, Space, Trial, repair
from padopt.compare.sides import Run, Subject
from padopt.compare.verdicts import Criteria, Undecided
from padopt.execute.arguments import arguments_for
from padopt.execute.arrays import Array
from padopt.execute.calls import Outcome, check_room_for_inputs, signature_of
from padopt.execute.numbers import Data
from padopt.execute.settings import Latitude, Settings, spell_bytes
from padopt.execute.stops import Exhausted, Stop, Trap

_STEPS_TO_SPEND = 40_000  # once there have been enough runs
_STEPS_TO_SEARCH = 400_000
_STEPS_FOR_ENOUGH_RUNS = 2_000_000
_STEPS_PER_RUN = 60
_LEAST_CORNERS = 6
_BYTES_TO_COMPARE = 32
_LEAST_ATTEMPTS = 4  # to bring indices into range, however large the inputs are
_ENOUGH_RUNS, _RUNS, _RUNS_ON_INTEGERS = 3, 16, 64
_SHORT_RUN, _SMALL_MEMORY = 50_000, 1 << 28


class Case(NamedTuple):
    """Inputs, and the first function's run on them, which ended.

    If one that `is_extra` takes too long, it is dropped. One in which a NaN goes in and only NaNs
    come out may show a difference, but no agreement `counts`.
    """

    inputs: list[Data]
    settings: Settings
    run: Run
    outcome: Outcome
    trial: Trial | None = None
    is_extra: bool = False
    counts: bool = True


def check_room(count: int, criteria: Criteria) -> None:
    """Elements are drawn and compared in the widest types, in several copies."""
    if (size := count * _BYTES_TO_COMPARE) > criteria.max_memory:
        raise Undecided(f"comparing {count:,} elements takes {spell_bytes(size)}; see --max-memory")


def _shows_something(inputs: Sequence[Data], outcome: Outcome) -> bool:
    shown = [is_informative(result) for result in outcome.results]
    for position, contents in outcome.memrefs.items():
        changed = differing(Array(inputs[position]), contents, Tolerance(0))
        shown.append(is_informative(contents)[changed])
    if not any(each.size for each in shown):
        shown = list(map(is_informative, [*outcome.memrefs.values(), *outcome.variables.values()]))
    return any(each.any() for each in shown)


class Cases:
    """Those on which the `reference` is defined and shows something."""

    def __init__(
        self, reference: Subject, space: Space, criteria: Criteria, has_state: bool
    ) -> None:
        self._has_state = has_state
        self._reference, self._space, self._criteria = reference, space, criteria
        self._settings = Settings(
            criteria.seed, criteria.max_steps, criteria.max_memory, latitude=Latitude.STRICT
        )
        self._spent = 0
        self._obstacles: list[Stop] = []

    def run(self, subject: Subject, inputs: Sequence[Data], settings: Settings) -> Run:
        run = subject.run(inputs, settings)
        self._spent += run.steps + _STEPS_PER_RUN + (sum(data.size for data in inputs) >> 8)
        return run

    def __iter__(self) -> Iterator[Case]:
        found: list[Trial] = []
        first, longest_sum = None, 1
        for case in self._ordinary():
            yield case
            first, longest_sum = first or case, max(longest_sum, case.run.longest_sum)
            found += filter(None, [case.trial])
        if first is not None and self._has_state:
            settings = first.settings._replace(calls=2)
            run = self.run(self._reference, first.inputs, settings)
            if again := self._case(first.inputs, settings, run):
                yield again._replace(is_extra=True)
        if first is not None and found:
            yield from self._corners(found, longest_sum > 1, _SHORT_RUN + 4 * first.run.steps)

    def _corners(self, valid: list[Trial], has_sums: bool, limit: int) -> Iterator[Case]:
        each = self._spent // len(valid)
        if each > _STEPS_TO_SEARCH:
            return
        deadline = self._spent + max(_STEPS_TO_SPEND, min(_LEAST_CORNERS * each, _STEPS_TO_SEARCH))
        for trial in corner_trials(self._space, valid, has_sums):
            if self._spent > deadline:
                return
            if case := self._repaired(trial, limit, 1):
                yield case._replace(
                    is_extra=True,
                    settings=case.settings._replace(
                        max_steps=min(case.settings.max_steps, 4 * _SHORT_RUN + 20 * each)
                    ),
                )

    def _ordinary(self) -> Iterator[Case]:
        function, given = self._reference.function, self._criteria.inputs
        if given is not None or not signature_of(function).inputs:
            inputs = arguments_for(function, given or [], self._settings)
            run = self.run(self._reference, inputs, self._settings)
            yield from filter(None, [self._case(inputs, self._settings, run)])
            return
        check_room_for_inputs(function, self._settings)
        check_room(max(self._space.static), self._criteria)
        # A size or an integer may make a run endless, so short runs are looked for first.
        found = self._search(_SHORT_RUN) if self._space.knobs else iter(())
        if (first := next(found, None)) is not None:
            yield first
            yield from found
        elif not self._space.knobs or any(isinstance(s, Exhausted) for s in self._obstacles):
            self._spent, self._obstacles = 0, []
            yield from self._search(None)

    def _search(self, limit: int | None) -> Iterator[Case]:
        space = self._space
        enough = _ENOUGH_RUNS + bool(space.knobs)
        most = _RUNS_ON_INTEGERS if space.has(NUMBER) else _RUNS
        valid: list[Trial] = []
        for start in islice(space.starts(self._criteria.seed), most):
            case = self._repaired(start, limit, _STEPS_TO_SEARCH // (8 if valid else 4))
            if case is None and valid:  # other data, at least, on sizes that are known to fit
                case = self._repaired(start._replace(numbers=valid[-1].numbers), limit, 0)
            if case is not None and case.trial is not None:
                if not valid and space.knobs:
                    limit = _SHORT_RUN + 20 * case.run.steps
                valid.append(case.trial)
                yield case
            allowed = _STEPS_FOR_ENOUGH_RUNS if valid else _STEPS_TO_SEARCH
            if self._spent > (_STEPS_TO_SPEND if len(valid) >= enough else allowed):
                return

    def _repaired(self, start: Trial, limit: int | None, effort: int) -> Case | None:
        deadline, attempts = self._spent + effort, count()
        granted = _LEAST_ATTEMPTS if effort > 0 else 1

        def attempt(trial: Trial) -> Run | None:
            if next(attempts) >= granted and self._spent > deadline:
                return None
            settings = self._settings_for(trial)
            if limit is not None:
                settings = settings._replace(
                    max_steps=min(settings.max_steps, limit),
                    max_memory=min(settings.max_memory, _SMALL_MEMORY + (limit << 10)),
                )
            return self.run(self._reference, self._space.inputs(trial), settings)

        found = repair(self._space, start, self._reference.function, attempt)
        if found is None:
            return None
        trial, run = found
        return self._case(self._space.inputs(trial), self._settings_for(trial), run, trial)

    def _settings_for(self, trial: Trial) -> Settings:
        return self._settings._replace(slack=self._space.has_slack(trial))

    def _case(
        self, inputs: list[Data], settings: Settings, run: Run, trial: Trial | None = None
    ) -> Case | None:
        if isinstance(run.outcome, Stop):
            self._obstacles.append(run.outcome)
            return None
        check_room(max([each.data.size for each in run.outcome.results], default=0), self._criteria)
        if run.printed or _shows_something(inputs, run.outcome):
            return Case(inputs, settings, run, run.outcome, trial)
        if any(not is_informative(Array(data)).all() for data in inputs):
            return Case(inputs, settings, run, run.outcome, trial, counts=False)
        return None

    def why_none(self) -> Undecided:
        if not self._obstacles:
            return Undecided("BEFORE gave only NaN or undefined elements, or none")
        stop = self._obstacles[0]
        what = "traps" if isinstance(stop, Trap) else "can't finish"
        is_given = self._criteria.inputs is not None
        inputs = "the given inputs" if is_given else "every input that was tried"
        places = self._reference.side.places(stop)
        if not signature_of(self._reference.function).inputs:
            return Undecided(f"BEFORE {what}", places)
        return Undecided(f"no valid input: BEFORE {what} on {inputs}", places)

    def smallest(self, case: Case, fails: Callable[[Case], object]) -> Case:
        """The plainest case that `fails` too, as far as a little effort finds."""
        deadline = self._spent + _STEPS_TO_SPEND
        while case.trial is not None:
            trials = takewhile(lambda _: self._spent <= deadline, self._space.smaller(case.trial))
            cases = (self._repaired(trial, _SHORT_RUN + case.run.steps, -1) for trial in trials)
            smaller = next((each for each in cases if each and fails(each)), None)
            if smaller is None:
                break
            case = smaller
        return case
