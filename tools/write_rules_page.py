"""Write docs/rules.md from the rule table. Run it after changing a rule."""

from pathlib import Path

from padopt.linter.manual import rules_page

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"

if __name__ == "__main__":
    PAGE.write_text(rules_page(), encoding="utf-8", newline="\n")
