import json
import os
import shutil
import subprocess

import pytest


class Project:
    """A scratch project, which is the current folder, and `padopt lint` run in it."""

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
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("PADOPT_TRACEBACK", raising=False)
    return Project(tmp_path, run_padopt)


@pytest.fixture
def git(project, monkeypatch):
    """Makes the project a repository, and runs git with none of this machine's settings."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")

    def run(*arguments):
        settings = ["user.name=test", "user.email=test@example.com", "protocol.file.allow=always"]
        flags = [flag for setting in settings for flag in ("-c", setting)]
        subprocess.run(["git", *flags, *map(str, arguments)], check=True, capture_output=True)

    run("init")
    return run
