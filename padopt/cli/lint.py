"""`padopt lint`."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module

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
from padopt.cli.status import FAILURE, INTERNAL_ERROR, SUCCESS
from padopt.linter import findings, runner
from padopt.linter.baselines import BaselineCounts, record, without_known
from padopt.linter.formats import FORMATS
from padopt.linter.formats.text import (
    baseline_summary,
    coverage_summary,
    diff_summary,
    shortfalls,
    statistics,
    summary,
)
from padopt.linter.rule import ERROR
from padopt.linter.rules import RULES, unreadable_file
from padopt.project import SUFFIXES, ConfigError
from padopt.project.baseline import Baseline, baseline_to_rewrite, read_baseline
from padopt.project.config import Overrides
from padopt.project.discovery import DIFF, FIX, Job
from padopt.text.excerpts import visible
from padopt.text.spelling import counted, unknown_name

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
@click.option(
    "--select",
    multiple=True,
    metavar="RULES",
    callback=_rule_names,
    help="Apply only these rules, separated by commas.",
)
@click.option(
    "--extend-select",
    multiple=True,
    metavar="RULES",
    callback=_rule_names,
    help="Apply these rules as well.",
)
@click.option(
    "--ignore", multiple=True, metavar="RULES", callback=_rule_names, help="Leave out these rules."
)
@click.option("--fix", is_flag=True, help="Apply the safe fixes in place, then check the result.")
@click.option(
    "--unsafe-fixes",
    is_flag=True,
    help="With --fix or --diff, take those that may fail a test too.",
)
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
@click.option("--baseline", metavar="FILE", help="Report only the findings that FILE doesn't hold.")
@click.option("--no-baseline", is_flag=True, help="Report the known findings too.")
@click.option("--write-baseline", metavar="FILE", help="Record the findings in FILE, and exit 0.")
@click.option("--exit-zero", is_flag=True, help="Exit 0 even if there are errors.")
@dialects_option
@file_options
@click.pass_context
def command(
    context: click.Context,
    selection: Selection,
    select: frozenset[str],
    extend_select: frozenset[str],
    ignore: frozenset[str],
    fix: bool,
    unsafe_fixes: bool,
    diff: bool,
    fragments: bool,
    warnings_as_errors: bool,
    output_format: str,
    show_statistics: bool,
    baseline: str | None,
    no_baseline: bool,
    write_baseline: str | None,
    exit_zero: bool,
    packs: tuple[str, ...],
) -> None:
    """Check .mlir files, and the MLIR in Markdown, reStructuredText and TableGen files.

    A PATH is a file, a folder or '-' for standard input; the default is the current folder.
    The exit status is 0 with no errors, 1 with errors, and 2 if the run itself went wrong.
    'padopt rules' lists the rules.
    """
    if write_baseline and (diff or "-" in selection.paths):
        raise click.UsageError("--write-baseline goes with neither --diff nor standard input")
    overrides = Overrides(
        select=select or None,
        extend_select=extend_select,
        ignore=ignore,
        fragments=fragments,
        warnings_as_errors=warnings_as_errors,
        baseline="" if no_baseline or write_baseline or diff else baseline,
        dialects=packs,
    )
    fixing = DIFF if diff else FIX if fix else None
    try:
        found = find_jobs(selection, overrides, SUFFIXES, RULES)
        names = {job.settings.baseline for job in found.jobs}
        baselines = {name: read_baseline(name) for name in names if name}
        rewritten = baseline_to_rewrite(write_baseline) if write_baseline else None
        jobs = [job._replace(fixing=fixing, unsafe_fixes=unsafe_fixes) for job in found.jobs]
        with open_cache(selection, "lint") as cache, progress("Checking") as on_progress:
            report = runner.run(jobs, on_progress, cache)
    except ConfigError as error:
        say(str(error))
        has_other_output = diff or write_baseline or (fix and "-" in selection.paths)
        if output_format == "sarif" and not has_other_output:
            _write_findings([], output_format, [str(error)])
        context.exit(USAGE_ERROR)
    errors = found.errors + [
        f"cannot write '{path}': {cause}" for path, cause in sorted(report.unwritten.items())
    ]
    say_errors(errors)
    went_wrong = bool(errors)
    if rewritten:
        context.exit(
            USAGE_ERROR if went_wrong else _record(rewritten, report, found.jobs, selection)
        )
    tally = None
    if baselines:
        report.findings, tally = without_known(report.findings, found.jobs, baselines)
    too_little = [] if diff else shortfalls(report)
    if diff:
        _write_diffs(report)
    elif fix and found.stdin is not None:
        # As a filter, the command gives its text back even if it has nothing to change.
        write_bytes(next(iter(report.output.values()), found.stdin))
        with redirect_stdout(sys.stderr):
            _write_findings(report.findings, output_format, errors + too_little)
            _write_totals(report, tally, output_format, show_statistics)
    else:
        _write_findings(report.findings, output_format, errors + too_little)
        _write_totals(report, tally, output_format, show_statistics)
    say_errors(too_little)
    status = USAGE_ERROR if went_wrong else _status(report, diff)
    status = FAILURE if too_little and status == SUCCESS else status
    context.exit(SUCCESS if exit_zero and status == FAILURE else status)


def _record(
    baseline: Baseline, report: findings.Report, jobs: Sequence[Job], selection: Selection
) -> int:
    if bugs := [each for each in report.findings if each.rule == findings.INTERNAL_ERROR]:
        for bug in bugs:
            say(f"{bug.path}: error: {bug.message}")
        return INTERNAL_ERROR
    record(baseline, report.findings, jobs, filter(os.path.isdir, selection.paths))
    try:
        baseline.write()
    except OSError as error:
        say(f"padopt: error: cannot write '{baseline.path}': {error.strerror}")
        return USAGE_ERROR
    total = sum(map(len, baseline.entries.values()))
    checked = counted(report.files, "file")
    say(f"Checked {checked}. {baseline.path} holds {counted(total, 'finding')}.")
    return SUCCESS


def _write_diffs(report: findings.Report) -> None:
    """Findings are left out, but not a file that couldn't be looked at."""
    write_diffs(sorted(report.diffs.items()))
    for finding in report.findings:
        if finding.rule in (findings.INTERNAL_ERROR, unreadable_file.RULE.name):
            say(f"{finding.path}: error: {finding.message}")
    say(diff_summary(report))


def _write_findings(
    found: Sequence[findings.Finding], output_format: str, failures: Sequence[str]
) -> None:
    if not sys.stdout:
        raise OSError("standard output is closed")
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    if output_format != "full":
        module = import_module(f"padopt.linter.formats.{output_format}")
        text = module.render(found, failures) if output_format == "sarif" else module.render(found)
        if output_format == "github":  # whatever the locale, as it holds the names of files
            write_bytes(text.encode("utf-8", "backslashreplace"))
        else:
            sys.stdout.write(text)
    elif found:
        _write_full(found)
    sys.stdout.flush()


def _write_totals(
    report: findings.Report, tally: BaselineCounts | None, output_format: str, show_statistics: bool
) -> None:
    """In the formats for programs, standard output holds the findings and nothing else."""
    for_people = output_format in ("full", "concise")
    if show_statistics:
        click.echo(statistics(report), err=not for_people, nl=for_people)
    if for_people and report.files:
        click.echo(summary(report), err=output_format != "full")
    for line in coverage_summary(report) if output_format == "github" else ():
        say(line)
    if tally:
        click.echo(baseline_summary(tally), err=output_format != "full")


def _write_full(found: Sequence[findings.Finding]) -> None:
    from rich.console import Console

    from padopt.linter.formats import full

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
