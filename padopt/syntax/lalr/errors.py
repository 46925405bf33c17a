"""Words a syntax error from what the parser's state was waiting for."""

import re
from collections.abc import Sequence
from itertools import islice, takewhile

import padopt.syntax.lalr.wording  # noqa: F401 (registers the core's words)
from padopt.syntax.bad_tokens import bad_token, with_choices
from padopt.syntax.lalr.automaton import State
from padopt.syntax.lalr.rules import WORDS
from padopt.text.diagnostics import SYNTAX, Fault

Stack = Sequence[tuple[State, int, int]]
"""The driver's: each state, with the offset of the symbol that led to it."""

_GROUP = r"%[\w$.-]++(?:\s*+:\s*+\d++)?"
_match_result_names = re.compile(rf"{_GROUP}(?:\s*+,\s*+{_GROUP})*+(?:(\s*+:)|(\s*+,))?").match

_OPENERS = {">": "<", ")": "(", "]": "[", "}": "{"}
_CONCEPTS = {
    "operation": "an operation",
    "non_dictionary_attribute": "an attribute",
    "non_function_type": "a type",
    "affine_operand": "an affine expression",
    "written_location": "a location",
    "literal_list": "'['",
    "_body": "",
}
_TERMINALS = {
    "VALUE": "an SSA value",
    "BLOCK_NAME": "a block name",
    "BARE_ID": "a name",
    "OP_NAME": "an operation name",
    "STRING": "a string",
    "HEX_STRING": "a string",
    "INTEGER": "an integer",
    "SIGNED_INTEGER": "an integer",
    "NUMBER": "a number",
    "NUMBERS": "a number",
    "DIMENSIONS": "a shape such as '4x?x'",
    "SYMBOL_NAME": "a symbol name such as '@f'",
    "ATTRIBUTE_ALIAS": "an alias such as '#map'",
    "TYPE_ALIAS": "an alias such as '!type'",
    "DIALECT_ATTRIBUTE": "a dialect attribute",
    "DIALECT_ATTRIBUTE_OPEN": "a dialect attribute",
    "DIALECT_TYPE": "a dialect type",
    "DIALECT_TYPE_OPEN": "a dialect type",
}


def _expectations(state: State) -> list[str]:
    wanted = {terminal.name: terminal for terminal in state.terminals}
    phrases = []
    for concept, *firsts in map(str.split, state.automaton.concepts):
        if concept in state.moves and not wanted.keys().isdisjoint(firsts):
            phrases.append(_CONCEPTS[concept])
            for name in firsts:
                wanted.pop(name, None)
    if "$END" in wanted:
        return phrases
    if "non_dictionary_attribute" in state.moves:
        wanted.pop("LBRACE", None)
    if "function_type" in state.moves:
        wanted.pop("LPAR", None)
    literals = sorted(f"'{t.pattern}'" for t in wanted.values() if t.is_literal)
    phrases += [_TERMINALS.get(name, "") for name, t in wanted.items() if not t.is_literal]
    return [phrase for phrase in dict.fromkeys(phrases + literals) if phrase]


def _size_without_x(state: State, text: str, position: int) -> re.Match[str] | None:
    follows_size = text[position - 1] == "x" and "non_function_type" in state.moves
    if "DIMENSIONS" in state.moves or follows_size:
        return re.compile(r"(?:\d++|[?*])(?!\s*x)").match(text, position)
    return None


def _lexical_error(state: State, text: str, position: int) -> Fault | None:
    if fault := bad_token(text, position):
        return fault
    if text[position] in "0123456789?*" and (size := _size_without_x(state, text, position)):
        return Fault("expected 'x' in dimension list", size.end(), SYNTAX)
    if text[position] == "[" and text[position - 1] in "<x" and "non_function_type" in state.moves:
        is_sized = re.compile(r"\[\s*\d+\s*(\]?)").match(text, position)
        if not is_sized:
            return Fault("invalid dimension", position + 1, SYNTAX)
        if is_sized[1]:
            return Fault("expected 'x' in dimension list", is_sized.end(), SYNTAX)
        return Fault("missing ']' closing scalable dimension", is_sized.end(), SYNTAX)
    if "RESULTS" in state.moves and (names := _match_result_names(text, position)):
        if names[1]:
            return Fault("expected integer number of results", names.end(), SYNTAX)
        if names[2]:
            return Fault("expected valid ssa identifier", names.end(), SYNTAX)
        return Fault("expected '=' after SSA name", names.end(), SYNTAX)
    return None


