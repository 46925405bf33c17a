"""`padopt ops`."""

from collections.abc import Collection, Iterator, Sequence
from difflib import get_close_matches
from itertools import groupby

import click

from padopt.cli.files import USAGE_ERROR, dialects_option, say
from padopt.cli.programs import registry_of
from padopt.schema import Registry


@click.command()
@click.argument("dialect", required=False, metavar="[DIALECT | OP]")
@click.option("--runnable", is_flag=True, help="List only the ops that 'padopt run' can run.")
@dialects_option
def command(dialect: str | None, runnable: bool, packs: tuple[str, ...]) -> None:
    """List the ops that padopt knows, or those of one DIALECT, and say which of them can run.

    For an OP such as linalg.matmul, show its operands, results, attributes and format.
    """
    from padopt.cli.op_page import describe
    from padopt.execute.program import can_run

    registry = registry_of("-", packs, USAGE_ERROR)
    if dialect and "." in dialect:
        if (row := registry.op(dialect)) is None:
            raise click.UsageError(_unknown_op(dialect, registry))
        for line in describe(row, can_run(row)):
            say(line, to_stdout=True)
        return
    if dialect is not None and dialect not in registry.dialect_names:
        known = ", ".join(sorted(registry.dialect_names))
        raise click.UsageError(f"padopt has no dialect {dialect!r}. It knows {known}.")
    names = sorted(name for name in registry.op_names() if dialect in (None, _dialect_of(name)))
    running = {name for name in names if (row := registry.op(name)) and can_run(row)}
    for name in names:
        if name in running or not runnable:
            say(name, to_stdout=True)
    if not runnable:  # on standard error, so that the output stays a list of names
        others = ", ".join(_left_out(names, running))
        say(f"{len(running)} of {len(names)} ops can run{others and f'; these cannot: {others}'}.")


def _unknown_op(name: str, registry: Registry) -> str:
    moved = registry.legacy.modern_name(name, True)
    close = [moved] if moved else get_close_matches(name, list(registry.op_names()), 1, 0.8)
    advice = f"Did you mean {close[0]!r}?" if close else "'padopt ops' lists those that it knows."
    return f"padopt has no op {name!r}. {advice}"


def _dialect_of(name: str) -> str:
    return name.partition(".")[0]


def _left_out(names: Sequence[str], running: Collection[str]) -> Iterator[str]:
    for dialect, group in groupby(names, _dialect_of):
        own = list(group)
        stuck = [name for name in own if name not in running]
        yield from [f"{dialect}.*"] if stuck == own else stuck
