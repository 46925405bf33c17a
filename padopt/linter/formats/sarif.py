"""SARIF 2.1.0, for code-scanning services and editors."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from padopt.linter.findings import INTERNAL_ERROR, Finding, Place
from padopt.linter.formats.text import repository_path
from padopt.linter.manual import describe
from padopt.linter.rule import Rule
from padopt.linter.rules import RULES, unreadable_file
from padopt.project.baseline import VERSION
from padopt.version import __version__

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"

Json = dict[str, Any]


def render(findings: Sequence[Finding], failures: Sequence[str] = ()) -> str:
    """`failures` say what went wrong with the run, beyond its findings."""
    unchecked = INTERNAL_ERROR, unreadable_file.RULE.name
    faults = [_located_message(finding) for finding in findings if finding.rule in unchecked]
    faults += [{"level": "error", "message": {"text": _plain_text(each)}} for each in failures]
    rules = [_descriptor(rule) for rule in RULES.values()]
    run = {
        "tool": {"driver": {"name": "padopt", "rules": rules, "version": __version__}},
        "columnKind": "unicodeCodePoints",
        "invocations": [
            {
                "executionSuccessful": not faults,
                "toolExecutionNotifications": faults,
            }
        ],
        "results": [_result(finding) for finding in findings if finding.rule != INTERNAL_ERROR],
    }
    return json.dumps({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}, indent=2) + "\n"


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
        {
            "id": number,
            "message": {"text": _plain_text(note.message)},
            **_location(finding.path, note.place),
        }
        for number, note in enumerate(finding.notes)
    ]
    result = {"ruleId": finding.rule, **_located_message(finding), "relatedLocations": related}
    if finding.fingerprint:
        result["partialFingerprints"] = {f"padopt/v{VERSION}": finding.fingerprint}
    return result


def _located_message(finding: Finding) -> Json:
    # GitHub shows only the related locations that the message links to.
    links = [f"[{_link_text(note.message)}]({n})" for n, note in enumerate(finding.notes)]
    return {
        "level": finding.severity,
        "message": {"text": "\n".join([_plain_text(finding.message), *links])},
        "locations": [_location(finding.path, finding.place)],
    }


def _plain_text(text: str) -> str:
    """SARIF reads `[a](b)` as a link, unless it is escaped."""
    return _without_placeholders(text).replace("](", "\\](")


def _link_text(text: str) -> str:
    return re.sub(r"[][\\]", r"\\\g<0>", _without_placeholders(text))


def _without_placeholders(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _location(path: str, place: Place) -> Json:
    path = repository_path(path)
    uri = Path(path).as_uri() if os.path.isabs(path) else quote(os.fsencode(path))
    region = {
        "startLine": place.line,
        "startColumn": place.character,
        "endColumn": place.character + place.length,
    }
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}
