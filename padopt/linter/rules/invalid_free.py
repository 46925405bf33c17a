from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule

MESSAGES: Messages = {
    Kind.DOUBLE_FREE: "the buffer of {operand} is freed a second time",
    Kind.STACK_FREE: "{operand} is freed, but its buffer is on the stack",
    Kind.GLOBAL_FREE: "{operand} is freed, but its buffer is a global",
}

RULE = Rule(
    name="invalid-free",
    severity=ERROR,
    summary="A buffer that is freed twice, or that is on the stack or global.",
    why="""\
Either corrupts the allocator. The rule follows buffers as `use-after-free` does, and also finds a
loop that frees one buffer in each iteration. Frees on paths that exclude each other are fine.
""",
    example="""\
func.func @release(%early: i1) {
  %cell = memref.alloc() : memref<f32>
  scf.if %early {
    memref.dealloc %cell : memref<f32>
  }
  memref.dealloc %cell : memref<f32>
  return
}
""",
    corrected="""\
func.func @release(%early: i1) {
  %cell = memref.alloc() : memref<f32>
  scf.if %early {
    memref.dealloc %cell : memref<f32>
  } else {
    memref.dealloc %cell : memref<f32>
  }
  return
}
""",
    check=lambda context: findings(context, MESSAGES),
)
