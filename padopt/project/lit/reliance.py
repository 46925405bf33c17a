"""What a passing test relies on in its own text, and what a writer must therefore leave alone."""

import os
import re
from collections.abc import Callable

from padopt.project.lit import LitTest
from padopt.project.lit.filecheck import directives
from padopt.project.lit.script import FILECHECK, THIS_FILE, Command, Script

_DIRECTIVE = re.compile(
    r"//.*?(?:(?<![\w-])(?!RUN:)[A-Z][\w-]*+(?:\{[^}\n]*\})?:|expected-\w+)(?P<pattern>.*)"
)
# A column, as in `[[@LINE+1]]:5` or `{{.*}}:3:14`, once what looks like one has been taken out.
_POSITION = re.compile(
    r"""(?: (?::|\bat[ ]|^[ ]*)(?:\d++|\[\[[^\]]*+\]\])
          | @LINE[^\]]*+\]\] | \}\}\d*+ | \bto[ ]\d*+ )
        :(?:\d++|\[\[\#)(?!\s*+=) | \bcolumn\b | (?:^[ ]*|\}\}|\]\]):\d++\)""",
    re.MULTILINE | re.VERBOSE,
)
_COUNT_OR_SLICE = re.compile(r"%(?:\w++|\[\[.{1,80}?\]\]+|\{\{.{1,80}?\}\})++:\d++|\[[\d:, -]++\]")
_PRINTS_POSITIONS = re.compile(r"debug-?info|debug-?scope|locations|runtime-verification|^-g$")
_READS_IR = re.compile(r"opt\b|translate|compile|run")
_COPIES = ("cat", "cp", "ln", "mv", "split-file", "tee")
_READS_NOTHING = ("cd", "echo", "mkdir", "printf", "rm", "touch", "true")
_BESIDE_THE_TEST = re.compile(r"%(?:[/:]?[Sp]\b|\{/?[Sp]:|s\.)")
_WORD = re.compile(r"[A-Za-z_]\w{2,}")


def _patterns(text: str, test: LitTest | None) -> str:
    """What may be looked for in an output, one a line."""
    found = _DIRECTIVE.findall(text)
    if test is None:
        return "\n".join(found)
    for run in test.file_checks:
        if not all(prefix[0].isupper() for prefix in run.options.prefixes):
            read = directives(text, run.check_file, run.options)
            found += [text[slice(*each.pattern)] for each in read]
    for command in test.script.commands:
        if command.program == FILECHECK:  # as in `-DAT=3:14` and `--implicit-check-not=...`
            given = [each for each in command.arguments if "check-prefix" not in each]
            found += [each.partition("=")[2] or each for each in given if each != THIS_FILE]
        elif command.program.endswith("grep"):
            found += command.arguments
    return "\n".join(found)


def relies_on_layout(text: str, test: LitTest | None) -> bool:
    """Whether a column or a space of the code may reach something that checks it.

    A file with no RUN line may still hold the checks of another's.
    """
    if test is None and "CHECK" not in text:
        return False
    patterns = _patterns(text, test)
    if _POSITION.search(_COUNT_OR_SLICE.sub("", patterns)):
        return True
    if test is None:
        return False
    own_name = os.path.basename(test.source.name)

    def is_this_file(word: str) -> bool:
        return word.endswith((THIS_FILE, own_name, "%basename_t")) and not word.startswith("%t")

    return (
        test.script.is_opaque
        or any(map(_may_check_positions, test.script.commands))
        or reads_as_text(test.script, is_this_file)
    )


def _may_check_positions(command: Command) -> bool:
    """A diagnostic quotes its line. What another file expects of an output, we don't see."""
    compares = command.program in (FILECHECK, "diff", "cmp")
    return (
        command.keeps_errors
        or any(map(_PRINTS_POSITIONS.search, command.arguments))
        or (compares and any(map(_BESIDE_THE_TEST.match, command.paths)))
    )


def reads_as_text(script: Script, is_the_file: Callable[[str], bool]) -> bool:
    """Whether the file, as it is written, may reach anything but a tool that parses it as IR.

    Once it has been copied, any path may hold its text.
    """
    is_copied = False
    for pipeline in script.pipelines:
        has_text = False
        for command in pipeline:
            mentions = sum(map(is_the_file, command.paths))
            if command.program == FILECHECK:
                has_input = command.stdin or any("input-file" in each for each in command.arguments)
                if has_text or mentions > 1 or is_the_file(command.stdin or ""):
                    return True
                if is_copied and has_input:
                    return True
            elif command.program in _READS_NOTHING or _reads_ir(command):
                has_text = False
            elif command.program in _COPIES:
                has_text |= bool(mentions) or is_copied
                is_piped_on = command.program == "cat" and command is not pipeline[-1]
                is_copied |= has_text and not is_piped_on
            elif has_text or mentions or is_copied:
                return True
    return False


def _reads_ir(command: Command) -> bool:
    """Going by its name. Any other program may work on the text."""
    is_named_so = _READS_IR.search(os.path.basename(command.program))
    return bool(is_named_so) and not (command.is_our_own or command.runs_a_script)


class OpNames:
    """Which ops a file's test would notice under another name."""

    def __init__(self, text: str, test: LitTest | None) -> None:
        self._words = set(_WORD.findall(_patterns(text, test)))
        # Any other tool that takes an old name may be too old to take the new one.
        self._sees_all = test is not None and (
            test.is_opaque
            or relies_on_layout(text, test)
            or any(part.expects_errors or part.verifies_diagnostics for part in test.parts)
            or any(c.program not in ("padopt", FILECHECK) for c in test.script.commands)
            or any(
                c.program == FILECHECK and THIS_FILE not in c.paths for c in test.script.commands
            )
            or any("implicit-check-not" in word for c in test.script.commands for word in c.paths)
        )

    def may_notice(self, *texts: str) -> bool:
        """A pattern may hold only a part of a name."""
        return self._sees_all or any(word in text for text in texts for word in self._words)
