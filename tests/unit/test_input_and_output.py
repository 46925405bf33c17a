"""Files as people and other systems save them, `-o`, and how source lines are shown."""

import errno
import os
import stat
import subprocess
import sys

import pytest
from harness import ROOT

from padopt.text.files import write_atomically

CLEAN = "// café\n" + (ROOT / "examples" / "pad.mlir").read_text()
BAD = "%0 = arith.negf %x : f32"
UNDECLARED = "error: use of undeclared SSA value name"

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: ("\ufeff" + text).encode("utf-16-le"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 and crlf": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "latin-1": lambda text: text.encode("latin-1"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
def test_a_variant_gives_the_clean_result(run_padopt, tmp_path, save):
    clean = run_padopt(stdin=CLEAN)
    assert clean.status == 0 and "tensor.pad %arg0 low[1, 2] high[2, %arg1]" in clean.out
    path = tmp_path / "variant.mlir"
    path.write_bytes(save(CLEAN))
    assert run_padopt(path) == run_padopt(stdin=save(CLEAN)) == clean
    assert run_padopt(stdin=save(f"// café\n{BAD}\n")).err.startswith(f"<stdin>:2:17: {UNDECLARED}")


def test_markers_and_annotations_work_with_crlf(run_padopt):
    text = f"module {{}}\r\n// -----\r\n{BAD} // expected-error {{{{undeclared}}}}\r\n"
    run = run_padopt("--split-input-file", "--verify-diagnostics", stdin=text)
    assert run == (0, "module {\n}\n\n// -----\n", "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"ML\xefR\x0dMLIR22\x00", "MLIR bytecode"),
        (b"\x7fELF\x02\x01\x00\x00", "binary data"),
        (CLEAN.encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        (CLEAN.encode("utf-16")[:-1], "not valid UTF-16"),
    ],
    ids=["bytecode", "binary", "unmarked", "cut short"],
)
def test_what_is_not_text_gets_one_line(run_padopt, data, cause):
    run = run_padopt(stdin=data)
    assert (run.status, run.out, run.err.count("\n")) == (1, "", 1)
    assert cause in run.err


def test_a_stray_nul_is_a_space_or_a_byte_of_its_string(run_padopt):
    text = b'"a.b"()\0{s = "x\0y"} : () -> () // \0 "\n'
    run = run_padopt("--allow-unregistered-dialect", stdin=text)
    assert run.out == 'module {\n  "a.b"() {s = "x\\00y"} : () -> ()\n}\n\n'


def test_what_is_not_a_file_gets_one_line(run_padopt, tmp_path):
    for path, cause in [
        (tmp_path, "Is a directory"),
        (tmp_path / "é", "No such file or directory"),
    ]:
        message = f"padopt: error: cannot open input file '{path}': {cause}\n"
        assert run_padopt(path) == (1, "", message)


def test_output_may_replace_the_input_through_a_link(run_padopt, tmp_path):
    file, link = tmp_path / "file.mlir", tmp_path / "link.mlir"
    file.write_text("module   {}")
    file.chmod(0o640)
    link.symlink_to(file)
    assert run_padopt(link, "-o", link) == (0, "", "")
    assert file.read_text() == "module {\n}\n\n"
    assert link.is_symlink() and stat.S_IMODE(file.stat().st_mode) == 0o640


@pytest.fixture(params=["-o", "lint --fix", "format"])
def rewrite(request, run_padopt, tmp_path):
    """A file, and one of the three ways to give it new content."""
    path = tmp_path / "a.mlir"
    path.write_text("func   private @f()\n" + "\n" * 50)

    def run():
        flags = ["-o", path] if request.param == "-o" else request.param.split()
        before = path.read_text()
        assert run_padopt(*flags, path).status == 0
        assert path.read_text() != before
        assert not list(tmp_path.glob(".*"))

    return path, run


def test_a_file_keeps_its_hard_links(rewrite):
    path, run = rewrite
    other = path.with_name("other")
    other.hardlink_to(path)
    run()
    assert other.samefile(path) and other.read_text() == path.read_text()


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a file away")
def test_a_file_keeps_its_owner(rewrite):
    path, run = rewrite
    os.chown(path, 1234, 5678)
    path.chmod(0o600)
    run()
    assert (path.stat().st_uid, path.stat().st_gid, path.stat().st_mode) == (1234, 5678, 0o100600)


def test_a_file_whose_owner_cannot_be_copied_is_overwritten(rewrite, monkeypatch):
    def refuse(*arguments):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    path, run = rewrite
    before = path.stat().st_ino
    monkeypatch.setattr(os, "chown", refuse, raising=False)
    run()
    assert path.stat().st_ino == before


def test_a_file_keeps_its_extended_attributes(rewrite):
    path, run = rewrite
    try:
        os.setxattr(path, "user.origin", b"export")
    except (AttributeError, OSError):
        pytest.skip("no extended attributes here")
    run()
    assert os.getxattr(path, "user.origin") == b"export"


def test_a_linked_file_that_cannot_grow_is_left_as_it_was(tmp_path):
    pytest.importorskip("resource")
    path = tmp_path / "a.mlir"
    path.write_text("module{}")
    (tmp_path / "other").hardlink_to(path)
    code = (
        "import resource, sys; from padopt.text.files import write_atomically;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20));"
        "write_atomically(sys.argv[1], [b'x' * 100])"
    )
    done = subprocess.run([sys.executable, "-Bc", code, path], cwd=ROOT, capture_output=True)
    assert b"File too large" in done.stderr
    assert path.read_text() == "module{}" and sorted(os.listdir(tmp_path)) == ["a.mlir", "other"]


def test_a_failed_run_leaves_the_output_alone(run_padopt, tmp_path):
    old = tmp_path / "old.mlir"
    old.write_text("old")
    for target in (old, tmp_path / "new.mlir"):
        run = run_padopt("--split-input-file", "-o", target, stdin=f"module {{}}\n// -----\n{BAD}")
        assert run.status == 1
    assert old.read_text() == "old" and os.listdir(tmp_path) == ["old.mlir"]


def test_an_interrupted_write_leaves_nothing(tmp_path):
    def blocks():
        yield b"half"
        raise KeyboardInterrupt

    old = tmp_path / "old.mlir"
    old.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        write_atomically(str(old), blocks())
    assert old.read_text() == "old" and os.listdir(tmp_path) == ["old.mlir"]


def test_an_output_that_cannot_be_written_gets_one_line(run_padopt, tmp_path):
    target = tmp_path / "missing" / "out.mlir"
    message = f"padopt: error: cannot open output file '{target}': No such file or directory\n"
    assert run_padopt("-o", target) == (1, "", message)


def test_a_pipe_is_written_to_and_not_replaced(run_padopt, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reading = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    assert run_padopt("-o", pipe).status == 0
    assert os.read(reading, 100) == b"module {\n}\n\n" and pipe.is_fifo()
    os.close(reading)


def test_long_output_arrives_whole(run_padopt):
    text = "".join(
        f'module attributes {{a.b = "{"x" * n}"}} {{\n  }}\n' for n in (200_000, 600_000)
    )
    assert run_padopt(stdin=text).out.split() == ["module", "{", *text.split(), "}"]


@pytest.mark.parametrize(
    ("line", "shown", "indent"),
    [
        (BAD, BAD, 16),
        ("\t" + BAD, " " * 8 + BAD, 24),
        (BAD + " // \x1b[2J\x07\u202e\x9b", BAD + r" // \x1b[2J\x07\u202e\x9b", 16),
        ('module @"é漢" {} ' + BAD, 'module @"é漢" {} ' + BAD, 33),
        (" " * 900 + BAD + " " * 900, "..." + " " * 104 + BAD + " " * 112 + "...", 123),
    ],
    ids=["plain", "tab", "control characters", "wide characters", "long"],
)
def test_the_caret_is_under_the_fault(run_padopt, line, shown, indent):
    column = line.encode().index(b"%x") + 1
    expected = f"<stdin>:1:{column}: {UNDECLARED}\n{shown}\n{' ' * indent}^\n"
    assert run_padopt(stdin=line + "\r\n").err == expected
