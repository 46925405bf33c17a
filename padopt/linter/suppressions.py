"""Comments that silence a line, a snippet or a file."""

import re
from bisect import bisect_right
from collections import defaultdict

from padopt.linter.rules import RULES, invalid_suppression, unused_suppression
from padopt.project.snippets import HostFile
from padopt.text.diagnostics import Diagnostic
from padopt.text.source import BLANK, Chunk, Source
from padopt.text.spelling import unknown_name

_DIRECTIVE = (
    rf"{BLANK}*+padopt:{BLANK}*+(?P<scope>(?:(?!{BLANK})[\w\x80-\xff-])++){BLANK}*+"
    r"(?:\[(?P<rules>[^\]\n]*)(?P<closed>\])?)?"
)
_IN_CODE = re.compile("//" + _DIRECTIVE)
_IN_HOST = re.compile(r"(?:<!--\s*+|//|\.\. )" + _DIRECTIVE)
_COMMENT_OR_STRING = re.compile(r'//[^\n]*|"(?:[^"\\\n]|\\.)*+"?')
_SPACE_AND_COMMENTS = re.compile(r"(?:\s+|//[^\n]*)*+")

_LINE, _SNIPPET, _FILE = _SCOPES = ("ignore", "ignore-snippet", "ignore-file")


class _Comment:
    """`rules` is None for every rule. `used` holds those of which it has silenced a finding."""

    def __init__(self, directive: re.Match[str], rules: set[str] | None) -> None:
        self.start, self.end = directive.start("scope"), directive.end("scope")
        self.rules = rules
        self.used: set[str] = set()


class Suppressions:
    """The comments of one file. `mistakes` are those that don't say what they should."""

    def __init__(self, host: Source, document: HostFile) -> None:
        self.mistakes: list[Diagnostic] = []
        self._code = document.code
        self._snippet_ends = [snippet.end for snippet in document.snippets]
        self._comments: list[_Comment] = []
        self._file: list[_Comment] = []
        self._snippets: defaultdict[int, list[_Comment]] = defaultdict(list)
        self._lines: defaultdict[int, list[_Comment]] = defaultdict(list)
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

    def rules_off_throughout(self, chunk: Chunk) -> set[str]:
        first, last = self._snippet_at(chunk.start + 1), self._snippet_at(chunk.end)
        comments = [*self._file, *(self._snippets.get(first, ()) if first == last else ())]
        return {rule for each in comments for rule in (RULES if each.rules is None else each.rules)}

    def silences(self, diagnostic: Diagnostic) -> bool:
        if not self._comments or diagnostic.rule not in RULES:
            return False
        comments = [
            *self._lines.get(self._code.position(diagnostic.offset)[0], ()),
            *self._snippets.get(self._snippet_at(diagnostic.offset), ()),
            *self._file,
        ]
        fitting = [each for each in comments if each.rules is None or diagnostic.rule in each.rules]
        for comment in fitting:
            comment.used.add(diagnostic.rule)
        return bool(fitting)

    def unused(self, applied: frozenset[str]) -> list[Diagnostic]:
        """Once `silences` has seen every finding. A rule that wasn't applied might have fired."""
        rule = unused_suppression.RULE
        applies_all = all(name in applied for name, each in RULES.items() if each.is_default)
        found = []
        for comment in self._comments:
            if comment.rules is None:
                idle = ["this comment silences nothing"] * (applies_all and not comment.used)
            else:
                names = sorted((comment.rules & applied) - comment.used)
                idle = [f"there is no '{name}' finding to silence" for name in names]
            if not (comment.rules and rule.name in comment.rules):
                at, end = comment.start, comment.end
                found += [Diagnostic(text, at, rule.name, rule.severity, end) for text in idle]
        return found

    def _snippet_at(self, offset: int) -> int:
        """The snippet that holds the offset, counting its end; failing that, the next one."""
        return bisect_right(self._snippet_ends, offset - 1)

    def _add(self, directive: re.Match[str], in_code: bool, comment_start: int = 0) -> None:
        scope = directive["scope"]
        if scope not in _SCOPES:
            # Prose may start with the product's name too.
            if scope.lower().startswith(("ign", "disable", "noqa", "skip")):
                self._complain(unknown_name("directive", scope, _SCOPES), directive.start("scope"))
            return
        comment = _Comment(directive, self._named_rules(directive))
        self._comments.append(comment)
        if scope == _FILE:
            self._file.append(comment)
        elif scope == _SNIPPET or not in_code:
            self._snippets[self._snippet_at(directive.end())].append(comment)
        else:
            for line in self._target_lines(comment_start):
                self._lines[line].append(comment)

    def _target_lines(self, comment_start: int) -> set[int]:
        """The comment's line if that holds code; else the next, and the next that holds code."""
        text = self._code.text
        line, column = self._code.position(comment_start)
        if text[comment_start - column + 1 : comment_start].strip():
            return {line}
        if comment_start >= self._next_code:
            gap = _SPACE_AND_COMMENTS.match(text, comment_start)
            assert gap is not None
            self._next_code = gap.end()
        same_snippet = self._snippet_at(self._next_code) == self._snippet_at(comment_start + 1)
        return {line + 1, self._code.position(self._next_code)[0] if same_snippet else line}

    def _named_rules(self, directive: re.Match[str]) -> set[str] | None:
        if directive["rules"] is None:
            return None
        names = re.sub(f",|{BLANK}", " ", directive["rules"]).split()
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
