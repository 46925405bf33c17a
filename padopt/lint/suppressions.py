"""Comments that silence a line, a snippet or a file."""

import re
from bisect import bisect_right
from collections import defaultdict

from padopt.lint.rules import RULES, invalid_suppression
from padopt.project.snippets import HostFile
from padopt.text.diagnostics import Diagnostic
from padopt.text.names import unknown_name
from padopt.text.source import Source

_DIRECTIVE = r"[ \t]*padopt:[ \t]*(?P<scope>[\w-]+)[ \t]*(?:\[(?P<rules>[^\]\n]*)(?P<closed>\])?)?"
_IN_CODE = re.compile("//" + _DIRECTIVE)
_IN_HOST = re.compile(r"(?:<!--\s*+|//|\.\. )" + _DIRECTIVE)
_COMMENT_OR_STRING = re.compile(r'//[^\n]*|"(?:[^"\\\n]|\\.)*+"?')
_SPACE_AND_COMMENTS = re.compile(r"(?:\s+|//[^\n]*)*+")

_LINE, _SNIPPET, _FILE = _SCOPES = ("ignore", "ignore-snippet", "ignore-file")


class Suppressions:
    """The comments of one file. `mistakes` are those that don't say what they should."""

    def __init__(self, host: Source, document: HostFile) -> None:
        self.mistakes: list[Diagnostic] = []
        self._code = document.code
        self._snippet_ends = [snippet.end for snippet in document.snippets]
        self._file: set[str] = set()
        self._snippets: defaultdict[int, set[str]] = defaultdict(set)
        self._lines: defaultdict[int, set[str]] = defaultdict(set)
        self._next_code = 0
        if "padopt:" not in host.text:
            return
        for span in document.comments:
            for directive in _IN_HOST.finditer(host.text, *span):
                self._add(directive, in_code=False)
        for token in _COMMENT_OR_STRING.finditer(self._code.text):
            if token[0].startswith("//"):
                for directive in _IN_CODE.finditer(self._code.text, *token.span()):
                    self._add(directive, in_code=True, comment_start=token.start())

    def rules_off_in_snippet(self, offset: int) -> set[str]:
        return self._file.union(self._snippets.get(self._snippet_at(offset), ()))

    def silences(self, diagnostic: Diagnostic) -> bool:
        if diagnostic.rule in self.rules_off_in_snippet(diagnostic.offset):
            return True
        return bool(self._lines) and diagnostic.rule in self._lines.get(
            self._code.position(diagnostic.offset)[0], ()
        )

    def _snippet_at(self, offset: int) -> int:
        """The snippet that holds the offset, counting its end; failing that, the next one."""
        return bisect_right(self._snippet_ends, offset - 1)

    def _add(self, directive: re.Match[str], in_code: bool, comment_start: int = 0) -> None:
        scope = directive["scope"]
        if scope not in _SCOPES:
            # Prose may start with the product's name too.
            if scope.lower().startswith(("ign", "disable", "noqa", "skip")):
                self._complain(unknown_name("directive", scope, _SCOPES), directive.start("scope"))
        elif scope == _FILE:
            self._file |= self._named_rules(directive)
        elif scope == _SNIPPET or not in_code:
            self._snippets[self._snippet_at(directive.end())] |= self._named_rules(directive)
        else:
            self._lines[self._target_line(comment_start)] |= self._named_rules(directive)

    def _target_line(self, comment_start: int) -> int:
        """The comment's line if that holds code, else the next line that does."""
        text = self._code.text
        line, column = self._code.position(comment_start)
        if text[comment_start - column + 1 : comment_start].strip():
            return line
        if comment_start >= self._next_code:
            gap = _SPACE_AND_COMMENTS.match(text, comment_start)
            assert gap is not None
            self._next_code = gap.end()
        same_snippet = self._snippet_at(self._next_code) == self._snippet_at(comment_start + 1)
        return self._code.position(self._next_code)[0] if same_snippet else line

    def _named_rules(self, directive: re.Match[str]) -> set[str]:
        if directive["rules"] is None:
            return set(RULES)
        names = directive["rules"].replace(",", " ").split()
        offset = directive.start("rules")
        if not directive["closed"]:
            self._complain("expected ']' after the rule names", offset)
            return set()
        if not names:
            self._complain("expected a rule name; without brackets, every rule is ignored", offset)
        for name in names:
            if name not in RULES:
                self._complain(unknown_name("rule", name, RULES), offset)
        return set(names)

    def _complain(self, message: str, offset: int) -> None:
        rule = invalid_suppression.RULE
        self.mistakes.append(Diagnostic(message, offset, rule.name, rule.severity))
