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
        "padded with %x",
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
    assert "1 2 + 3 + 1 = 6 but the type says 7" in out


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


CONVOLUTION = """\
func.func @f(%x: tensor<3xf32>, %w: tensor<3xf32>, %out: tensor<4xf32>) -> tensor<4xf32> {
  %one = arith.constant 1.0 : f32
  %padded = tensor.pad %x low[1] high[HIGH] {
  ^bb0(%i: index):
    tensor.yield %one : f32
  } : tensor<3xf32> to tensor<SIZExf32>
  %y = linalg.conv_1d ins(%padded, %w : tensor<SIZExf32>, tensor<3xf32>)
                      outs(%out : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
"""


def convolution(high):
    return CONVOLUTION.replace("HIGH", str(high)).replace("SIZE", str(4 + high))


def test_an_invalid_op_shows_its_indices_and_the_pad_to_blame(explain):
    (entry,) = json.loads(explain(":7", "--json", text=convolution(1)).out)
    assert (entry["op"], entry["verdict"]) == ("linalg.conv_1d", "invalid")
    assert [
        (row["operand"], row["max"], row["size"], row["verdict"]) for row in entry["ranges"]
    ] == [
        ("%padded", 5, 5, "wrong"),
        ("%w", 2, 3, "safe"),
        ("%out", 3, 4, "safe"),
    ]
    note = {"line": 3, "message": "%padded is padded here: dimension 0 to 1 + 3 + 1 = 5"}
    assert entry["notes"][1:] == [note]


def test_a_verifier_finding_has_a_note_at_the_pad(lint):
    (finding,), _ = lint(convolution(1))
    assert [(note["line"], note["message"]) for note in finding["notes"]] == [
        (3, "%padded is padded here: dimension 0 to 1 + 3 + 1 = 5")
    ]


def test_a_pad_shows_its_value_and_what_is_never_read(explain):
    (entry,) = json.loads(explain(":3", "--json", text=convolution(5)).out)
    assert entry["pad_value"] == "1.0"
    assert entry["unread"] == [{"dim": 0, "side": "high", "width": 3}]
    assert entry["warnings"] == [
        "the pad value 1.0 isn't neutral in the sum that it reaches; pad with 0.0"
    ]


def test_a_tosa_pooling_shows_its_padding_and_windows(explain):
    text = """func.func @f(%x: tensor<1x8x7x1xf32>) {
      %y = tosa.max_pool2d %x {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>,
          pad = array<i64: 1, 0, 1, 1>} : (tensor<1x8x7x1xf32>) -> tensor<1x4x4x1xf32>
      return
    }"""
    (entry,) = json.loads(explain("", "--json", text=text).out)
    assert [row["total"] for row in entry["padding"]] == [1, 9, 9, 1]
    assert [(row["dim"], row["count"], row["left_over"]) for row in entry["windows"]] == [
        (1, 4, 0),
        (2, 4, 0),
    ]


def test_choosing_by_verdict(explain):
    chosen = json.loads(explain("", "--json", "--verdict", "wrong,unreached").out)
    assert [entry["line"] for entry in chosen] == [2, 20]
    status, out, err = explain("", "--verdict", "invalid")
    assert (status, out) == (0, "")
    assert "no op has the verdict invalid" in err
    assert explain("", "--verdict", "bad").status == 2


@pytest.mark.parametrize(
    "body",
    [
        # The counter goes 0, 100, -56.
        """%first = arith.constant 0 : i8
        %limit = arith.constant 127 : i8
        %step = arith.constant 100 : i8
        %last = scf.while (%i = %first) : (i8) -> i8 {
          %more = arith.cmpi slt, %i, %limit : i8
          scf.condition(%more) %i : i8
        } do {
        ^bb0(%i: i8):
          %at = arith.index_cast %i : i8 to index
          memref.store %x, %m[%at] : memref<128xf32>
          %next = arith.addi %i, %step : i8
          scf.yield %next : i8
        }""",
        """%long = memref.reinterpret_cast %m to offset: [0], sizes: [200], strides: [1]
            : memref<128xf32> to memref<200xf32>
        affine.store %x, %long[199] : memref<200xf32>""",
        """scf.if %a { memref.dealloc %m : memref<128xf32> }
        scf.if %b { affine.store %x, %m[0] : memref<128xf32> }""",
    ],
)
def test_a_store_that_may_be_wrong_is_not_called_safe(explain, body):
    text = f"func.func @f(%m: memref<128xf32>, %x: f32, %a: i1, %b: i1) {{\n{body}\nreturn }}"
    assert [entry["verdict"] for entry in json.loads(explain("", "--json", text=text).out)] == [
        "unknown"
    ]


def invalid_entry(explain, op):
    text = f"""\
func.func @f(%a: tensor<4x6xf32>, %b: tensor<7x3xf32>, %c: tensor<4x3xf32>,
             %u: vector<4x6xf32>, %v: vector<7x3xf32>, %w: vector<4x3xf32>) {{
  %0 = {op}
  return
}}"""
    (entry,) = json.loads(explain("", "--json", text=text).out)
    assert entry["verdict"] == "invalid"
    return entry


@pytest.mark.parametrize(
    "op",
    [
        "linalg.matmul ins(%a, %b : tensor<4x6xf32>, tensor<7x3xf32>) outs(%c : tensor<4x3xf32>)"
        " -> tensor<4x3xf32>",
        "stablehlo.dot_general %a, %b, contracting_dims = [1] x [0]"
        " : (tensor<4x6xf32>, tensor<7x3xf32>) -> tensor<4x3xf32>",
        "vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>,"
        " affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],"
        ' iterator_types = ["parallel", "parallel", "reduction"]}'
        " %u, %v, %w : vector<4x6xf32>, vector<7x3xf32> into vector<4x3xf32>",
    ],
)
def test_an_invalid_product_marks_the_rows_that_disagree(explain, op):
    rows = [(row["size"], row["verdict"]) for row in invalid_entry(explain, op)["ranges"]]
    assert rows[:4] == [(4, "safe"), (6, "wrong"), (7, "wrong"), (3, "safe")]


def test_an_invalid_reshape_marks_the_group_that_disagrees(explain):
    op = (
        "tensor.expand_shape %a [[0], [1, 2]] output_shape [4, 2, 4]"
        " : tensor<4x6xf32> into tensor<4x2x4xf32>"
    )
    rows = [tuple(row.values()) for row in invalid_entry(explain, op)["regroupings"]]
    assert rows == [([4], [4], 4, 4, "safe"), ([6], [2, 4], 6, 8, "wrong")]
