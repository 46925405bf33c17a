"""A lit test's script: its RUN lines, joined, substituted and cut into commands."""

import re
from collections.abc import Iterator

from padopt.text.records import Record

THIS_FILE = "%s"
FILECHECK = "FileCheck"
TEXT_TOOLS = frozenset(
    """awk cat cksum cmp cp cut diff echo egrep fgrep grep head md5sum nl od paste printf sed
    sha1sum sha256sum sort split-file tac tail tee tr uniq wc xxd""".split()  # noqa: SIM905
)
"""Programs that take a file as lines, not as IR."""

_KEYWORD = re.compile(r"(RUN:|XFAIL:|UNSUPPORTED:|REQUIRES:|DEFINE:|END\.)(.*)")
_DEFINITION = re.compile(r"(%\{[\w:-]+\})\s*=\s*(.*)", re.DOTALL)
_BRANCH = r"%\{((?:(?!%if\s|%\}).)*+)%\}"
_INNERMOST_IF = re.compile(rf"%if\s(?:(?!%[{{i]).)*+{_BRANCH}(?:\s*%else\s*{_BRANCH}|(?!\s*%else))")
_OTHER_NAMES_OF_THIS_FILE = re.compile(r"%[/:]s(?![A-Za-z])|%\{/?s:\w+\}")
_BUILT_IN = re.compile(r"%(?:%|[/:]?[sSptT](?![A-Za-z])|\{/?[sSptT]:|basename_t|\(line)")
_FOLDER = re.compile(r"%\{?[\w-]+\}?/")
_TOKEN = re.compile(
    r"""(?P<redirection>&>>?|\d?(?:>>?&?|<)) | (?P<operator>\|\||&&|\|&|[|;&])
      | (?:[^\s|&;<>'"\\]++ | '[^']*+'? | "(?:[^"\\]|\\.)*+"? | \\.?)++""",
    re.VERBOSE,
)
_QUOTING = re.compile(r"""'([^']*+)'?|"((?:[^"\\]|\\.)*+)"?|\\(.?)""")
_ASSIGNMENT = re.compile(r"\w+=")
_FILECHECK = re.compile(r"(?:.*[/\\])?filecheck(?:-[\d.]+)?(?:\.exe)?", re.IGNORECASE)
_RUNS_ANYTHING = re.compile(
    r"(?:.*/)?(?:(?:ba|z)?sh|xargs|eval|source|perl|%?\{?(?i:python)[\d.]*\}?|.*\.(?:sh|py))"
)
_WRAPPERS = ("env", "timeout", "time", "nice", "stdbuf", "nohup", "command", "exec")
_OWN_SUBCOMMANDS = (["lint"], ["explain"], ["format"])
_OPTIONS_VARIABLE = "FILECHECK_OPTS"
_MOST_VARIANTS = 64  # of one line, by the branches of its conditionals
_MOST_SUBSTITUTED = 100_000  # characters; definitions can double one another


class Command(Record):
    """A command without its wrappers. Any spelling of FileCheck is `FILECHECK`.

    `may_fail` holds after `not`, and before `||`. `stdin` is the path after `<`, and
    `redirections` are all of the operators.
    """

    program: str
    arguments: list[str]
    stdin: str | None
    redirections: list[str]
    may_fail: bool

    @property
    def paths(self) -> list[str]:
        return [*self.arguments, self.stdin or ""]

    @property
    def runs_a_script(self) -> bool:
        return bool(_RUNS_ANYTHING.fullmatch(self.program))

    @property
    def is_our_own(self) -> bool:
        """Whether it is one of padopt's commands that report on a text, or change it."""
        return self.program == "padopt" and self.arguments[:1] in _OWN_SUBCOMMANDS

    @property
    def keeps_errors(self) -> bool:
        """Whether its standard error goes on to a file or a pipe."""
        return any(each.startswith(("2>", "&>", ">&", "|&")) for each in self.redirections)


class Script(Record):
    """`is_opaque` means that it may run commands, or pass flags, that we can't see."""

    pipelines: list[list[Command]]
    is_opaque: bool
    never_passes: bool

    @property
    def commands(self) -> list[Command]:
        return [command for pipeline in self.pipelines for command in pipeline]


