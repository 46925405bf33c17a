"""Checks and fixes one file. Nothing in a file, and no fault of ours, makes this raise."""

from collections import Counter

from padopt.bugs import describe_internal_error
from padopt.lint.checker import diagnose
from padopt.lint.findings import INTERNAL_ERROR, Finding, Place, Report, locate
from padopt.lint.rule import ERROR
from padopt.lint.rules import RULES, rules_for, unreadable_file
from padopt.project.discovery import DIFF, Job
from padopt.text.diffs import diff
from padopt.text.edits import apply_edits
from padopt.text.files import write_atomically
from padopt.text.limits import deep_stack
from padopt.text.source import UnreadableInput, decode, encode_like, with_line_feeds


def check_job(job: Job) -> Report:
    report = Report()
    report.files = 1
    try:
        data = job.read()
        text = decode(data)
        with deep_stack():
            text = _fix(job, data, text, report) if job.fixing else text
            source = with_line_feeds(job.path, text)
            is_checked = job.fixing != DIFF
            diagnostics = diagnose(source, job.settings, report.statistics) if is_checked else []
        report.findings += list({locate(diagnostic, source) for diagnostic in diagnostics})
    except UnreadableInput as cause:
        rule = unreadable_file.RULE
        if rule.name in rules_for(job.settings):
            severity = job.settings.severity(rule.name, rule.severity)
            message = f"cannot read this: {cause}"
            report.findings = [Finding(job.path, Place(), severity, rule.name, message)]
    except Exception as error:
        return internal_error(job.path, describe_internal_error(error))
    return report


def internal_error(path: str, message: str) -> Report:
    report = Report()
    report.files = 1
    report.findings = [Finding(path, Place(), ERROR, INTERNAL_ERROR, message)]
    return report


def _fix(job: Job, data: bytes, text: str, report: Report) -> str:
    """Apply the findings' fixes. Returns the text that the file is left with."""
    fixable = frozenset(name for name in rules_for(job.settings) if RULES[name].fixes)
    source = with_line_feeds(job.path, text)
    found = diagnose(source, job.settings.with_only(fixable), Counter())
    if job.fixing == DIFF:  # no check follows that would report a bug of ours
        report.findings += [locate(each, source) for each in found if each.rule == INTERNAL_ERROR]
    fixes = {each.fix: RULES[each.rule].fixes for each in found if each.fix}
    if not fixes:
        return text
    fixed = apply_edits(text, {edit for fix in fixes for edit in fix.edits})
    if job.fixing == DIFF:
        report.output[job.path] = diff(job.path, text, fixed)
    elif job.data is not None:
        report.output[job.path] = encode_like(data, fixed)
    else:
        try:
            write_atomically(job.path, [encode_like(data, fixed)])
        except OSError as error:
            report.unwritten[job.path] = error.strerror or str(error)
            return text
    report.fixed.update(fixes.values())
    return fixed
