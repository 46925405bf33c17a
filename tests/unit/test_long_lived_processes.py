"""The library under threads, and over many documents."""

import gc
import subprocess
import sys
import threading

import pytest
from harness import TESTS, lit_files

import padopt
from padopt.ir import node
from padopt.text.limits import deep_stack


def test_eight_threads_get_the_serial_answers(tmp_path):
    pack = tmp_path / "pack.json"
    pack.write_text('{"padopt-dialects": 1, "dialects": {}, "constraints": {}}')
    files = [path for folder in ("roundtrip", "invalid", "lint") for path in lit_files(folder)]
    program = [sys.executable, TESTS / "unit/in_threads.py", "1", pack]
    run = subprocess.run(
        [*program, *[path for path in files if path.suffix == ".mlir"]],
        capture_output=True,
        text=True,
    )
    assert (run.stderr, run.stdout) == ("", "350 answers agree\n")


def test_the_last_thread_to_leave_restores_the_recursion_limit():
    before = sys.getrecursionlimit()
    entered, may_leave = threading.Event(), threading.Event()

    def stay():
        with deep_stack():
            entered.set()
            may_leave.wait()

    thread = threading.Thread(target=stay)
    with deep_stack():
        deep = sys.getrecursionlimit()
        thread.start()
        entered.wait()
    still = sys.getrecursionlimit()
    may_leave.set()
    thread.join()
    assert before < deep == still
    assert sys.getrecursionlimit() == before


def distinct_ops(n):
    """Ten ops whose shapes, maps, names and words occur for no other `n`."""
    tensor, memref = f"tensor<{n}xf32>", f"memref<{n}xi{n % 60_000}, strided<[1], offset: {n}>>"
    return f"""
    func.func @f{n}(%t{n}: {tensor}, %m: {memref}, %v: f32) attributes {{key{n} = "{n}"}} {{
      %i = arith.constant {n - 1} : index
      %j = affine.apply affine_map<(name{n}) -> (name{n} mod {n})>(%i)
      %x = memref.load %m[%j] : {memref}
      %a = tosa.abs %t{n} : ({tensor}) -> {tensor}
      %b = linalg.exp ins(%a : {tensor}) outs(%a : {tensor}) -> {tensor}
      %c = stablehlo.negate %b : {tensor}
      %d = "dialect{n}.op{n}"(%c) : ({tensor}) -> !dialect{n}.type<{n}>
      %e = vector.broadcast %v : f32 to vector<{n}xf32>
      return
    }}"""


@pytest.mark.parametrize(
    "read",
    [lambda text: padopt.parse(text, allow_unregistered_dialect=True), padopt.lint],
    ids=["parse", "lint"],
)
def test_memory_levels_off_over_100_000_distinct_ops(read):
    def blocks_after(first, last):
        for document in range(first, last):
            read("".join(distinct_ops(document * 100 + n) for n in range(1, 101)))
        # This cache fills and empties by turns, and earlier tests decide where it stands.
        assert len(node._RECENT) <= node._MOST_RECENT
        node._RECENT.clear()
        gc.collect()
        return sys.getallocatedblocks()

    halfway = blocks_after(0, 50)
    # One block kept for every function would be 5,000.
    assert blocks_after(50, 100) - halfway < 2_500
