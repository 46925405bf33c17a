from collections.abc import Iterator

from padopt.linter.directives.variables import undefined_variables
from padopt.linter.rule import WARNING, Rule, TestContext
from padopt.text.diagnostics import Diagnostic


def check(context: TestContext) -> Iterator[Diagnostic]:
    seen = set()
    for run in context.passing_runs:
        for name, span, forgotten, meant in undefined_variables(context.text, run):
            if span in seen:
                continue
            seen.add(span)
            message = f"the FileCheck variable '{name}' is not defined here"
            diagnostic = Diagnostic(message, span.start, end=span.end)
            if forgotten is not None:
                note = "with --enable-var-scope, this definition ends at the next label"
                diagnostic.note(note, forgotten)
            elif meant:
                diagnostic.note(f"did you mean '{meant}'?")
            yield diagnostic


RULE = Rule(
    name="undefined-check-variable",
    severity=WARNING,
    summary="A FileCheck variable that is used where nothing has defined it.",
    why="""\
FileCheck fails when it gets there, which goes unnoticed in a test that few machines run. A variable
is defined by an earlier `[[NAME:...]]` under a prefix of the same run, or by `-D`. Where the RUN
line has `--enable-var-scope`, a label ends every variable whose name doesn't start with `$`.
""",
    example="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK: @same(%[[ARG:.*]]: f32)
// CHECK: return %[[X]]
func.func @same(%x: f32) -> f32 {
  return %x : f32
}
""",
    corrected="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK: @same(%[[X:.*]]: f32)
// CHECK: return %[[X]]
func.func @same(%x: f32) -> f32 {
  return %x : f32
}
""",
    check_test=check,
)
