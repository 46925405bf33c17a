"""One line for each finding, as compilers write them."""

from collections.abc import Sequence

from padopt.linter.findings import Finding
from padopt.text.excerpts import visible


def render(findings: Sequence[Finding]) -> str:
    return "".join(
        visible(f"{path}:{place.line}:{place.column}: {severity}: {message} [{rule}]") + "\n"
        for path, place, severity, rule, message, *_ in findings
    )