def _unbalanced_body(stack: Stack, text: str) -> Fault:
    """The body of a dialect's type or attribute runs on, so the place to blame is its start."""
    starts = [start for _, start, _ in takewhile(lambda e: "_body" in e[0].moves, reversed(stack))]
    (closer,) = [t.pattern for t in stack[-1][0].terminals if t.pattern in _OPENERS]
    message = f"unbalanced '{_OPENERS[closer]}' character in pretty dialect name"
    return Fault(message, text.index("<", starts[-1]), SYNTAX)


def _mlir_words(stack: Stack) -> str | None:
    gaps = stack[-1][0].automaton.gaps
    if stack[-1][0].is_end or gaps[stack[-1][0].number] == "-":
        return None
    # A repetition's rule has no name of its own, and is known by the rule around it.
    around = (gaps[state.number].partition(" ")[0] for state, _, _ in reversed(stack))
    rules = list(dict.fromkeys(islice((name for name in around if name[0] not in "_-"), 8)))
    outer = [*rules, ""][1 if len(rules) > 1 else -1]
    missing = ""
    for place, step in enumerate(gaps[stack[-1][0].number].split("\t")):
        rule, before, missing = step.split(" ")
        rule = rules[0] if rules and not place else rule
        for key in (
            f"{outer}/{rule}: . {missing}",
            f"{rule}: {before} . {missing}",
            f"{rule}: . {missing}",
            f". {missing}",
        ):
            if key in WORDS:
                return WORDS[key]
    if missing.isupper():
        return None
    return f"{'{op}' * missing.isidentifier()}expected '{missing}'"


def syntax_error(stack: Stack, text: str, position: int, previous_end: int, op: str) -> Fault:
    """`op` is the name of the op that is being read, if any."""
    state = stack[-1][0]
    if fault := _lexical_error(state, text, position):
        return fault
    if "_body" in state.moves:
        return _unbalanced_body(stack, text)
    theirs = (_mlir_words(stack) or "").replace("{op}", op and f"custom op '{op}' ")
    message = with_choices(theirs, _expectations(state) or ["the end of the input"])
    # Like mlir-opt, mostly blame the line where something is missing.
    same_line = text.find("\n", previous_end, position) < 0
    at_start = text[previous_end - 1] == "\0"
    here = same_line or at_start or _blames_next_token(state) or not _starts_token(text, position)
    return Fault(message, position if here else previous_end, SYNTAX)


def _blames_next_token(state: State) -> bool:
    """Whether what is missing is a keyword, a number, a symbol or a function's next parameter."""
    moves = state.moves
    if "region" in moves:
        return False
    if not moves.keys().isdisjoint(("SIGNED_INTEGER", "NUMBERS", "SYMBOL_NAME")):
        return True
    if "name" in moves and "dictionary_entry" not in moves:
        return True
    if "named_parameter" in moves or "metadata_section" in moves:
        return "parameter" not in moves
    optional = "{" if "dictionary" in moves else None
    required = [terminal for terminal in state.terminals if terminal.pattern != optional]
    return bool(required) and all(terminal.is_word and terminal.is_literal for terminal in required)


def _starts_token(text: str, position: int) -> bool:
    character = text[position]
    if character in "%^#!":
        return text[position + 1].isalnum() or text[position + 1] in "$._-"
    return character.isascii() and (character.isalnum() or character in '\0_@"()[]{}<>,:=-+*?.')
