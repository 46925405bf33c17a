"""The LR loop: runs the automaton over text, calling an action for each rule."""

from collections.abc import Callable
from typing import Any, Protocol

from padopt.syntax.lalr.automaton import (
    KEEP,
    OP_NAME,
    PUNCTUATION,
    REDUCE,
    REPEATED,
    SCAN,
    SHORTCUT,
    SKIP,
    STATEMENT,
    WORD,
    Automaton,
    State,
)
from padopt.syntax.tokens import skip_space
from padopt.text.diagnostics import Fault, Malformed

_SPACE_STARTS = frozenset(" \t\r\n/")


class Client(Protocol):
    """What the driver needs of the first argument of every action."""

    text: str
    start: int  # the span of the rule being reduced
    end: int
    repeated_ops: Callable[[int], tuple[Any, int] | None]  # like `shortcut`, for operations

    @property
    def stuck(self) -> Callable[[Fault], Fault]:
        """Sees each fault that comes from the grammar, not from an action."""

    def open_custom_op(self, name: str, offset: int) -> tuple[str, Any, int]:
        """The terminal that stands for this op name, the token's value, and its end.

        An op that is read at a cursor is one token, from its name to its end.
        """

    def shortcut(self, rule: str, offset: int) -> tuple[Any, int] | None:
        """The value and end of the `rule` at `offset`, if known without parsing it."""

    def op_name(self) -> str:
        """That of the custom op whose own syntax is being read, for an error; else empty."""


def run(automaton: Automaton, client: Client, rule: str, position: int) -> tuple[Any, int]:
    """Parse one `rule` at `position`. Returns its value and where its last token ends."""
    text = client.text
    match_word = automaton.regexes["BARE_ID"].match
    space_starts = _SPACE_STARTS
    state = automaton.entry(rule)
    end = stop = position
    if space := skip_space(text, position):
        position = space.end()
    character = text[position]
    # Each entry is a state, where its symbol starts, and how many values lie below that symbol's.
    # Punctuation pushes no value, and an inlined rule leaves its children's in place.
    stack: list[tuple[State, int, int]] = [(state, position, 0)]
    values: list[Any] = []
    try:
        while True:
            step = state[character]
            kind = step[0]
            if kind >= WORD:  # the first character doesn't settle it
                if kind == STATEMENT:
                    known = client.repeated_ops(position)
                    step = step[1] if known else step[2]
                    kind = step[0]
                if kind == SCAN:
                    for match, found in step[1]:
                        if token := match(text, position):
                            stop = token.end()
                            step = found
                            break
                    else:
                        step = step[2]
                    kind = step[0]
                elif kind == WORD:
                    word = match_word(text, position)[0]  # type: ignore[index]
                    stop = position + len(word)
                    step = step[1][word]
                    kind = step[0]

            if kind == REDUCE:
                _, first, left, action, edits = step
                if first:
                    _, start, height = stack[first]
                else:
                    start, height = position, len(values)
                if edits:
                    for is_placeholder, symbol in edits:
                        at = stack[symbol][2] if symbol else len(values)
                        if is_placeholder:
                            values.insert(at, None)
                        else:
                            del values[at]
                if first:
                    del stack[first:]
                if action is list:
                    values[height:] = (values[height:],)
                elif action is not None:
                    client.start = start
                    client.end = end
                    values[height:] = (action(client, *values[height:]),)
                state = stack[-1][0].gotos[left]
                stack.append((state, start, height))
                continue

            height = len(values)
            if kind == PUNCTUATION:
                state = step[1]
                stop = position + 1
            elif kind == KEEP:
                values.append(step[2](text, position, stop))
                state = step[1]
            elif kind == SKIP:
                state = step[1]
            elif kind == SHORTCUT:
                if known := client.shortcut(step[1], position):
                    value, stop = known
                    values.append(value)
                    state = step[2]
                else:
                    state = step[3][1]
            elif kind == OP_NAME:
                terminal, op, stop = client.open_custom_op(word, position)
                values.append(op)
                state = step[1][terminal]
            elif kind == REPEATED:
                assert known is not None
                value, stop = known
                values.append(value)
                state = step[1]
            elif state.is_end:
                return values[0], end
            else:
                from padopt.syntax.lalr.errors import syntax_error

                raise client.stuck(syntax_error(stack, text, position, end, client.op_name()))
            stack.append((state, position, height))

            end = position = stop
            character = text[position]
            if character in space_starts:
                if character == " " and (character := text[position + 1]) not in space_starts:
                    position += 1
                else:
                    if space := skip_space(text, position):
                        position = space.end()
                    character = text[position]
    except Malformed as problem:
        raise problem.at(client.start) from None
