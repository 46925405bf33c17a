"""The options and the reading that `run`, `equiv` and `bisect` share."""

import gc
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, NoReturn

import click

from padopt.cli.dialects import registry_for
from padopt.cli.files import dialects_option, say
from padopt.cli.render import show
from padopt.compare.verdicts import Criteria, FunctionComparison
from padopt.execute.settings import Settings, spell_bytes
from padopt.project import ConfigError
from padopt.schema import Registry
from padopt.text.diagnostics import Fault
from padopt.text.files import read_input, write_atomically
from padopt.text.source import Source, UnreadableInput

if TYPE_CHECKING:
    from padopt.execute.numbers import Data

UNDECIDED = 2
Command = Callable[..., None]


def fail(message: str, status: int) -> NoReturn:
    say(f"padopt: error: {message}")
    raise click.exceptions.Exit(status)


def source_of(path: str, status: int) -> Source:
    try:
        return read_input(path)
    except UnreadableInput as cause:
        fail(f"cannot read '{path}': {cause}", status)


def registry_of(path: str, packs: Sequence[str], status: int) -> Registry:
    try:
        return registry_for(path, packs)
    except ConfigError as error:
        say(str(error))
        raise click.exceptions.Exit(status) from None


@contextmanager
def faults_in(source: Source, status: int) -> Iterator[None]:
    """A `Fault` ends the command."""
    try:
        yield
    except Fault as fault:
        show([fault.diagnostic, *fault.further], source)
        raise click.exceptions.Exit(status) from None


def inputs_of(values: Sequence[str], status: int) -> "list[Data] | None":
    from padopt.execute.given import read_inputs

    try:
        return read_inputs(values) if values else None
    except ValueError as error:
        fail(f"--input: {error}", status)


def save(path: str, arrays: "Mapping[str, Data]", status: int) -> None:
    from padopt.execute.spelling import as_npz

    try:
        write_atomically(path, [as_npz(arrays)])
    except OSError as error:
        fail(f"cannot write '{path}': {error.strerror}", status)


def save_first_inputs(path: str | None, functions: Iterable[FunctionComparison]) -> None:
    """Those that show the first difference, for `--save-inputs`."""
    inputs = next((each.inputs for each in functions if each.inputs is not None), None)
    if path is not None and inputs is not None:
        save(path, {f"arr_{n}": data for n, data in enumerate(inputs)}, UNDECIDED)


def npz_path(context: click.Context, option: click.Parameter, path: str | None) -> str | None:
    """A slip must not replace a program with an archive."""
    if path is not None and (path == "-" or path.lower().endswith((".mlir", ".npy"))):
        raise click.BadParameter(f"{path!r} is no name for a .npz file")
    return path


def _size(context: click.Context, option: click.Parameter, text: str) -> int:
    found = re.fullmatch(r"(\d{1,18}(?:\.\d+)?) ?(?:([KMGT])i?)?B?", text, re.IGNORECASE)
    if not found:
        raise click.BadParameter(f"{text!r} is no size such as 500M or 4GB")
    return int(float(found[1]) * 1024 ** " KMGT".index((found[2] or " ").upper()))


def _tolerance(
    context: click.Context, option: click.Parameter, value: float | None
) -> float | None:
    if value is not None and not 0 <= value < math.inf:
        raise click.BadParameter(f"{value} is negative or not finite")
    return value


def _together(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    def add(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return add


def run_options(max_steps: int) -> Callable[[Command], Command]:
    return _together(
        click.option("--entry", metavar="NAME", help="The function to run."),
        click.option(
            "--input",
            "values",
            multiple=True,
            metavar="VALUE",
            help="The next argument: a .npy file or an MLIR literal. A .npz file gives all.",
        ),
        click.option(
            "--seed",
            type=click.IntRange(0),
            default=0,
            metavar="N",
            help="Decides generated inputs and elided weights.",
        ),
        click.option(
            "--max-steps",
            type=click.IntRange(1),
            default=max_steps,
            show_default=True,
            metavar="N",
            help="Stop a run after this much work; an op on scalars is one step.",
        ),
        click.option(
            "--max-memory",
            default=spell_bytes(Settings().max_memory),
            show_default=True,
            metavar="SIZE",
            callback=_size,
            help="Stop a run whose arrays need more.",
        ),
        dialects_option,
    )


def comparison_options(function: Command) -> Command:
    """Adds the options of a comparison, and passes most of them as `criteria`."""

    @_together(
        run_options(Criteria().max_steps),
        click.option(
            "--rtol",
            type=float,
            callback=_tolerance,
            help="The relative tolerance of floats. By default it follows from their type.",
        ),
        click.option("--atol", type=float, callback=_tolerance, help="The absolute tolerance."),
        click.option(
            "--save-inputs",
            metavar="FILE.npz",
            callback=npz_path,
            help="Save the inputs that show the first difference, for --input.",
        ),
        click.option("--json", "as_json", is_flag=True, help="Write the report as JSON."),
    )
    @wraps(function)
    def with_criteria(**options: Any) -> None:
        options["inputs"] = inputs_of(options["values"], UNDECIDED)
        gc.freeze()
        gc.enable()  # many programs and runs come and go
        function(criteria=Criteria(*map(options.pop, Criteria._fields)), **options)

    return with_criteria
