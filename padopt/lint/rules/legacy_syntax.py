from collections.abc import Iterator

from padopt.lint.rule import WARNING, Context, Rule
from padopt.text.diagnostics import Diagnostic


def check(context: Context) -> Iterator[Diagnostic]:
    for op in context.operations:
        replacement = op.definition and op.definition.replaced_by
        if replacement or op.spelling:
            written, modern = op.spelling or op.name, replacement or op.name
            yield Diagnostic(f"'{written}' is now spelled '{modern}'", op.offset)


RULE = Rule(
    name="legacy-syntax",
    severity=WARNING,
    summary="An op under a name that MLIR has since changed.",
    why="""\
padopt reads the old name, but `mlir-opt` 22 doesn't. The rule covers `linalg.pad_tensor`, the ops
of the former standard dialect (`addi`, `std.addi`, `func`), and ops that moved to another dialect,
such as `tensor.pack`. The message gives the modern name.
""",
    example="""\
func.func @sum(%a: i32, %b: i32) -> i32 {
  %sum = addi %a, %b : i32
  return %sum : i32
}
""",
    corrected="""\
func.func @sum(%a: i32, %b: i32) -> i32 {
  %sum = arith.addi %a, %b : i32
  return %sum : i32
}
""",
    check=check,
)
