"""Rewritten programs, compiled and run."""

import pytest

import padopt
from tools.random_rewrites import running

pytestmark = pytest.mark.skipif(not running.is_available(), reason="needs mlir-runner-22")

REVERSE = """
func.func @reverse(%in: memref<?xi8>, %out: memref<?xi8>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>],
                  iterator_types = ["parallel"]}
      ins(%in : memref<?xi8>) outs(%out : memref<?xi8>) {
  ^bb0(%x: i8, %y: i8):
    linalg.yield %x : i8
  }
  return
}
func.func @main() {
  %size = arith.constant NUMBER : index
  %in = memref.alloc(%size) : memref<?xi8>
  %out = memref.alloc(%size) : memref<?xi8>
  call @reverse(%in, %out) : (memref<?xi8>, memref<?xi8>) -> ()
  return
}
"""

PAD = """
func.func @pad(%t: tensor<2xi8>, %low: index, %v: i8) -> tensor<5xi8> {
  %0 = tensor.pad %t low[%low] high[1] {
  ^bb0(%i: index):
    tensor.yield %v : i8
  } : tensor<2xi8> to tensor<5xi8>
  return %0 : tensor<5xi8>
}
func.func @main() {
  %t = arith.constant dense<1> : tensor<2xi8>
  %low = arith.constant NUMBER : index
  %v = arith.constant 0 : i8
  %0 = call @pad(%t, %low, %v) : (tensor<2xi8>, index, i8) -> tensor<5xi8>
  return
}
"""


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("family", running.FAMILIES)
def test_random_programs_give_numpys_values(family, seed):
    outcome, details = running.try_seed(family, seed)
    assert outcome != running.WRONG, details


def test_the_comparison_notices_a_wrong_rewrite(monkeypatch):
    to_text = padopt.Document.to_text
    monkeypatch.setattr(
        padopt.Document, "to_text", lambda self: to_text(self).replace("cmpi ult", "cmpi uge")
    )
    assert running.WRONG in (running.try_seed("fold", seed)[0] for seed in range(5))


@pytest.mark.parametrize(
    ("program", "number", "problem"),
    [
        (REVERSE, 5, "unexpected negative result on dimension #0 of input/output operand #0"),
        (REVERSE, 3, "dimension #0 of input/output operand #0 is incompatible"),
        (REVERSE, 4, None),
        (REVERSE, 0, None),
        (PAD, -1, "unexpected negative low padding on dimension #0"),
        (PAD, 3, "dimension #0 of the result is incompatible with the padded size"),
        (PAD, 2, None),
    ],
    ids=lambda part: {REVERSE: "reverse", PAD: "pad"}.get(part),
)
def test_checks_stop_exactly_the_faulty_runs(program, number, problem):
    document = padopt.parse(program.replace("NUMBER", str(number)))
    run = running.execute(document.rewritten("generate-runtime-verification").to_text())
    if problem:
        assert run.returncode and run.stdout.startswith(running.CHECK_FAILED)
        assert f"\n^ {problem}" in run.stdout
    else:
        assert (run.returncode, run.stdout) == (0, "")
