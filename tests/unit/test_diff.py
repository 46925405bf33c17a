"""`padopt diff`."""

import os
import shutil
import subprocess
import sys
from random import Random

import pytest
from harness import ROOT

from padopt.diff import alignment
from tools.benchmark_diff import changed_lines, edited

CHAIN = """func.func @f(%x: f32, %y: f32) -> f32 {
  %0 = arith.addf %x, %y : f32
  %1 = arith.addf %0, %y : f32
  %2 = arith.addf %1, %y : f32
  return %2 : f32
}
"""
FOREIGN = """#map = affine_map<(d0) -> (d0)>
my.func @f(%a: i32, %b: i32) {
  %0 = my.add %a, %b {map = #map} : i32 loc("x":1:2)
  my.loop %i = %0 {
    my.use %i, %later
    my.br ^next(%i : i32)
  ^next(%j: i32):
    %k = arith.addi %j, %b : i32
    cf.br ^next(%k : i32)
  }
  %later = my.wire %b : i32
}
"""


@pytest.fixture
def diff(run_padopt, tmp_path):
    def run(old, new, *options):
        (tmp_path / "a.mlir").write_bytes(old.encode())
        return run_padopt("diff", tmp_path / "a.mlir", "-", *options, stdin=new)

    return run


@pytest.fixture
def changes(diff):
    def run(old, new):
        done = diff(old, new, "-U0")
        lines = [line for line in done.out.splitlines()[2:] if line[0] != "@"]
        assert (done.status, done.err) == (int(bool(lines)), "")
        return [line[0] + line[1:].strip() for line in lines]

    return run


@pytest.mark.parametrize("path", sorted((ROOT / "tests" / "exports").glob("*.mlir")), ids=str)
def test_forms_names_and_locations_dont_count(run_padopt, changes, path):
    flags = "--mlir-print-op-generic", "--mlir-print-debuginfo", "--allow-unregistered-dialect"
    assert changes(path.read_text(), run_padopt(path, *flags).out) == []


def test_an_added_op_is_one_line_though_the_rest_is_renumbered(run_padopt, diff):
    added = CHAIN.replace("  %1 =", "  %n = arith.addf %x, %x : f32\n  %1 =")
    run = diff(CHAIN, run_padopt(stdin=added).out, "-U1")
    assert run.out.splitlines()[2:] == [
        "@@ -2,2 +3,3 @@ func.func @f",
        "     %0 = arith.addf %x, %y : f32",
        "+    %new0 = arith.addf %x, %x : f32",
        "     %1 = arith.addf %0, %y : f32",
    ]


def test_an_op_that_is_put_into_a_chain_changes_its_user_alone(changes):
    new = CHAIN.replace("%1 = arith.addf %0", "%n = arith.addf %0, %0 : f32 %1 = arith.addf %n")
    assert changes(CHAIN, new) == [
        "-%1 = arith.addf %0, %y : f32",
        "+%n = arith.addf %0, %0 : f32",
        "+%1 = arith.addf %n, %y : f32",
    ]


def test_swapped_arguments_show(changes):
    assert changes(CHAIN, CHAIN.replace("%x: f32, %y", "%y: f32, %x")) != []


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_show_exactly(diff, seed):
    text = (ROOT / "tests" / "exports" / "gradient.mlir").read_text()
    new, lines = edited(text, Random(seed), 5)
    assert changed_lines(diff(text, new).out.splitlines()) == lines


def test_unknown_ops_ignore_the_same_things(changes):
    new = FOREIGN.replace("#map", "#id").replace("%a", "%z").replace("%later", "%w")
    new = new.replace(' loc("x":1:2)', " // sum").replace(", %b {", ",\r\n      %b{")
    assert changes(FOREIGN, "\ufeff" + new.replace("^next", "^bb1")) == []


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [
        ("-> (d0)", "-> (0)", "+%0 = my.add %a, %b {map = affine_map<(d0) -> (0)>} : i32"),
        ("%i, %later", "%i, %0", "+my.use %i, %0"),
        ("%j, %b", "%j, %a", "+%k = arith.addi %j, %a : i32"),
    ],
)
def test_changes_in_unknown_ops_show(changes, old, new, line):
    assert changes(FOREIGN, FOREIGN.replace(old, new))[1:] == [line]


@pytest.mark.parametrize("op", ["%w = arith.constant", "my.global @w ="])
def test_changed_weights_are_summed_up(changes, op):
    def weights(numbers):
        return f"{op} dense<{[float(n) for n in numbers]}> : tensor<20xf32>"

    old, new, words = changes(weights(range(20)), weights([0, 1.5, *range(2, 19), 21]))
    assert old[1:] != new[1:] and "dense<..." in new
    assert words == "\\2 of 20 elements differ, by at most 2; [1] was 1.0, and is now 1.5"


