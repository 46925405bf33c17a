"""One of the two programs that are compared, and its runs."""

from collections.abc import Callable, Sequence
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


class Side(NamedTuple):
    """`locate` says where the text at an offset of the program was read."""

    program: Program
    locate: Callable[[int], tuple[Source, int]]

    @staticmethod
    def of(module: Operation, source: Source) -> "Side":
        return Side(Program(module), lambda offset: (source, offset))

    def place(self, offset: int, text: str) -> Place:
        source, offset = self.locate(offset)
        return Place(printable(source.name), *source.position(offset), printable(text))

    def places(self, stop: Stop) -> tuple[Place, ...]:
        error = stop.fault().diagnostic
        return tuple([self.place(each.offset, each.message) for each in (error, *error.notes)])

    def name_at(self, offset: int) -> str:
        return next((op.name for op in self.program.module.walk() if op.offset == offset), "op")


class Subject(NamedTuple):
    """A function of one side."""

    side: Side
    function: Operation

    def ops(self) -> list[Operation]:
        return list(self.side.program.reachable(self.function))

    def run(self, inputs: Sequence[Data], settings: Settings) -> Run:
        printed: list[str] = []
        m = Machine(self.side.program, settings, printed.append)
        outcome: Outcome | Stop
        try:
            outcome = call(m, self.function, inputs)
        except Stop as stop:
            # The frames hold the run's arrays.
            stop.__context__ = None
            outcome = stop.with_traceback(None)
        return Run(outcome, "".join(printed), m.steps, m.longest_sum)
