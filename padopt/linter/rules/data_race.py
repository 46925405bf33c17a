from padopt.analysis.facts import Kind, Violation
from padopt.analysis.terms import Subject
from padopt.linter.formulas import name_of
from padopt.linter.proofs import Messages, findings
from padopt.linter.rule import ERROR, Rule


def _fields(violation: Violation, stem: str) -> list[str]:
    return [f"{{{key}}}" for key in violation.numbers if key.rstrip("0123456789") == stem]


def _iteration(violation: Violation, stem: str) -> str:
    pairs = zip(violation.origins[0].op.body.arguments, _fields(violation, stem), strict=False)
    return f"({', '.join(f'{name_of(Subject(index))} = {field}' for index, field in pairs)})"


def _message(violation: Violation) -> str:
    this, that = _iteration(violation, "this"), _iteration(violation, "that")
    buffer = name_of(Subject(violation.origins[0].value))
    element = f"{buffer}[{', '.join(_fields(violation, 'at'))}]"
    if violation.kind is Kind.READ_RACE:
        return f"iteration {this} writes {element}, which iteration {that} reads"
    if violation.kind is Kind.OVERLAP:
        return f"the slices of iterations {this} and {that} overlap at {element}"
    return f"iterations {this} and {that} write different values to {element}"


MESSAGES: Messages = {
    **dict.fromkeys([Kind.WRITE_RACE, Kind.READ_RACE, Kind.OVERLAP], _message),
    Kind.REPEATED_ROW: "indices {first} and {last} of batch {batch} both write row {row}",
}

RULE = Rule(
    name="data-race",
    severity=ERROR,
    summary="Two iterations of a parallel loop that touch one element, one of them changing it.",
    why="""\
The iterations of `scf.parallel`, `scf.forall` and `affine.parallel` run in any order, or at once,
so the result differs from run to run. The rule compares loads, stores, copies, vector transfers and
linalg ops through views and calls, and the slices of `tensor.parallel_insert_slice`. The message
names both iterations.

Atomic ops and `scf.reduce` don't race, and neither do writes or slices that are seen to hold the
same value. Values that come from different elements count as different. A loop with a statement or
a call that the linter can't see into, which may be a barrier or a lock, is checked only for its
slices.

It also reports a `tosa.scatter` whose constant indices name one row twice, which TOSA forbids.
""",
    example="""\
func.func @sum(%xs: memref<8xf32>, %total: memref<f32>) {
  affine.parallel (%i) = (0) to (8) {
    %x = affine.load %xs[%i] : memref<8xf32>
    %old = affine.load %total[] : memref<f32>
    %new = arith.addf %old, %x : f32
    affine.store %new, %total[] : memref<f32>
  }
  return
}
""",
    corrected="""\
func.func @sum(%xs: memref<8xf32>, %total: memref<f32>) {
  affine.parallel (%i) = (0) to (8) {
    %x = affine.load %xs[%i] : memref<8xf32>
    %old = memref.atomic_rmw addf %x, %total[] : (f32, memref<f32>) -> f32
  }
  return
}
""",
    check=lambda context: findings(context, MESSAGES),
)
