"""`padopt explain`."""

import json
import os
import re
import sys
from collections.abc import Sequence

import click

from padopt.cli.status import FAILURE
from padopt.dialects import built_in_registry
from padopt.explain.entries import Entry, explain
from padopt.lint.rules import RULES
from padopt.text.excerpts import visible
from padopt.text.files import read_source
from padopt.text.limits import deep_stack
from padopt.text.source import Source, UnreadableInput, decode

_WIDTH_IN_A_PIPE = 160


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
@click.pass_context
def command(context: click.Context, target: str, output_format: str, as_json: bool) -> None:
    """Show what is known of each pad, access and structured op: sizes, index ranges, verdict.

    With a LINE, show only the op there. FILE may be '-' for standard input. The exit status is 0
    whatever the verdicts are, and 1 if the file can't be read or the line has nothing to explain.
    """
    path, line = _split(target)
    try:
        source = _read(path)
    except UnreadableInput as cause:
        hint = f" To read about the rule, run 'padopt rules {path}'." if path in RULES else ""
        click.echo(visible(f"padopt: error: cannot read '{path}': {cause}.{hint}"), err=True)
        context.exit(FAILURE)
    with deep_stack():
        entries = explain(source, built_in_registry(), line)
    shown = "<stdin>" if path == "-" else path
    if as_json or output_format == "json":
        click.echo(json.dumps([{"path": shown, **entry} for entry in entries], indent=2))
    else:
        _show(shown, entries)
    if not entries:
        place = f"{shown}: note" if line is None else f"{shown}:{line}: error"
        click.echo(visible(f"{place}: there is no pad, access or structured op here"), err=True)
        context.exit(0 if line is None else FAILURE)


def _split(target: str) -> tuple[str, int | None]:
    """A column may follow the line, as in a report. A file that has such a name comes first."""
    place = re.fullmatch(r"(.+?):([0-9]{1,18})(?::[0-9]+)?:?", target, re.DOTALL)
    return (place[1], int(place[2])) if place and not os.path.exists(target) else (target, None)


def _read(path: str) -> Source:
    if path != "-":
        return read_source(path)
    if not sys.stdin:
        raise UnreadableInput("standard input is closed")
    return Source("<stdin>", decode(sys.stdin.buffer.read()))


def _show(path: str, entries: Sequence[Entry]) -> None:
    from rich.console import Console

    from padopt.explain.render import render

    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    console = Console(width=None if sys.stdout.isatty() else _WIDTH_IN_A_PIPE)
    for entry in entries:
        with console.capture() as captured:
            console.print(render(path, entry))
        sys.stdout.write("".join(f"{row.rstrip()}\n" for row in captured.get().splitlines()))
