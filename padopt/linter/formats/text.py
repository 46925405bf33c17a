"""Wording and escaping that the formats share."""

import os
from collections import Counter

from padopt.linter.baselines import BaselineCounts
from padopt.linter.findings import UNREAD_BUILT_IN_OPS, Report
from padopt.linter.rule import ERROR, WARNING
from padopt.project.discovery import STDIN_NAME
from padopt.project.git import repository_root
from padopt.text.diagnostics import SYNTAX
from padopt.text.spelling import counted

_OTHER_VERSION = (
    "\nBuilt-in ops have MLIR 22's syntax. 'padopt learn' reads that of another version."
)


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
    has_syntax_errors = any(finding.rule == SYNTAX for finding in report.findings)
    return total + _OTHER_VERSION * (has_syntax_errors and UNREAD_BUILT_IN_OPS in report.statistics)


def diff_summary(report: Report) -> str:
    if not report.fixed:
        return f"Nothing to fix in {counted(report.files, 'file')}."
    return f"Would fix {_fixed(report)} in {counted(len(report.diffs), 'file')}."


def _fixed(report: Report) -> str:
    return " and ".join(counted(count, noun) for noun, count in sorted(report.fixed.items()))


def baseline_summary(tally: BaselineCounts) -> str:
    advice = " --write-baseline drops those that are gone." if tally.gone else ""
    return f"Baseline: {tally.known} known, {tally.gone} gone.{advice}"


def statistics(report: Report) -> str:
    rules = Counter(finding.rule for finding in report.findings)
    rows = sorted(rules.items(), key=lambda row: (-row[1], row[0]))
    rows += [("files", report.files), *sorted(report.statistics.items())]
    width = max(len(str(count)) for _, count in rows)
    return "".join(f"{count:>{width}}  {label}\n" for label, count in rows)
