from collections.abc import Iterator

from padopt.ir import Operation
from padopt.linter.legacy_fixes import find_fixes
from padopt.linter.rule import WARNING, Context, Rule
from padopt.project.lit.reliance import OpNames
from padopt.text.diagnostics import Diagnostic
from padopt.text.edits import Fix


def check(context: Context) -> Iterator[Diagnostic]:
    legacy = [op for op in context.operations if op.spelling or _replacement(op)]
    if not legacy:
        return
    edits, text = find_fixes(context), context.source.text
    in_test = OpNames(context.document.code.text, context.document.test)
    for op in legacy:
        written, modern = op.spelling or op.name, _replacement(op) or op.name
        diagnostic = Diagnostic(f"'{written}' is now spelled '{modern}'", op.offset)
        if op.offset in edits:
            changed = [f"{text[start:end]} {new}" for start, end, new in edits[op.offset]]
            is_safe = not in_test.may_notice(*changed)
            diagnostic.fix = Fix(f"Write '{modern}'", tuple(edits[op.offset]), is_safe)
        yield diagnostic


def _replacement(op: Operation) -> str | None:
    return op.definition.replaced_by if op.definition else None


RULE = Rule(
    name="legacy-syntax",
    severity=WARNING,
    summary="An op under a name that MLIR has since changed.",
    why="""\
padopt reads the old name, but `mlir-opt` 22 doesn't. The rule covers `linalg.pad_tensor`, the ops
of the former standard dialect (`addi`, `std.addi`, `func`), and ops that moved to another dialect,
such as `tensor.pack`. The message gives the modern name. The fix is unsafe where a test may see it.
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
    fixes="op",
)
