"""`padopt equiv`: verdicts, the search for inputs, and the report."""

import json
import shlex

import pytest

import padopt

POOL = """func.func @pool(%x: tensor<4xf32>) -> tensor<f32> {
  %low = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %fill = stablehlo.constant dense<FILL> : tensor<f32>
  %p = stablehlo.pad %x, %fill, low = [0], high = [2], interior = [0]
      : (tensor<4xf32>, tensor<f32>) -> tensor<6xf32>
  %r = stablehlo.reduce(%p init: %low) applies stablehlo.maximum across dimensions = [0]
      : (tensor<6xf32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}
"""
RIGHT, WRONG = POOL.replace("FILL", "0xFF800000"), POOL.replace("FILL", "0.0")

FILL = """func.func @fill(%m: memref<?xi32>, %x: i32) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi32>
  affine.for %i = 0 to affine_map<()[n] -> (END)>()[%n] {
    affine.store %x, %m[%i] : memref<?xi32>
  }
  return
}
"""

SUM = """func.func @sum(%x: tensor<500xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = affine.for %i = 0 to 500 iter_args(%s = %zero) -> f32 {
    %at = affine.apply affine_map<(i) -> (ORDER)>(%i)
    %v = tensor.extract %x[%at] : tensor<500xf32>
    %t = arith.addf %s, %v : f32
    affine.yield %t : f32
  }
  return %r : f32
}
"""

ADD = """func.func @add(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.addi %a, %b : tensor<?xi8>
  return %r : tensor<?xi8>
}
"""
ADD_IN_PLACE = """func.func @add(%a: memref<?xi8>, %b: memref<?xi8>) -> memref<?xi8> {
  linalg.add ins(%a, %b : memref<?xi8>, memref<?xi8>) outs(%a : memref<?xi8>)
  return %a : memref<?xi8>
}
"""
ROWS = """func.func @load(%m: memref<2x4xi8>, %at: index) -> vector<4xi8> {
  %all = memref.collapse_shape %m [[0, 1]] : memref<2x4xi8> into memref<8xi8>
  %i:2 = affine.delinearize_index %at into (2, 4) : index, index
  %r = vector.load PLACE, vector<4xi8>
  return %r : vector<4xi8>
}
"""
FLAT = ROWS.replace("PLACE", "%all[%at] : memref<8xi8>")
OPAQUE = 'func.func @other() -> i1 {\n  %r = "my.op"() : () -> i1\n  return %r : i1\n}\n'


def returning(op):
    return (
        f"func.func @f() -> tensor<2xi8> {{\n%r = {op} : tensor<2xi8>\nreturn %r : tensor<2xi8>}}"
    )


EMPTY, ONES = returning("tensor.empty()"), returning("arith.constant dense<1>")


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        (RIGHT, RIGHT, "agree"),
        (RIGHT, WRONG, "differ"),
        (FILL.replace("END", "n"), FILL.replace("END", "n floordiv 8 * 8"), "differ"),
        (FILL.replace("END", "n"), FILL.replace("END", "n ceildiv 8 * 8"), "differ"),
        (FILL.replace("END", "n + 1"), FILL.replace("END", "n"), "unknown"),
        (SUM.replace("ORDER", "i"), SUM.replace("ORDER", "499 - i"), "agree"),
        (SUM.replace("ORDER", "i"), SUM.replace("ORDER", "i mod 499"), "differ"),
        (ADD, ADD_IN_PLACE, "agree"),
        (ADD.replace(">, %b", "> {bufferization.writable = false}, %b"), ADD_IN_PLACE, "differ"),
        (ADD.replace(">) ->", "> {bufferization.writable = false}) ->"), ADD_IN_PLACE, "agree"),
        (ADD, ADD_IN_PLACE.replace("linalg.add", "linalg.sub"), "differ"),
        (ADD, ADD.replace("%b :", "%b overflow<nsw> :"), "differ"),
        (ADD.replace("%b :", "%b overflow<nsw> :"), ADD, "agree"),
        (FLAT, ROWS.replace("PLACE", "%m[%i#0, %i#1] : memref<2x4xi8>"), "agree"),
        (FLAT, ROWS.replace("PLACE", "%m[%i#1, %i#0] : memref<2x4xi8>"), "differ"),
        (ONES, EMPTY, "differ"),
        (EMPTY, ONES, "unknown"),
        (ONES, RIGHT, "differ"),
    ],
    ids=lambda text: text if text.isalpha() else "",
)
def test_verdicts(before, after, verdict):
    assert padopt.equiv(padopt.parse(before), padopt.parse(after)).verdict == verdict


