"""`padopt run` and `Document.run`: numbers, traps, limits, inputs and outputs."""

import numpy as np
import pytest

import padopt


def function(signature, *ops):
    return "\n".join([f"func.func @main{signature} {{", *ops, "}"])


def unary(op, type_, result=None):
    result = result or type_
    return padopt.parse(
        function(f"(%x: {type_}) -> {result}", f"%r = {op}", f"return %r : {result}")
    )


def stop_of(text, *arguments, **limits):
    with pytest.raises(padopt.MlirError) as caught:
        padopt.parse(text).run(None, *arguments, **limits)
    return str(caught.value)


@pytest.mark.parametrize(
    ("op", "type_", "given", "wanted"),
    [
        ("arith.muli %x, %x", "i5", 7, -15),
        ("arith.muli %x, %x", "i100", 2**50 + 1, 2**51 + 1),
        ("arith.shrui %x, %x", "i8", 1, 0),
        ("math.ctlz %x", "i24", 1, 23),
        ("arith.mulf %x, %x", "f16", 300.0, np.inf),
        ("arith.mulf %x, %x", "bf16", 17.0, 288.0),
        ("arith.mulf %x, %x", "f8E4M3FN", 5.0, 24.0),
        ("math.round %x", "f32", -2.5, -3.0),
        ("math.roundeven %x", "f32", -2.5, -2.0),
        ("complex.mul %x, %x", "complex<f32>", 1 + 2j, -3 + 4j),
    ],
)
def test_numbers_wrap_and_round_to_their_type(op, type_, given, wanted):
    (result,) = unary(f"{op} : {type_}", type_).run("main", given)
    assert result.item() == wanted


def test_a_broken_overflow_flag_masks_only_its_element():
    document = unary("arith.addi %x, %x overflow<nsw> : tensor<2xi8>", "tensor<2xi8>")
    (result,) = document.run("main", np.array([100, 3], np.int8))
    assert result.tolist() == [None, 6]


def test_a_memref_changes_in_place_and_a_tensor_never():
    text = function(
        "(%m: memref<2xi32>, %t: tensor<2xi32>, %x: i32) -> tensor<2xi32>",
        "linalg.fill ins(%x : i32) outs(%m : memref<2xi32>)",
        "%r = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>",
        "return %r : tensor<2xi32>",
    )
    memref, tensor = np.zeros(2, np.int32), np.zeros(2, np.int32)
    (result,) = padopt.parse(text).run("main", memref, tensor, 5)
    assert (memref.tolist(), tensor.tolist(), result.tolist()) == ([5, 5], [0, 0], [5, 5])


BUFFER = "%m = memref.alloc() : memref<2xindex>"
FREE = "memref.dealloc %m : memref<2xindex>"
LOAD = "%v = memref.load %m[%n] : memref<2xindex>"


@pytest.mark.parametrize(
    ("ops", "number", "words"),
    [
        ([BUFFER, LOAD], 2, "[2] is outside the shape 2"),
        ([BUFFER, FREE, LOAD], 0, "a buffer that was freed"),
        ([BUFFER, FREE, FREE], 0, "a buffer that was freed"),
        ([BUFFER, LOAD, "%t = tensor.empty(%v) : tensor<?xf32>"], 0, "undefined"),
        (["%q = arith.divui %n, %n : index"], 0, "by zero"),
        (["%t = tensor.empty(%n) : tensor<?xf32>"], -1, "negative size"),
        (
            [
                "%t = tensor.empty(%n) : tensor<?xf32>",
                "%u = tensor.cast %t : tensor<?xf32> to tensor<3xf32>",
            ],
            2,
            "contradicts 'tensor<3xf32>'",
        ),
        (
            [
                "%t = tensor.empty() : tensor<2xf32>",
                "%u = tensor.extract_slice %t[%n] [0] [1] : tensor<2xf32> to tensor<0xf32>",
            ],
            3,
            "it starts at index 3",
        ),
        (["%no = arith.cmpi ne, %n, %n : index", 'cf.assert %no, "too [b]ig"'], 0, "too [b]ig"),
    ],
)
def test_a_trap_is_at_its_op(ops, number, words):
    message = stop_of(function("(%n: index)", *ops, "return"), number)
    assert message.startswith(f"<string>:{len(ops) + 1}:")
    assert words in message.partition("\n")[0]


def test_a_trap_names_its_iteration_and_calls():
    text = """func.func private @get(%m: memref<40xf32>) {
      affine.for %i = 0 to 50 { %v = affine.load %m[%i] : memref<40xf32> }
      return
    }""" + function("(%m: memref<40xf32>)", "call @get(%m) : (memref<40xf32>) -> ()", "return")
    message = stop_of(text, np.zeros(40, np.float32))
    assert "where %i = 40" in message and "in this call of @get" in message


def test_a_view_past_its_buffer_traps_only_where_that_is_used():
    view = "memref<4xi8, strided<[1], offset: 2>>"
    text = function(
        "(%m: memref<4xi8>, %at: index) -> i8",
        "%v = memref.reinterpret_cast %m to offset: [2], sizes: [4], strides: [1]",
        f": memref<4xi8> to {view}",
        f"%r = memref.load %v[%at] : {view}",
        "return %r : i8",
    )
    assert padopt.parse(text).run("main", np.arange(4), 1) == (3,)
    assert "out of bounds" in stop_of(text, np.arange(4), 2)


def test_limits_end_a_run():
    assert "--max-steps" in stop_of(function("()", "cf.br ^a", "^a: cf.br ^a"), max_steps=99)
    huge = function("()", "%m = memref.alloc() : memref<99999999999xf32>", "return")
    assert "--max-memory" in stop_of(huge)
    endless = function("()", "call @main() : () -> ()", "return")
    assert "deep" in stop_of(endless)


