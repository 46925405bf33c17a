"""Formats one file. Nothing in a file, and no fault of ours, makes this raise."""

from padopt.bugs import describe_internal_error
from padopt.formatter import format_source
from padopt.project import ConfigError
from padopt.project.cache import Cache, digest
from padopt.project.discovery import DIFF, FIX, Job
from padopt.project.lit.inputs import FilesOfTests
from padopt.text.diffs import diff
from padopt.text.edits import Diff, apply_edits
from padopt.text.files import write_atomically
from padopt.text.source import (
    END,
    Source,
    UnreadableInput,
    decode_verbatim,
    encode_like,
    with_line_feeds,
)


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


def format_job(job: Job, others: FilesOfTests, cache: Cache | None = None) -> FormatOutcome:
    """Only with `FIX` is the file written."""
    outcome = FormatOutcome(job.path)
    if stored := cache and cache.get(job, tuple):
        outcome.is_changed, *outcome.warnings = stored
        outcome.is_changed = outcome.is_changed and not others.layout_counts(job.path)
        if not (outcome.is_changed and job.fixing):
            return outcome
        outcome = FormatOutcome(job.path)
    try:
        data = job.read()
        text = decode_verbatim(data)
        if END in text:
            raise UnreadableInput("it holds NUL bytes")
        registry = job.settings.registry() if job.settings.dialects else None
        formatted = format_source(Source(job.path, text), registry)
        position = with_line_feeds(job.path, text).position
        for each in formatted.skipped:
            line, column = position(each.offset)
            outcome.warnings.append(f"{line}:{column}: warning: {each.message}")
        if cache and not stored:
            cache.put(job, digest(data), [bool(formatted.edits), *outcome.warnings])
        if formatted.edits and others.layout_counts(job.path):
            formatted.edits.clear()
        result = data
        if job.fixing and formatted.edits:
            text = apply_edits(text, formatted.edits)
            result = encode_like(data, text)
        del text, position  # a model's weights are held as few times as may be
        if job.fixing == DIFF and formatted.edits:
            outcome.diff = diff(job.path, data, result)
        elif job.fixing == FIX and job.data is not None:
            outcome.output = result
        elif job.fixing == FIX and formatted.edits:
            write_atomically(job.path, [result])
        outcome.is_changed = bool(formatted.edits)
    except UnreadableInput as cause:
        outcome.error = f"cannot read this: {cause}"
    except ConfigError as error:
        outcome.error = str(error).partition("error: ")[2]
    except OSError as error:
        outcome.error = f"cannot write this: {error.strerror or error}"
    except Exception as error:
        outcome.error = describe_internal_error(error)
    return outcome
