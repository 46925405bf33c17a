"""The rule table. A new rule is a module with a `RULE`, and a line in `_MODULES`."""

from importlib import import_module

from padopt.lint.rule import Rule
from padopt.project.config import Settings

_MODULES = (
    "syntax",
    "verifier",
    "negative_padding",
    "shape_mismatch",
    "out_of_bounds",
    "vector_out_of_bounds",
    "vector_overhang",
    "invalid_size",
    "invalid_step",
    "division_by_zero",
    "oversized_shift",
    "use_after_free",
    "invalid_free",
    "escaping_stack_buffer",
    "data_race",
    "wrong_pad_value",
    "absorbing_initial_value",
    "truncated_constant",
    "uninitialized_read",
    "escaping_padded_view",
    "legacy_syntax",
    "malformed_directive",
    "dead_check",
    "undefined_check_variable",
    "invalid_suppression",
    "unused_suppression",
    "unreadable_file",
)

RULES: dict[str, Rule] = {
    rule.name: rule for rule in (import_module(f"{__name__}.{name}").RULE for name in _MODULES)
}


def rules_for(settings: Settings) -> frozenset[str]:
    """The names of the rules that apply."""
    return settings.rules(frozenset(name for name, rule in RULES.items() if rule.is_default))
