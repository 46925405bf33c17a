"""The library's text, symbols, types, loops, arrays and extraction."""

import numpy as np
import pytest
from harness import ROOT

import padopt

NETWORK = padopt.parse_file(ROOT / "examples" / "network.mlir")


def only(document, name):
    (op,) = document.module.walk(name)
    return op


def test_a_span_counts_characters():
    document = padopt.parse('// größe\n%a = arith.constant {n = "é"} 1 : i8 // ü')
    op = only(document, "arith.constant")
    written = '%a = arith.constant {n = "é"} 1 : i8'
    assert document.text[slice(*document.span(op))] == document.text_of(op) == written
    with pytest.raises(ValueError, match="another document"):
        NETWORK.text_of(op)
    with pytest.raises(ValueError, match="implicit"):
        NETWORK.span(only(NETWORK, "arith.mulf"))


def test_types_and_signatures():
    types = "si7, index, bf16, complex<f32>, memref<?x2xi1>, tensor<*xf64>, !my.t<1>"
    text = f"func.func private @f({types}) -> !quant.uniform<i8:f32, 1.0>"
    inputs, results = padopt.parse(text, allow_unregistered_dialect=True).signature("@f")
    assert [(each.kind, each.width, each.sizes) for each in (*inputs, *results)] == [
        ("integer", 7, None),
        ("index", 64, None),
        ("float", 16, None),
        ("complex", None, None),
        ("memref", None, (None, 2)),
        ("tensor", None, None),
        ("my.t", None, None),
        ("quant.uniform", 8, None),
    ]
    assert inputs[5].element_type.width == 64 and isinstance(inputs[0], padopt.Type)


def test_enums_by_name():
    document = padopt.parse(
        """func.func @f(%x: f32) {
          %0 = arith.cmpf ult, %x, %x fastmath<nnan,ninf> : f32
          "my.op"() <{a = #my.mode<up>, b = #my<mode down>, c = 1}> : () -> ()
          return }""",
        allow_unregistered_dialect=True,
    )
    compare, mine = only(document, "arith.cmpf"), only(document, "my.op")
    assert (compare.enum("predicate"), compare.enum("fastmath")) == ("ult", "nnan,ninf")
    assert [mine.enum(name) for name in "abz"] == ["up", "down", None]
    assert only(NETWORK, "linalg.generic").enum("iterator_types") == ["parallel", "parallel"]
    with pytest.raises(ValueError, match="no enum"):
        mine.enum("c")


def test_the_loops_of_a_strided_convolution():
    document = padopt.parse("""func.func @f(%x: memref<?x9x2xf32>, %w: memref<3x2x5xf32>,
        %y: memref<?x4x5xf32>) {
      linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}
        ins(%x, %w : memref<?x9x2xf32>, memref<3x2x5xf32>) outs(%y : memref<?x4x5xf32>)
      return }""")
    nest = document.loop_nest(only(document, "linalg.conv_1d_nwc_wcf"))
    assert nest.sizes == (None, 4, 5, 3, 2) and nest.iterators.count("reduction") == 2
    assert (nest.maps[0].loops, nest.maps[0](0, 3, 0, 2, 1)) == ((0, None, 4), (0, 8, 1))
    assert document.loop_nest(document.module) is None


def test_arrays_are_views():
    document = padopt.parse("""memref.global @g : memref<2xbf16> = dense<[1.0, 2.0]>
      %g = memref.get_global @g : memref<2xbf16>
      %s = arith.constant dense<3> : tensor<100000x100000xi8>
      %e = arith.constant dense_resource<gone> : tensor<2xf32>
      %n = arith.constant {table = dense<[true, false]> : vector<2xi1>} -7 : i4""")
    global_, splat, scalar = document.constants()
    got = document.array(only(document, "memref.get_global").results[0])
    assert got.tolist() == [1, 2] and np.shares_memory(got, document.array(global_))
    assert document.array(splat).strides == (0, 0) and not got.flags.writeable
    assert document.array(scalar) == -7 and document.array(scalar, "table").tolist() == [1, 0]
    with pytest.raises(padopt.MlirError, match=r"4:12: error: .* which the file doesn't hold"):
        document.array(list(document.walk("arith.constant"))[1])
    assert np.shares_memory(NETWORK.resources()["layer0"], NETWORK.array(NETWORK.constants()[1]))


