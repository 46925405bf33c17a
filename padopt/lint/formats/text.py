"""Wording and escaping that the formats share."""

import os
from collections import Counter

from padopt.lint.findings import Report
from padopt.lint.rule import ERROR, WARNING
from padopt.text.excerpts import printable
from padopt.text.source import to_byte_text


def visible(text: str) -> str:
    """The text on one line, with an escape for each character that could drive a terminal."""
    return printable(to_byte_text(text)).replace("\n", "\\n")


def portable_path(path: str) -> str:
    """With forward slashes, and relative if it lies in the current folder."""
    return path.removeprefix(os.path.join(os.getcwd(), "")).replace(os.sep, "/")


def summary(report: Report) -> str:
    severities = Counter(finding.severity for finding in report.findings)
    counts = [_count(severities[kind], kind) for kind in (ERROR, WARNING) if severities[kind]]
    fixed = f"Fixed {_count(report.fixed, 'op')}. " if report.fixed else ""
    return f"{fixed}Checked {_count(report.files, 'file')}: {', '.join(counts) or 'no findings'}."


def diff_summary(report: Report) -> str:
    if not report.fixed:
        return f"Nothing to fix in {_count(report.files, 'file')}."
    return f"Would fix {_count(report.fixed, 'op')} in {_count(len(report.output), 'file')}."


def statistics(report: Report) -> str:
    rules = Counter(finding.rule for finding in report.findings)
    rows = sorted(rules.items(), key=lambda row: (-row[1], row[0]))
    rows += [("files", report.files), *sorted(report.statistics.items())]
    width = max(len(str(count)) for _, count in rows)
    return "".join(f"{count:>{width}}  {label}\n" for label, count in rows)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
