"""Links grammar rules to the functions that build their values.

A rule's action is the function with its name (or its `-> alias`). It is called with the reader
and the rule's children: one per rule or named terminal, None for each absent `[optional]`, and
nothing for quoted text. A rule that `list_rules` names gives the list of its children.
"""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

ACTIONS: dict[str, Callable[..., Any]] = {}


def action(function: F) -> F:
    if ACTIONS.setdefault(function.__name__, function) is not function:
        raise ValueError(f"two actions are named {function.__name__}")
    return function


def list_rules(names: str) -> None:
    """`list` tells the driver to collect the children itself."""
    ACTIONS.update(dict.fromkeys(names.split(), list))


def find_action(name: str) -> Callable[..., Any]:
    if name not in ACTIONS:
        raise LookupError(f"the rule {name} has no action, and is not among the list rules")
    return ACTIONS[name]


WORDS: dict[str, str] = {}
"""mlir-opt's words for each place in the grammar. `wording.py` explains the keys."""


def words_for(places: dict[str, str]) -> None:
    WORDS.update(places)
