from padopt.analysis.facts import Kind
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule

MESSAGES: Messages = {
    Kind.SHIFT: "this shifts a value of {width} bits by {amount}, and the result is used"
}

RULE = Rule(
    name="oversized-shift",
    severity=ERROR,
    summary="A shift by the width of its type or more, whose result is used.",
    why="""\
The result is poison, and not 0: many processors take the amount modulo the width. A negative amount
counts as a large one. The rule follows the result through arithmetic to a use, such as a store, a
branch or a return. Poison that a select discards does no harm.
""",
    example="""\
func.func @high_half(%x: i32) -> i32 {
  %amount = arith.constant 32 : i32
  %half = arith.shrui %x, %amount : i32
  return %half : i32
}
""",
    corrected="""\
func.func @high_half(%x: i32) -> i32 {
  %amount = arith.constant 16 : i32
  %half = arith.shrui %x, %amount : i32
  return %half : i32
}
""",
    check=lambda context: findings(context, MESSAGES),
)
