"""`expected-error {{...}}` annotations: reading them, and matching diagnostics against them."""

import re
from collections.abc import Iterable, Iterator

from padopt.text.diagnostics import HINT, Diagnostic
from padopt.text.source import Source

ANNOTATION = re.compile(
    r"expected-(error|warning|remark|note)(-re)? *"
    r"(?:@([+-][0-9]{1,18}|above|below|unknown))? *\{\{(.*)\}\}\Z",
    re.DOTALL,
)
_POSIX_ELEMENT = r"\\(.)|\[(\^?)(\]?(?:\[:[a-z]+:\]|[^\]])*)\]"
_POSIX_CLASSES = {
    "[:alnum:]": "0-9A-Za-z",
    "[:alpha:]": "A-Za-z",
    "[:blank:]": r" \t",
    "[:cntrl:]": r"\x00-\x1f\x7f",
    "[:digit:]": "0-9",
    "[:graph:]": "!-~",
    "[:lower:]": "a-z",
    "[:print:]": " -~",
    "[:punct:]": r"!-/:-@\[-`{-~",
    "[:space:]": r" \t-\r",
    "[:upper:]": "A-Z",
    "[:xdigit:]": "0-9A-Fa-f",
}


class Expectation:
    """An annotation at `offset` that expects `text` in a diagnostic on `line`.

    `line` is None for `@unknown`, which fits any line: all our diagnostics have a position.
    """

    __slots__ = ("line", "met", "offset", "pattern", "severity", "text")

    def __init__(self, severity: str, text: str, offset: int, line: int | None) -> None:
        self.severity = severity
        self.text = text
        self.offset = offset
        self.line = line
        self.pattern: re.Pattern[str] | None = None
        self.met = False

    def fits(self, message: str) -> bool:
        return bool(self.pattern.search(message)) if self.pattern else self.text in message


class Expectations:
    """The annotations of a whole source, and which of them have been met so far."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.annotations: list[Expectation] = []
        self.malformed: list[Diagnostic] = []
        """An error for each `-re` annotation whose pattern can't be used."""
        self._by_line: dict[int | None, list[Expectation]] = {}
        for expectation, is_regex in _read_annotations(source):
            try:
                expectation.pattern = _compile(expectation.text) if is_regex else None
            except ValueError as error:
                self.malformed.append(Diagnostic(str(error), expectation.offset))
                continue
            self.annotations.append(expectation)
            self._by_line.setdefault(expectation.line, []).append(expectation)

    def claim(self, diagnostic: Diagnostic) -> bool:
        """Whether an annotation expects the diagnostic, notes apart. The first such is met."""
        for expectation in self._with_fitting_text(diagnostic):
            if expectation.severity == diagnostic.severity:
                expectation.met = True
                return True
        return False

    def unexpected(self, diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
        """Claim diagnostics and their notes; return an error for each that nothing expects."""
        return [
            self._complaint(part)
            for diagnostic in diagnostics
            for part in (diagnostic, *diagnostic.notes)
            if not self.claim(part) and part.rule != HINT
        ]

    def unmet(self) -> list[Diagnostic]:
        """An error for each annotation that has claimed no diagnostic."""
        return [
            Diagnostic(f'expected {each.severity} "{each.text}" was not produced', each.offset)
            for each in self.annotations
            if not each.met
        ]

    def _with_fitting_text(self, diagnostic: Diagnostic) -> list[Expectation]:
        if not self._by_line:
            return []
        line, _ = self.source.position(diagnostic.offset)
        nearby = (*self._by_line.get(line, ()), *self._by_line.get(None, ()))
        return [each for each in nearby if each.fits(diagnostic.message)]

    def _complaint(self, diagnostic: Diagnostic) -> Diagnostic:
        severity = diagnostic.severity
        if near_misses := self._with_fitting_text(diagnostic):
            near = near_misses[-1]
            message = f"'{severity}' diagnostic emitted when expecting a '{near.severity}'"
            return Diagnostic(message, near.offset)
        return Diagnostic(f"unexpected {severity}: {diagnostic.message}", diagnostic.offset)


def _read_annotations(source: Source) -> Iterator[tuple[Expectation, bool]]:
    """Each annotation, and whether it is the `-re` kind."""
    if "expected-" not in source.text:
        return
    matches = {
        number: match
        for number, line in enumerate(map(str.rstrip, source.text.split("\n")), 1)
        if line.endswith("}}") and (match := ANNOTATION.search(line))
    }
    # `@above` and `@below` skip other annotation lines, and only those.
    above: dict[int, int] = {}
    below: dict[int, int] = {}
    for number in matches:
        above[number] = above.get(number - 1, number - 1)
    for number in reversed(matches):
        below[number] = below.get(number + 1, number + 1)
    for number, match in matches.items():
        severity, regex_suffix, where, text = match.groups()
        named = {"above": above[number], "below": below[number], "unknown": None}
        line = named[where] if where in named else number + int(where or 0)
        offset = source.line_start(number) + match.start()
        yield Expectation(severity, text, offset, line), bool(regex_suffix)


def _compile(text: str) -> re.Pattern[str]:
    """Literal text with POSIX regexes nested in `{{...}}`."""
    pattern = ""
    while "{{" in text:
        literal, _, rest = text.partition("{{")
        regex, closed, text = rest.partition("}}")
        if not closed:
            raise ValueError("found start of regex with no end '}}'")
        if not regex:
            raise ValueError("invalid regex: empty (sub)expression")
        pattern += f"{re.escape(literal)}({re.sub(_POSIX_ELEMENT, _from_posix, regex)})"
    try:
        return re.compile(pattern + re.escape(text), re.DOTALL)
    except (re.error, OverflowError, RecursionError) as error:
        raise ValueError(f"invalid regex: {getattr(error, 'msg', error)}") from None


def _from_posix(element: re.Match[str]) -> str:
    """POSIX has no `\\w` and the like, and a backslash in brackets stands for itself."""
    escaped, negation, members = element.groups()
    if escaped:
        return element[0] if escaped in "123456789" else re.escape(escaped)
    members = re.sub(r"\[:[a-z]+:\]|[^-]", _bracket_member, members)
    return f"[{negation}{members}]"


def _bracket_member(member: re.Match[str]) -> str:
    if len(member[0]) == 1:
        return re.escape(member[0])
    if member[0] not in _POSIX_CLASSES:
        raise ValueError("invalid regex: invalid character class")
    return _POSIX_CLASSES[member[0]]
