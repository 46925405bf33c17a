from collections.abc import Iterator

from padopt.analysis.values.initial import absorbing_starts
from padopt.linter.formulas import spell_number
from padopt.linter.rule import WARNING, Context, Rule
from padopt.text.diagnostics import Diagnostic


def _check(context: Context) -> Iterator[Diagnostic]:
    for op, combiner, value, right in absorbing_starts(context.operations):
        message = (
            f"this {combiner.noun} starts from {spell_number(value)}, "
            f"which it then gives for any input; start from {spell_number(right)}"
        )
        yield Diagnostic(message, op.offset)


RULE = Rule(
    name="absorbing-initial-value",
    severity=WARNING,
    summary="A reduction that starts from a value which no element can change.",
    why="""\
A product that starts from 0, or a minimum that starts from the least integer, gives that value for
every input. The rule covers linalg ops, the reductions of the vector dialect and StableHLO,
`scf.reduce`, and values that a loop carries, and names the value to start from.
""",
    example="""\
func.func @product(%x: tensor<8xf32>) -> tensor<f32> {
  %init = arith.constant dense<0.0> : tensor<f32>
  %product = linalg.reduce { arith.mulf }
      ins(%x : tensor<8xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %product : tensor<f32>
}
""",
    corrected="""\
func.func @product(%x: tensor<8xf32>) -> tensor<f32> {
  %init = arith.constant dense<1.0> : tensor<f32>
  %product = linalg.reduce { arith.mulf }
      ins(%x : tensor<8xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %product : tensor<f32>
}
""",
    check=_check,
)
