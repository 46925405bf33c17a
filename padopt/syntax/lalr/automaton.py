"""The parse tables as lazily linked states, each of which is also its own lexer.

`state[character]` is the step to take when the next token starts with that character. A state
looks only for the terminals that it can use, and takes its default reduction otherwise.

    (PUNCTUATION, state)                 shift one character
    (SKIP, state)                        shift the token just matched
    (KEEP, state, convert)               likewise, and push `convert(text, start, stop)`
    (OP_NAME, shifts)                    likewise, retagged as its form's terminal
    (WORD, steps)                        match a word, then take `steps[word]`
    (SCAN, [(match, step)], otherwise)   take the step of the first regex that matches
    (SHORTCUT, rule, state, otherwise)   let the reader supply a whole `rule` if it can
    (STATEMENT, repeated, otherwise)     let the reader supply whole operations if it can
    (REPEATED, state)                    shift them
    (REDUCE, -length, left side, action, edits)
    (STOP,)                              the end of the entry rule, or a syntax error
"""

import re
from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

PUNCTUATION, SKIP, KEEP, OP_NAME, SHORTCUT, REPEATED, REDUCE, STOP = range(8)
WORD, SCAN, STATEMENT = range(8, 11)  # these choose one of the others

Step = tuple[Any, ...]
Action = Callable[..., Any]
Converter = Callable[[str, int, int], Any]
K = TypeVar("K")
V = TypeVar("V")

_WORDS_KEPT = 1_000

# The first token of each rule that has a shortcut.
_SHORTCUTS = {
    "tensor": ("shaped_type",),
    "memref": ("shaped_type",),
    "vector": ("shaped_type",),
    "affine_map": ("affine_map",),
    "(": ("block_arguments",),
    "{": ("dictionary", "region"),
}


class Lazy(dict[K, V], Generic[K, V]):
    __slots__ = ("_make",)

    def __init__(self, make: Callable[[K], V]) -> None:
        self._make = make

    def __missing__(self, key: K) -> V:
        value = self[key] = self._make(key)
        return value


class _WordSteps(Lazy[str, Step]):
    """Input has any number of words, so it starts afresh now and then."""

    __slots__ = ()

    def __missing__(self, word: str) -> Step:
        if len(self) >= _WORDS_KEPT:
            self.clear()
        return super().__missing__(word)


class Terminal:
    def __init__(self, record: str) -> None:
        self.name, priority, kept, first, pattern = record.split("\t")
        self.priority = int(priority)
        self.kept = kept == "1"
        self.pattern = bytes.fromhex(pattern).decode("latin-1")
        self.is_literal = not first
        self.first = bytes.fromhex(first).decode("latin-1") or self.pattern[0]
        self.is_word = self.first.replace("_", "a").isalpha()


def _slice(text: str, start: int, stop: int) -> str:
    return text[start:stop]


def _pairs(field: str) -> dict[str, int]:
    words = field.split()
    return dict(zip(words[::2], map(int, words[1::2]), strict=True)) if words else {}


class Automaton:
    def __init__(
        self,
        sections: list[list[str]],
        find_action: Callable[[str], Action],
        converters: Mapping[str, Converter],
    ) -> None:
        entries, concepts, terminals, self.rule_records, self.state_records, self.gaps = sections
        self.find_action = find_action
        self.converters = converters
        self.entries = _pairs(" ".join(entries))
        self.concepts = concepts
        self.terminal_records = {record[: record.index("\t")]: record for record in terminals}
        self.terminals = Lazy[str, Terminal](lambda name: Terminal(self.terminal_records[name]))
        self.regexes = Lazy[str, re.Pattern[str]](self._regex)
        self.states = Lazy[int, State](lambda number: State(self, number))
        self.reductions = Lazy[int, Step](self._reduction)

    def entry(self, rule: str) -> "State":
        return self.states[self.entries[rule]]

    def _regex(self, name: str) -> re.Pattern[str]:
        terminal = self.terminals[name]
        pattern = terminal.pattern
        if terminal.is_literal:
            # `{` must not take the start of `{-#`, even where only `{` is wanted.
            pattern = re.escape(pattern) + ("(?!-#)" if pattern == "{" else "")
        return re.compile(pattern, re.ASCII)

    def _reduction(self, number: int) -> Step:
        left, length, name, edits = self.rule_records[number].split("\t")
        action = self.find_action(name) if name else None
        changes = tuple((edit[0] == "+", int(edit[1:]) - int(length)) for edit in edits.split())
        return REDUCE, -int(length), left, action, changes


