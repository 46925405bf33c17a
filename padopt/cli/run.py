"""`padopt run`."""

import sys
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

import click

from padopt.cli.files import say
from padopt.cli.programs import (
    faults_in,
    inputs_of,
    npz_path,
    registry_of,
    run_options,
    save,
    source_of,
)
from padopt.cli.progress import progress
from padopt.cli.render import show
from padopt.cli.status import FAILURE
from padopt.execute.settings import Settings
from padopt.execute.stops import Stop
from padopt.ir import Operation
from padopt.text.diagnostics import Diagnostic
from padopt.text.source import Source
from padopt.verify.reading import read_valid

if TYPE_CHECKING:
    from padopt.execute.calls import Outcome
    from padopt.execute.numbers import Data

_MOST_ORIGINS = 3


@click.command()
@click.argument("path", metavar="FILE")
@run_options(Settings().max_steps)
@click.option(
    "-o",
    "--output",
    metavar="OUT.npz",
    callback=npz_path,
    help="Save the results whole, as arr_0, arr_1 and so on, and then the memref arguments.",
)
def command(
    path: str,
    entry: str | None,
    values: Sequence[str],
    seed: int,
    max_steps: int,
    max_memory: int,
    packs: Sequence[str],
    output: str | None,
) -> None:
    """Run a function: @main, the only public one, or the --entry.

    Without --input, its inputs are generated. FILE may be '-' for standard input. The exit status
    is 1 if the run stops: at undefined behaviour, at a limit or at an op that can't run.
    """
    from padopt.execute.calls import entry_of

    printed: set[int] = set()
    given = inputs_of(values, FAILURE)
    source = source_of(path, FAILURE)
    with faults_in(source, FAILURE):
        module = read_valid(source.chunks()[0], registry_of(path, packs, FAILURE))
        function = entry_of(module, entry)
        try:
            outcome = _run(module, function, given, Settings(seed, max_steps, max_memory), printed)
        except Stop as stop:
            raise stop.fault() from None
        finally:
            sys.stdout.flush()
    _show(outcome, function, module, source)
    for op in islice(
        (op for op in module.walk() if op.offset + 1 in printed), _MOST_ORIGINS if printed else 0
    ):
        text = f"'{op.name}' left undefined what was printed as such"
        show([Diagnostic(text, op.offset, severity="note")], source)
    if output is not None:
        save(output, _named_arrays(outcome), FAILURE)


def _run(
    module: Operation,
    function: Operation,
    given: "list[Data] | None",
    settings: Settings,
    printed: set[int],
) -> "Outcome":
    """Adds the marks of the undefined elements that it prints to `printed`."""
    from padopt.execute import calls
    from padopt.execute.arguments import arguments_for
    from padopt.execute.inputs import default_inputs
    from padopt.execute.machine import Machine
    from padopt.execute.program import Program

    program = Program(module)
    calls.prepare(program, function)
    types = calls.signature_of(function).inputs
    if given is None and types:
        calls.check_room_for_inputs(function, settings)
        say(f"padopt: note: there is no --input, so inputs are generated from seed {settings.seed}")
        inputs = default_inputs(function.body.arguments, settings.seed)
    else:
        inputs = arguments_for(function, given or [], settings)
    if note := calls.note_on_weights(program, function, settings.seed):
        say(f"padopt: note: {note}")
    with progress("steps") as update:
        machine = Machine(
            program, settings, sys.stdout.write, lambda steps: update(steps, settings.max_steps)
        )
        machine.on_print = lambda array: printed.update(
            () if array.marks is None else array.marks.ravel().tolist()
        )
        return calls.call(machine, function, inputs)


def _show(outcome: "Outcome", function: Operation, module: Operation, source: Source) -> None:
    import numpy as np

    from padopt.execute.calls import result_types
    from padopt.execute.spelling import spell_value

    for number, (array, type_) in enumerate(
        zip(outcome.results, result_types(function), strict=True)
    ):
        click.echo(spell_value(f"result {number}", array, type_))
        if (marks := array.undefined()) is not None:
            origins, counts = np.unique(marks[marks > 0], return_counts=True)
            names = {op.offset: op.name for op in module.walk()}
            for mark, count in list(zip(origins.tolist(), counts, strict=True))[:_MOST_ORIGINS]:
                share = f"{count} of {array.data.size} elements of " if array.shape else ""
                text = f"'{names[mark - 1]}' left {share}result {number} undefined"
                show([Diagnostic(text, mark - 1, severity="note")], source)


def _named_arrays(outcome: "Outcome") -> "dict[str, Data]":
    named = {}
    for number, array in enumerate([*outcome.results, *outcome.memrefs.values()]):
        named[f"arr_{number}"] = array.data
        if array.undefined() is not None:
            named[f"undefined_{number}"] = array.all_marks() > 0
    return named