def test_an_extracted_function_computes_the_same():
    extra = padopt.parse("func.func private @other()\n" + NETWORK.text)
    main = extra.extract("main")
    assert "other" not in main.text and padopt.equiv(NETWORK, main).verdict == "agree"


def test_extracted_ops_take_inputs_and_return_results():
    batch = np.arange(8, dtype="f4").reshape(4, 2) - 5
    (sums,) = NETWORK.extract(only(NETWORK, "linalg.matmul")).run("main", batch)
    assert sums.tolist() == (batch @ NETWORK.resources()["layer0"] + 0.5).tolist()
    call = NETWORK.extract(only(NETWORK, "func.call"))
    assert call.run("main", sums)[0].tolist() == NETWORK.run("main", batch)[0].tolist()
    assert call.resources() == {}


def test_an_extracted_op_takes_its_buffers_as_arguments():
    document = padopt.parse("""func.func @f(%x: f32) -> (i8, f32) {
      %n = arith.constant 1 : i8
      %m = memref.alloc() : memref<f32>
      memref.store %x, %m[] : memref<f32>
      %y = memref.load %m[] : memref<f32>
      return %n, %x : i8, f32 }""")
    load = document.extract(only(document, "memref.load"))
    assert load.run("f", np.array(3, "f4")) == (3,) and "constant" not in load.text


def test_symbols_in_unknown_dialects():
    text = """#ref = #my.ref<@g>
my.global @g : i32 // stays
my.global @h : i32 // goes
my.func @f() {
  %0 = my.load @g : i32
  my.note #ref
}
"""
    document = padopt.parse(text, allow_unknown_ops=True)
    assert [op.name for op in document.symbol_uses("g")] == ["my.load", "my.note"]
    assert document.renamed("g", "new").text == text.replace("@g", "@new")
    assert document.extract("f").text == text.replace("my.global @h : i32 // goes\n", "")
    with pytest.raises(ValueError, match="already in use"):
        document.renamed("g", "h")
    with pytest.raises(ValueError, match="unknown symbol 'ff'; did you mean 'f'"):
        document.symbol("ff")


def test_an_error_from_apply_says_which_text_it_is_in():
    editor = NETWORK.edit()
    editor.erase(only(NETWORK, "linalg.matmul"))
    with pytest.raises(padopt.MlirError, match="note: this position is in the edited text"):
        editor.apply()


def test_a_round_trip_verifies_once(monkeypatch):
    calls = []
    monkeypatch.setattr("padopt.document.find_errors", lambda *arguments: calls.append(arguments))
    padopt.parse(NETWORK.text).to_text()
    assert len(calls) == 1


def test_resources_beside_unknown_ops():
    document = padopt.parse("my.op\n" + NETWORK.text, allow_unknown_ops=True)
    assert document.resources()["layer0"].tolist() == NETWORK.resources()["layer0"].tolist()


def test_an_extracted_op_brings_its_loop():
    document = padopt.parse("""func.func @f(%x: f32) -> f32 {
      %start = arith.negf %x : f32
      %r = affine.for %i = 0 to 2 iter_args(%s = %start) -> f32 {
        %square = arith.mulf %s, %s : f32
        %t = arith.addf %square, %s : f32
        affine.yield %t : f32 }
      return %r : f32 }""")
    assert document.extract(only(document, "arith.mulf")).run("f", 2.0) == (42,)


@pytest.mark.parametrize("around", ["{}", "my.func @f() {{\n{}\n}}"])
def test_an_input_that_cant_be_an_argument_brings_its_op(around):
    text = around.format("%a = my.source\n%b = my.step %a\nmy.other\nmy.sink %b")
    document = padopt.parse(text, allow_unknown_ops=True)
    assert document.extract(only(document, "my.sink")).text == text.replace("my.other\n", "")