def test_resources_count_by_their_bytes(changes):
    text = """%w = arith.constant dense_resource<KEY> : tensor<2xi8>
    {-# dialect_resources: {builtin: {KEY: "0x010000000102"}} #-}"""
    assert changes(text, text.replace("KEY", "other")) == []
    assert "1 of 2 elements differs" in changes(text, text.replace("0102", "0103"))[-1]
    replay = '{-# external_resources: {mlir_reproducer: {pipeline: "cse"}} #-}'
    assert len(changes(replay, replay.replace("cse", "inline"))) == 2


def test_parts_and_invalid_ops_are_compared(changes):
    text = f"{CHAIN}// -----\n{CHAIN.replace('-> f32', '-> i1')}// -----\n// expected-error\n%a = ("
    assert changes(text, text.replace("%1", "%one")) == []
    assert changes(text, text.replace("%a = (", "%a = [")) == ["-%a = (", "+%a = ["]


def test_trouble_is_status_two(diff, run_padopt):
    run = diff(CHAIN, CHAIN.replace("%0, %y", "%0 %y"))
    assert (run.status, run.out) == (2, "") and "<stdin>:3:" in run.err
    assert run_padopt("diff", "missing.mlir", "-").status == 2
    assert run_padopt("diff", "-").status == 2


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_as_gits_external_diff(tmp_path):
    def git(*arguments):
        options = [
            "user.name=a",
            "user.email=a@b",
            f"diff.external={sys.executable} -m padopt diff",
        ]
        command = ["git", *[word for each in options for word in ("-c", each)], *arguments]
        env = os.environ | {"PYTHONPATH": str(ROOT), "GIT_CONFIG_GLOBAL": os.devnull}
        return subprocess.check_output(command, cwd=tmp_path, env=env, text=True)

    git("init", "-q")
    for name, text in [("broken", "%a = ("), ("changed", CHAIN), ("moved", FOREIGN)]:
        (tmp_path / name).write_text(text)
    git("add", ".")
    git("commit", "-qm", "start")
    (tmp_path / "broken").write_text("%a = [")
    (tmp_path / "changed").write_text(CHAIN.replace("addf %0", "mulf %0"))
    (tmp_path / "moved").rename(tmp_path / "renamed")
    (tmp_path / "added").write_text("func.func private @g()")
    git("add", ".")
    lines = git("diff", "--cached", "-M").splitlines()
    assert {"+%a = [", "+++ b/changed", "+    %1 = arith.mulf %0, %y : f32"} <= set(lines)
    assert {"--- /dev/null", "+  func.func private @g()", "rename to renamed"} <= set(lines)


def test_the_alignment_is_a_longest_one(monkeypatch):
    random = Random(0)
    for _ in range(200):
        old, new = (random.choices("abc", k=random.randrange(12)) for _ in range(2))
        row = [0] * (len(new) + 1)
        for item in old:
            above = list(row)
            for n, other in enumerate(new):
                row[n + 1] = above[n] + 1 if item == other else max(row[n], above[n + 1])
        pairs = alignment.common(old, new)
        assert len(pairs) == row[-1] and all(old[a] == new[b] for a, b in pairs)
    monkeypatch.setattr(alignment, "_MOST_CELLS", 50)
    assert len(alignment.common([*range(100)], [*range(40), *range(41, 100), 40])) == 99


BLOB = '\n{-# dialect_resources: {builtin: {w: "0x0100000001"}} #-}'


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        ("!e = i32\nfunc.func private @f(!my.box<!e>)", "i32", "i64"),
        ("#a = #my.a<1>\n#b = #my.b<#a>\nfunc.func private @f() attributes {x = #b}", "1", "2"),
        ('my.op dense<"a> b">', "> b", ">b"),
        ("my.global = dense_resource<w> : tensor<1xi8>" + BLOB, '01"', '02"'),
        ("my.op\n%0 = arith.constant dense_resource<w> : tensor<1xi8>" + BLOB, '01"', '02"'),
        ("my.op #my.weights<w>" + BLOB, '01"', '02"'),
        ("affine.for %i = 0 to 2 {\n affine.yield {a}\n}", "{a}", "{b}"),
    ],
)
def test_changes_that_printing_would_hide_show(changes, text, old, new):
    assert changes(text, text.replace(old, new)) != []


def test_unknown_types_ignore_aliases_and_layout(changes):
    aliased = "!e = i32\nfunc.func private @f(!my.box<4x!e,\n  a=1>)"
    assert changes(aliased, "func.func private @f(!my.box<4xi32, a = 1>)") == []


def test_the_body_of_a_named_op_counts(run_padopt, changes):
    custom = """func.func @f(%a: memref<2xf32>, %b: memref<2xf32>) {
      linalg.add ins(%a, %a : memref<2xf32>, memref<2xf32>) outs(%b : memref<2xf32>)
      return }"""
    generic = run_padopt("--mlir-print-op-generic", stdin=custom).out
    assert changes(custom, generic) == []
    assert any("arith.subf" in line for line in changes(custom, generic.replace("addf", "subf")))
