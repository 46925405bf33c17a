"""A lit test's script: its RUN lines, joined, substituted and cut into commands."""

import re
from collections.abc import Iterator
from typing import NamedTuple

THIS_FILE = "%s"

_KEYWORD = re.compile(r"(RUN:|XFAIL:|UNSUPPORTED:|REQUIRES:|DEFINE:|END\.)(.*)")
_DEFINITION = re.compile(r"(%\{[\w:-]+\})\s*=\s*(.*)", re.DOTALL)
# Both branches of a conditional run on some machine.
_CONDITIONAL = re.compile(r"%if\s[^%]*%\{|%else\s*%\{|%\}")
_OTHER_NAMES_OF_THIS_FILE = re.compile(r"%[/:]s(?![A-Za-z])|%\{/?s:\w+\}")
_BUILT_IN = re.compile(r"%(?:%|[/:]?[sSptT](?![A-Za-z])|\{/?[sSptT]:|basename_t|\(line)")
_FOLDER = re.compile(r"%\{?[\w-]+\}?/")
_TOKEN = re.compile(
    r"""(?P<operator>\|\||&&|[|;&]) | (?P<redirection>\d?(?:>>?&?|<))
      | (?:[^\s|&;<>'"\\]++ | '[^']*+'? | "(?:[^"\\]|\\.)*+"? | \\.?)++""",
    re.VERBOSE,
)
_QUOTING = re.compile(r"""'([^']*+)'?|"((?:[^"\\]|\\.)*+)"?|\\(.?)""")
_ASSIGNMENT = re.compile(r"\w+=")
_MOST_SUBSTITUTED = 100_000  # characters; definitions can double one another


class Command(NamedTuple):
    """`may_fail` holds after `not`, and before `||`. `stdin` is the path after `<`."""

    program: str
    arguments: list[str]
    environment: list[str]
    stdin: str | None
    may_fail: bool


class Script(NamedTuple):
    """`is_opaque` means that a substitution of the project's own might add any command or flag."""

    pipelines: list[list[Command]]
    is_opaque: bool
    never_passes: bool


def read_script(text: str) -> Script | None:
    """None if there is no RUN line."""
    if "RUN:" not in text:
        return None
    definitions: dict[str, str] = {}
    pipelines: list[list[Command]] = []
    is_opaque = never_passes = False
    for keyword, value in _keywords(text):
        if keyword == "RUN:":
            line = _OTHER_NAMES_OF_THIS_FILE.sub(THIS_FILE, _substituted(value, definitions))
            pipelines += _pipelines(_CONDITIONAL.sub(" ", line))
        elif keyword == "DEFINE:":
            if definition := _DEFINITION.match(value):
                definitions[definition[1]] = definition[2]
        else:
            always = {"false"} if keyword == "REQUIRES:" else {"*", "true"}
            never_passes |= not always.isdisjoint(map(str.strip, value.split(",")))
    for pipeline in pipelines:
        for command in pipeline:
            is_opaque |= any(map(_is_unknown, [command.program, *command.arguments]))
    return Script(pipelines, is_opaque, never_passes) if pipelines else None


def _keywords(text: str) -> Iterator[tuple[str, str]]:
    """A line that ends in a backslash goes on in the next one that has its keyword."""
    unfinished: dict[str, list[str]] = {}
    for keyword, value in _KEYWORD.findall(text):
        value = value.strip()
        if keyword == "END.":
            if not value:
                break
        elif value.endswith("\\"):
            unfinished.setdefault(keyword, []).append(value[:-1])
        else:
            yield keyword, " ".join([*unfinished.pop(keyword, ()), value])
    yield from [(keyword, " ".join(lines)) for keyword, lines in unfinished.items()]


def _substituted(line: str, definitions: dict[str, str]) -> str:
    for name, value in reversed(definitions.items()):
        if len(line) + line.count(name) * len(value) < _MOST_SUBSTITUTED:
            line = line.replace(name, value)
    return line


def _is_unknown(word: str) -> bool:
    """Inside a word, or before a slash, a substitution is only a value or a path."""
    return word.startswith("%") and not (_BUILT_IN.match(word) or _FOLDER.match(word))


def _pipelines(line: str) -> list[list[Command]]:
    pipelines: list[list[Command]] = [[]]
    words: list[str] = []
    stdin = redirection = None
    for token in _TOKEN.finditer(line + " ;"):
        if operator := token["operator"]:
            pipelines[-1] += _command(words, stdin, may_fail=operator == "||")
            pipelines += [] if operator == "|" else [[]]
            words, stdin = [], None
        elif token["redirection"] is None:
            word = _unquoted(token[0].strip("()"))
            if redirection == "<":
                stdin = word
            elif word and not redirection:
                words.append(word)
        redirection = token["redirection"]
    pipelines[-1] += _command(words, stdin, may_fail=False)  # after a quote that never closes
    return [pipeline for pipeline in pipelines if pipeline]


def _unquoted(word: str) -> str:
    return _QUOTING.sub(lambda quoted: quoted[1] or quoted[2] or quoted[3] or "", word)


def _command(words: list[str], stdin: str | None, may_fail: bool) -> list[Command]:
    environment = []
    for index, word in enumerate(words):
        if word in ("not", "!"):
            may_fail = True
        elif _ASSIGNMENT.match(word):
            environment.append(word)
        elif word not in ("env", "--crash"):
            return [Command(word, words[index + 1 :], environment, stdin, may_fail)]
    return []


def flag_of(argument: str) -> tuple[str, str | None]:
    """The name and attached value of a flag, which LLVM's tools take with one dash or two."""
    name, equals, value = argument.partition("=")
    return name.lstrip("-") if name.startswith("-") else "", value if equals else None
