"""`padopt format`. In the pairs, `·` stands for a space at the end of a line."""

import json
import random
import re
import shutil
import subprocess

import pytest
from harness import ROOT

import padopt
from padopt.formatter import format_source
from padopt.text.edits import apply_edits
from padopt.text.source import Source

PAIRS = {
    "regions and labels": (
        """\
 func.func @f(%a: i1,%b: i32)  {
%0=scf.if %a -> i32 {·
\t\tscf.yield %b : i32
   } else {
 scf.yield %b : i32
}
cf.br ^next
      ^next:
    return
  }
··

""",
        """\
func.func @f(%a: i1, %b: i32) {
  %0 = scf.if %a -> i32 {
    scf.yield %b : i32
  } else {
    scf.yield %b : i32
  }
  cf.br ^next
^next:
  return
}
""",
    ),
    "continuation lines": (
        """\
my.func @f(%a: i32,
           %b: i32) {
      %0 = my.op {
          a.b = 1,
          c
      } ins(%a)
          outs(%b) {
      yield %a
      }
      %1,
      %2 = my.two
}
""",
        """\
my.func @f(%a: i32,
           %b: i32) {
  %0 = my.op {
      a.b = 1,
      c
  } ins(%a)
      outs(%b) {
    yield %a
  }
  %1,
  %2 = my.two
}
""",
    ),
    "a region that hangs from a continuation line": (
        "  my.op\n      (%a: f32) {\n         my.yield\n      }\n",
        "my.op\n    (%a: f32) {\n      my.yield\n    }\n",
    ),
    "a matrix": (
        "  %0  = arith.constant dense<[[ 1,  2],\n" + " " * 30 + "[10, 20]]> : tensor<2x2xi8>\n",
        "%0 = arith.constant dense<[[ 1,  2],\n" + " " * 27 + "[10, 20]]> : tensor<2x2xi8>\n",
    ),
    "comments": (
        """\
module {
// A sentence.
    // that goes on.

    //      CHECK: a
    my.a   // one
           // two
         // CHECK: b
    // CHECK-SAME: c
    my.b
// CHECK: far left
    my.c
      // the end·
}
""",
        """\
module {
  // A sentence.
  // that goes on.

  //      CHECK: a
  my.a   // one
         // two
       // CHECK: b
  // CHECK-SAME: c
  my.b
// CHECK: far left
  my.c
  // the end
}
""",
    ),
    "strings, dialects' brackets and operators": (
        'my.op  "a,b  {" #my.a<x=1,  y> fast<a,b> memref<2xf32,1>=3 %a<=%b,%c < %d\n'
        "#s = affine_set<(d0,d1):(d0>=0,d1==0)>\n#c = dense<[(1,2),(3,4)]>\n",
        'my.op "a,b  {" #my.a<x=1,  y> fast<a,b> memref<2xf32, 1> = 3 %a<=%b, %c < %d\n'
        "#s = affine_set<(d0, d1):(d0>=0, d1==0)>\n#c = dense<[(1,2), (3,4)]>\n",
    ),
    "the lines inside a dialect's brackets": (
        "  my.op #my.a<·\n      x,y\n   >,  1\n",
        "my.op #my.a<·\n      x,y\n   >, 1\n",
    ),
    "an exempt range": (
        " my.a\n // padopt: format off\n my.b  1,2·\n // padopt: format on\n my.c  1\n",
        "my.a\n // padopt: format off\n my.b  1,2·\n// padopt: format on\nmy.c 1\n",
    ),
    "split-file parts": (
        "// RUN: split-file %s %t\n//--- a.mlir\n my.a\n//--- b.py\n x=[1,2]·\n\n",
        "// RUN: split-file %s %t\n//--- a.mlir\nmy.a\n//--- b.py\n x=[1,2]·\n\n",
    ),
    "a space that FileCheck matches": (
        "// RUN: x %s | FileCheck %s --strict-whitespace --match-full-lines\n// CHECK:a·\n",
    )
    * 2,
    "a comparison in a dialect's body": (
        '"my.op"()  {a = #my.z<a < b > d,e>, b = !my.t<<=1>,2>} : () -> ()\n',
        '"my.op"() {a = #my.z<a < b > d,e>, b = !my.t<<=1>,2>} : () -> ()\n',
    ),
    "a header of several lines": (
        "module {\nmy.func @f(\n  %a: i8) ->\n  (i8) {\n    my.return\n  }\n}\n",
        "module {\n  my.func @f(\n    %a: i8) ->\n    (i8) {\n    my.return\n  }\n}\n",
    ),
    "markers": (
        " my.a\n  // -----·\n my.b // -----\n my.c",
        "my.a\n// -----\nmy.b // -----\nmy.c\n",
    ),
    "Windows line ends": ("module {·\r\nmy.a 1,2\r\n}", "module {\r\n  my.a 1, 2\r\n}\r\n"),
    "old Mac line ends": ("module {\rmy.a\r}\r\r", "module {\r  my.a\r}\r"),
    "nothing": ("·\n\n", ""),
}


