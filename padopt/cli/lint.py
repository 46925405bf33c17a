"""`padopt lint`."""

import os
import sys
import time
from collections.abc import Sequence
from contextlib import ExitStack, redirect_stdout
from importlib import import_module

import click

from padopt.cli.status import FAILURE, INTERNAL_ERROR, SUCCESS
from padopt.lint import findings, fixes, runner
from padopt.lint.formats import FORMATS
from padopt.lint.formats.text import diff_summary, statistics, summary, visible
from padopt.lint.rule import ERROR
from padopt.lint.rules import RULES, unreadable_file
from padopt.project.config import ConfigError, Configs, Overrides
from padopt.project.discovery import Finder, Job
from padopt.project.snippets import SUFFIXES
from padopt.text.names import unknown_name

_USAGE_ERROR = click.UsageError.exit_code
_SECONDS_BEFORE_PROGRESS = 1.0
_WIDTH_IN_A_PIPE = 160


def _rule_names(
    context: click.Context, option: click.Parameter, lists: tuple[str, ...]
) -> frozenset[str]:
    names = " ".join(lists).replace(",", " ").split()
    if lists and not names:
        raise click.BadParameter("expected a rule name")
    for name in names:
        if name not in RULES:
            raise click.BadParameter(visible(unknown_name("rule", name, RULES)))
    return frozenset(names)


@click.command()
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "--select",
    multiple=True,
    metavar="RULES",
    callback=_rule_names,
    help="Apply only these rules, separated by commas.",
)
@click.option(
    "--ignore", multiple=True, metavar="RULES", callback=_rule_names, help="Leave out these rules."
)
@click.option("--fix", is_flag=True, help="Upgrade legacy ops in place, then check the result.")
@click.option("--diff", is_flag=True, help="Print the changes of --fix as a diff, and make none.")
@click.option("--fragments", is_flag=True, help="Read .mlir files as fragments, like doc snippets.")
@click.option("--warnings-as-errors", is_flag=True, help="Report warnings as errors.")
@click.option(
    "--output-format",
    type=click.Choice(FORMATS),
    default=FORMATS[0],
    show_default=True,
    help="How to write the findings.",
)
@click.option("--statistics", "show_statistics", is_flag=True, help="Count findings and ops too.")
@click.option("--config", metavar="FILE", help="Use this configuration for every file.")
@click.option("--force-exclude", is_flag=True, help="Apply 'exclude' to the named paths too.")
@click.option(
    "--stdin-filename",
    metavar="NAME",
    default="<stdin>",
    help="The path that standard input stands for, which decides its format.",
)
@click.pass_context
def command(
    context: click.Context,
    paths: tuple[str, ...],
    select: frozenset[str],
    ignore: frozenset[str],
    fix: bool,
    diff: bool,
    fragments: bool,
    warnings_as_errors: bool,
    output_format: str,
    show_statistics: bool,
    config: str | None,
    force_exclude: bool,
    stdin_filename: str,
) -> None:
    """Check .mlir files, and the MLIR in Markdown, reStructuredText and TableGen files.

    A PATH is a file, a folder or '-' for standard input; the default is the current folder.
    The exit status is 0 with no errors, 1 with errors, and 2 if the run itself went wrong.
    'padopt rules' lists the rules.
    """
    paths = paths or (os.curdir,)
    named = [path for path in paths if path != "-"]
    overrides = Overrides(select or None, ignore, fragments, warnings_as_errors)
    data, piped = _read_standard_input() if "-" in paths else b"", None
    try:
        finder = Finder(Configs(config), overrides, force_exclude)
        jobs = finder.jobs([path for path in named if os.path.lexists(path)])
        if "-" in paths and not finder.drops(stdin_filename):
            jobs.append(piped := finder.job(stdin_filename, data))
    except ConfigError as error:
        _say(str(error))
        context.exit(_USAGE_ERROR)
    missing = [path for path in named if not os.path.lexists(path)]
    for path in missing:
        _say(f"padopt: error: cannot read '{path}': No such file or directory")
    if not jobs and not missing:
        kinds = ", ".join(SUFFIXES)
        _say(f"padopt: warning: no files to check in {', '.join(paths)} (looked for {kinds})")
    fixing = fixes.DIFF if diff else fixes.FIX if fix else None
    report = _run([job._replace(fixing=fixing) for job in jobs])
    for path, cause in sorted(report.unwritten.items()):
        _say(f"padopt: error: cannot write '{path}': {cause}")
    if diff:
        _write_diffs(report)
    elif fix and "-" in paths:
        # As a filter, the command gives its text back even if it has nothing to change.
        _write_bytes(report.output.get(piped.path, data) if piped else data)
        with redirect_stdout(sys.stderr):
            _write(report, output_format, show_statistics)
    else:
        _write(report, output_format, show_statistics)
    context.exit(_USAGE_ERROR if missing or report.unwritten else _status(report, diff))


