from padopt.analysis.facts import Kind, Violation
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule
from padopt.linter.rules.out_of_bounds import index_message


def _claim_message(violation: Violation) -> str:
    return "in_bounds is true, yet " * (violation.numbers["first"] >= 0) + index_message(violation)


MESSAGES: Messages = {
    Kind.CLAIMED_LANES: _claim_message,
    Kind.LANES: index_message,
    Kind.POSITION: "the position is {first}, but dimension {dim} of the vector has size {size}",
}

RULE = Rule(
    name="vector-out-of-bounds",
    severity=ERROR,
    summary="A vector lane or position that is proved to be out of bounds.",
    why="""\
A transfer leaves out the lanes past the end only where `in_bounds` is false, and never those before
the start. The rule covers `vector.transfer_read` and `transfer_write`, through their permutation
maps; the masked, expanding and compressing loads and stores; and dynamic positions in
`vector.extract` and `insert`, which give poison and are reported if that is used. Lanes that a mask
turns off don't count.
""",
    example="""\
func.func @row(%m: memref<14xf32>, %zero: f32) -> vector<16xf32> {
  %c0 = arith.constant 0 : index
  %row = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<14xf32>, vector<16xf32>
  return %row : vector<16xf32>
}
""",
    corrected="""\
func.func @row(%m: memref<14xf32>, %zero: f32) -> vector<16xf32> {
  %c0 = arith.constant 0 : index
  %row = vector.transfer_read %m[%c0], %zero : memref<14xf32>, vector<16xf32>
  return %row : vector<16xf32>
}
""",
    check=lambda context: findings(context, MESSAGES),
)
