"""Formats one file. Nothing in a file, and no fault of ours, makes this raise."""

from padopt.bugs import describe_internal_error
from padopt.formatter import format_source
from padopt.project.cache import Cache, digest
from padopt.project.discovery import DIFF, FIX, Job
from padopt.text.diffs import Diff, diff
from padopt.text.files import write_atomically
from padopt.text.source import Source, UnreadableInput, decode, encode_like, with_line_feeds


class FormatOutcome:
    """`output` is the formatted standard input. `error` says why nothing was done.

    Each of the `warnings` starts with its line and column.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.is_changed = False
        self.diff: Diff | None = None
        self.output = b""
        self.warnings: list[str] = []
        self.error: str | None = None


def format_job(job: Job, cache: Cache | None = None) -> FormatOutcome:
    """Only with `FIX` is the file written."""
    outcome = FormatOutcome(job.path)
    if stored := cache and cache.get(job, tuple):
        outcome.is_changed, *outcome.warnings = stored
        if not (outcome.is_changed and job.fixing):
            return outcome
        outcome = FormatOutcome(job.path)
    try:
        data = job.read()
        text = decode(data)
        if encode_like(data, text) != data:
            raise UnreadableInput("it holds NUL bytes")
        formatted = format_source(Source(job.path, text))
        position = with_line_feeds(job.path, text).position
        for each in formatted.skipped:
            line, column = position(each.offset)
            outcome.warnings.append(f"{line}:{column}: warning: {each.message}")
        if cache and not stored:
            cache.put(job, digest(data), [bool(formatted.edits), *outcome.warnings])
        if job.fixing == DIFF and formatted.edits:
            outcome.diff = diff(job.path, data, encode_like(data, formatted.text))
        elif job.fixing == FIX and job.data is not None:
            outcome.output = encode_like(data, formatted.text)
        elif job.fixing == FIX and formatted.edits:
            write_atomically(job.path, [encode_like(data, formatted.text)])
        outcome.is_changed = bool(formatted.edits)
    except UnreadableInput as cause:
        outcome.error = f"cannot read this: {cause}"
    except OSError as error:
        outcome.error = f"cannot write this: {error.strerror or error}"
    except Exception as error:
        outcome.error = describe_internal_error(error)
    return outcome
