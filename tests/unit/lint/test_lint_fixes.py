import codecs
import os
import shutil
import subprocess
import sys

import pytest

from padopt.linter import runner, workers

OLD = """\
// addi, naïvely: linalg.pad_tensor
func @f(%t: tensor<4xi32>, %o: tensor<6xi32>, %v: i32) {
\t%sum   = "std.addi"(%v, %v) : (i32, i32) -> i32  // addi
  %p = linalg.pad_tensor %t low[1] high[1] into %o {
  ^bb0(%i: index):
    %big = maxsi %sum, %v : i32
    linalg.yield %big : i32
  } : tensor<4xi32> to tensor<6xi32>
  return
}"""
NEW = """\
// addi, naïvely: linalg.pad_tensor
func.func @f(%t: tensor<4xi32>, %o: tensor<6xi32>, %v: i32) {
\t%sum   = "arith.addi"(%v, %v) : (i32, i32) -> i32  // addi
  %p = tensor.pad %t low[1] high[1] {
  ^bb0(%i: index):
    %big = arith.maxsi %sum, %v : i32
    tensor.yield %big : i32
  } : tensor<4xi32> to tensor<6xi32>
  return
}"""

ENCODINGS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
}


@pytest.mark.parametrize("encode", ENCODINGS.values(), ids=ENCODINGS)
def test_only_the_names_change(project, encode):
    path = project.write("a.mlir", encode(OLD))
    run = project.lint("--fix")
    assert (run.status, run.out.splitlines()[0]) == (0, "Fixed 4 ops. Checked 1 file: no findings.")
    assert path.read_bytes() == encode(NEW)


def test_a_second_run_leaves_the_file_alone(project):
    path = project.write("a.mlir", OLD)
    path.chmod(0o640)
    project.lint("--fix")
    first = path.stat()
    assert project.lint("--fix").out.startswith("Checked 1 file: no findings.\n")
    assert (path.stat().st_ino, path.stat().st_mode & 0o777) == (first.st_ino, 0o640)


def test_the_fix_is_the_rewrite(project, run_padopt):
    for flags in ([], ["--mlir-print-op-generic"]):
        path = project.write("a.mlir", run_padopt(*flags, stdin=OLD.replace(" into %o", "")).out)
        wanted = run_padopt("--upgrade-legacy", path).out
        project.lint("--fix")
        assert run_padopt(path).out == wanted and "tensor.pad" in wanted


def test_a_generic_op_with_old_attributes_keeps_its_name(project):
    old = '"func"() ({}) {sym_name = "f", sym_visibility = "private", type = () -> ()} : () -> ()\n'
    path = project.write("a.mlir", old)
    assert "legacy-syntax" in project.lint("--fix").out
    assert path.read_text() == old


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.md", "Use addi.\n\n> ```mlir\n> %x = ... : i8\n> %y = NAME %x, %x : i8\n> ```\n"),
        ("a.rst", "addi\n\n.. code-block:: mlir\n\n   %y = NAME %x, %x : i8\n"),
        ("a.td", "def addi { let d = [{\n  ```mlir\n  %y = NAME %x, %x : i8\n  ```\n}]; }\n"),
    ],
)
def test_snippets_are_fixed_and_prose_is_not(project, name, layout):
    path = project.write(name, layout.replace("NAME", "addi"))
    assert project.lint("--fix").status == 0
    assert path.read_text() == layout.replace("NAME", "arith.addi")


@pytest.mark.parametrize(
    "line",
    [
        "%0 = linalg.init_tensor [4] : tensor<4xf32>",
        "%0 = memref.tensor_load %m : memref<4xf32>",
        "%0 = addi %a, %a : f32",
        "%0 = addi %a, %a : i32 // padopt: ignore[legacy-syntax]",
        "%0 = linalg.pad_tensor %t low[1] high[1] into\n%o {"
        " ^bb0(%i: index): linalg.yield %v : i8 } : tensor<?xi8> to tensor<?xi8>",
    ],
)
def test_what_a_new_name_would_not_mend_or_is_silenced_stays(project, line):
    path = project.write("a.mlir", line)
    project.lint("--fix", "--fragments")
    assert path.read_text() == line


def test_a_moved_op_is_fixed_if_its_syntax_still_fits(project):
    path = project.write("a.mlir", "%0 = std.load %m[%i] : memref<4xf32>")
    project.lint("--fix", "--fragments")
    assert path.read_text() == "%0 = memref.load %m[%i] : memref<4xf32>"


def test_an_ignored_rule_fixes_nothing(project):
    path = project.write("a.mlir", OLD)
    project.lint("--fix", "--ignore=legacy-syntax")
    assert path.read_text("utf-8") == OLD


def test_what_is_left_is_reported_where_it_now_stands(project):
    project.write("a.mlir", project.WRONG.replace("func.func", "func"))
    (finding,) = project.findings("--fix")
    assert (finding["rule"], finding["column"]) == ("verifier", project.WRONG.index("arith") + 1)


def test_standard_input_is_filtered(project):
    for text in (OLD, NEW):
        run = project.lint("--fix", "-", stdin=text)
        assert (run.status, run.out) == (0, NEW) and "no findings" in run.err


