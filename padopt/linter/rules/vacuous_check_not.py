import re
from collections.abc import Iterator

from padopt.linter.rule import WARNING, Rule, TestContext
from padopt.project.lit.filecheck import CheckDirective
from padopt.text.diagnostics import Diagnostic
from padopt.text.spans import Span

_NOT_PLAIN_TEXT = re.compile(r"\{\{.*\}\}|\[\[.*\]\]")
_DEFINITION = re.compile(r"\[\[(?:[#@]|\$?\w+:)")


def check(context: TestContext) -> Iterator[Diagnostic]:
    """A directive that several runs read must be of no use in each."""
    vacuous: dict[Span, Span] = {}
    useful = set()
    for run, read in context.directives_if("-NOT").items():
        is_exact = run.options.matches_full_lines or run.options.is_strict
        following = None
        for index, each in reversed(list(enumerate(read))):
            if each.suffix != "NOT":
                following = index
            elif following is None or is_exact or not _stops(context.text, read, each, following):
                useful.add(each.name)
            else:
                vacuous[each.name] = read[following].name
    for (start, end), other in vacuous.items():
        if (start, end) not in useful:
            diagnostic = Diagnostic("this check can never fail", start, end=end)
            note = "it looks only as far as this one's match, which is the first of that text"
            yield diagnostic.note(note, other.start)


def _stops(text: str, read: list[CheckDirective], negative: CheckDirective, index: int) -> bool:
    """Whether `read[index]` matches wherever the negative check would."""

    def pattern_of(directive: CheckDirective) -> str:
        return " ".join(text[slice(*directive.pattern)].split())

    positive, excluded, wanted = read[index], pattern_of(negative), pattern_of(read[index])
    if positive.suffix == "DAG" or not wanted or positive.is_literal != negative.is_literal:
        return False
    # With the same `-NOT` after it as well, the three say "exactly once", and do check that.
    if any(e.suffix == "NOT" and pattern_of(e) == excluded for e in read[index + 1 : index + 2]):
        return False
    if wanted == excluded:
        return not _DEFINITION.search(wanted)
    return not _NOT_PLAIN_TEXT.search(wanted) and wanted in _NOT_PLAIN_TEXT.sub("\n", excluded)


RULE = Rule(
    name="vacuous-check-not",
    severity=WARNING,
    summary="A `CHECK-NOT` that can never fail, as the next check looks for the same text.",
    why="""\
A `CHECK-NOT` covers the output up to the next check's match. If that check matches the same text,
it takes the first such place, and there is never one before it. Put a check for something else
between the two. The idiom for "exactly once", with the same `CHECK-NOT` on both sides, is fine.
""",
    example="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK-NOT: private
// CHECK: private
func.func @open() { return }
func.func private @hidden()
""",
    corrected="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK-NOT: private
// CHECK: @open
// CHECK: private
func.func @open() { return }
func.func private @hidden()
""",
    check_test=check,
)
