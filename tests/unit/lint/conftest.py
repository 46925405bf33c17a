import json

import pytest


class Project:
    """A scratch repository, which is the current folder, and `padopt lint` run in it."""

    WRONG = "func.func @f(%x: f32) { %0 = arith.addi %x, %x : f32 return }\n"
    OLD = "func.func @g(%x: i32) { %0 = addi %x, %x : i32 return }\n"

    def __init__(self, root, run_padopt):
        self.root = root
        self._run_padopt = run_padopt

    def write(self, name, content=WRONG):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def lint(self, *arguments, stdin=""):
        return self._run_padopt("lint", *arguments, stdin=stdin)

    def findings(self, *arguments):
        return json.loads(self.lint("--output-format=json", *arguments).out)

    def paths(self, *arguments):
        return [finding["path"] for finding in self.findings(*arguments)]

    def rules(self, *arguments):
        return [(finding["line"], finding["rule"]) for finding in self.findings(*arguments)]


@pytest.fixture
def project(tmp_path, monkeypatch, run_padopt):
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("PADOPT_TRACEBACK", raising=False)
    return Project(tmp_path, run_padopt)
