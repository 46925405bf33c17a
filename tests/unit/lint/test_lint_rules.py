from pathlib import Path

import pytest

from padopt.linter.manual import rules_page
from padopt.linter.rules import RULES

WITH_EXAMPLES = [name for name, rule in RULES.items() if rule.example or rule.check]


def test_the_page_is_current():
    page = Path(__file__).parents[3] / "docs" / "rules.md"
    assert page.read_text(encoding="utf-8") == rules_page(), "run tools/write_rules_page.py"


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_example_breaks_the_rule(project, name):
    project.write("a" + RULES[name].suffix, RULES[name].example)
    found = [(each["rule"], each["severity"]) for each in project.findings("--extend-select", name)]
    assert found.count((name, RULES[name].severity)) == 1
    assert len(found) == 1 or RULES[name].check is None


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_corrected_example_is_clean(project, name):
    assert RULES[name].corrected
    project.write("a" + RULES[name].suffix, RULES[name].corrected)
    assert project.findings("--extend-select", name) == []


def test_the_rules_command(run_padopt):
    assert [line.split()[0] for line in run_padopt("rules").out.splitlines()] == list(RULES)
    assert RULES["verifier"].example in run_padopt("rules", "verifier").out
    status, _, err = run_padopt("rules", "verifer")
    assert status == 2
    assert "did you mean 'verifier'" in err