class State(dict[str, Step]):
    __slots__ = (
        "_terminals",
        "automaton",
        "default",
        "gotos",
        "is_end",
        "lookaheads",
        "moves",
        "number",
    )

    def __init__(self, automaton: Automaton, number: int) -> None:
        default, moves, lookaheads = automaton.state_records[number].split("\t")
        self.automaton = automaton
        self.number = number
        self.is_end = default == "end"
        self.default = int(default) if default.isdigit() else None
        self.moves = _pairs(moves)
        self.lookaheads = _pairs(lookaheads)
        self.gotos: Lazy[str, State] = Lazy(self._follow)
        self._terminals: list[Terminal] | None = None

    @property
    def terminals(self) -> list[Terminal]:
        """Many states are only ever made, as the target of a step that isn't taken."""
        if self._terminals is None:
            known, records = self.automaton.terminals, self.automaton.terminal_records
            names = *self.moves, *self.lookaheads
            self._terminals = [known[name] for name in names if name in records]
        return self._terminals

    def _follow(self, symbol: str) -> "State":
        """The state after `symbol`, skipping reductions that only rename it."""
        target = self.automaton.states[self.moves[symbol]]
        if not target.moves and not target.lookaheads and target.default is not None:
            left, length, action, edits = self.automaton.rule_records[target.default].split("\t")
            if length == "1" and not action and not edits:
                return self.gotos[left]
        return target

    def _otherwise(self) -> Step:
        return (STOP,) if self.default is None else self.automaton.reductions[self.default]

    def _step_for(self, terminal: Terminal) -> Step:
        name = terminal.name
        if name in self.lookaheads:
            return self.automaton.reductions[self.lookaheads[name]]
        if name == "OP_NAME":
            return OP_NAME, self.gotos
        step: Step = SKIP, self.gotos[name]
        if terminal.kept:
            step = KEEP, self.gotos[name], self.automaton.converters.get(name, _slice)
        for rule in _SHORTCUTS.get(terminal.pattern, ()):
            if rule in self.moves:
                return SHORTCUT, rule, self.gotos[rule], step
        return step

    def _step_for_word(self, word: str) -> Step:
        """A keyword wins over a pattern."""
        words = [terminal for terminal in self.terminals if terminal.is_word]
        for terminal in words:
            if terminal.is_literal and terminal.pattern == word:
                return self._step_for(terminal)
        for terminal in sorted(words, key=lambda t: (t.name not in self.moves, len(t.first))):
            if not terminal.is_literal and self.automaton.regexes[terminal.name].fullmatch(word):
                return self._step_for(terminal)
        return self._otherwise()

    def __missing__(self, character: str) -> Step:
        found = [terminal for terminal in self.terminals if character in terminal.first]
        found.sort(key=lambda t: (t.name not in self.moves, -t.priority, -len(t.pattern)))
        step: Step
        if not found:
            step = self._otherwise()
        elif found[0].is_word:
            step = WORD, _WordSteps(self._step_for_word)
        elif len(found) == 1 and found[0].pattern == character != "{" and not found[0].kept:
            step = self._step_for(found[0])
            if step[0] == SHORTCUT:  # which leaves the token's end to a scan
                step = SCAN, [(self.automaton.regexes[found[0].name].match, step)], step
            step = (PUNCTUATION, step[1]) if step[0] == SKIP else step
        else:
            scans = [(self.automaton.regexes[t.name].match, self._step_for(t)) for t in found]
            step = SCAN, scans, self._otherwise()
        if "operation" in self.moves and (character in '%"' or character.isalpha()):
            step = STATEMENT, (REPEATED, self.gotos["operation"]), step
        self[character] = step
        return step
