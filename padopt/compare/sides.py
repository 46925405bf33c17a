"""One of the two programs that are compared, and its runs."""

from collections.abc import Sequence
from typing import NamedTuple

from padopt.compare.verdicts import Place
from padopt.execute.calls import Outcome, call
from padopt.execute.machine import Machine
from padopt.execute.numbers import Data
from padopt.execute.program import Program
from padopt.execute.settings import Settings
from padopt.execute.stops import Stop
from padopt.ir import Operation
from padopt.text.excerpts import printable
from padopt.text.source import Source


class Run(NamedTuple):
    """`outcome` is the `Stop` of a run that didn't end."""

    outcome: Outcome | Stop
    printed: str
    steps: int
    longest_sum: int


class Side:
    """Offsets count through the `sources` in turn, with one between each and the next."""

    def __init__(self, program: Program, *sources: Source) -> None:
        self.program = program
        self._sources = sources

    def run(self, function: Operation, inputs: Sequence[Data], settings: Settings) -> Run:
        printed: list[str] = []
        m = Machine(self.program, settings, printed.append)
        outcome: Outcome | Stop
        try:
            outcome = call(m, function, inputs)
        except Stop as stop:
            # The frames hold the run's arrays, and the command runs with no cycle collector.
            stop.__context__ = None
            outcome = stop.with_traceback(None)
        return Run(outcome, "".join(printed), m.steps, m.longest_sum)

    def place(self, offset: int, text: str) -> Place:
        for source in self._sources:
            if offset <= len(source.text):
                break
            offset -= len(source.text) + 1
        return Place(printable(source.name), *source.position(offset), printable(text))

    def places(self, stop: Stop) -> tuple[Place, ...]:
        error = stop.fault().diagnostic
        return tuple([self.place(each.offset, each.message) for each in (error, *error.notes)])

    def name_at(self, offset: int) -> str:
        return next((op.name for op in self.program.module.walk() if op.offset == offset), "op")
