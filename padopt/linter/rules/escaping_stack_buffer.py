from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule

MESSAGES: Messages = {
    Kind.STACK_ESCAPE: "{operand} is returned, but its buffer is on the stack that ends here"
}

RULE = Rule(
    name="escaping-stack-buffer",
    severity=ERROR,
    summary="A `memref.alloca` that is returned from its function or scope.",
    why="""\
Its memory goes with the function, or with the `memref.alloca_scope`, so the receiver gets a buffer
that the next call overwrites. Returning a caller's stack buffer to it is fine.
""",
    example="""\
func.func @boxed(%x: f32) -> memref<f32> {
  %cell = memref.alloca() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  return %cell : memref<f32>
}
""",
    corrected="""\
func.func @boxed(%x: f32) -> memref<f32> {
  %cell = memref.alloc() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  return %cell : memref<f32>
}
""",
    check=lambda context: findings(context, MESSAGES),
)
