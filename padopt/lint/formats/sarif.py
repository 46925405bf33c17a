"""SARIF 2.1.0, for code-scanning services and editors."""

import json
import os
from collections.abc import Sequence
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from padopt.lint.findings import INTERNAL_ERROR, Finding, Place
from padopt.lint.formats.text import portable_path
from padopt.lint.manual import describe
from padopt.lint.rule import Rule
from padopt.lint.rules import RULES
from padopt.project.baseline import VERSION

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"

Json = dict[str, Any]


def render(findings: Sequence[Finding]) -> str:
    faults = [finding for finding in findings if finding.rule == INTERNAL_ERROR]
    run = {
        "tool": {"driver": _driver()},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                "executionSuccessful": not faults,
                "toolExecutionNotifications": [_located_message(fault) for fault in faults],
            }
        ],
        "results": [_result(finding) for finding in findings if finding.rule != INTERNAL_ERROR],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


def _driver() -> Json:
    driver = {"name": "padopt", "rules": [_descriptor(rule) for rule in RULES.values()]}
    try:
        return driver | {"version": version("padopt")}
    except PackageNotFoundError:
        return driver


def _descriptor(rule: Rule) -> Json:
    why = " ".join(rule.why.split())
    return {
        "id": rule.name,
        "shortDescription": {"text": rule.summary},
        "fullDescription": {"text": why},
        "help": {"text": why, "markdown": describe(rule)},
        "defaultConfiguration": {"level": rule.severity, "enabled": rule.is_default},
    }


def _result(finding: Finding) -> Json:
    related = [
        {"id": number, "message": _message(note.message), **_location(finding.path, note.place)}
        for number, note in enumerate(finding.notes)
    ]
    result = {"ruleId": finding.rule, **_located_message(finding), "relatedLocations": related}
    if finding.fingerprint:
        result["partialFingerprints"] = {f"padopt/v{VERSION}": finding.fingerprint}
    return result


def _located_message(finding: Finding) -> Json:
    return {
        "level": finding.severity,
        "message": _message(finding.message),
        "locations": [_location(finding.path, finding.place)],
    }


def _message(text: str) -> Json:
    """SARIF reads `{0}` as a placeholder and `[a](b)` as a link, unless they are escaped."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "\\](")}


def _location(path: str, place: Place) -> Json:
    path = portable_path(path)
    uri = Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))
    region = {
        "startLine": place.line,
        "startColumn": place.character,
        "endColumn": place.character + place.length,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