@pytest.fixture
def equiv(run_padopt, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(before, after, *options):
        (tmp_path / "a.mlir").write_text(before)
        (tmp_path / "b.mlir").write_text(after)
        return run_padopt("equiv", "a.mlir", "b.mlir", *options)

    return run


@pytest.mark.parametrize(
    ("before", "after", "options", "status"),
    [
        (RIGHT + OPAQUE, RIGHT + OPAQUE, [], 2),
        (RIGHT + OPAQUE, RIGHT + OPAQUE, ["--allow-unknown"], 0),
        (RIGHT + OPAQUE, WRONG + OPAQUE, [], 1),
        (OPAQUE, OPAQUE, ["--allow-unknown"], 2),
        ("func.func private @f()", "func.func private @f()", [], 2),
        (RIGHT, "", [], 2),
        (RIGHT, RIGHT[:-9], [], 2),
        (RIGHT, WRONG, ["--atol", "99"], 0),
        (RIGHT, WRONG, ["--input", "dense<1.0> : tensor<4xf32>"], 0),
    ],
    ids=lambda part: "" if isinstance(part, str) else str(part),
)
def test_a_check_that_checks_nothing_is_never_green(equiv, before, after, options, status):
    assert equiv(before, after, *options).status == status


def test_the_report_repeats_and_saves_its_difference(equiv, run_padopt):
    first = equiv(FILL.replace("END", "n"), FILL.replace("END", "n - 1"), "--save-inputs", "in.npz")
    assert first.out.startswith("@fill: differ: argument 0 has changed\n  input 0 : memref<1xi32>")
    assert "a.mlir:5:5: in BEFORE, 'affine.store' wrote that element" in first.out
    again = run_padopt(*shlex.split(first.out.partition("to repeat: padopt")[2]))
    assert (again.status, again.out) == (1, first.out)
    assert run_padopt("equiv", "a.mlir", "b.mlir", "--input", "in.npz").status == 1


def test_parts_are_paired_and_those_that_expect_an_error_skipped(equiv):
    faulty = "// expected-error @+1 {{no}}\nbad\n"
    before, after = ("// -----\n".join(p) for p in ([ADD, faulty, RIGHT], [ADD, "", WRONG]))
    report = json.loads(equiv(before, after, "--split-input-file", "--json").out)
    verdicts = [(each["part"], each["name"], each["verdict"]) for each in report["functions"]]
    assert verdicts == [(1, "add", "agree"), (3, "pool", "differ")]


def test_weights_that_cant_be_paired_are_no_difference():
    first, second = (padopt.parse(returning(f"arith.constant dense_resource<{n}>")) for n in "ab")
    assert padopt.equiv(first, first).verdict == "agree"
    assert padopt.equiv(first, second).verdict == "unknown"


@pytest.mark.parametrize(("size", "shown"), [(2, "nan"), (99, ", and NaNs")])
def test_a_difference_on_nan_is_shown_and_repeats(equiv, run_padopt, size, shown):
    before = ADD.replace("?xi8", f"{size}xf32").replace("addi", "maximumf")
    first = equiv(before, before.replace("maximumf", "maxnumf"))
    again = run_padopt(*shlex.split(first.out.partition("to repeat: padopt")[2]))
    assert shown in first.out.partition("result 0 at")[0]
    assert (again.status, again.out) == (1, first.out)
