from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule
from padopt.text.diagnostics import NEGATIVE_PADDING

MESSAGES: Messages = {
    Kind.NEGATIVE_AMOUNT: "the {side} padding of dimension {dim} is {amount}",
    Kind.FORCED_AMOUNT: "the result type says {result}, but dimension {dim} takes {size} + {known} "
    "= {taken} before its unknown padding, which must then be {room}",
}

RULE = Rule(
    name=NEGATIVE_PADDING,
    severity=ERROR,
    summary="A pad with an amount below zero.",
    why="""\
A negative amount doesn't crop. `mlir-opt` accepts it on `tensor.pad`, but lowering a pad inserts
the whole source into the result, which is then too small to hold it. To crop, take a slice.

The rule covers `tensor.pad`, `tosa.pad`, `linalg.pad_tensor` and `linalg.padded_view`. It follows
computed amounts, and also reports unknown ones for which the result type leaves less than no room.
In `tosa.pad`, a written -1 stands for an amount that isn't known yet.
""",
    example="""\
func.func @crop(%t: tensor<4xf32>, %zero: f32) -> tensor<3xf32> {
  %cropped = tensor.pad %t low[-1] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<4xf32> to tensor<3xf32>
  return %cropped : tensor<3xf32>
}
""",
    corrected="""\
func.func @crop(%t: tensor<4xf32>) -> tensor<3xf32> {
  %cropped = tensor.extract_slice %t[1] [3] [1] : tensor<4xf32> to tensor<3xf32>
  return %cropped : tensor<3xf32>
}
""",
    check=lambda context: [*context.faults(NEGATIVE_PADDING), *findings(context, MESSAGES)],
)
