"""A program under construction: its text, and Python steps that do what the text says.

Nothing here uses padopt, so that the steps are an independent reference.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from random import Random

INPUTS = [*range(41), 300]
"""The values that brute force gives to an unknown size."""


class Stopped(Exception):
    """An assertion failed."""


class Run(dict[str, int]):
    """One execution: the value of each name, and the lines that it reached and that were faulty."""

    def __init__(self) -> None:
        self.reached: set[int] = set()
        self.faulty: set[int] = set()

    def judge(self, line: int, is_fine: bool) -> None:
        self.reached.add(line)
        if not is_fine:
            self.faulty.add(line)

    def perform(self, steps: "Sequence[Step]") -> None:
        for step in steps:
            step(self)


Step = Callable[[Run], None]
Compute = Callable[[Run], int]


class Program:
    """`names` are the `index` values in scope. `unknown` names the one that is an input, if any."""

    def __init__(self, random: Random) -> None:
        self.random = random
        self.lines: list[str] = []
        self.steps: list[Step] = []
        self.names: list[str] = []
        self.unknown: str | None = None
        self._count = 0

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def write(self, text: str) -> int:
        """Add a line, and return its number."""
        self.lines.append(text)
        return len(self.lines)

    def fresh(self) -> str:
        self._count += 1
        return f"%v{self._count}"

    def define(self, text: str, compute: Compute) -> str:
        name = self.fresh()
        self.write(f"{name} = {text}")
        self.steps.append(lambda run: run.__setitem__(name, compute(run)))
        return name

    def constant(self, number: int) -> str:
        return self.define(f"arith.constant {number} : index", lambda run: number)

    @contextmanager
    def block(self, *arguments: str) -> Iterator[list[Step]]:
        """Collect the steps of a nested block."""
        outer, scope = self.steps, len(self.names)
        self.steps = []
        self.names += arguments
        yield self.steps
        self.steps = outer
        del self.names[scope:]

    def runs(self, more_inputs: set[int]) -> list[Run]:
        runs = []
        for number in more_inputs.union(INPUTS) if self.unknown else {0}:
            runs.append(run := Run())
            run[self.unknown or ""] = number
            with suppress(Stopped):
                run.perform(self.steps)
        return runs


def affine_expression(random: Random, dims: int, depth: int = 2) -> tuple[str, Callable[..., int]]:
    """Its text in `d0`, `d1`, ..., and a function of those."""
    kind = random.choice(["dim", "dim", "sum", "sum", "offset", "scale", "divide"])
    if kind == "dim" or depth == 0:
        position = random.randrange(dims)
        return f"d{position}", lambda *point: point[position]
    text, inner = affine_expression(random, dims, depth - 1)
    if kind == "sum":
        other_text, other = affine_expression(random, dims, depth - 1)
        sign = random.choice([1, 1, -1])
        return f"({text} + {other_text} * {sign})", lambda *p: inner(*p) + sign * other(*p)
    if kind == "offset":
        offset = random.randint(-3, 6)
        return f"({text} + {offset})", lambda *p: inner(*p) + offset
    if kind == "scale":
        factor, offset = random.choice([(2, 0), (3, 1), (-1, random.randint(2, 12))])
        return f"({text} * {factor} + {offset})", lambda *p: inner(*p) * factor + offset
    word, divisor = random.choice(list(_DIVISIONS)), random.randint(2, 6)
    return f"({text} {word} {divisor})", lambda *p: _DIVISIONS[word](inner(*p), divisor)


_DIVISIONS: dict[str, Callable[[int, int], int]] = {
    "mod": lambda a, b: a % b,
    "floordiv": lambda a, b: a // b,
    "ceildiv": lambda a, b: -(-a // b),
}


def dim_list(count: int) -> str:
    return ", ".join(f"d{position}" for position in range(count))
