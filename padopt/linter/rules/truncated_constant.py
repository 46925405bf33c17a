from collections.abc import Iterator

from padopt.analysis.values.truncation import truncations
from padopt.ir.types import element_of
from padopt.linter.formulas import spell_number
from padopt.linter.rule import WARNING, Context, Rule
from padopt.text.diagnostics import Diagnostic


def _check(context: Context) -> Iterator[Diagnostic]:
    for op, before, after in truncations(context.operations):
        message = (
            f"the constant {spell_number(before)} becomes {spell_number(after)} "
            f"in {element_of(op.result.type)}"
        )
        yield Diagnostic(message, op.offset).note("the constant is here", op.operands[0].offset)


RULE = Rule(
    name="truncated-constant",
    severity=WARNING,
    summary="A constant that becomes another number in a narrower type.",
    why="""\
A bound such as the greatest `i64` becomes -1 in `i32`, and an epsilon of 1e-12 becomes 0 in `f16`.
The rule covers `arith.trunci`, the index casts, and an `arith.truncf` that overflows or underflows.
Rounding is fine, and so is an integer that fits when read as unsigned, or whose high bits are taken
by a shift as well, and a constant that the program tests for whether it fits.
""",
    example="""\
func.func @clamp(%x: i32) -> i32 {
  %wide = arith.constant 9223372036854775807 : i64
  %bound = arith.trunci %wide : i64 to i32
  %clamped = arith.minsi %x, %bound : i32
  return %clamped : i32
}
""",
    corrected="""\
func.func @clamp(%x: i32) -> i32 {
  %wide = arith.constant 2147483647 : i64
  %bound = arith.trunci %wide : i64 to i32
  %clamped = arith.minsi %x, %bound : i32
  return %clamped : i32
}
""",
    check=_check,
)
