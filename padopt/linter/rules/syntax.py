from padopt.linter.rule import ERROR, Rule
from padopt.text.diagnostics import SYNTAX

RULE = Rule(
    name=SYNTAX,
    severity=ERROR,
    summary="Text that MLIR's parser rejects.",
    why="""\
No tool can load the file, and a reader who copies the snippet gets an error. The rule covers
malformed ops, types and attributes, ops that a known dialect doesn't have, and values that are
undefined, defined twice or used with two types. Reading goes on at the next op.
""",
    example="""\
func.func @rows(%t: tensor<?x6xf32>, %axis: index) -> index {
  %rows = tensor.dim %t, %axis : tensor<?x6xf32
  return %rows : index
}
""",
    corrected="""\
func.func @rows(%t: tensor<?x6xf32>, %axis: index) -> index {
  %rows = tensor.dim %t, %axis : tensor<?x6xf32>
  return %rows : index
}
""",
    check=lambda context: context.faults(SYNTAX),
)
