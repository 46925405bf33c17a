import shutil
import sys
from pathlib import Path

import pytest
from harness.tablegen import KILN, PACK

from padopt.cli import main

INPUTS = Path(__file__).parent / "Inputs"


def make_project(root):
    """The Loom dialect, a vendored MLIR with no content, and a tblgen that has its answer ready."""
    (root / ".git").mkdir()
    shutil.copy(INPUTS / "Loom.td", root)
    base = root / "third_party/llvm-project/mlir/include/mlir/IR/OpBase.td"
    base.parent.mkdir(parents=True)
    base.touch()
    tblgen = root / "stored-tblgen"
    tblgen.write_text(
        f"#!{sys.executable}\n"
        "import sys\n"
        "if 'Broken' in sys.argv[-1] or 'root.td' in sys.argv[-1]:\n"
        "    sys.exit(f'{sys.argv[-1]}:3:1: error: no such class')\n"
        f"print(open({str(INPUTS / 'Loom.tblgen.json')!r}).read())\n"
    )
    tblgen.chmod(0o755)
    return tblgen


@pytest.fixture
def learn(tmp_path, monkeypatch, run_padopt):
    """Runs `padopt learn` in a new project, which is the current folder."""
    tblgen = make_project(tmp_path)
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: run_padopt("learn", "--tblgen", tblgen, *arguments)


@pytest.fixture(scope="session")
def pack(tmp_path_factory):
    root = tmp_path_factory.mktemp("loom")
    path = root / "pack.json"
    assert main(["learn", str(root), "--tblgen", str(make_project(root)), "-o", str(path)]) == 0
    return path


@pytest.fixture
def learn_from(tmp_path, monkeypatch, run_padopt):
    """Takes the text of one file, or a project's files by name. Returns the warnings."""
    monkeypatch.chdir(tmp_path)

    def learn(files, *flags, status=0):
        for name, text in (files if isinstance(files, dict) else {"K.td": KILN + files}).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        run = run_padopt("learn", "--tblgen", "llvm-tblgen-22", *flags)
        assert run.status == status, run.err
        return run.err

    return learn


@pytest.fixture
def round_trip(run_padopt):
    flags = ["--dialects", PACK, "--allow-unregistered-dialect", "-"]
    return lambda text, *more: run_padopt(*flags, *more, stdin=text)
