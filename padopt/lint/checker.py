"""Checks one file. Nothing in a file, and no fault of ours, makes this raise."""

import os
from collections import Counter
from collections.abc import Callable, Iterator

from padopt.bugs import describe_internal_error
from padopt.lint import fixes
from padopt.lint.expected import Expected
from padopt.lint.findings import INTERNAL_ERROR, Finding, Place, Report, locate
from padopt.lint.rule import ERROR, Context
from padopt.lint.rules import RULES, legacy_syntax, unreadable_file
from padopt.lint.suppressions import Suppressions
from padopt.project.config import Settings
from padopt.project.discovery import Job
from padopt.project.snippets import read_document
from padopt.schema import Registry
from padopt.syntax.recovery import read_tolerantly
from padopt.text.diagnostics import SYNTAX, Diagnostic
from padopt.text.diffs import diff
from padopt.text.edits import Edit, apply_edits
from padopt.text.files import read_bytes, write_atomically
from padopt.text.limits import deep_stack
from padopt.text.source import Chunk, Source, UnreadableInput, decode, encode_like
from padopt.verify.doubts import is_unwritten
from padopt.verify.tolerant import verify_tolerantly

SNIPPETS = "snippets in docs"
CHECKED_OPS = "ops checked"
OPAQUE_OPS = "ops opaque"


def check_job(job: Job) -> Report:
    report = Report()
    report.files = 1
    try:
        data = _read(job)
        text = decode(data)
        with deep_stack():
            source = _source(job.path, _fix(job, data, text, report) if job.fixing else text)
            is_checked = job.fixing != fixes.DIFF
            diagnostics = diagnose(source, job.settings, report.statistics) if is_checked else []
        report.findings += list({locate(diagnostic, source) for diagnostic in diagnostics})
    except UnreadableInput as cause:
        rule = unreadable_file.RULE
        if rule.name in job.settings.rules:
            message = f"cannot read this: {cause}"
            report.findings = [Finding(job.path, Place(), rule.severity, rule.name, message)]
    except Exception as error:
        return internal_error(job.path, describe_internal_error(error))
    return report


def internal_error(path: str, message: str) -> Report:
    report = Report()
    report.files = 1
    report.findings = [Finding(path, Place(), ERROR, INTERNAL_ERROR, message)]
    return report


def _fix(job: Job, data: bytes, text: str, report: Report) -> str:
    """Upgrade the ops that `legacy-syntax` reports. Returns the text that the file is left with."""
    settings = job.settings._replace(rules=job.settings.rules & {legacy_syntax.RULE.name})
    source = _source(job.path, text)
    available: dict[int, list[Edit]] = {}
    found = diagnose(source, settings, Counter(), lambda c: available.update(fixes.find_fixes(c)))
    if job.fixing == fixes.DIFF:  # no check follows that would report a bug of ours
        report.findings += [locate(each, source) for each in found if each.rule == INTERNAL_ERROR]
    chosen = [available[each.offset] for each in found if each.offset in available]
    if not chosen:
        return text
    fixed = apply_edits(text, {edit for edits in chosen for edit in edits})
    if job.fixing == fixes.DIFF:
        report.output[job.path] = diff(job.path, text, fixed)
    elif job.data is not None:
        report.output[job.path] = encode_like(data, fixed)
    else:
        try:
            write_atomically(job.path, [encode_like(data, fixed)])
        except OSError as error:
            report.unwritten[job.path] = error.strerror or str(error)
            return text
    report.fixed = len(chosen)
    return fixed


def diagnose(
    host: Source,
    settings: Settings,
    statistics: Counter[str],
    on_read: Callable[[Context], None] = lambda context: None,
) -> list[Diagnostic]:
    """What is wrong in a file and isn't expected or silenced, at offsets in `host.text`."""
    document = read_document(host)
    suppressions = Suppressions(host, document)
    expected = Expected(document.code)
    fragment = settings.fragments or document.embedded
    statistics[SNIPPETS] += len(document.snippets) if document.embedded else 0
    found = [mistake for mistake in suppressions.mistakes if mistake.rule in settings.rules]
    for chunk in document.chunks:
        rules = settings.rules - suppressions.rules_off_in_snippet(chunk.start)
        if not rules:
            continue
        try:
            context = _read_chunk(chunk, settings.registry(), host, fragment, statistics)
            on_read(context)
            for diagnostic in _apply_rules(context, rules, expected):
                found.append(diagnostic)
        except Exception as error:  # keep what was found, and go on with the next chunk
            found.append(Diagnostic(describe_internal_error(error), chunk.start, INTERNAL_ERROR))
    if settings.warnings_as_errors:
        for diagnostic in found:
            diagnostic.severity = ERROR
    return [diagnostic for diagnostic in found if not suppressions.silences(diagnostic)]


def _read_chunk(
    chunk: Chunk, registry: Registry, host: Source, fragment: bool, statistics: Counter[str]
) -> Context:
    reading = read_tolerantly(chunk, registry, fragment)
    verified = verify_tolerantly(reading, registry)
    context = Context(
        reading.module, registry, host, fragment, reading.diagnostics + verified, statistics
    )
    written = [op for op in context.operations if not is_unwritten(op)]
    opaque = sum(op.definition is None for op in written)
    statistics[CHECKED_OPS] += len(written) - opaque
    statistics[OPAQUE_OPS] += opaque
    return context


def _apply_rules(
    context: Context, rules: frozenset[str], expected: Expected
) -> Iterator[Diagnostic]:
    # A test of the parser need not be sound past the error that it expects.
    stop = expected.parsing_stops_at(context.faults(SYNTAX))
    for rule in RULES.values():
        if rule.check is None or rule.name not in rules:
            continue
        for diagnostic in rule.check(context):
            diagnostic.rule, diagnostic.severity = rule.name, rule.severity
            reached = stop is None or (rule.name == SYNTAX and diagnostic.offset < stop)
            if (reached or rule.severity != ERROR) and not expected.covers(diagnostic):
                yield diagnostic


def _read(job: Job) -> bytes:
    if job.data is not None:
        return job.data
    if os.path.isdir(job.path):  # only a folder that can't be listed becomes a job
        raise UnreadableInput("the folder can't be listed")
    return read_bytes(job.path)


def _source(path: str, text: str) -> Source:
    return Source(path, text if "\n" in text else text.replace("\r", "\n"))