def formatted(text, name="a.mlir"):
    return apply_edits(text, format_source(Source(name, text)).edits)


@pytest.mark.parametrize("name", PAIRS)
def test_a_pair(name):
    before, after = (text.replace("·", " ") for text in PAIRS[name])
    assert formatted(before) == after
    assert formatted(after) == after


@pytest.mark.parametrize("name", ["cf", "linalg", "scf"])
def test_printed_ir_comes_back_from_any_indentation(run_padopt, name):
    paths = sorted((ROOT / "tests" / "roundtrip").glob(f"**/{name}*.mlir"))
    printed = "// -----\n".join(run_padopt("--split-input-file", path).out for path in paths)
    want = re.sub(r"(?<=\S)  +(?=[^/ ])", " ", re.sub(r" +\n", "\n", printed)).rstrip() + "\n"
    rng = random.Random(0)
    lines = [line and " " * rng.randrange(7) + line.lstrip() for line in want.split("\n")]
    assert len(lines) > 50
    assert formatted("\n".join(lines)) == want


def test_any_damage_leaves_the_tokens_and_a_stable_result():
    rng = random.Random(1)
    texts = [before.replace("·", " ") for before, _ in PAIRS.values()]
    for _ in range(1500):
        text = rng.choice(texts)
        for _ in range(3):
            at = rng.randrange(len(text) + 1)
            new = rng.choice([*' \t\n,=<>"^', "  ", "//", "{}", "()", "<>", ""])
            text = text[:at] + new + text[at + rng.randrange(2) :]
        once = formatted(text)
        assert "".join(once.split()) == "".join(text.split())
        assert formatted(once) == once, text


def test_snippets_keep_their_hosts_margin():
    page = (
        "> ```mlir\n> module {\n> my.a  1\n> }\n> ```\n\n- a  b·\n\n  ```mlir\n  ^b:\n  ...\n  ```"
    )
    want = page.replace("my.a  1", "  my.a 1").replace("...", "  ...")
    assert formatted(page.replace("·", " "), "a.md") == want.replace("·", " ")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "untidy.mlir").write_text(" my.a\n\n\n")
    (tmp_path / "tidy.mlir").write_text("my.a\n")
    (tmp_path / "page.md").write_text("```mlir\nmy.a  1\n```\n")
    return tmp_path


def test_check_then_write(folder, run_padopt):
    status, out, _ = run_padopt("format", "--check")
    assert status == 1
    assert out.splitlines() == [
        "Would reformat: untidy.mlir",
        "1 file would be reformatted, 1 file left unchanged.",
    ]
    assert run_padopt("format")[:2] == (0, "1 file reformatted, 1 file left unchanged.\n")
    assert (folder / "untidy.mlir").read_text() == "my.a\n"
    assert run_padopt("format", "--check").status == 0
    assert "page.md" in run_padopt("format", "--check", "--docs").out


@pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")
def test_the_diff_applies(folder, run_padopt):
    status, out, _ = run_padopt("format", "--diff")
    subprocess.run(["patch", "-p0"], input=out, text=True, check=True)
    assert (status, (folder / "untidy.mlir").read_text()) == (1, "my.a\n")


def test_standard_input_always_comes_back(folder, run_padopt):
    assert run_padopt("format", "-", stdin=" my.é") == (0, "my.é\n", "")
    (folder / "padopt.toml").write_text('exclude = ["untidy.mlir"]')
    assert run_padopt("format", "--check").status == 0
    excluded = ["--force-exclude", "--stdin-filename=untidy.mlir"]
    assert run_padopt("format", "-", *excluded, stdin=" my.a").out == " my.a"


def test_an_unbalanced_part_is_named_and_the_others_are_formatted(run_padopt):
    status, out, err = run_padopt("format", "-", stdin=" a.b\n// -----\n a.c {\n// -----\n a.d\n")
    assert (status, out) == (0, "a.b\n// -----\n a.c {\n// -----\na.d\n")
    assert err == "<stdin>:3:6: warning: this part is left as it is: this '{' is never closed\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_the_encoding_stays(folder, run_padopt, encoding):
    (folder / "a.mlir").write_bytes(" my.a // à\r\n".encode(encoding))
    run_padopt("format", "a.mlir")
    assert (folder / "a.mlir").read_bytes() == "my.a // à\r\n".encode(encoding)


def test_what_cannot_be_read_is_an_error_and_stays(folder, run_padopt):
    (folder / "a.mlir").write_bytes(b" my.a \0 long enough")
    status, _, err = run_padopt("format", "a.mlir", "missing.mlir", "untidy.mlir")
    assert status == 2
    assert "a.mlir: error: cannot read this: it holds NUL bytes" in err
    assert (folder / "untidy.mlir").read_text() == "my.a\n"


def test_a_commands_flags_in_a_snippet_stay():
    page = "```mlir\n// RUN: my-opt \\\n      --passes=a,b\n{}\n```\n".format
    assert formatted(page("  %0=my.op"), "a.md") == page("%0 = my.op")


@pytest.mark.parametrize(
    ("head", "is_left_alone"),
    [
        ("RUN: opt %s | FileCheck %s\n// CHECK: {{.*}}:[[@LINE+1]]:3", True),
        ("RUN: opt %s | FileCheck %s\n// CHECK: a.mlir:3:[[#COLUMN]]", True),
        ("RUN: opt %s --verify-diagnostics\n// expected-error {{first used at 3:14}}", True),
        ("RUN: opt %s --mlir-print-debuginfo | diff - %S/wanted", True),
        ("RUN: not opt %s 2>&1 | FileCheck %s", True),
        ("RUN: not opt %s &> %t\n// RUN: FileCheck %s < %t", True),
        ("RUN: not opt %s |& FileCheck %s", True),
        ("RUN: opt %s | FileCheck %s --check-prefix=at\n// at: :4:11", True),
        ("RUN: opt %s | FileCheck %s\n// CHECK: {{.*}}:11)", True),
        ("RUN: opt %s | FileCheck %s -DAT=4:11", True),
        ("RUN: opt %s | grep ':3:11'", True),
        ("RUN: opt %s --generate-runtime-verification | diff - %S/wanted", True),
        ("RUN: sort %s | FileCheck %s", True),
        ("RUN: %python %S/compare.py %s", True),
        ("RUN: opt %s | %python %S/compare.py", True),
        ("RUN: opt %s | FileCheck %s -DSIZE=4 --check-prefixes=A,B", False),
        ("RUN: cat %s | sed 's/1,2/3/' | opt", True),
        ("RUN: FileCheck %s < %s", True),
        ("RUN: opt %s | FileCheck %s\n// CHECK: %[[R:.+]]:2 = a\n// CHECK: %{{.*}}:3", False),
        ("RUN: opt %s | FileCheck %s\n// CHECK: slice %a [0:8:2, 1:2] <i8:f32, 2.0:15>", False),
        ("RUN: cat %s | opt | sed 's/a/b/' | FileCheck %s", False),
        ("RUN: opt %s 2>&1 | FileCheck %s\n// CHECK: 1,2", True),
        ("RUN: opt %s @%S/flags | FileCheck %s", True),
        ("RUN: opt %s | FileCheck %S/checks.txt", True),
        ("RUN: mlir-query %s -c match | FileCheck %s", True),
        ("RUN: cp %s %t\n// RUN: grep 1,2 %t", True),
        ("RUN: cat %s > %t\n// RUN: FileCheck %s --input-file %t", True),
        ("RUN: cd %S && grep 1,2 a.mlir", True),
        ("RUN: split-file %s %t; cd %t; opt a.mlir | diff - b.mlir", True),
        ("RUN: cp %s %t\n// RUN: opt %t | FileCheck %s", False),
        ("RUN: opt %s -o %t\n// RUN: FileCheck %s < %t\n// RUN: grep a %t", False),
    ],
)
def test_a_test_that_may_see_its_own_layout_is_left_alone(head, is_left_alone):
    text = f"// {head}\n  my.op 1,2\n"
    assert (formatted(text) == text) == is_left_alone


