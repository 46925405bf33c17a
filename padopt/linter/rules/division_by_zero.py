from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule

MESSAGES: Messages = {Kind.ZERO_DIVISOR: "the divisor is 0"}

RULE = Rule(
    name="division-by-zero",
    severity=ERROR,
    summary="An integer division or remainder whose divisor is proved to be 0.",
    why="""\
It is undefined behaviour at once, so a select that drops the result comes too late: select the
divisor instead. The rule covers `arith` and `index`, on scalars and on constant or broadcast
vectors and tensors; `mod`, `floordiv` and `ceildiv` in affine maps and sets; `tosa.intdiv`; and
TOSA's shape arithmetic.
""",
    example="""\
func.func @shares(%total: index, %out: memref<4xindex>) {
  affine.for %people = 0 to 4 {
    %share = arith.divui %total, %people : index
    affine.store %share, %out[%people] : memref<4xindex>
  }
  return
}
""",
    corrected="""\
func.func @shares(%total: index, %out: memref<4xindex>) {
  affine.for %people = 1 to 4 {
    %share = arith.divui %total, %people : index
    affine.store %share, %out[%people] : memref<4xindex>
  }
  return
}
""",
    check=lambda context: findings(context, MESSAGES),
)
