"""One run of FileCheck: its options, and the directives that it reads."""

import re
from collections.abc import Iterator
from functools import lru_cache

from padopt.project.lit.script import FILECHECK, Command, flag_of
from padopt.text.records import Record
from padopt.text.spans import Span

SUFFIXES = ("NEXT", "SAME", "NOT", "DAG", "LABEL", "EMPTY")
"""What may follow a prefix and a hyphen, besides `COUNT-n`."""

_TAKES_A_VALUE = re.compile(
    r"check-prefix(?:es)?|comment-prefixes|input-file|implicit-check-not|dump-input(?:-\w+)?|D"
)
_DEFINED = re.compile(r"#?(?:%[^,]*,)?\s*(\$?\w+)")


class FileCheckOptions(Record):
    check_file: str
    prefixes: tuple[str, ...]
    comment_prefixes: tuple[str, ...]
    variables: frozenset[str]
    has_scopes: bool
    is_strict: bool
    matches_full_lines: bool
    may_fail: bool


class CheckDirective(Record):
    """`suffix` is empty for a plain check. `name` runs from the prefix to the colon."""

    name: Span
    suffix: str
    pattern: Span
    is_literal: bool


def options_of(command: Command) -> FileCheckOptions | None:
    """None if the command isn't FileCheck."""
    if command.program != FILECHECK:
        return None
    values: dict[str, list[str]] = {}
    rest = iter(command.arguments)
    for argument in rest:
        name, value = flag_of(argument)
        if name.startswith("D"):
            name, value = "D", argument.lstrip("-")[1:] or None
        if value is None and _TAKES_A_VALUE.fullmatch(name):
            value = next(rest, "")
        values.setdefault(name, []).append((value or "true") if name else argument)

    def names(*flags: str) -> tuple[str, ...]:
        lists = [value for flag in flags for value in values.get(flag, ())]
        return tuple(name for each in lists for name in each.split(",") if name)

    return FileCheckOptions(
        values.get("", [""])[0],
        names("check-prefix", "check-prefixes") or ("CHECK",),
        names("comment-prefixes") or ("COM", "RUN"),
        frozenset(found[1] for value in values.get("D", ()) if (found := _DEFINED.match(value))),
        values.get("enable-var-scope", ["false"])[-1].lower() not in ("false", "0"),
        "strict-whitespace" in values,
        "match-full-lines" in values,
        command.may_fail,
    )


@lru_cache(maxsize=256)
def directive_pattern(
    prefixes: tuple[str, ...], comment_prefixes: tuple[str, ...]
) -> re.Pattern[str]:
    """Matches a directive or a comment, anywhere in a line, and the rest of that line."""

    def any_of(words: tuple[str, ...]) -> str:
        # Looking behind only after the word lets the search skip to its first letter.
        return "|".join(rf"{word}(?<![\w-]{word})" for word in map(re.escape, words)) or "(?!)"

    return re.compile(
        rf"(?:{any_of(prefixes)})(?:-(?P<suffix>{'|'.join(SUFFIXES)}|COUNT-\d+))?"
        rf"(?P<literal>\{{\s*LITERAL(?:\s*,\s*LITERAL)*\s*\}})?:(?P<pattern>.*)"
        + (rf"|(?:{any_of(comment_prefixes)}):.*" if comment_prefixes else ""),
        re.ASCII,
    )


def patterns(text: str, span: Span, options: FileCheckOptions) -> list[tuple[str, str]]:
    """The suffix and pattern of each directive that isn't literal, quickly and with no position."""
    # A search for one word is several times faster, and most files need no other.
    last_comment = max(text.rfind(f"{word}:", *span) for word in options.comment_prefixes)
    middle = text.find("\n", max(last_comment, span.start), span.end) + 1 or span.end
    found = directive_pattern(options.prefixes, options.comment_prefixes).findall(
        text, span.start, middle
    )
    found += directive_pattern(options.prefixes, ()).findall(text, middle, span.end)
    return [(suffix, pattern) for suffix, literal, pattern in found if not literal]


def directives(text: str, span: Span, options: FileCheckOptions) -> Iterator[CheckDirective]:
    pattern = directive_pattern(options.prefixes, options.comment_prefixes)
    for found in pattern.finditer(text, *span):
        if found["pattern"] is not None:
            name, rest = Span(found.start(), found.start("pattern")), Span(*found.span("pattern"))
            yield CheckDirective(name, found["suffix"] or "", rest, bool(found["literal"]))