def test_an_op_that_cant_run_is_found_before_anything_runs(run_padopt):
    run = run_padopt("run", "-", stdin=function("()", 'vector.print str "a"', "my.op", "return"))
    assert (run.status, run.out) == (1, "")
    assert run.err.startswith("<stdin>:3:1: error: 'my.op' op can't run")


def test_printing_is_the_runners(run_padopt):
    text = function(
        "()",
        "%v = arith.constant dense<[[1.5, 2.0], [1.0e10, -0.0]]> : vector<2x2xf32>",
        "vector.print %v : vector<2x2xf32>",
        "return",
    )
    assert run_padopt("run", "-", stdin=text) == (0, "( ( 1.5, 2 ), ( 1e+10, -0 ) )\n", "")


def test_inputs_and_outputs_are_numpys_files(run_padopt, tmp_path):
    text = function(
        "(%t: tensor<?xi16>, %m: memref<i16>, %x: i16) -> tensor<?xi16>",
        "memref.store %x, %m[] : memref<i16>",
        "%r = arith.addi %t, %t : tensor<?xi16>",
        "return %r : tensor<?xi16>",
    )
    np.savez(tmp_path / "in.npz", np.arange(2000), 0, 9)
    run = run_padopt(
        "run", "-", "--input", tmp_path / "in.npz", "-o", tmp_path / "o.npz", stdin=text
    )
    assert (run.status, run.err) == (0, "") and len(run.out) < 500
    with np.load(tmp_path / "o.npz") as saved:
        assert saved["arr_0"].tolist() == list(range(0, 4000, 2)) and saved["arr_1"] == 9


@pytest.mark.parametrize("value", ["300", "1.5", "dense<1> : tensor<2xi8>", "no.npy", "%x"])
def test_an_input_that_doesnt_fit_is_refused(run_padopt, value):
    text = function("(%x: i8) -> i8", "return %x : i8")
    run = run_padopt("run", "-", "--input", value, stdin=text)
    assert (run.status, run.out) == (1, "") and "error: " in run.err


@pytest.mark.parametrize(
    ("type_", "value", "shown"),
    [
        ("f32", "-inf", "-inf"),
        ("f32", "1e-3", "0.001"),
        ("i128", str(2**64 - 1), str(2**64 - 1)),
        ("complex<f32>", "(1.0,-2.0)", "(1.0,-2.0)"),
    ],
)
def test_a_bare_number_is_read_as_it_prints(run_padopt, type_, value, shown):
    text = function(f"(%x: {type_}) -> {type_}", f"return %x : {type_}")
    run = run_padopt("run", "-", f"--input={value}", stdin=text)
    assert run.out == f"result 0 : {type_} = {shown}\n"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--input", "[1.0e9]"], "'f16' can't hold 1000000000.0"),
        (["--input", "dense<1.0> : tensor<99999999999999xf32>"], "--max-memory"),
        (["--input", "damaged.npy"], "is no .npy or .npz file"),
        (["-o", "model.mlir"], "is no name for a .npz file"),
    ],
)
def test_no_input_is_misread_and_no_program_replaced(
    run_padopt, tmp_path, monkeypatch, options, cause
):
    monkeypatch.chdir(tmp_path)
    np.save(damaged := tmp_path / "damaged.npy", np.ones(2))
    damaged.write_bytes(damaged.read_bytes().replace(b"(2,), }", b"(2,    "))
    text = function("(%x: tensor<?xf16>) -> tensor<?xf16>", "return %x : tensor<?xf16>")
    run = run_padopt("run", "-", *options, stdin=text)
    assert run.status and not run.out and cause in run.err


def test_the_math_library_is_there():
    text = function(
        "(%x: f32) -> f32", "%r = call @powf(%x, %x) : (f32, f32) -> f32", "return %r : f32"
    )
    document = padopt.parse(text + "\nfunc.func private @powf(f32, f32) -> f32")
    assert document.run("main", 3)[0] == 27


@pytest.mark.parametrize("shape", ["1x" * 70, "0x9000000000000x9000000000x"])
def test_a_shape_that_no_array_has_cant_run(shape):
    text = function("()", f"%e = tensor.empty() : tensor<{shape}f32>", "return")
    assert "no array has the shape" in stop_of(text)


def test_a_printed_undefined_element_names_its_op(run_padopt):
    text = function("()", "%p = ub.poison : i8", "vector.print %p : i8", "return")
    run = run_padopt("run", "-", stdin=text)
    assert run.out == "undefined\n" and run.err.startswith("<stdin>:2:6: note: 'ub.poison'")


def test_a_recursion_is_named_once():
    text = function("()", "call @main() : () -> ()", "return")
    assert stop_of(text).count("in this call of @main, 999 times over") == 1


def test_elided_weights_follow_from_their_name_and_the_seed():
    def weights(name, seed):
        document = unary(
            f"arith.constant dense_resource<{name}> : tensor<8xf32>", "i1", "tensor<8xf32>"
        )
        with pytest.warns(UserWarning, match="1 elided weight"):
            return document.run("main", True, seed=seed)[0].tolist()

    assert weights("a", 1) == weights("a", 1) != weights("a", 2)
    assert weights("a", 1) != weights("b", 1)
    assert min(weights("a", 1)) > 0


def test_ops_says_which_can_run(run_padopt):
    every, runnable = run_padopt("ops", "memref"), run_padopt("ops", "memref", "--runnable")
    stuck = set(every.out.split()) - set(runnable.out.split())
    assert "memref.load" in runnable.out.split()
    assert stuck and all(name in every.err for name in stuck)
