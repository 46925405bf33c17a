import json

import pytest

PROGRAM = """\
func.func private @window(%t: tensor<?xf32>, %out: tensor<3xf32>, %w: tensor<3xf32>) {
  %r = linalg.conv_1d ins(%t, %w : tensor<?xf32>, tensor<3xf32>)
                      outs(%out : tensor<3xf32>) -> tensor<3xf32>
  return
}
func.func @main(%t: tensor<4xf32>, %w: tensor<3xf32>, %m: tensor<2x3xf32>, %x: f32) {
  %short = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  call @window(%short, %w, %w) : (tensor<?xf32>, tensor<3xf32>, tensor<3xf32>) -> ()
  %framed = tensor.pad %m low[1, 2] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x3xf32> to tensor<3x6xf32>
  affine.for %i = 0 to 100 {
    affine.if affine_set<(i) : (i - 2 >= 0, 5 - i >= 0)>(%i) {
      %at = affine.apply affine_map<(i) -> (i - 2)>(%i)
      %0 = tensor.extract %t[%at] : tensor<4xf32>
    }
  }
  affine.for %i = 0 to 0 {
    %0 = tensor.extract %t[%i] : tensor<4xf32>
  }
  return
}
"""


@pytest.fixture
def explain(run_padopt, tmp_path):
    def run(suffix="", *options, text=PROGRAM):
        path = tmp_path / "[bold]a.mlir"
        path.write_text(text)
        return run_padopt("explain", f"{path}{suffix}", *options)

    return run


def test_every_op_gets_a_verdict(explain):
    status, out, _ = explain("", "--json")
    verdicts = [(entry["line"], entry["verdict"]) for entry in json.loads(out)]
    assert (status, verdicts) == (0, [(2, "wrong"), (9, "safe"), (16, "safe"), (20, "unreached")])


def test_a_structured_op_under_its_call(explain):
    (entry,) = json.loads(explain(":3", "--output-format", "json").out)
    assert entry["calls"] == [{"line": 8, "callee": "@window"}]
    assert (entry["loops"], entry["witness"]) == ([3, 3], {"d0": 2, "d1": 2})
    assert entry["ranges"][0] == {
        "operand": "%t",
        "dim": 0,
        "first": "d0 + d1",
        "last": "d0 + d1",
        "min": 0,
        "max": 4,
        "size": 4,
        "verdict": "wrong",
    }


def test_a_range_heeds_its_guards(explain):
    pytest.importorskip("islpy")
    assert "%t 0 %i - 2 0 .. 3 4 safe" in " ".join(explain(":16:12").out.split())


def test_a_pad_is_summed_and_drawn(explain):
    title, *rows = explain(":11").out.splitlines()
    assert title.endswith("[bold]a.mlir:9:13: tensor.pad: proved safe")
    assert [" ".join(row.split()) for row in rows] == [
        "dim low size high result",
        "0 1 + 2 + 0 = 3",
        "1 2 + 3 + 1 = 6",
        "",
        ". . . . . .",
        ". . # # # .",
        ". . # # # .",
        "dim 0 down, dim 1 across",
        "",
    ]


def test_a_vast_pad_is_scaled_down(explain):
    text = PROGRAM.replace("high[0, 1]", "high[0, 999999999995]").replace("x6x", f"x{10**12}x")
    out = explain(":9", text=text).out
    assert "not to scale" in out
    assert "  . # " + ". " * 22 + ".\n" in out


def test_an_invalid_pad_shows_the_false_sum(explain):
    out = " ".join(explain(":9", text=PROGRAM.replace("3x6", "3x7")).out.split())
    assert "tensor.pad: invalid specified type" in out
    assert "1 2 + 3 + 1 != 7" in out


def test_a_line_with_nothing_to_explain(explain):
    status, out, err = explain(":4")
    assert (status, out) == (1, "")
    assert "a.mlir:4: error: there is no pad, access or structured op here" in err


def test_standard_input_with_a_syntax_error(run_padopt):
    (entry,) = json.loads(run_padopt("explain", "--json", "-", stdin="%0 = arith.addi %").out)
    assert (entry["path"], entry["line"], entry["verdict"]) == ("<stdin>", 1, "invalid")


def test_a_rule_name_is_no_file(run_padopt):
    status, _, err = run_padopt("explain", "out-of-bounds")
    assert status == 1
    assert "padopt rules out-of-bounds" in err


def test_lint_notes_lead_to_the_cast_and_the_call(lint):
    (finding,), _ = lint(PROGRAM)
    assert [(note["line"], note["message"]) for note in finding["notes"]] == [
        (7, "%short is cast from 'tensor<4xf32>'"),
        (8, "in this call to @window"),
    ]
