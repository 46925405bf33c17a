"""One run of the linter: takes what the cache has, has the rest checked, and saves the fixes."""

import functools
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any

from padopt.linter.findings import SAFE, UNSAFE, Checked, Finding, Note, Place, Report
from padopt.project.cache import Cache
from padopt.project.discovery import Job
from padopt.text.excerpts import Excerpt
from padopt.text.files import write_atomically

if TYPE_CHECKING:
    from padopt.project.lit.inputs import FilesOfTests


def run(
    jobs: Sequence[Job],
    on_progress: Callable[[int, int], None] = lambda done, total: None,
    cache: Cache | None = None,
) -> Report:
    """The findings come sorted, so the report doesn't depend on which worker was first.

    Raises `ConfigError` if a pack can't be used, before any file is written.
    """
    total = Report()
    pending = []
    others = functools.cache(_files_of_tests)  # here, as the cache knows only a file's own text

    def add(job: Job, report: Report) -> None:
        if any(each.fix == SAFE for each in report.findings) and others().is_read(job.path):
            report.findings = [each._replace(fix=each.fix and UNSAFE) for each in report.findings]
        total.add(report)
        if minimum := job.settings.min_checked:
            total.by_minimum.setdefault(minimum, Counter()).update(report.statistics)

    for job in jobs:
        if report := cache and cache.get(job, functools.partial(_restored, job)):
            add(job, report)
        else:
            pending.append(
                job._replace(is_read_by_a_test=bool(job.fixing) and others().is_read(job.path))
            )
    if pending:
        from padopt.linter.workers import check_all  # a run that the cache answers loads no parser

        with closing(check_all(pending)) as batches:  # closing stops the workers
            for batch in batches:
                for job, checked in batch:
                    if cache and checked.content:
                        cache.put(job, checked.content, _stored(checked))
                    add(job, _with_fix_saved(job, checked.report))
                on_progress(total.files, len(jobs))
    total.findings.sort()
    return total


def _with_fix_saved(job: Job, report: Report) -> Report:
    if job.data is not None or not report.output:
        return report
    try:
        write_atomically(job.path, [report.output.pop(job.path)])
    except OSError as error:
        from padopt.linter.jobs import check_job

        report = check_job(job._replace(fixing=None)).report
        report.unwritten[job.path] = error.strerror or str(error)
    return report


def _stored(checked: Checked) -> object:
    report = checked.report
    return checked.has_fixes, report.statistics, [finding[1:] for finding in report.findings]


def _restored(job: Job, stored: Any) -> Report | None:
    has_fixes, statistics, findings = stored
    if has_fixes and job.fixing:
        return None
    report = Report()
    report.files = 1
    report.statistics.update(statistics)
    for place, severity, rule, message, notes, *rest in findings:
        notes = tuple(Note(_place(at), text) for at, text in notes)
        report.findings.append(
            Finding(job.path, _place(place), severity, rule, message, notes, *rest)
        )
    return report


def _place(stored: Any) -> Place:
    line, column, character, length, excerpt = stored
    return Place(line, column, character, length, Excerpt(*excerpt))


def _files_of_tests() -> "FilesOfTests":
    """Only fixes need it, and it is slow to import."""
    from padopt.project.lit.inputs import FilesOfTests

    return FilesOfTests()