def test_a_file_that_cannot_be_written_is_an_error(project, monkeypatch):
    def refuse(path, blocks):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(runner, "write_atomically", refuse)
    project.write("a.mlir", project.OLD)
    run = project.lint("--fix")
    assert run.status == 2 and "cannot write 'a.mlir': Permission denied" in run.err
    assert "1 warning" in run.out and "Fixed" not in run.out


def test_diff_changes_nothing(project):
    path = project.write("a.mlir", project.OLD)
    run = project.lint("--diff")
    fixed = project.OLD.replace("addi", "arith.addi")
    assert run.out == f"--- a.mlir\n+++ a.mlir\n@@ -1,1 +1,1 @@\n-{project.OLD}+{fixed}"
    assert (run.status, run.err) == (1, "Would fix 1 op in 1 file.\n")
    assert path.read_text() == project.OLD
    path.write_text(fixed)
    assert project.lint("--diff") == (0, "", "Nothing to fix in 1 file.\n")


@pytest.mark.skipif(not shutil.which("patch") or os.name == "nt", reason="needs patch")
def test_patch_applies_the_diff(project):
    gap = "\n" * 9 + "// -----\n"
    path = project.write("docs/a.mlir", OLD + gap + OLD)
    subprocess.run(["patch", "-p0"], input=project.lint("--diff").out.encode(), check=True)
    assert path.read_text("utf-8") == NEW + gap + NEW


@pytest.mark.skipif(not shutil.which("patch") or os.name == "nt", reason="needs patch")
@pytest.mark.parametrize("command", ["lint", "format"])
def test_patch_applies_the_diff_of_any_name_and_content(project, run_padopt, command):
    names = ["a b", " a", "é", 'q"\\', "tab\t", "line\n", "\x1b[2J", "\u202e", "dir x/b"]
    contents = {f"{name}.mlir": OLD.encode() for name in names}
    contents |= {f"{name}.mlir": ENCODINGS[name](OLD) for name in ("bom", "crlf", "cr")}
    contents["bom first.mlir"] = (" " + project.OLD).encode("utf-8-sig")
    contents["linked.txt"] = OLD.encode()
    paths = [project.write(name, data) for name, data in contents.items()]
    os.symlink("linked.txt", "link.mlir")

    run = run_padopt(command, "--diff", project.root)
    assert "\x1b" not in run.out and "\u202e" not in run.out and "warning" not in run.err
    subprocess.run(["patch", "-p0", "--batch"], input=run.out.encode(), check=True)
    patched = [path.read_bytes() for path in paths]
    for name, data in contents.items():
        project.write(name, data)
    run_padopt(command, *["--fix"] * (command == "lint"))
    assert patched == [path.read_bytes() for path in paths]
    assert not set(patched) & set(contents.values())


@pytest.mark.parametrize("command", ["lint", "format"])
def test_a_diff_that_patch_cannot_apply_says_so(project, run_padopt, monkeypatch, command):
    project.write("in/wide.mlir", OLD.encode("utf-16"))
    project.write("out.mlir", OLD)
    monkeypatch.chdir("in")
    run = run_padopt(command, "--diff", "wide.mlir", "../out.mlir")
    assert "--- wide.mlir\n" in run.out and "--- ../out.mlir\n" in run.out
    warning = "warning: patch can't apply the diff of this file, as it is"
    assert f"wide.mlir: {warning} UTF-16\n" in run.err
    assert f"../out.mlir: {warning} outside the current folder\n" in run.err


def test_nul_bytes_stay(project):
    before = f'// \0\nmodule attributes {{a.b = "\0x\\00\0"}} {{\0}} {project.OLD}// "\0"\n'
    path = project.write("a.mlir", before)
    after = before.replace("addi", "arith.addi")
    assert f"+{after.splitlines()[1]}\n" in project.lint("--diff").out
    assert project.lint("--fix").status == 0
    assert path.read_bytes() == after.encode()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file is overwritten in place")
def test_an_interrupted_parallel_fix_leaves_whole_files_and_no_others(project, monkeypatch):
    """Workers are killed on Ctrl-C, so only the parent, which can clean up, may write."""
    names = [project.write(f"{number:03}.mlir", project.OLD).name for number in range(300)]
    replace, replaced = os.replace, []

    def interrupt_the_tenth(temporary, target):
        if len(replaced) == 9:
            raise KeyboardInterrupt
        replaced.append(target)
        replace(temporary, target)

    monkeypatch.setattr(workers, "usable_cores", lambda: 2)
    monkeypatch.setattr(os, "replace", interrupt_the_tenth)
    assert project.lint("--fix").status == 130
    assert sorted(os.listdir()) == names and len(replaced) == 9
    fixed = project.OLD.replace("addi", "arith.addi")
    for name in names:
        assert (project.root / name).read_text() == (fixed if name in replaced else project.OLD)


def test_a_file_that_another_test_reads_stays_as_that_test_needs_it(project, run_padopt):
    project.write("a.test", "RUN: old-opt %S/Inputs/in.mlir\n")
    project.write("b.test", "RUN: generate | diff - %S/Inputs/out.mlir\n")
    source = project.write("Inputs/in.mlir", "  " + project.OLD)
    wanted = project.write("Inputs/out.mlir", "module {\n}\n\n")
    assert "1 unsafe fix" in project.lint("--fix", "Inputs").out
    assert run_padopt("format", "Inputs").out == "1 file reformatted, 1 file left unchanged.\n"
    assert (source.read_text(), wanted.read_text()) == (project.OLD, "module {\n}\n\n")
