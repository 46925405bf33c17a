"""`padopt format`."""

from collections.abc import Sequence

import click

from padopt.cli.files import (
    USAGE_ERROR,
    Selection,
    dialects_option,
    file_options,
    find_jobs,
    open_cache,
    say,
    say_errors,
    write_bytes,
    write_diffs,
)
from padopt.cli.progress import progress
from padopt.cli.status import FAILURE, SUCCESS
from padopt.formatter.jobs import FormatOutcome, format_job
from padopt.project import SUFFIXES, ConfigError
from padopt.project.config import Overrides
from padopt.project.discovery import DIFF, FIX
from padopt.project.lit.inputs import FilesOfTests
from padopt.text.spelling import counted


@click.command()
@click.option("--check", is_flag=True, help="Name the files that would change, and change none.")
@click.option("--diff", is_flag=True, help="Print the changes as a diff, and make none.")
@click.option("--docs", is_flag=True, help="In folders, format the snippets in docs as well.")
@dialects_option
@file_options
@click.pass_context
def command(
    context: click.Context,
    selection: Selection,
    check: bool,
    diff: bool,
    docs: bool,
    packs: tuple[str, ...],
) -> None:
    """Tidy the spaces of .mlir files, in place. No token moves to another line.

    A PATH is a file, a folder or '-' for standard input; the default is the current folder.
    The exit status is 1 if --check or --diff finds a file to change, and 2 if the run went wrong.
    """
    try:
        found = find_jobs(selection, Overrides(dialects=packs), SUFFIXES if docs else (".mlir",))
    except ConfigError as error:
        say(str(error))
        context.exit(USAGE_ERROR)
    say_errors(found.errors)
    fixing = DIFF if diff else None if check else FIX
    jobs = sorted(found.jobs, key=lambda job: job.path)
    outcomes: list[FormatOutcome] = []
    others = FilesOfTests()
    with open_cache(selection, "format") as cache, progress("Formatting") as on_progress:
        for job in jobs:
            on_progress(len(outcomes), len(jobs))
            outcomes.append(format_job(job._replace(fixing=fixing), others, cache))
    for outcome in outcomes:
        for warning in outcome.warnings:
            say(f"{outcome.path}:{warning}")
        if outcome.error:
            say(f"{outcome.path}: error: {outcome.error}")
        elif outcome.is_changed and fixing is None:
            say(f"Would reformat: {outcome.path}", to_stdout=True)
    write_diffs((outcome.path, outcome.diff) for outcome in outcomes if outcome.diff)
    output = b"".join([outcome.output for outcome in outcomes])
    is_filter = fixing == FIX and found.stdin is not None
    if is_filter and not any(
        j.data is not None and not o.error for j, o in zip(jobs, outcomes, strict=True)
    ):
        output = found.stdin or b""  # an editor replaces its buffer with whatever comes back
    if output:
        write_bytes(output)
    if outcomes and not is_filter:
        say(_summary(outcomes, fixing == FIX), to_stdout=not diff)
    if found.errors or any(outcome.error for outcome in outcomes):
        context.exit(USAGE_ERROR)
    context.exit(FAILURE if fixing != FIX and any(o.is_changed for o in outcomes) else SUCCESS)


def _summary(outcomes: Sequence[FormatOutcome], has_written: bool) -> str:
    changed = sum(outcome.is_changed for outcome in outcomes)
    same = sum(not (outcome.is_changed or outcome.error) for outcome in outcomes)
    verb = "reformatted" if has_written else "would be reformatted"
    return f"{counted(changed, 'file')} {verb}, {counted(same, 'file')} left unchanged."
