"""`padopt learn`, on stored output of tblgen, and with the real one where it is installed."""

import json
import shutil
from pathlib import Path

import pytest
from harness import lit_files
from harness.tablegen import needs_tblgen

import padopt
from padopt.learn import cpp
from padopt.learn.catalogue import Catalogue
from padopt.learn.predicates import Translator
from padopt.learn.sources import Sources

PACK = Path("padopt-dialects.json")
MLIR = Path("/usr/lib/llvm-22/include")


def test_it_ends_with_a_row_for_each_dialect(learn):
    run = learn()
    assert (run.status, run.err) == (0, "")
    assert run.out.splitlines()[1].split() == ["loom", "11", "10", "0", "1", "1"]


def test_a_pack_is_the_same_in_any_folder_and_holds_no_path(learn, pack, tmp_path):
    learn()
    assert PACK.read_bytes() == pack.read_bytes()
    assert str(tmp_path) not in PACK.read_text()
    assert PACK.read_text().startswith('{\n "padopt-dialects": 2,\n')


def test_check_tells_stale_from_reformatted(learn):
    assert learn("--check").status == 1 and not PACK.exists()
    learn()
    contents = json.loads(PACK.read_text())
    PACK.write_text(json.dumps(contents, indent=4), newline="\r\n")
    assert learn("--check").status == 0
    del contents["dialects"]["loom"]["ops"]["spin"]
    PACK.write_text(json.dumps(contents))
    run = learn("--check")
    assert run.status == 1 and "stale" in run.err
    PACK.write_text('{"padopt-dialects": 3}')
    assert "from a newer padopt" in learn("--check").err


def test_a_failed_file_is_named_and_leaves_its_dialect_open(learn, run_padopt):
    Path("BrokenPart.td").write_text('include "mlir/IR/OpBase.td"\n')
    Path("BrokenOps.td").write_text('include "Loom.td"\ninclude "BrokenPart.td"\n')
    run = learn()
    assert run.status == 1 and PACK.exists()
    assert "BrokenOps.td:3:1: error: no such class" in run.err and "BrokenPart" not in run.err
    assert run_padopt("lint", "--dialects", PACK, "-", stdin="loom.unheard_of 1\n").status == 0


def test_what_is_missing_is_named(learn, run_padopt, monkeypatch):
    Path("empty").mkdir()
    assert "there is no .td file" in learn("empty").err
    shutil.rmtree("third_party")
    run = learn()
    assert run.status == 2 and "MLIR's own .td files are missing" in run.err
    monkeypatch.setenv("PATH", "")
    assert "llvm-tblgen is not on PATH" in run_padopt("learn").err
    assert not PACK.exists()


@pytest.mark.parametrize(
    "text", ['{"name": "app"}', 'A pack starts so:\n{"padopt-dialects": 2}', "def A;"]
)
def test_only_a_pack_is_overwritten(learn, text):
    Path("other").write_text(text)
    run = learn("-o", "other")
    assert run.status == 2 and "'other' is not a pack" in run.err
    assert Path("other").read_text() == text


def test_a_pack_with_a_merge_conflict_is_overwritten(learn, pack):
    PACK.write_text(f"<<<<<<< ours\n{pack.read_text()}=======\n>>>>>>> theirs\n")
    assert learn().status == 0 and PACK.read_bytes() == pack.read_bytes()


def test_a_newer_padopts_pack_stays(learn):
    PACK.write_text(text := '{"padopt-dialects": 3, "dialects": []}')
    run = learn()
    assert run.status == 2 and "from a newer padopt" in run.err and "delete the pack" in run.err
    assert PACK.read_text() == text


def test_a_dash_names_no_file(learn):
    assert learn("-o", "-").status == 2 and not Path("-").exists()


def test_flang_is_learned_only_where_llvm_is_the_project(tmp_path):
    llvm = tmp_path.resolve() / "llvm-project"
    base, flang = llvm / "mlir/include/mlir/IR/OpBase.td", llvm / "flang/Ops.td"
    for path in (base, flang, llvm / ".git/HEAD"):
        path.parent.mkdir(parents=True)
        path.touch()
    assert Sources([tmp_path], [], tmp_path).own == [base]
    assert Sources([llvm], [], tmp_path).own == [flang, base]
    assert llvm / "mlir/include" in Sources([flang], [], tmp_path).folders_for(flang)


@pytest.mark.parametrize(
    ("code", "expression"),
    [
        ("$_self.isSignlessInteger(8)", ["==", ["self"], ["type", "i8"]]),
        ("::llvm::cast<::mlir::ShapedType>($_self).getRank() > 0", [">", ["rank", ["self"]], 0]),
        ("$_self.isF32() || mine($_self)", ["or", ["==", ["self"], ["type", "f32"]], None]),
        ("[](Type t) { return t.isIndex(); }($_self)", ["==", ["self"], ["type", "index"]]),
        ("::llvm::isa<::my::IntegerType>($_self)", None),
        ("cast<MyType>($_self).getRank() == 1", None),
        ("if (x) { return; }", None),
    ],
)
def test_predicates(code, expression):
    assert Translator(Catalogue(), "my").code(code) == expression


def test_deep_cpp_is_unknown():
    assert cpp.parse("(" * 500 + "1" + ")" * 500) is None


@needs_tblgen
def test_the_real_tblgen_gives_the_stored_answer(run_padopt, pack):
    source = Path(__file__).parent / "Inputs" / "Loom.td"
    flags = ["--no-upstream", "--tblgen", "llvm-tblgen-22", "--check", "-o", pack]
    assert run_padopt("learn", source, *flags).status == 0


@needs_tblgen
def test_mlirs_own_files_change_nothing_for_built_in_ops(run_padopt, tmp_path):
    dialects = ["Arith", "MemRef", "SCF", "Tensor"]
    folders = [MLIR / "mlir/Dialect" / name / "IR" for name in dialects]
    own = tmp_path / "own.json"
    assert run_padopt("learn", *folders, "--tblgen", "llvm-tblgen-22", "-o", own).status == 0
    names = {name.lower() for name in dialects}
    files = [f for f in lit_files("roundtrip") + lit_files("invalid") if f.stem in names]
    assert len(files) > 5
    for path in files:
        flags = [path, "--split-input-file", "--allow-unregistered-dialect"]
        assert run_padopt(*flags, "--dialects", own) == run_padopt(*flags), path
    empty = next(
        padopt.parse("%0 = tensor.empty() : tensor<f32>", dialects=own).walk("tensor.empty")
    )
    assert empty.is_understood