def _say(message: str) -> None:
    click.echo(visible(message), err=True)


def _read_standard_input() -> bytes:
    if not sys.stdin:
        raise click.UsageError("standard input is closed")
    return sys.stdin.buffer.read()


def _run(jobs: Sequence[Job]) -> findings.Report:
    """On a terminal, a run that proves long gets a progress bar."""
    if not sys.stderr.isatty():
        return runner.run(jobs)

    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = "Checking", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    bar = Progress(*columns, console=Console(stderr=True), transient=True)
    task = bar.add_task("", total=len(jobs))
    due = time.monotonic() + _SECONDS_BEFORE_PROGRESS
    with ExitStack() as shown:

        def on_progress(files: int) -> None:
            bar.update(task, completed=files)
            if not bar.live.is_started and files < len(jobs) and time.monotonic() >= due:
                shown.enter_context(bar)

        return runner.run(jobs, on_progress)


def _write_bytes(data: bytes) -> None:
    if not sys.stdout:
        raise OSError("standard output is closed")
    sys.stdout.buffer.write(data)


def _write_diffs(report: findings.Report) -> None:
    """Findings are left out, but not a file that couldn't be looked at."""
    _write_bytes(b"".join([changes for _, changes in sorted(report.output.items())]))
    for finding in report.findings:
        if finding.rule in (findings.INTERNAL_ERROR, unreadable_file.RULE.name):
            _say(f"{finding.path}: error: {finding.message}")
    _say(diff_summary(report))


def _write(report: findings.Report, output_format: str, show_statistics: bool) -> None:
    """In the formats for programs, standard output holds the findings and nothing else."""
    if not sys.stdout:
        raise OSError("standard output is closed")
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    for_people = output_format in ("full", "concise")
    if output_format != "full":
        module = import_module(f"padopt.lint.formats.{output_format}")
        sys.stdout.write(module.render(report.findings))
    elif report.findings:
        _write_full(report.findings)
    sys.stdout.flush()
    if show_statistics:
        click.echo(statistics(report), err=not for_people, nl=for_people)
    if for_people and report.files:
        click.echo(summary(report), err=output_format != "full")


def _write_full(found: Sequence[findings.Finding]) -> None:
    from rich.console import Console

    from padopt.lint.formats import full

    console = Console()
    width = console.width if console.is_terminal else _WIDTH_IN_A_PIPE
    for finding in found:
        console.print(full.render([finding], width), crop=False)


def _status(report: findings.Report, diff: bool) -> int:
    if any(finding.rule == findings.INTERNAL_ERROR for finding in report.findings):
        return INTERNAL_ERROR
    if diff:
        unread = any(finding.rule == unreadable_file.RULE.name for finding in report.findings)
        return FAILURE if report.fixed or unread else SUCCESS
    return FAILURE if any(finding.severity == ERROR for finding in report.findings) else SUCCESS
