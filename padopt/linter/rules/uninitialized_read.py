from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import WARNING, Rule

MESSAGES: Messages = {
    Kind.UNINITIALIZED: "this accumulates into {operand}, whose elements are undefined; "
    "fill it first"
}

RULE = Rule(
    name="uninitialized-read",
    severity=WARNING,
    summary="A linalg op that accumulates into `tensor.empty`.",
    why="""\
A matmul, convolution or reduction adds to what its output already holds, and an empty tensor holds
whatever was in memory. The rule follows the output back through casts, slices, reshapes and the
first iteration of a loop. An op that only overwrites its output is fine, and so are an empty
pooling window, which gives only its shape, and a select that never takes the undefined element.
""",
    example="""\
func.func @dot(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<f32>
  %dot = linalg.dot ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
                    outs(%empty : tensor<f32>) -> tensor<f32>
  return %dot : tensor<f32>
}
""",
    corrected="""\
func.func @dot(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<f32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<f32>) -> tensor<f32>
  %dot = linalg.dot ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
                    outs(%zeros : tensor<f32>) -> tensor<f32>
  return %dot : tensor<f32>
}
""",
    check=lambda context: findings(context, MESSAGES),
)
