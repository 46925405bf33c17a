"""Workflow commands, which GitHub Actions shows as annotations."""

from collections.abc import Sequence

from padopt.linter.findings import Finding
from padopt.linter.formats.text import repository_path
from padopt.text.excerpts import visible

_DATA = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_PROPERTY = _DATA | str.maketrans({":": "%3A", ",": "%2C"})


def render(findings: Sequence[Finding]) -> str:
    return "".join(map(_command, findings))


def _command(finding: Finding) -> str:
    path, place = repository_path(finding.path), finding.place
    # The job's log shows only the message, so that repeats the position.
    lines = [f"{path}:{place.line}:{place.column}: {finding.message}"]
    lines += [f"{path}:{at.line}:{at.column}: note: {message}" for at, message in finding.notes]
    properties = (
        f"file={path.translate(_PROPERTY)},line={place.line},col={place.character},"
        f"title=padopt ({finding.rule})"
    )
    message = visible("\n".join(lines).translate(_DATA))
    return (
        f"::{finding.severity} {properties}::{message}\n"  # an escaped name would be another file's
    )
