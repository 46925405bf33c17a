from collections.abc import Iterator

from padopt.linter.directives.variables import variables_in
from padopt.linter.rule import WARNING, Rule, TestContext
from padopt.text.diagnostics import Diagnostic
from padopt.text.spans import Span


def check(context: TestContext) -> Iterator[Diagnostic]:
    text, used = context.text, set()
    for read in context.directives_if(":]]").values():
        empty: dict[str, Span] = {}
        for pattern in [each.pattern for each in read if not each.is_literal]:
            for name, span, is_definition in variables_in(text, pattern):
                if not is_definition:
                    used.update([empty[name]] if name in empty else [])
                elif text.startswith(f"[[{name}:]]", span.start - len("[[")):
                    empty[name] = span
                else:
                    empty.pop(name, None)
    for start, end in used:
        name = text[start:end]
        message = f"'{name}' captures the empty string, so its uses check nothing"
        yield Diagnostic(message, start, end=end).note(f"did you mean '[[{name}:.+]]'?")


RULE = Rule(
    name="empty-capture",
    severity=WARNING,
    summary="A FileCheck variable that is defined with no pattern, and then used.",
    why="""\
`[[NAME:]]` matches the empty string, so a later `%[[NAME]]` matches any value. A numeric variable,
`[[#NAME:]]`, needs no pattern and isn't reported.
""",
    example="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK: @same(%[[X:]]{{.*}}: f32)
// CHECK: return %[[X]]
func.func @same(%x: f32) -> f32 {
  return %x : f32
}
""",
    corrected="""\
// RUN: mlir-opt %s | FileCheck %s
// CHECK: @same(%[[X:.+]]: f32)
// CHECK: return %[[X]]
func.func @same(%x: f32) -> f32 {
  return %x : f32
}
""",
    check_test=check,
)
