"""The rules' documentation as Markdown, for `padopt rules`, SARIF and docs/rules.md."""

from padopt.linter.rule import Rule
from padopt.linter.rules import RULES


def describe(rule: Rule) -> str:
    status = rule.severity.capitalize() + ("" if rule.is_default else ", off by default")
    parts = [f"## {rule.name}\n", f"{status}. {rule.summary}\n", rule.why]
    if rule.example:
        fence = "````" if "```" in rule.example else "```"
        example, corrected = (
            f"{fence}{rule.suffix[1:]}\n{text}{fence}\n" for text in (rule.example, rule.corrected)
        )
        parts += [example, "Write instead:\n", corrected]
    return "\n".join(parts)


def rules_page() -> str:
    table = "| Rule | Severity | Reports |\n|---|---|---|\n" + "".join(
        f"| [`{rule.name}`](#{rule.name}) | {rule.severity} | {rule.summary} |\n"
        for rule in RULES.values()
    )
    return "\n".join(
        [
            "<!-- Written by tools/write_rules_page.py from padopt/linter/rules/. -->\n"
            "<!-- padopt: ignore-file -->\n",
            "# Lint rules\n",
            "A rule is on unless its section says otherwise. `padopt rules NAME` prints that"
            "\nsection, and [Linting](lint.md) shows how to select rules and silence findings.\n",
            table,
            *map(describe, RULES.values()),
        ]
    )
