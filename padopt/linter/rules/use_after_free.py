from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule

MESSAGES: Messages = {
    Kind.USE_AFTER_FREE: "{operand} is used after its buffer was freed",
    Kind.RETURN_AFTER_FREE: "{operand} is returned after its buffer was freed",
}

RULE = Rule(
    name="use-after-free",
    severity=ERROR,
    summary="A buffer that is read, written or returned after it was freed.",
    why="""\
The memory may belong to something else by then. The rule follows a buffer through views, casts,
selects, branches, loops and calls, and counts passing it to an external function as a use.
`memref.dealloc`, `memref.realloc` and `bufferization.dealloc` free. Taking a view or a size is no
use, and a buffer that is never freed isn't reported.
""",
    example="""\
func.func @first(%x: f32) -> f32 {
  %cell = memref.alloc() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  memref.dealloc %cell : memref<f32>
  %y = memref.load %cell[] : memref<f32>
  return %y : f32
}
""",
    corrected="""\
func.func @first(%x: f32) -> f32 {
  %cell = memref.alloc() : memref<f32>
  memref.store %x, %cell[] : memref<f32>
  %y = memref.load %cell[] : memref<f32>
  memref.dealloc %cell : memref<f32>
  return %y : f32
}
""",
    check=lambda context: findings(context, MESSAGES),
)
