from collections.abc import Iterator

from padopt.analysis.facts import Facts, Kind
from padopt.analysis.terms import Subject
from padopt.analysis.values.undefined import undefined_reads
from padopt.ir.types import ShapedType
from padopt.linter.formulas import name_of
from padopt.linter.proofs import Messages, facts_of, findings
from padopt.linter.rule import WARNING, Context, Rule
from padopt.text.diagnostics import Diagnostic

MESSAGES: Messages = {
    Kind.UNINITIALIZED: "this accumulates into {operand}, whose elements are undefined; "
    "fill it first"
}


def diagnostics(facts: Facts) -> Iterator[Diagnostic]:
    """Apart from those that are among the violations."""
    known = {each.op for each in facts.violations if each.kind in MESSAGES}
    for op, operand, origin, is_whole in undefined_reads(facts):
        if op not in known:
            which = "whose elements are" if is_whole else "some of whose elements are"
            which = which if isinstance(operand.type, ShapedType) else "which is"
            message = f"this reads {name_of(Subject(operand))}, {which} undefined"
            note = f"what is undefined comes from {name_of(Subject(origin.result))}"
            yield Diagnostic(message, op.offset).note(note, origin.offset)


def _check(context: Context) -> Iterator[Diagnostic]:
    yield from findings(context, MESSAGES)
    yield from diagnostics(facts_of(context))


RULE = Rule(
    name="uninitialized-read",
    severity=WARNING,
    summary="Undefined elements that are read, and reach a result.",
    why="""\
A matmul, convolution or reduction adds to what its output already holds, and an empty tensor holds
whatever was in memory. The rule follows the elements of `tensor.empty` and `ub.poison` through
pads, packs, slices, reshapes and calls, and the lanes that a transfer fills with poison. It reports
the op that reads them, once what that gives is returned, stored or printed. It also reports a read
of a buffer that nothing can have written.

It is silent if the elements are overwritten, sliced off, masked or dropped by a select; if they are
only moved, or give only their shape, as a pooling window does; and if a loop, a call or an unknown
op may have written them. A new sparse tensor is zero all over.
""",
    example="""\
func.func @dot(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<f32> {
  %empty = tensor.empty() : tensor<f32>
  %dot = linalg.dot ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
                    outs(%empty : tensor<f32>) -> tensor<f32>
  return %dot : tensor<f32>
}
""",
    corrected="""\
func.func @dot(%a: tensor<8xf32>, %b: tensor<8xf32>) -> tensor<f32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<f32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<f32>) -> tensor<f32>
  %dot = linalg.dot ins(%a, %b : tensor<8xf32>, tensor<8xf32>)
                    outs(%zeros : tensor<f32>) -> tensor<f32>
  return %dot : tensor<f32>
}
""",
    check=_check,
)
