import re
from collections.abc import Iterator

from padopt.linter.rule import WARNING, Rule, TestContext
from padopt.project.lit.script import flag_of
from padopt.text.diagnostics import Diagnostic


def check(context: TestContext) -> Iterator[Diagnostic]:
    part, commands = context.part, context.test.script.commands
    # Without the flag, the part's markers are a guess.
    splits = any(flag_of(word)[0] == "split-input-file" for c in commands for word in c.arguments)
    for marker in part.markers if splits and part.is_mlir and not part.expects_errors else ():
        # mlir-opt doesn't split before a 0, and what follows may well be an op or a comment.
        rest = r"(?!0)(?![ \t]*+(?://|[%#!]|\w+\.\w|module\b))[ \t]*+(\S.*?)\s*$"
        pattern = re.compile(re.escape(marker) + rest, re.MULTILINE)
        for found in pattern.finditer(context.text, *part.span):
            message = f"the file is split after '{marker}', and the rest of the line is read as IR"
            yield Diagnostic(message, found.start(), end=found.end(1))


RULE = Rule(
    name="broken-split-marker",
    severity=WARNING,
    summary="A split marker with more dashes or with words after it, in a test that is split.",
    why="""\
`--split-input-file` cuts right after the fifth dash, wherever it stands. What is left of the line
starts the next part, which then fails to parse.
""",
    example="""\
// RUN: mlir-opt %s --split-input-file
func.func private @f()
// ----- the second case
func.func private @g()
""",
    corrected="""\
// RUN: mlir-opt %s --split-input-file
func.func private @f()
// -----
// the second case
func.func private @g()
""",
    check_test=check,
)