@pytest.mark.parametrize(
    ("script", "is_left_alone"),
    [
        ('opt %s | diff - "%S/../Inputs/the data.mlir"', True),
        ("opt %s | diff - %{S:real}/../Inputs/the*", True),
        ("cd %S/../Inputs && grep 1,2 *.mlir", True),
        ("cp -r %S/../Inputs %t && grep -r 1,2 %t", True),
        ("opt '--load=library=%p/../Inputs/the data.mlir' --mlir-print-debuginfo", True),
        ("opt '%S/../Inputs/the data.mlir' | FileCheck %s", False),
        ("opt -I %S/.. %s 2>&1 | FileCheck %s", False),
    ],
)
def test_so_is_a_file_that_a_test_of_its_suite_may_see(tmp_path, run_padopt, script, is_left_alone):
    data, test = tmp_path / "Inputs" / "the data.mlir", tmp_path / "passes" / "a.mlir"
    for path, text in (data, "my.op 1,2\n"), (test, f"// RUN: {script}\n"):
        path.parent.mkdir()
        path.write_text(text)
    (tmp_path / "lit.cfg.py").touch()
    run_padopt("format", "--no-cache", data)
    assert data.read_text() == ("my.op 1,2\n" if is_left_alone else "my.op 1, 2\n")


def test_nesting_has_the_parsers_limit():
    def skipped(depth):
        return format_source(
            Source("a.mlir", "my.op {\n" * depth + "my.end\n" + "}\n" * depth)
        ).skipped

    assert skipped(200) == []
    assert "deeper than the limit of 200" in skipped(202)[0].message


def test_edits_around_weights_land_in_their_places():
    weights = [f'dense<"0x{"AB" * 9000}">', f"dense<[{'1,' * 9000}1]>"]
    line = " %c=my.const {}  : i8,i8 \n".format
    wanted = "".join(f"%c = my.const {each} : i8, i8\n" for each in weights)
    assert formatted("".join(map(line, weights))) == wanted


def test_a_learned_op_keeps_its_own_spacing(tmp_path):
    heat = {"format": "`to` `` `=` `` `high` `by` `=` `gas` attr-dict"}
    pack = tmp_path / "pack.json"
    pack.write_text(json.dumps({"padopt-dialects": 1, "dialects": {"my": {"ops": {"heat": heat}}}}))
    assert padopt.format("my.heat to=high by=gas", dialects=pack) == "my.heat to=high by = gas\n"
