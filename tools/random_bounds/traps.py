"""Sets `padopt run` against the Python steps: it must trap at their first fault, and only there.

python -m tools.random_bounds.traps [--count N] [--seed N]
"""

import re
from collections import Counter
from random import Random

import click
import numpy as np

import padopt
from padopt.execute.calls import call, entry_of, prepare
from padopt.execute.inputs import default_inputs
from padopt.execute.machine import Machine
from padopt.execute.program import Program as Runnable
from padopt.execute.settings import Settings
from padopt.execute.stops import Exhausted, Trap
from padopt.text.limits import deep_stack
from tools.random_bounds.compare import GENERATORS
from tools.random_bounds.program import INPUTS, Program, Run, Stopped

KINDS = [kind for kind in GENERATORS if kind != "races"]
OUTCOMES = TRAPPED, ENDED, LEFT_OUT, WRONG = "rightly trapped", "ended", "left out", "wrong"
_MAKES_POISON = re.compile(r"arith\.sh|vector\.extract")


class _Faulty(Exception):
    pass


class _RunToFirstFault(Run):
    def judge(self, line: int, is_fine: bool) -> None:
        if not is_fine:
            raise _Faulty(line)


def _first_fault(program: Program, size: int) -> str | None:
    """The text of the line, with its number; only the op's name for an assertion."""
    run = _RunToFirstFault()
    run[program.unknown or ""] = size
    try:
        run.perform(program.steps)
    except _Faulty as fault:
        return f"{fault.args[0]}: {program.lines[fault.args[0] - 1]}"
    except Stopped:
        return "cf.assert"
    return None


def _first_trap(program: Program, size: int, settings: Settings) -> str | None:
    document = padopt.parse(program.text)
    runnable, function = Runnable(document.module), entry_of(document.module, None)
    inputs = default_inputs(function.body.arguments, 0)
    if program.unknown:
        inputs = [np.ones(size, np.float32)]
    try:
        with deep_stack():
            prepare(runnable, function)
            call(Machine(runnable, settings, len), function, inputs)
    except Trap as trap:
        assert trap.op is not None
        line, _ = document.position(trap.op)
        return trap.op.name if trap.op.name == "cf.assert" else f"{line}: {program.lines[line - 1]}"
    return None


def try_seed(kind: str, seed: int) -> tuple[str, str]:
    """The outcome, and what shows it. Loops run both as whole arrays and step by step."""
    random = Random(f"{kind} {seed}")
    program, size = GENERATORS[kind](random), random.choice(INPUTS)
    expected = _first_fault(program, size)
    if '"test.never"' in program.text or _MAKES_POISON.search(expected or ""):
        return LEFT_OUT, ""
    for settings in Settings(), Settings(whole_arrays=False):
        try:
            found = _first_trap(program, size, settings)
        except Exhausted as limit:
            if not expected:  # a sound pad by 2^63
                return LEFT_OUT, ""
            found = str(limit)
        if found != expected:
            return WRONG, f"size {size}, {settings}\nfault {expected}\ntrap {found}\n{program.text}"
    return TRAPPED if expected else ENDED, ""


@click.command(help=__doc__)
@click.option("--count", default=2000, show_default=True, help="How many programs to try.")
@click.option("--seed", default=1, show_default=True, help="The first program's seed.")
def main(count: int, seed: int) -> None:
    outcomes: Counter[str] = Counter()
    for number in range(seed, seed + count):
        kind = KINDS[number % len(KINDS)]
        outcome, details = try_seed(kind, number)
        outcomes[outcome] += 1
        if outcome == WRONG:
            click.echo(f"// {kind} {number}: {details}")
    click.echo(", ".join(f"{outcomes[outcome]} {outcome}" for outcome in OUTCOMES))
    raise SystemExit(bool(outcomes[WRONG]))


if __name__ == "__main__":
    main()
