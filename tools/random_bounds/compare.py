"""Sets the analysis's verdicts on one program against its executions."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import NamedTuple

import padopt
from padopt.analysis.facts import Verdict
from padopt.analysis.run import analyse
from padopt.text.limits import deep_stack
from tools.random_bounds.arithmetic import ArithmeticNest
from tools.random_bounds.lifetimes import buffer_program
from tools.random_bounds.nests import Nest, loop_nest
from tools.random_bounds.program import Program
from tools.random_bounds.races import parallel_loop
from tools.random_bounds.shapes import indexing_map, pad
from tools.random_bounds.vectors import VectorNest

GENERATORS: dict[str, Callable[[Random], Program]] = {
    "nests": partial(loop_nest, kind=Nest),
    "maps": indexing_map,
    "pads": pad,
    "vectors": partial(loop_nest, kind=VectorNest),
    "lifetimes": buffer_program,
    "arithmetic": partial(loop_nest, kind=ArithmeticNest),
    "races": parallel_loop,
}


class Comparison(NamedTuple):
    """Sets of line numbers. A fault is an op that fails for every input that reaches it."""

    text: str
    faults: set[int]
    found: set[int]
    false_alarms: set[int]
    sound: set[int]
    proved_safe: set[int]
    false_proofs: set[int]


def compare(kind: str, seed: int) -> Comparison:
    program = GENERATORS[kind](Random(f"{kind} {seed}"))
    document = padopt.parse(program.text, allow_unregistered_dialect=True)
    with deep_stack():
        facts = analyse(list(document.walk()))
    reported = {document.position(violation.op)[0] for violation in facts.violations}
    safe = {document.position(op)[0] for op, v in facts.accesses.items() if v is Verdict.SAFE}
    # A fault that only a large input reaches would otherwise look like a false alarm.
    witnesses = [pair for violation in facts.violations for pair in violation.witness]
    runs = program.runs({number for subject, number in witnesses if subject.dim is not None})
    failing = set().union(*[run.faulty for run in runs])
    passing = set().union(*[run.reached - run.faulty for run in runs])
    faults, sound = failing - passing, passing - failing
    return Comparison(
        program.text,
        faults,
        reported & faults,
        reported - faults,
        sound,
        safe & sound,
        safe & failing,
    )
