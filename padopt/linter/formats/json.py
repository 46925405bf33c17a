"""One array of objects. Users' scripts rely on the field names."""

import json
from collections.abc import Sequence

from padopt.linter.findings import Finding


def render(findings: Sequence[Finding]) -> str:
    objects = [
        {
            "path": finding.path,
            "line": finding.place.line,
            "column": finding.place.column,
            "severity": finding.severity,
            "rule": finding.rule,
            "message": finding.message,
            "notes": [
                {"line": place.line, "column": place.column, "message": message}
                for place, message in finding.notes
            ],
        }
        for finding in findings
    ]
    return json.dumps(objects, indent=2) + "\n"
