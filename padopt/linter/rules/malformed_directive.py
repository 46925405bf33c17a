import re
from collections.abc import Iterator

from padopt.linter.directives.annotations import misread_annotations
from padopt.linter.directives.run_lines import commands_without_run, misspelt_run_keywords
from padopt.linter.rule import WARNING, Rule, TestContext
from padopt.project.snippets import HostFile
from padopt.text.diagnostics import Diagnostic
from padopt.text.edits import Edit, Fix
from padopt.text.spans import Span

_COUNT_OF_ZERO = re.compile("COUNT-0+")


def check(context: TestContext) -> Iterator[Diagnostic]:
    for unread in context.unread_checks:
        if unread.prefix is None:
            guesses = " or ".join(f"'{meant}'" for meant in unread.meant)
            advice = f"did you mean {guesses}?" if guesses else "it has no such directive"
            only = unread.meant[0] if len(unread.meant) == 1 else None
            yield _finding(f"FileCheck skips '{unread.written}'; {advice}", unread.span, only)
    for span, problem, replacement in misread_annotations(context.text, context.part.span):
        written = context.text[span.start : span.end].strip()
        yield _finding(f"--verify-diagnostics skips '{written}'; {problem}", span, replacement)
    enabled = {prefix for run in context.part.file_checks for prefix in run.options.prefixes}
    yield from _skipped_commands(context.text, context.part.span, enabled)
    everywhere = [each for read in context.directives_if("COUNT-0").values() for each in read]
    for span in {each.name for each in everywhere if _COUNT_OF_ZERO.fullmatch(each.suffix)}:
        yield _finding("FileCheck refuses a count of 0; write '-NOT' instead", span, None)


def check_host(document: HostFile) -> Iterator[Diagnostic]:
    """A file whose only RUN line is broken is no test at all."""
    text = document.code.text
    if document.test is None and not document.embedded and "FileCheck" in text:
        yield from _skipped_commands(text, Span(0, len(text)), set())


def _skipped_commands(text: str, part: Span, enabled: set[str]) -> Iterator[Diagnostic]:
    for span in misspelt_run_keywords(text, part):
        yield _finding(f"lit skips '{text[slice(*span)]}'; did you mean 'RUN:'?", span, "RUN:")
    for start, end in commands_without_run(text, part, enabled):
        diagnostic = Diagnostic("lit skips this command, as it has no 'RUN:'", start, end=end)
        diagnostic.fix = Fix("Write 'RUN:'", (Edit(start, start, "RUN: "),), is_safe=False)
        yield diagnostic


def _finding(message: str, span: Span, replacement: str | None) -> Diagnostic:
    diagnostic = Diagnostic(message, span.start, end=span.end)
    if replacement:
        diagnostic.fix = Fix(
            f"Write '{replacement.strip()}'", (Edit(*span, replacement),), is_safe=False
        )
    return diagnostic


RULE = Rule(
    name="malformed-directive",
    severity=WARNING,
    summary="A misspelt or malformed `RUN`, `CHECK` or `expected-*` comment in a lit test.",
    why="""\
To lit, FileCheck and `--verify-diagnostics` it is an ordinary comment, so the test passes whatever
the output is. The rule covers slips such as `CHECK-LABLE:`, `CHEKC:`, `CHECK_NEXT:`, `CHECK-DAG :`,
a missing colon, `expeced-error`, text after an annotation's `}}`, a command that has lost its
`RUN:`, and `CHECK-COUNT-0:`, which FileCheck refuses. Those that can mean only one thing have a
fix. It is unsafe, since the check that it switches on may have been wrong all along.
""",
    example="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK: module
// CHECK-NETX: func.func private @f()
func.func private @f()
""",
    corrected="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK: module
// CHECK-NEXT: func.func private @f()
func.func private @f()
""",
    check_test=check,
    check_host=check_host,
    fixes="directive",
)
