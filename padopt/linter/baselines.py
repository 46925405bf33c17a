"""Sets a run's findings against the baselines of their files, and records new baselines."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from padopt.linter.findings import INTERNAL_ERROR, Finding
from padopt.linter.repeats_in_logs import without_moment
from padopt.linter.rules import RULES, rules_for
from padopt.project.baseline import Baseline, BaselineEntry
from padopt.project.discovery import Job
from padopt.text.records import Record

_OP_NAME = re.compile(r"\b[a-z]\w*\.[a-z][\w.]*")
_RENAMED_OP = "legacy-syntax"


class BaselineCounts(Record):
    """How many recorded findings are still there, and how many are not."""

    known: int
    gone: int


def _entry_of(finding: Finding) -> BaselineEntry:
    return BaselineEntry(finding.rule, finding.symbol, finding.message, finding.fingerprint)


def match(
    entries: Sequence[BaselineEntry], findings: Sequence[Finding]
) -> tuple[list[Finding], list[BaselineEntry]]:
    """Those of a file's findings that are new, and the entries that none of the others used.

    An entry covers one finding, with its message: a copy of a known fault is new, and so is
    another fault of the same op.
    """
    new, unused = list(findings), list(entries)

    def pair_off(likeness: Callable[[BaselineEntry], Hashable]) -> None:
        waiting = defaultdict(list)
        for entry in unused:
            waiting[likeness(entry)].append(entry)

        def is_covered(finding: Finding) -> bool:
            entry = _entry_of(finding)
            first = entry._replace(fingerprint=finding.first_fingerprint)
            alike = waiting.get(likeness(entry)) or waiting.get(likeness(first))
            return bool(alike and alike.pop())

        new[:] = [finding for finding in new if not is_covered(finding)]
        unused[:] = [entry for alike in waiting.values() for entry in alike]

    pair_off(lambda entry: entry)
    pair_off(lambda entry: (entry.fingerprint, "".join(without_moment(entry.message).split())))
    # `--fix` changes an op's text, and its name in messages. It shows as an old name that is gone.
    upgraded = {entry.symbol for entry in unused if entry.rule == _RENAMED_OP}
    pair_off(
        lambda entry: (
            (entry.rule, entry.symbol, _OP_NAME.sub("", entry.message))
            if entry.symbol in upgraded and entry.rule != _RENAMED_OP
            else entry
        )
    )
    return new, unused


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
        unknown, unmatched = match(baselines[job.settings.baseline].entries_for(job.path), found)
        new += unknown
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
        baseline.entries[key] = [*kept, *map(_entry_of, by_path[job.path])]


def _by_path(findings: Sequence[Finding]) -> defaultdict[str, list[Finding]]:
    by_path = defaultdict(list)
    for finding in findings:
        if finding.rule != INTERNAL_ERROR:
            by_path[finding.path].append(finding)
    return by_path


def _is_left_out(entry: BaselineEntry, job: Job) -> bool:
    return entry.rule in RULES and entry.rule not in rules_for(job.settings)
