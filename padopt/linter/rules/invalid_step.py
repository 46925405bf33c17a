from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule

MESSAGES: Messages = {Kind.STEP: "the step is {step}, but it must be positive"}

RULE = Rule(
    name="invalid-step",
    severity=ERROR,
    summary="A loop whose step is proved to be zero or less.",
    why="""\
`scf.for`, `scf.parallel` and `scf.forall` only count upwards. With a negative step, a countdown
never runs its body; with a step of 0, the loop never ends. To go backwards, count up and subtract.
""",
    example="""\
func.func @backwards(%buffer: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %back = arith.constant -1 : index
  scf.for %i = %c7 to %c0 step %back {
    memref.store %x, %buffer[%i] : memref<8xf32>
  }
  return
}
""",
    corrected="""\
func.func @backwards(%buffer: memref<8xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  scf.for %done = %c0 to %c7 step %c1 {
    %i = arith.subi %c7, %done : index
    memref.store %x, %buffer[%i] : memref<8xf32>
  }
  return
}
""",
    check=lambda context: findings(context, MESSAGES),
)
