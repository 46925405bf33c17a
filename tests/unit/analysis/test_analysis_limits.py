import subprocess
import sys

import large_programs
import pytest

from padopt.analysis import solver

needs_isl = pytest.mark.skipif(not solver.has_isl(), reason="islpy is not installed")

CLAMPED_TILES = """
func.func @tiles(%t: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  affine.for %i = 0 to %n step 8 {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    %tile = tensor.extract_slice %t[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  }
  return
}
"""

DYNAMIC_LAYER = """
func.func @layer(%x: tensor<?x?x4xf32>, %w: tensor<3x4x8xf32>, %out: tensor<?x?x8xf32>, %z: f32) {
  %padded = tensor.pad %x low[0, 1, 0] high[0, 1, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %z : f32
  } : tensor<?x?x4xf32> to tensor<?x?x4xf32>
  %y = linalg.conv_1d_nwc_wcf ins(%padded, %w : tensor<?x?x4xf32>, tensor<3x4x8xf32>)
                              outs(%out : tensor<?x?x8xf32>) -> tensor<?x?x8xf32>
  %fixed = tensor.cast %y : tensor<?x?x8xf32> to tensor<2x?x8xf32>
  return
}
"""


@pytest.mark.parametrize("program", large_programs.PROVABLE + large_programs.UNPROVABLE)
def test_large_programs(program, lint):
    findings, _ = lint(program(6000))
    expected = ["out-of-bounds"] if program in large_programs.PROVABLE else []
    assert [finding["rule"] for finding in findings] == expected


@needs_isl
def test_isl_proves_clamped_tiles_of_any_size(lint):
    findings, counts = lint(CLAMPED_TILES)
    assert (findings, counts["accesses proved safe"], counts["accesses unknown"]) == ([], 1, 0)


def test_statistics_say_when_isl_is_missed(lint, monkeypatch):
    monkeypatch.setattr(solver, "has_isl", lambda: False)
    findings, counts = lint(CLAMPED_TILES)
    assert (findings, counts["accesses unknown"]) == ([], 1)
    assert counts["checks left unknown because islpy is not installed"] > 0


@needs_isl
def test_a_question_over_budget_stays_unknown(lint, monkeypatch):
    monkeypatch.setattr("padopt.analysis.polyhedra.OPERATIONS", 20)
    findings, counts = lint(CLAMPED_TILES)
    assert (findings, counts["accesses unknown"]) == ([], 1)
    assert counts["checks left unknown because they exceeded the budget"] > 0


def test_an_ordinary_model_imports_neither_isl_nor_other_dialects():
    code = "import sys, padopt.cli; padopt.cli.main(['lint', '-']); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", code], input=DYNAMIC_LAYER, capture_output=True, text=True
    )
    modules = set(done.stdout.split())
    assert "no findings" in done.stdout
    assert "padopt.analysis.ops.structured" in modules
    assert not modules & {"islpy", "padopt.dialects.tosa", "padopt.dialects.memref"}
