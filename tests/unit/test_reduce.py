"""`padopt reduce`: its steps with a test in this process, and the command with real ones."""

import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import ROOT

import padopt
from padopt.dialects import built_in_registry
from padopt.reduce.draft import Draft
from padopt.reduce.search import Search, finishing_steps, steps
from padopt.reduce.specimen import Specimen

NETWORK = (ROOT / "examples" / "network.mlir").read_text()
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


def reduced(text, pattern, jobs=1):
    tried = []

    def is_interesting(candidate):
        tried.append(candidate)
        return bool(re.search(pattern, candidate, re.DOTALL))

    with ThreadPoolExecutor(jobs) as pool:
        search = Search(Specimen.of(text, built_in_registry()), is_interesting, pool, jobs)
        list(search.improvements())
    assert len(set(tried)) == len(tried)
    return search.best.text, tried


def names_in(text):
    return [op.name for op in padopt.parse(text, allow_unknown_ops=True).walk()][1:]


def test_every_candidate_is_valid_and_the_result_doesnt_depend_on_jobs():
    result, tried = reduced(NETWORK, "linalg.matmul")
    assert names_in(result)[:2] == ["func.func", "linalg.matmul"] and result.count("\n") <= 5
    assert "tensor<1x1xf32>" in result and "{-#" not in result and "#same" not in result
    assert all(map(padopt.parse, tried))
    assert reduced(NETWORK, "linalg.matmul", jobs=3)[0] == result


LOOPS = """func.func private @inner(%n: index, %unused: i1, %x: f32) -> (f32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %r:2 = scf.for %i = %c0 to %c64 step %c1 iter_args(%a = %x, %k = %n) -> (f32, index) {
    %0 = scf.if %unused -> f32 {
      %1 = math.exp %a fastmath<fast> {tag = [1, 2], keep} : f32
      scf.yield %1 : f32
    } else {
      %1 = math.log %a : f32
      scf.yield %1 : f32
    }
    scf.yield %0, %k : f32, index
  }
  return %r#0, %r#1 : f32, index
}
func.func @outer(%n: index, %b: i1, %x: f32) -> f32 {
  %r:2 = call @inner(%n, %b, %x) : (index, i1, f32) -> (f32, index)
  return %r#0 : f32
}
"""


@pytest.mark.parametrize("generic", [False, True])
def test_bodies_replace_their_ops_and_attributes_go(generic):
    result, _ = reduced(padopt.parse(LOOPS).to_text(generic=generic), "math.exp.*keep")
    assert names_in(result) == ["func.func", "math.exp", "func.return"]
    assert "{keep} : " in result and "<fast>" not in result and "private" not in result


def test_a_loop_loses_results_and_trips():
    result, _ = reduced(LOOPS, r"%c0 = .*%c\d+ = .*%c\d+ = .*scf.for.*iter_args.*math.log")
    (loop,) = padopt.parse(result).walk("scf.for")
    assert len(loop.results) == 1 and loop.operands[1].defining_op.attribute("value") <= 2
    assert "64" not in result


def test_a_called_function_gets_constants_and_loses_its_parameters():
    result, _ = reduced(LOOPS, "math.log.*call @inner")
    assert padopt.parse(result).signature("inner").results == ()
    assert "scf." not in result and "i1" not in result and "index" not in result


def test_blocks_go():
    text = """func.func @f(%c: i1, %x: f32) -> f32 {
      cf.br ^head(%x : f32)
    ^head(%a: f32):
      cf.cond_br %c, ^body, ^exit
    ^body:
      %b = math.exp %a : f32
      cf.br ^head(%b : f32)
    ^exit:
      %e = math.log %a : f32
      return %e : f32
    }"""
    assert names_in(reduced(text, "math.log")[0]) == ["func.func", "math.log", "func.return"]
    assert names_in(reduced(text, "math.exp")[0]) == ["func.func", "math.exp", "func.return"]
    branching, _ = reduced(text, "cond_br.*math.exp")
    assert "math.log" not in branching
    assert "^head(" not in branching


def test_unknown_dialects_parts_and_line_ends():
    text = """!t = !my.thing<4>
#unused = #my.attr
my.global @g : !t
my.global @h : !t
my.func @f(%a: i32) { // comment
  %0 = my.load @g : !t loc("a":1:2)
  %1 = my.step %a : i32 -> i64
  my.scope {
    my.bad %0, %1 {first, second = {inner}} : !t
  }
  my.return
}
"""
    result, _ = reduced(f"{NETWORK}// -----\n{text}".replace("\n", "\r\n"), "@g : !t.*my.bad")
    assert names_in(result) == ["my.global", "my.func", "my.bad", "my.return"]
    assert not re.search("unused|comment|loc|first|-----", result) and ": i64" in result


def test_an_invalid_input_keeps_only_its_own_error():
    result, _ = reduced(LOOPS.replace("log %a : f32", "absi %a : f32"), "absi")
    with pytest.raises(padopt.MlirError, match="operand #0 must be") as error:
        padopt.parse(result)
    assert len(error.value.diagnostics) == 1 and result.count("\n") <= 4


