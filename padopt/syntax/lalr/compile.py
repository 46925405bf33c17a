"""Turns the Lark grammar into the plain-text tables that `tables.py` describes.

This is the only module that imports Lark, and the only one that knows its private layout.
"""

import re
import re._parser as regex_parser  # type: ignore[import-not-found]
from collections import Counter
from collections.abc import Iterator
from typing import Any

from lark import Lark
from lark.parsers.lalr_analysis import Shift

ENTRY_POINTS = ["start", "operation", "definition", "block_label", "type", "attribute"]
ENTRY_POINTS += ["region", "dictionary", "untyped_elements", "trailing_location"]  # for the cursor
ENTRY_POINTS += ["function_signature"]

# Rules whose first tokens an error message sums up in a few words.
_CONCEPTS = ["operation", "non_dictionary_attribute", "non_function_type", "affine_operand"]
_CONCEPTS += ["written_location", "literal_list", "_body"]


def build_lark(grammar: str) -> Lark:
    # With `debug`, each state of the table is the set of its items.
    return Lark(grammar, parser="lalr", start=ENTRY_POINTS, maybe_placeholders=True, debug=True)


def _first_characters(items: Any) -> tuple[set[str], bool]:
    """The characters that a parsed regex can start with, and whether it can match nothing."""
    found: set[str] = set()
    for code, argument in items:
        kind = str(code)
        if kind == "BRANCH":
            branches = [_first_characters(branch) for branch in argument[1]]
            first, empty = set().union(*[b[0] for b in branches]), any(b[1] for b in branches)
        elif kind == "SUBPATTERN":
            first, empty = _first_characters(argument[3])
        elif kind.endswith("_REPEAT"):
            first, empty = _first_characters(argument[2])
            empty = empty or argument[0] == 0
        else:
            single = regex_parser.SubPattern(items.state, [(code, argument)])
            matches = re._compiler.compile(single, re.ASCII).match  # type: ignore[attr-defined]
            first, empty = {chr(c) for c in range(256) if matches(chr(c))}, False
        found |= first
        if not empty:
            return found, False
    return found, True


def _terminal_lines(lark: Lark, kept: set[str]) -> Iterator[str]:
    for terminal in lark.terminals:
        pattern = terminal.pattern
        first = ""
        if pattern.type == "re":
            first = "".join(sorted(_first_characters(regex_parser.parse(pattern.value))[0]))
        fields = terminal.priority, int(terminal.name in kept), _escape(first)
        yield "\t".join([terminal.name, *map(str, fields), _escape(pattern.value)])
    yield "$END\t0\t0\t\t" + _escape("\0")


def _escape(text: str) -> str:
    return text.encode("latin-1").hex()


def _rule_line(rule: Any, kept: set[str]) -> str:
    name = str(rule.alias or rule.origin.name)
    edits, position = [], 0
    for is_placeholder in rule.options.empty_indices or [False] * len(rule.expansion):
        if is_placeholder:
            edits.append(f"+{position}")
            continue
        symbol = rule.expansion[position]
        if symbol.is_term and symbol.filter_out and symbol.name in kept:
            edits.append(f"-{position}")
        position += 1
    children = [s for s in rule.expansion if not (s.is_term and s.filter_out)]
    count = len(children) + sum(edit[0] == "+" for edit in edits)
    if name.startswith("_") or (rule.options.expand1 and not rule.alias and count == 1):
        name = ""
    return f"{rule.origin.name}\t{len(rule.expansion)}\t{name}\t{' '.join(reversed(edits))}"


def _state_line(
    actions: dict[str, Any], numbers: dict[Any, int], states: dict[Any, int], end: bool
) -> str:
    moves = {name: states[target] for name, (kind, target) in actions.items() if kind is Shift}
    reduces = {name: rule for name, (kind, rule) in actions.items() if kind is not Shift}
    # Reducing without a look at the next token is what makes the lexer's context exact.
    choices = Counter(numbers[rule] for rule in reduces.values() if rule.origin.name != "start")
    default = min(choices, key=lambda number: (-choices[number], number), default=None)
    others = {name: numbers[rule] for name, rule in reduces.items() if numbers[rule] != default}
    return "\t".join(
        [
            "end" if end else "" if default is None else str(default),
            " ".join(f"{name} {target}" for name, target in sorted(moves.items())),
            " ".join(f"{name} {number}" for name, number in sorted(others.items())),
        ]
    )


def _gap_line(lark: Lark, state: Any) -> str:
    """What a state lacks if nothing optional follows, and then how that would have to start."""

    def spelled(symbol: Any) -> str:
        is_literal = symbol.is_term and symbol.name in literals
        return str(literals[symbol.name] if is_literal else symbol.name)

    def name(rule: Any) -> str:
        return str(rule.alias or rule.origin.name)

    literals = {t.name: t.pattern.value for t in lark.terminals if t.pattern.type == "str"}
    items = [i for i in state if (i.index or "$" in name(i.rule)) and not i.is_satisfied]
    if not items:
        return "-"

    def effort(item: Any) -> tuple[bool, int, str]:
        is_closer = spelled(item.next) in (")", "]", "}", ">")
        return not is_closer, len(item.rule.expansion) - item.index, str(item.rule)

    item = min(items, key=effort)
    before = spelled(item.rule.expansion[item.index - 1]) if item.index else "^"
    steps, symbol = [f"{name(item.rule)} {before} {spelled(item.next)}"], item.next
    while rules := [
        r for r in lark.rules if r.origin == symbol and r.expansion and r.expansion[0] != symbol
    ]:
        rule = min(rules, key=lambda each: len(each.expansion))
        symbol = rule.expansion[0]
        steps.append(f"{name(rule)} ^ {spelled(symbol)}")
    return "\t".join(steps)


def _first_terminals(lark: Lark, name: str) -> set[str]:
    found, seen, pending = set(), {name}, [name]
    while pending:
        origin = pending.pop()
        for rule in lark.rules:
            if rule.origin.name == origin and rule.expansion:
                first = rule.expansion[0]
                if first.is_term:
                    found.add(first.name)
                elif first.name not in seen:
                    seen.add(first.name)
                    pending.append(first.name)
    return found


def compile_tables(grammar: str) -> str:
    lark = build_lark(grammar)
    table = lark.parser.parser._parse_table
    kept = {
        symbol.name
        for rule in lark.rules
        for symbol in rule.expansion
        if symbol.is_term and not symbol.filter_out  # type: ignore[attr-defined]
    }
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    states = {state: number for number, state in enumerate(table.states)}
    ends = set(table.end_states.values())
    sections = [
        [f"{name} {states[state]}" for name, state in table.start_states.items()],
        [" ".join([name, *sorted(_first_terminals(lark, name))]) for name in _CONCEPTS],
        list(_terminal_lines(lark, kept)),
        [_rule_line(rule, kept) for rule in lark.rules],
        [_state_line(table.states[state], numbers, states, state in ends) for state in states],
        [_gap_line(lark, state) for state in states],
    ]
    return "\n\n".join("\n".join(section) for section in sections)