def read_script(text: str) -> Script | None:
    """None if there is no RUN line."""
    if "RUN:" not in text:
        return None
    definitions: dict[str, str] = {}
    exported: dict[str, str] = {}
    pipelines: list[list[Command]] = []
    is_opaque = never_passes = False
    for keyword, value in _keywords(text):
        if keyword == "RUN:":
            line = _OTHER_NAMES_OF_THIS_FILE.sub(THIS_FILE, _substituted(value, definitions))
            for variant in _variants(line):
                pipelines += _pipelines(variant, exported)
                is_opaque |= "%if " in variant
        elif keyword == "DEFINE:":
            if definition := _DEFINITION.match(value):
                definitions[definition[1]] = definition[2]
        else:
            always = {"false"} if keyword == "REQUIRES:" else {"*", "true"}
            never_passes |= not always.isdisjoint(map(str.strip, value.split(",")))
    is_opaque = is_opaque or any(_hides_something(c) for pipeline in pipelines for c in pipeline)
    return Script(pipelines, is_opaque, never_passes) if pipelines else None


def _variants(line: str) -> list[str]:
    """The line for each choice of `%if` branches, as each runs on some machine."""
    done, pending = [], [line]
    for _ in range(2 * _MOST_VARIANTS):
        if not pending:
            break
        line = pending.pop()
        if found := _INNERMOST_IF.search(line):
            before, after = line[: found.start()], line[found.end() :]
            pending += [before + branch + after for branch in reversed(found.groups(""))]
        else:
            done.append(line)
    return list(dict.fromkeys(done + pending))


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


def _hides_something(command: Command) -> bool:
    """Such as a script, a response file, a shell variable or the project's own substitution.

    Inside a word, or before a slash, a substitution is only a value or a path.
    """
    return command.runs_a_script or any(
        (word.startswith(("@", "$", "`")) and command.program not in TEXT_TOOLS)
        or (word.startswith("%") and not (_BUILT_IN.match(word) or _FOLDER.match(word)))
        for word in (command.program, *command.arguments)
    )


def _pipelines(line: str, exported: dict[str, str]) -> list[list[Command]]:
    pipelines: list[list[Command]] = [[]]
    words: list[str] = []
    redirections: list[str] = []
    stdin = redirection = None
    for token in _TOKEN.finditer(line + " ;"):
        if operator := token["operator"]:
            redirections += [operator] if operator == "|&" else []
            command = Command("", words, stdin, redirections, may_fail=operator == "||")
            pipelines[-1] += _unwrapped(command, exported)
            pipelines += [] if operator in ("|", "|&") else [[]]
            words, stdin, redirections = [], None, []
        elif token["redirection"] is None:
            word = _unquoted(token[0].strip("()"))
            if redirection == "<":
                stdin = word
            elif word and not redirection:
                words.append(word)
        else:
            redirections.append(token[0])
        redirection = token["redirection"]
    # What is left follows a quote that never closes.
    pipelines[-1] += _unwrapped(Command("", words, stdin, redirections, False), exported)
    return [pipeline for pipeline in pipelines if pipeline]


def _unquoted(word: str) -> str:
    return _QUOTING.sub(lambda quoted: quoted[1] or quoted[2] or quoted[3] or "", word)


def _unwrapped(command: Command, exported: dict[str, str]) -> list[Command]:
    """The program among the `arguments`, if there is one. `export` changes `exported`."""
    words = command.arguments
    if words[:1] in (["export"], ["unset"]):
        exported.update(word.partition("=")[::2] for word in words[1:])
        return []
    start = _program_at(words)
    if start is None:
        return []
    program, *arguments = words[start:]
    if _FILECHECK.fullmatch(program):
        options = exported.get(_OPTIONS_VARIABLE, "")
        for word in words[:start]:
            if word == "-i" or word.endswith(_OPTIONS_VARIABLE):
                options = ""
            elif word.startswith(_OPTIONS_VARIABLE + "="):
                options = word.partition("=")[2]
        program, arguments = FILECHECK, [*map(_unquoted, options.split()), *arguments]
    may_fail = command.may_fail or not {"not", "!"}.isdisjoint(words[:start])
    return [command._replace(program=program, arguments=arguments, may_fail=may_fail)]


def _program_at(words: list[str]) -> int | None:
    for index, word in enumerate(words):
        is_option = index and (word[0] in "-0123456789" or words[index - 1] in ("-u", "-C"))
        if is_option or word in ("not", "!", *_WRAPPERS) or _ASSIGNMENT.match(word):
            continue
        # A program that is handed FileCheck and then more is a wrapper of some other kind.
        later = range(index, len(words) - 1) if word not in TEXT_TOOLS else ()
        return next((at for at in later if _FILECHECK.fullmatch(words[at])), index)
    return None


def flag_of(argument: str) -> tuple[str, str | None]:
    """The name and attached value of a flag, which LLVM's tools take with one dash or two."""
    name, equals, value = argument.partition("=")
    return name.lstrip("-") if name.startswith("-") else "", value if equals else None
