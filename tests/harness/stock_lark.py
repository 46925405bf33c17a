"""Parses with Lark's own parser and tree builder, as a reference for padopt's driver.

Lark's lexers can't apply the grammar's rule that a construct goes on where it can, so tokens come
from the plainest lexer that does: it tries every terminal that the parser could take next.
"""

import logging
import re
from functools import cache
from logging.handlers import BufferingHandler
from unittest.mock import patch

import lark
from lark.parsers.lalr_analysis import Shift

from padopt.syntax.lalr.compile import build_lark
from padopt.syntax.lalr.tables import grammar_folder, read_grammar


class NoParse(Exception):
    """The argument is the offset of the first token that doesn't fit."""


class StockLark:
    def __init__(self):
        log = BufferingHandler(capacity=10_000)
        level = lark.logger.level
        lark.logger.setLevel(logging.DEBUG)
        with patch.object(lark.logger, "handlers", [log]):
            self.lark = build_lark(read_grammar(grammar_folder()))
        lark.logger.setLevel(level)
        self._log = log.buffer
        self._states = self.lark.parser.parser._parse_table.states
        self._terminals = {terminal.name: terminal for terminal in self.lark.terminals}
        self._matchers = {name: _matcher(each) for name, each in self._terminals.items()}

    def conflicts(self):
        """For each shift/reduce conflict, the rule that loses and the token that is shifted."""
        for heading, detail in zip(self._log, self._log[1:], strict=False):
            if heading.msg.startswith("Shift/Reduce"):
                terminal = self._terminals[heading.args[0]]
                is_literal = terminal.pattern.type == "str"
                token = terminal.pattern.value if is_literal else terminal.name
                yield str(detail.args[0].origin.name), token

    def parse(self, text, position, op_terminal):
        """The tree as nested `(rule, children)`. `op_terminal` gives an op's token and its end."""
        parser = self.lark.parse_interactive(start="start")
        while True:
            if space := self._matchers["SPACE"](text, position):
                position = space.end()
            if text[position] == "\0":
                try:
                    return _plain(parser.feed_eof())
                except lark.UnexpectedToken:
                    raise NoParse(position) from None
            name, value = self._next_token(parser.parser_state.state_stack, text, position)
            if name == "OP_NAME":
                name, position = op_terminal(value, position)
            else:
                position += len(value)
            parser.feed_token(lark.Token(name, value))

    def _next_token(self, stack, text, position):
        """The token that ends the fewest rules; then priority, length and keywords decide."""
        ranked = []
        for name in self._states[stack[-1]].keys() & self._terminals.keys():
            found = self._matchers[name](text, position)
            if found and (ended := self._reductions_before(name, stack)) is not None:
                pattern = self._terminals[name].pattern
                rank = ended, -self._terminals[name].priority, -found.end(), pattern.type == "re"
                ranked.append((rank, name == "BARE_ID", name, found[0]))
        if not ranked:
            raise NoParse(position)
        return min(ranked)[2:]

    def _reductions_before(self, name, stack):
        stack, count = list(stack), 0
        while name in self._states[stack[-1]]:
            kind, rule = self._states[stack[-1]][name]
            if kind is Shift:
                return count
            del stack[len(stack) - len(rule.expansion) :]
            stack.append(self._states[stack[-1]][rule.origin.name][1])
            count += 1
        return None


def _matcher(terminal):
    """No token ends inside a word, or inside `{-#`."""
    pattern = terminal.pattern.to_regexp()
    if terminal.name in ("INTEGER_TYPE", "FLOAT_TYPE") or terminal.pattern.value.isidentifier():
        pattern = rf"(?:{pattern})(?![\w$.])"
    return re.compile(pattern + "(?!-#)" * (terminal.pattern.value == "{"), re.ASCII).match


def _plain(node):
    if isinstance(node, lark.Tree):
        return str(node.data), [_plain(child) for child in node.children]
    return None if node is None else str(node)


@cache
def stock_lark():
    return StockLark()
