from collections.abc import Iterator

from padopt.analysis.facts import Facts
from padopt.analysis.terms import Subject
from padopt.analysis.values.padding import wrong_pad_values
from padopt.ir import Value
from padopt.linter.formulas import name_of, spell_number
from padopt.linter.proofs import facts_of
from padopt.linter.rule import WARNING, Rule
from padopt.text.diagnostics import Diagnostic


def diagnostics(facts: Facts) -> Iterator[Diagnostic]:
    for fault in wrong_pad_values(facts):
        value, noun = spell_number(fault.value), fault.combiner.noun
        if fault.right is None:
            advice = "no pad value would be, so mask it or slice it off"
        elif isinstance(fault.right, Value):
            advice = f"pad with {name_of(Subject(fault.right))}"
        else:
            advice = f"pad with {spell_number(fault.right)}"
        message = f"the pad value {value} isn't neutral in the {noun} that it reaches; {advice}"
        note = f"the {noun} is taken here"
        if fault.arriving is not None and fault.arriving != fault.value:
            note += f", where each padded element counts as {spell_number(fault.arriving)}"
        yield Diagnostic(message, fault.pad.offset).note(note, fault.consumer.offset)


RULE = Rule(
    name="wrong-pad-value",
    severity=WARNING,
    summary="Padding that changes the result of a reduction, pooling or convolution.",
    why="""\
Zeros are neutral in a sum, but not in a maximum of negative numbers, after `exp`, or in a quantized
convolution, which needs its zero point. The result is a wrong number and no crash. The rule follows
the border of a pad, a `linalg.pack`, a vector's read, or a fill with a slice inserted or copied
into it. It goes through elementwise ops, slices, reshapes, transposes and calls, on tensors,
vectors and buffers, and names the value that would be neutral. Values are compared as their type
rounds them.

It is silent if the padding, or all that it spoils, is sliced off; if another operand's padding
cancels it, or its data is added there, as in the gradient of a slice; and if no element can lose to
it, as with zeros before a maximum that follows a ReLU. A float of magnitude 10,000 or more passes
for an infinity. A float such as 0.5, which is neutral in nothing, is taken to be the boundary that
a convolution is meant to see.
""",
    example="""\
func.func @row_max(%x: tensor<20xf32>, %init: tensor<f32>) -> tensor<f32> {
  %filler = arith.constant 0.0 : f32
  %wide = tensor.pad %x low[0] high[12] {
  ^bb0(%i: index):
    tensor.yield %filler : f32
  } : tensor<20xf32> to tensor<32xf32>
  %max = linalg.reduce { arith.maximumf }
      ins(%wide : tensor<32xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %max : tensor<f32>
}
""",
    corrected="""\
func.func @row_max(%x: tensor<20xf32>, %init: tensor<f32>) -> tensor<f32> {
  %filler = arith.constant 0xFF800000 : f32
  %wide = tensor.pad %x low[0] high[12] {
  ^bb0(%i: index):
    tensor.yield %filler : f32
  } : tensor<20xf32> to tensor<32xf32>
  %max = linalg.reduce { arith.maximumf }
      ins(%wide : tensor<32xf32>) outs(%init : tensor<f32>) dimensions = [0]
  return %max : tensor<f32>
}
""",
    check=lambda context: diagnostics(facts_of(context)),
)
