from collections.abc import Iterator

from padopt.linter.directives.checks import UnreadCheck
from padopt.linter.rule import WARNING, Rule, TestContext
from padopt.text.diagnostics import Diagnostic


def check(context: TestContext) -> Iterator[Diagnostic]:
    part = context.part
    by_prefix: dict[str, list[UnreadCheck]] = {}
    for unread in context.unread_checks:
        if unread.prefix is not None:
            by_prefix.setdefault(unread.prefix, []).append(unread)
    enabled = sorted({prefix for run in part.file_checks for prefix in run.options.prefixes})
    for prefix, (first, *others) in by_prefix.items():
        cause = f"enables the prefix '{prefix}'" if enabled else "gives this file to FileCheck"
        message = f"this check never runs: no RUN line {cause}"
        diagnostic = Diagnostic(message, first.span.start, end=first.span.end)
        if enabled:
            diagnostic.note(f"the RUN lines enable {', '.join(enabled)}")
        yield _with_others(diagnostic, len(others))
    if part.is_mlir and not part.verifies_diagnostics:
        offsets = [a.offset for a in context.annotations if part.span[0] <= a.offset < part.span[1]]
        if offsets:
            message = "this annotation is never checked: no RUN line has --verify-diagnostics"
            end = context.text.index("{{", offsets[0])
            yield _with_others(Diagnostic(message, offsets[0], end=end), len(offsets) - 1)


def _with_others(diagnostic: Diagnostic, count: int) -> Diagnostic:
    return diagnostic.note(f"the same goes for {count} more below") if count else diagnostic


RULE = Rule(
    name="dead-check",
    severity=WARNING,
    summary="A `CHECK` or `expected-*` comment that no RUN line of its lit test reads.",
    why="""\
The test seems to check something that it doesn't. The rule covers a prefix that no RUN line
enables, a test that never runs FileCheck, and annotations without `--verify-diagnostics`. It
reports the first comment of each prefix. To set a check aside on purpose, put `COM:` before it, or
`DISABLED` in its prefix.
""",
    example="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK: func.func private @f()
// GENERIC-NEXT: "func.func"
func.func private @f()
""",
    corrected="""\
// RUN: mlir-opt %s | FileCheck %s
// RUN: mlir-opt %s --mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC
// CHECK: func.func private @f()
// GENERIC: "func.func"
func.func private @f()
""",
    check_test=check,
)
