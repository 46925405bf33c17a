from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import WARNING, Rule
from padopt.linter.rules.out_of_bounds import index_message

MESSAGES: Messages = {Kind.OVERHANG: index_message}

RULE = Rule(
    name="vector-overhang",
    severity=WARNING,
    summary="A `vector.load` or `vector.store` that is proved to reach outside its memref.",
    why="""\
MLIR leaves its meaning to the target, and on a CPU it touches whatever lies there. A select on the
loaded value comes too late: use a masked op or a transfer. A flat load may run on into the next
rows of a dense memref, and so may a store that is longer than a row.
""",
    example="""\
func.func @tail(%m: memref<10xf32>, %zeros: vector<4xf32>) {
  affine.for %i = 0 to 10 step 4 {
    vector.store %zeros, %m[%i] : memref<10xf32>, vector<4xf32>
  }
  return
}
""",
    corrected="""\
func.func @tail(%m: memref<10xf32>, %zeros: vector<4xf32>) {
  affine.for %i = 0 to 10 step 4 {
    vector.transfer_write %zeros, %m[%i] : vector<4xf32>, memref<10xf32>
  }
  return
}
""",
    check=lambda context: findings(context, MESSAGES),
)
