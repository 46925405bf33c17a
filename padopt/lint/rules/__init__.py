"""The rule table. A new rule is a module with a `RULE`, and a line in `_MODULES`."""

from importlib import import_module

from padopt.lint.rule import Rule

_MODULES = (
    "syntax",
    "verifier",
    "negative_padding",
    "legacy_syntax",
    "invalid_suppression",
    "unreadable_file",
)

RULES: dict[str, Rule] = {
    rule.name: rule for rule in (import_module(f"{__name__}.{name}").RULE for name in _MODULES)
}
