"""The rule table. A new rule is a module with a `RULE`, and a line in `_MODULES`."""

from collections import UserDict
from collections.abc import Iterator
from importlib import import_module

from padopt.linter.rule import Rule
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
    "empty_capture",
    "vacuous_check_not",
    "unknown_check_op",
    "broken_split_marker",
    "unclosed_fence",
    "invalid_suppression",
    "unused_suppression",
    "unreadable_file",
)
_NAMES = {module.replace("_", "-"): module for module in _MODULES}


class _RuleTable(UserDict[str, Rule]):
    """Knows the names at once and loads a rule on first use: a cached run needs only names."""

    def __missing__(self, name: str) -> Rule:
        if name not in _NAMES:
            raise KeyError(name)
        rule: Rule = import_module(f"{__name__}.{_NAMES[name]}").RULE
        return self.data.setdefault(name, rule)

    def __contains__(self, name: object) -> bool:
        return name in _NAMES or name in self.data

    def __iter__(self) -> Iterator[str]:
        return iter(_NAMES | self.data)

    def __len__(self) -> int:
        return len(_NAMES | self.data)


RULES = _RuleTable()


def rules_for(settings: Settings) -> frozenset[str]:
    """The names of the rules that apply."""
    return settings.rules(frozenset(name for name, rule in RULES.items() if rule.is_default))
