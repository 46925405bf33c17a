from padopt.linter.proofs import with_size_notes
from padopt.linter.rule import ERROR, Rule
from padopt.text.diagnostics import VERIFIER

RULE = Rule(
    name=VERIFIER,
    severity=ERROR,
    summary="An op that parses, but that MLIR's verifier rejects.",
    why="""\
`mlir-opt` refuses the module before any pass runs. The messages are those of `mlir-opt` 22, but
where it stops at the first faulty op, this rule reports each one. Types, attributes and parent ops
from unknown dialects are taken to meet every constraint.
""",
    example="""\
func.func @pad(%t: tensor<4xf32>, %zero: f32) -> tensor<8xf32> {
  %padded = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<8xf32>
  return %padded : tensor<8xf32>
}
""",
    corrected="""\
func.func @pad(%t: tensor<4xf32>, %zero: f32) -> tensor<7xf32> {
  %padded = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<7xf32>
  return %padded : tensor<7xf32>
}
""",
    check=lambda context: with_size_notes(context, context.faults(VERIFIER)),
)
