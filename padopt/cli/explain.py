"""`padopt explain`."""

import json
import os
import re
import sys
from collections.abc import Sequence

import click

from padopt.cli.files import dialects_option
from padopt.cli.programs import registry_of
from padopt.cli.status import FAILURE
from padopt.explain.data import VERDICTS, Explanation
from padopt.explain.entries import explain
from padopt.linter.rules import RULES
from padopt.text.excerpts import visible
from padopt.text.files import read_input
from padopt.text.limits import deep_stack
from padopt.text.source import UnreadableInput

_WIDTH_IN_A_PIPE = 160


def _verdicts(context: click.Context, option: click.Parameter, given: Sequence[str]) -> set[str]:
    names = (name.strip() for each in given for name in each.split(","))
    return {click.Choice(VERDICTS).convert(name, option, context) for name in names}


@click.command()
@click.argument("target", metavar="FILE[:LINE]")
@click.option(
    "--output-format",
    type=click.Choice(["full", "json"]),
    default="full",
    show_default=True,
    help="How to write the explanation.",
)
@click.option("--json", "as_json", is_flag=True, help="Short for '--output-format json'.")
@click.option(
    "--verdict",
    "verdicts",
    metavar="VERDICT[,...]",
    multiple=True,
    callback=_verdicts,
    help=f"Show only the ops with one of these verdicts: {', '.join(VERDICTS)}.",
)
@dialects_option
@click.pass_context
def command(
    context: click.Context,
    target: str,
    output_format: str,
    as_json: bool,
    packs: tuple[str, ...],
    verdicts: set[str],
) -> None:
    """Show what is known of each pad, access and structured op: sizes, index ranges, verdict.

    With a LINE, show only the op there. FILE may be '-' for standard input. The exit status is 0
    whatever the verdicts are, and 1 if the file can't be read or the line has nothing to explain.
    """
    path, line = _split(target)
    try:
        source = read_input(path)
    except UnreadableInput as cause:
        hint = f" To read about the rule, run 'padopt rules {path}'." if path in RULES else ""
        click.echo(visible(f"padopt: error: cannot read '{path}': {cause}.{hint}"), err=True)
        context.exit(FAILURE)
    registry = registry_of(path, packs, FAILURE)
    with deep_stack():
        entries = explain(source, registry, line)
    shown = "<stdin>" if path == "-" else path
    chosen = [entry for entry in entries if not verdicts or entry["verdict"] in verdicts]
    if as_json or output_format == "json":
        click.echo(json.dumps([{"path": shown, **entry} for entry in chosen], indent=2))
    else:
        _show(shown, chosen)
    if not entries:
        place = f"{shown}: note" if line is None else f"{shown}:{line}: error"
        click.echo(visible(f"{place}: there is no pad, access or structured op here"), err=True)
        context.exit(0 if line is None else FAILURE)
    if not chosen:
        message = f"{shown}: note: no op has the verdict {' or '.join(sorted(verdicts))}"
        click.echo(visible(message), err=True)


def _split(target: str) -> tuple[str, int | None]:
    """A column may follow the line, as in a report. A file that has such a name comes first."""
    place = re.fullmatch(r"(.+?):([0-9]{1,18})(?::[0-9]+)?:?", target, re.DOTALL)
    return (place[1], int(place[2])) if place and not os.path.exists(target) else (target, None)


def _show(path: str, entries: Sequence[Explanation]) -> None:
    from rich.console import Console

    from padopt.explain.render import render

    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    console = Console(width=None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE)
    for entry in entries:
        with console.capture() as captured:
            console.print(render(path, entry))
        sys.stdout.write("".join(f"{row.rstrip()}\n" for row in captured.get().splitlines()))