def test_weights_become_splats_and_resources_go_one_by_one():
    text = NETWORK.replace("dense<0.5>", "dense_resource<big>")
    text = text.replace('C040"', f'C040",\n      big: "0x04000000{"0000803F" * 12}"')
    result, _ = reduced(text, "resource<layer0>.*%bias = arith.*outs.%bias.*layer0: ")
    assert list(padopt.parse(result, verify=False).module.resources.blobs) == ["layer0"]
    assert "%bias = arith.constant dense<1.0>" in result


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "roundtrip").glob("*.mlir")), ids=str)
def test_each_step_can_be_drafted_everywhere(path):
    specimen = Specimen.of(path.read_bytes().decode("latin-1"), built_in_registry())
    texts = set()
    for step in steps(3) + finishing_steps():
        step.take(draft := Draft(specimen), list(step.places(specimen)))
        texts.add(draft.text())
    assert len(texts) > 3 and not any("\0" in text for text in texts)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my model.mlir").write_text(NETWORK)
    return tmp_path


@posix
def test_the_command_keeps_the_first_failure(run_padopt, folder):
    test = 'grep -q maximumf "{}" && echo "{}:1: error: mine" || echo error: other; exit 3'
    run = run_padopt("reduce", "my model.mlir", "--test", test, "-o", "out.mlir")
    assert (run.status, run.out) == (0, "") and "Keeping exit status 3" in run.err
    assert names_in((folder / "out.mlir").read_text())[1:] == ["arith.maximumf", "func.return"]
    assert (folder / "my model.mlir").read_text() == NETWORK
    assert sorted(os.listdir()) == ["my model.mlir", "out.mlir"]


@posix
@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        (["--test", "cat {}"], 1, "isn't interesting: the test passes"),
        (["--test", "echo {}", "--grep", "model"], 1, "nothing that matches 'model'"),
        (["--test", "./missing {}"], 1, "couldn't be started"),
        (["--test", "false"], 2, "needs a {}"),
        (["--test", "cat {}", "--grep", "("], 2, "no regular expression"),
        (["--test", "false {}", "-o", "./my model.mlir"], 2, "OUT is FILE itself"),
        (["--test", "false {}", "-o", "no/out.mlir"], 2, "cannot write 'no/out.mlir'"),
        (["--test", "false {}"], 0, "an empty file is interesting too"),
    ],
)
def test_misuse_is_named(run_padopt, folder, options, status, words):
    run = run_padopt("reduce", "my model.mlir", *options)
    assert (run.status, run.out) == (status, "") and words in run.err
    assert os.listdir() == ["my model.mlir"]


@posix
def test_a_test_that_hangs_is_ended(run_padopt, folder):
    text = "func.func private @a()\nfunc.func private @b()\n"
    test = "grep @b {} || sleep 600 | cat"
    run = run_padopt("reduce", "-", "--test", test, "--grep=@b", "--timeout=2", stdin=text)
    assert run.out == "func.func private @b()\n"


@posix
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_the_best_result(folder, number):
    test = "grep -q relu out.mlir && ! grep -q main out.mlir && touch late && sleep 600; cat {}"
    command = [sys.executable, "-m", "padopt", "reduce", "my model.mlir", "-j1", "--timeout=600"]
    process = subprocess.Popen(
        [*command, "--test", test, "--grep=maximumf", "-o", "out.mlir"],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (folder / "late").exists() and process.poll() is None:
        time.sleep(0.02)
    process.send_signal(number)
    assert process.wait() == 130
    assert names_in((folder / "out.mlir").read_text()).count("func.func") == 1
    assert sorted(os.listdir()) == ["late", "my model.mlir", "out.mlir"]


@posix
@pytest.mark.oracle
def test_a_miscompile_reduces(run_padopt, tmp_path):
    text = (ROOT / "examples" / "masked-copy.mlir").read_text() + NETWORK
    test = f"mlir-opt-22 {{}} --canonicalize | {sys.executable} -m padopt equiv {{}} -"
    run = run_padopt("reduce", "-", "--test", test, stdin=text)
    assert "vector.transfer_write" in names_in(run.out) and run.out.count("\n") <= 10


def test_unknown_results_get_the_types_that_their_op_names():
    text = """my.func @f(%n: index) {
      %r:2 = my.region -> (tensor<?xf32>{%n}, !my.t<a<b>>) {
        my.work %n
        my.return
      }
      my.bad %r#1, %r#0
    }
    my.func @g(%a: i8) {
      my.work %a
    }"""
    result, _ = reduced(text, "func @f.*bad %.*@g")
    assert "my.work" not in result and "tensor<?xf32>, " in result and ": !my.t<a<b>>" in result


@pytest.mark.parametrize("option", [("-o", "."), ("--timeout", "nan")])
def test_a_bad_option_is_refused_before_any_test(run_padopt, option):
    run = run_padopt("reduce", "-", "--test", "false {}", *option, stdin="my.op")
    assert run.status == 2 and option[0] in run.err and "Keeping" not in run.err
