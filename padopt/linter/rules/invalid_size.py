from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule

MESSAGES: Messages = {
    Kind.NEGATIVE_SIZE: "the size of dimension {dim} is {size}",
    Kind.EMPTY_TILE: "the tile size of dimension {dim} is {tile}",
}

RULE = Rule(
    name="invalid-size",
    severity=ERROR,
    summary="A dynamic size that is proved to be negative.",
    why="""\
The verifier refuses a negative size in a type, but not in an operand, where it becomes a huge
allocation or undefined behaviour. The rule covers the ops that create tensors and memrefs, slices,
views and reshapes, and also tile sizes below 1. Size 0 is valid.
""",
    example="""\
func.func @rest(%t: tensor<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %size = tensor.dim %t, %c0 : tensor<4xf32>
  %missing = arith.subi %size, %c6 : index
  %rest = tensor.empty(%missing) : tensor<?xf32>
  return %rest : tensor<?xf32>
}
""",
    corrected="""\
func.func @rest(%t: tensor<4xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c6 = arith.constant 6 : index
  %size = tensor.dim %t, %c0 : tensor<4xf32>
  %missing = arith.subi %c6, %size : index
  %rest = tensor.empty(%missing) : tensor<?xf32>
  return %rest : tensor<?xf32>
}
""",
    check=lambda context: findings(context, MESSAGES),
)
