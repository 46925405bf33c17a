"""One of the two programs that are compared, and its runs."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from padopt.compare.observations import is_float
from padopt.compare.verdicts import Place
from padopt.execute.calls import Outcome, call, functions_of
from padopt.execute.machine import Machine
from padopt.execute.numbers import Data
from padopt.execute.ops.memref import global_buffer
from padopt.execute.program import Program
from padopt.execute.runtime import spell_printed
from padopt.execute.settings import Settings
from padopt.execute.stops import Stop
from padopt.ir import Operation
from padopt.ir.symbols import symbol_name
from padopt.text.excerpts import printable
from padopt.text.source import Source, to_readable


class Run(NamedTuple):
    """`outcome` is the `Stop` of a run that didn't end. The `integers` are among the `printed`."""

    outcome: Outcome | Stop
    printed: str
    integers: list[str]
    steps: int
    longest_sum: int


class Side(NamedTuple):
    """`locate` says where the text at an offset of the program was read."""

    program: Program
    locate: Callable[[int], tuple[Source, int]]

    @staticmethod
    def of(module: Operation, source: Source) -> "Side":
        return Side(Program(module), lambda offset: (source, offset))

    def functions(self) -> dict[str, Operation]:
        return self.program.remembered(functions_of, self.program.module)

    def place(self, offset: int, text: str) -> Place:
        source, offset = self.locate(offset)
        return Place(printable(source.name), *source.position(offset), printable(text))

    def places(self, stop: Stop) -> tuple[Place, ...]:
        error = stop.fault().diagnostic
        return tuple([self.place(each.offset, each.message) for each in (error, *error.notes)])

    def name_at(self, offset: int) -> str:
        return next((op.name for op in self.program.module.walk() if op.offset == offset), "op")


def is_variable(op: Operation) -> bool:
    return op.name in ("memref.global", "tosa.variable") and "constant" not in op.attributes


def _globals(ops: Iterable[Operation]) -> dict[str, Operation]:
    return {
        to_readable(symbol_name(op) or ""): op
        for op in ops
        if op.name == "memref.global" and is_variable(op) and "initial_value" in op.attributes
    }


def subjects(before: "Subject", after: "Subject") -> tuple["Subject", "Subject"]:
    """Both, watching the globals that they have in common and that either function names."""
    named = _globals([*before.ops(), *after.ops()])
    old, new = (
        _globals(each.side.program.module.walk() if named else ()) for each in (before, after)
    )
    names = [
        name
        for name in named
        if name in old
        and name in new
        and old[name].attributes["type"] == new[name].attributes["type"]
    ]
    return (
        before._replace(watched=[(name, old[name]) for name in names]),
        after._replace(watched=[(name, new[name]) for name in names]),
    )


class Subject(NamedTuple):
    """A function of one side. What a run leaves in the `watched` globals is part of its outcome."""

    side: Side
    function: Operation
    watched: Sequence[tuple[str, Operation]] = ()

    def ops(self) -> list[Operation]:
        return list(self.side.program.reachable(self.function))

    def has_state(self) -> bool:
        return any(map(is_variable, self.ops()))

    def run(self, inputs: Sequence[Data], settings: Settings) -> Run:
        printed: list[str] = []
        m = Machine(self.side.program, settings, printed.append)
        integers: list[str] = []
        m.on_print = lambda array: integers.extend(
            () if is_float(array.data) else spell_printed(array)
        )
        outcome: Outcome | Stop
        try:
            *_, outcome = [call(m, self.function, inputs) for _ in range(settings.calls)]
            for name, variable in self.watched:
                outcome.variables[name] = global_buffer(m, variable).contents()
        except Stop as stop:
            # The frames hold the run's arrays.
            stop.__context__ = None
            outcome = stop.with_traceback(None)
        return Run(outcome, "".join(printed), integers, m.steps, m.longest_sum)
