"""The rule table. A new rule is a module with a `RULE`, and a line in `_MODULES`."""

from importlib import import_module

from padopt.lint.rule import Rule

_MODULES = (
    "syntax",
    "verifier",
    "negative_padding",
    "shape_mismatch",
    "out_of_bounds",
    "invalid_size",
    "invalid_step",
    "uninitialized_read",
    "escaping_padded_view",
    "legacy_syntax",
    "invalid_suppression",
    "unreadable_file",
)

RULES: dict[str, Rule] = {
    rule.name: rule for rule in (import_module(f"{__name__}.{name}").RULE for name in _MODULES)
}
