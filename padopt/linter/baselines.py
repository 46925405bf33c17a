"""Sets a run's findings against the baselines of their files, and records new baselines."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from padopt.linter.findings import INTERNAL_ERROR, Finding
from padopt.linter.rules import RULES, rules_for
from padopt.project.baseline import Baseline, BaselineEntry
from padopt.project.discovery import Job


class BaselineCounts(NamedTuple):
    """How many recorded findings are still there, and how many are not."""

    known: int
    gone: int


def entry_of(finding: Finding) -> BaselineEntry:
    return BaselineEntry(finding.rule, finding.symbol, finding.message, finding.fingerprint)


def without_known(
    findings: Sequence[Finding], jobs: Sequence[Job], baselines: dict[str, Baseline]
) -> tuple[list[Finding], BaselineCounts]:
    """`baselines` has each one that the jobs name."""
    by_path = _by_path(findings)
    new = [finding for finding in findings if finding.rule == INTERNAL_ERROR]
    gone = sum(
        len(baseline.entries[path])
        for baseline in baselines.values()
        for path in baseline.deleted_files()
    )
    for job in jobs:
        found = by_path.pop(job.path, [])
        if job.settings.baseline is None:
            new += found
            continue
        is_known, unmatched = baselines[job.settings.baseline].match(job.path, map(entry_of, found))
        new += [finding for finding, known in zip(found, is_known, strict=True) if not known]
        gone += sum(not _is_left_out(entry, job) for entry in unmatched)
    return sorted(new), BaselineCounts(len(findings) - len(new), gone)


def record(
    baseline: Baseline, findings: Sequence[Finding], jobs: Sequence[Job], folders: Iterable[str]
) -> None:
    """What the baseline says of files and rules outside this run stays in it."""
    by_path = _by_path(findings)
    prefixes = tuple(os.path.join(os.path.realpath(folder), "") for folder in folders)
    earlier = dict(baseline.entries)
    for key in {*baseline.deleted_files(), *baseline.files_under(prefixes)}:
        del baseline.entries[key]
    for job in jobs:
        key = baseline.key(job.path)
        kept = [entry for entry in earlier.get(key, ()) if _is_left_out(entry, job)]
        baseline.entries[key] = [*kept, *map(entry_of, by_path[job.path])]


def _by_path(findings: Sequence[Finding]) -> defaultdict[str, list[Finding]]:
    by_path = defaultdict(list)
    for finding in findings:
        if finding.rule != INTERNAL_ERROR:
            by_path[finding.path].append(finding)
    return by_path


def _is_left_out(entry: BaselineEntry, job: Job) -> bool:
    return entry.rule in RULES and entry.rule not in rules_for(job.settings)
