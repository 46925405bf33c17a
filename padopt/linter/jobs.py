"""Checks and fixes one file. Nothing in a file, and no fault of ours, makes this raise."""

from collections import Counter

from padopt.bugs import describe_internal_error
from padopt.linter.checker import diagnose
from padopt.linter.findings import (
    INTERNAL_ERROR,
    Checked,
    Finding,
    Place,
    Report,
    internal_error,
    locate,
)
from padopt.linter.rules import RULES, rules_for, unreadable_file
from padopt.project.cache import digest
from padopt.project.discovery import DIFF, Job
from padopt.text.edits import Edit, apply_edits
from padopt.text.limits import deep_stack
from padopt.text.source import (
    UnreadableInput,
    decode,
    decode_verbatim,
    encode_like,
    verbatim_offsets,
    with_line_feeds,
)


def check_job(job: Job) -> Checked:
    """It writes no file, since a worker may be killed at any moment."""
    report = Report()
    report.files = 1
    try:
        data = job.read()
        with deep_stack():
            data = _fix(job, data, report) if job.fixing else data
            if job.fixing == DIFF:
                return Checked(report)
            source = with_line_feeds(job.path, decode(data))
            diagnostics = diagnose(source, job.settings, report.statistics)
        report.findings += list({locate(diagnostic, source) for diagnostic in diagnostics})
        if not (report.fixed or any(each.rule == INTERNAL_ERROR for each in diagnostics)):
            return Checked(report, digest(data), any(each.fix for each in diagnostics))
    except UnreadableInput as cause:
        rule = unreadable_file.RULE
        if rule.name in rules_for(job.settings):
            severity = job.settings.severity(rule.name, rule.severity)
            message = f"cannot read this: {cause}"
            report.findings = [Finding(job.path, Place(), severity, rule.name, message)]
    except Exception as error:
        return internal_error(job.path, describe_internal_error(error))
    return Checked(report)


def _fix(job: Job, data: bytes, report: Report) -> bytes:
    """The content with the findings' fixes applied."""
    text = decode(data)
    fixable = frozenset(name for name in rules_for(job.settings) if RULES[name].fixes)
    source = with_line_feeds(job.path, text)
    found = diagnose(source, job.settings.with_only(fixable), Counter())
    if job.fixing == DIFF:  # no check follows that would report a bug of ours
        report.findings += [locate(each, source) for each in found if each.rule == INTERNAL_ERROR]
    offered = {each.fix: RULES[each.rule].fixes for each in found if each.fix}
    fixes = {
        fix: noun
        for fix, noun in offered.items()
        if job.unsafe_fixes or (fix.is_safe and not job.is_read_by_a_test)
    }
    if job.fixing == DIFF:
        report.withheld_fixes = len(offered) - len(fixes)
    if not fixes:
        return data
    verbatim = decode_verbatim(data)
    moved = verbatim_offsets(verbatim, text)
    edits = {Edit(moved(start), moved(end), new) for fix in fixes for start, end, new in fix.edits}
    fixed = encode_like(data, apply_edits(verbatim, edits))
    if job.fixing == DIFF:
        from padopt.text.diffs import diff

        report.diffs[job.path] = diff(job.path, data, fixed)
    else:
        report.output[job.path] = fixed
    report.fixed.update(fixes.values())
    return fixed
