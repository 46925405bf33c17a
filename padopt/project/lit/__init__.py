"""A `.mlir` file as lit would run it: which tools read which of its parts, and how."""

import os
import re
from fnmatch import fnmatchcase

from padopt.project.lit.filecheck import FileCheckOptions, options_of
from padopt.project.lit.script import TEXT_TOOLS, THIS_FILE, Command, Script, flag_of, read_script
from padopt.text.records import Record
from padopt.text.source import SPLIT_MARKER, Source
from padopt.text.spans import Span

_PART_HEADER = re.compile(r"^(?:.|//)--- +(\S.*?)[ \t\r]*$", re.MULTILINE)
_PLAIN_PREFIX = re.compile(r"[\w-]+")  # any other is for lit or the shell to expand


class FileCheckRun(Record):
    options: FileCheckOptions
    check_file: Span


class LitPart(Record):
    """The whole file, or one of those that `split-file` makes of it.

    `markers` split it further. `file_checks` are the runs that read directives in it. It
    `is_fragment` if it may be joined to other text before a tool reads it.
    """

    span: Span
    is_mlir: bool
    is_fragment: bool
    markers: tuple[str, ...]
    expects_errors: bool
    verifies_diagnostics: bool
    file_checks: list[FileCheckRun]


class LitTest(Record):
    """If it `is_opaque`, its RUN lines may do more than `parts` says."""

    source: Source
    parts: list[LitPart]
    script: Script
    is_opaque: bool

    @property
    def file_checks(self) -> list[FileCheckRun]:
        return [run for part in self.parts for run in part.file_checks]


def read_test(source: Source) -> LitTest | None:
    """None if the file has no RUN line."""
    script = read_script(source.text)
    if script is None:
        return None
    commands = script.commands
    whole = Span(0, len(source.text))
    is_split = any(c.program == "split-file" and THIS_FILE in c.arguments for c in commands)
    named = _named_parts(source.text) if is_split or script.is_opaque else []
    if not (is_split or any(name.endswith(".mlir") for name, _ in named)):
        named = [(THIS_FILE, whole)]
    is_opaque = script.is_opaque
    # A file that its own commands never name, as with `RUN: true`, is there for other tests.
    words = " ".join(word for c in commands for word in (c.program, *c.paths))
    is_opaque |= THIS_FILE not in words and os.path.basename(source.name) not in words
    runs: list[FileCheckRun] = []
    for options in dict.fromkeys(filter(None, map(options_of, commands))):
        path = options.check_file
        spans = [span for name, span in named if _is_path_of(path, name)]
        if path == THIS_FILE or os.path.basename(path) == os.path.basename(source.name):
            spans = [whole]
        runs += [FileCheckRun(options, span) for span in spans]
        # A check file that the test writes may hold our directives under any prefix.
        is_opaque |= not spans and not path.startswith(("%S", "%p", THIS_FILE))
        is_opaque |= not all(map(_PLAIN_PREFIX.fullmatch, options.prefixes))
    parts = [_part(name, span, script, runs) for name, span in named]
    return LitTest(source, parts, script, is_opaque)


def _named_parts(text: str) -> list[tuple[str, Span]]:
    """What precedes the first header has no name, and is in no file."""
    parts, name, start = [], "", 0
    for header in _PART_HEADER.finditer(text):
        parts.append((name, Span(start, max(header.start() - 1, start))))
        name, start = header[1], min(header.end() + 1, len(text))
    return [*parts, (name, Span(start, len(text)))]


def _is_path_of(path: str, name: str) -> bool:
    if "*" in path and name != THIS_FILE and path.startswith(("%t", "*")):
        return fnmatchcase(os.path.basename(name), os.path.basename(path))
    return bool(name) and (path == name or path.endswith(("/" + name, "=" + name)))


def _part(name: str, span: Span, script: Script, runs: list[FileCheckRun]) -> LitPart:
    readers = [reader for pipeline in script.pipelines if (reader := _reader(pipeline, name))]
    # A copy of the whole file may be what a later command reads.
    tools = readers if readers and name != THIS_FILE else script.commands
    flags = [flag_of(argument) for tool in tools for argument in tool.arguments]
    markers = [value or SPLIT_MARKER for flag, value in flags if flag == "split-input-file"]
    if script.is_opaque or not readers:
        markers = markers or [SPLIT_MARKER]
    verifies = any(f == "verify-diagnostics" and value not in ("false", "0") for f, value in flags)
    suffix = os.path.splitext(name)[1].lower()
    is_opt_input = any(re.search(r"opt\b", reader.program) for reader in readers)
    is_joined = any(_joins(command, name) for command in script.commands)
    return LitPart(
        span,
        name == THIS_FILE or suffix == ".mlir" or (not suffix and is_opt_input),
        is_joined or (name != THIS_FILE and script.is_opaque and not readers),
        tuple(dict.fromkeys(markers)),
        script.never_passes or (bool(readers) and all(reader.may_fail for reader in readers)),
        verifies or any(tool.is_our_own for tool in tools),
        [run for run in runs if run.check_file.start <= span.start <= run.check_file.end],
    )


def _joins(command: Command, name: str) -> bool:
    inputs = [word for word in command.arguments if not flag_of(word)[0]]
    is_one_of_many = len(inputs) > 1 or ">>" in command.redirections or "*" in "".join(inputs)
    return command.program == "cat" and is_one_of_many and any(_is_path_of(p, name) for p in inputs)


def _reader(pipeline: list[Command], name: str) -> Command | None:
    """The first command that takes this file's text as a program.

    After `sed` it reads another text, so errors in this one are allowed.
    """
    has_text = is_template = False
    for command in pipeline:
        # `not padopt lint %s` tests what we find, so it must not change what we find.
        if options_of(command) or command.is_our_own:
            return None
        has_text = has_text or any(_is_path_of(path, name) for path in command.paths)
        if has_text and command.program not in TEXT_TOOLS:
            return command._replace(may_fail=True) if is_template else command
        is_template |= has_text and command.program == "sed"
    return None
