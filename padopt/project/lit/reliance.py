"""What a passing test relies on in its own text, and what a writer must therefore leave alone."""

import re

from padopt.project.lit import LitTest
from padopt.project.lit.filecheck import directives
from padopt.project.lit.script import FILECHECK, TEXT_TOOLS, THIS_FILE, Command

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
_DIAGNOSTIC = re.compile(r"\b(?:error|warning|remark|note):")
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
    # A diagnostic quotes its line, and draws a caret under its column.
    checks_diagnostics = _DIAGNOSTIC.search(patterns) or any(
        run.options.is_strict for run in test.file_checks
    )
    return any(_reads_lines(pipeline, test) for pipeline in test.script.pipelines) or any(
        any(map(_PRINTS_POSITIONS.search, command.arguments))
        or (command.keeps_errors and (command.may_fail or checks_diagnostics))
        for command in test.script.commands
    )


def _reads_lines(pipeline: list[Command], test: LitTest) -> bool:
    """Whether it matches or compares the file, or a part of it, as it is written. A script may."""
    has_text = False
    for command in pipeline:
        mentions = sum(THIS_FILE in path for path in command.paths)
        if command.program == FILECHECK:
            return has_text or mentions > 1 or command.stdin == THIS_FILE
        if command.program not in TEXT_TOOLS and not command.runs_a_script:
            has_text = False
            continue
        has_text |= bool(mentions) or (len(test.parts) > 1 and "%t" in "".join(command.paths))
        if has_text and command.program not in ("cat", "cp", "echo", "split-file", "tee"):
            return True
    return False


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
