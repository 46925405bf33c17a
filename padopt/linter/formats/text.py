"""Wording and escaping that the formats share."""

import os
from collections import Counter

from padopt.linter.baselines import BaselineCounts
from padopt.linter.coverage import LEARNED_DIALECT, UNKNOWN_DIALECT, coverage_of
from padopt.linter.findings import UNREAD_BUILT_IN_OPS, UNSAFE, Report
from padopt.linter.rule import ERROR, WARNING
from padopt.project.discovery import STDIN_NAME
from padopt.project.git import repository_root
from padopt.text.diagnostics import SYNTAX
from padopt.text.spelling import counted

_OTHER_VERSION = (
    "\nBuilt-in ops have MLIR 22's syntax. 'padopt learn' reads that of another version."
)
_MOST_DIALECTS = 3


def repository_path(path: str) -> str:
    """With forward slashes and from the repository's root, which is where GitHub looks for it.

    The repository is the current folder's or else the file's. With neither, the folder stands in.
    """
    if path == STDIN_NAME:
        return path
    folder, name = os.path.split(path)
    folder, here = os.path.realpath(folder), os.path.realpath(os.curdir)
    for root in (repository_root(here), repository_root(folder), here):
        if root and (full := os.path.join(folder, name)).startswith(os.path.join(root, "")):
            return full.removeprefix(os.path.join(root, "")).replace(os.sep, "/")
    return path.replace(os.sep, "/")


def summary(report: Report) -> str:
    severities = Counter(finding.severity for finding in report.findings)
    counts = [counted(severities[kind], kind) for kind in (ERROR, WARNING) if severities[kind]]
    fixed = f"Fixed {_fixed(report)}. " if report.fixed else ""
    total = f"{fixed}Checked {counted(report.files, 'file')}: {', '.join(counts) or 'no findings'}."
    total += _unsafe_fixes(sum(finding.fix == UNSAFE for finding in report.findings))
    total += "".join(f"\n{line}" for line in coverage_summary(report))
    has_syntax_errors = any(finding.rule == SYNTAX for finding in report.findings)
    return total + _OTHER_VERSION * (has_syntax_errors and UNREAD_BUILT_IN_OPS in report.statistics)


def coverage_summary(report: Report) -> list[str]:
    """The share of ops that were checked, and how to raise it. Nothing if no op was read."""
    coverage = coverage_of(report.statistics)
    if not coverage.total:
        return []
    partly = f", {coverage.partly} of them in part" * bool(coverage.partly)
    lines = [f"Ops checked: {coverage.percent} ({coverage.checked} of {coverage.total}){partly}."]
    for opaque, cause, remedy in [
        (coverage.unknown, "dialect", "Run 'padopt learn', and name its pack in 'dialects'."),
        (
            coverage.learned,
            "syntax",
            "Give it in [formats] or [directives]; 'padopt learn' says which.",
        ),
    ]:
        if opaque:
            most = ", ".join(f"{name} ({n})" for name, n in opaque.most_common(_MOST_DIALECTS))
            more = f" and {len(opaque) - _MOST_DIALECTS} more" * (len(opaque) > _MOST_DIALECTS)
            lines.append(f"Opaque, as their {cause} is unknown: {most}{more}. {remedy}")
    return lines


def shortfalls(report: Report) -> list[str]:
    """A message for each value of `min-checked` that its files don't reach."""
    return [
        f"only {coverage.percent} of the ops were checked, and 'min-checked' is {minimum:g}%"
        for minimum, statistics in sorted(report.by_minimum.items())
        if (coverage := coverage_of(statistics)).checked * 100 < minimum * coverage.total
    ]


def diff_summary(report: Report) -> str:
    withheld = _unsafe_fixes(report.withheld_fixes)
    if not report.fixed:
        return f"Nothing to fix in {counted(report.files, 'file')}.{withheld}"
    return f"Would fix {_fixed(report)} in {counted(len(report.diffs), 'file')}.{withheld}"


def _unsafe_fixes(count: int) -> str:
    fixes = "1 unsafe fix needs" if count == 1 else f"{count} unsafe fixes need"
    return f" {fixes} --fix --unsafe-fixes." if count else ""


def _fixed(report: Report) -> str:
    return " and ".join(counted(count, noun) for noun, count in sorted(report.fixed.items()))


def baseline_summary(tally: BaselineCounts) -> str:
    advice = " --write-baseline drops those that are gone." if tally.gone else ""
    return f"Baseline: {tally.known} known, {tally.gone} gone.{advice}"


def statistics(report: Report) -> str:
    rules = Counter(finding.rule for finding in report.findings)
    rows = sorted(rules.items(), key=lambda row: (-row[1], row[0]))
    rows += [("files", report.files), *sorted(report.statistics.items())]
    rows = [row for row in rows if not row[0].startswith((UNKNOWN_DIALECT, LEARNED_DIALECT))]
    width = max(len(str(count)) for _, count in rows)
    return "".join(f"{count:>{width}}  {label}\n" for label, count in rows)
