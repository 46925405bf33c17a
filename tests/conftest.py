"""Makes each lit file a test, and a second one against mlir-opt where that applies."""

import io
import os
import sys
from typing import NamedTuple

import lit.Test
import pytest
from harness import (
    HAS_ORACLE,
    ORACLE,
    ORACLE_FOLDERS,
    TESTS,
    is_for_mlir_opt,
    is_lit_file,
    short_name,
)
from harness.lit_runner import run_lit_file

from padopt.cli import main
from padopt.dialects import built_in_registry

# Off but where a test turns it on, so that no test leaves a cache or sees another's.
os.environ["PADOPT_NO_CACHE"] = "1"


def pytest_collect_file(file_path, parent):
    if is_lit_file(file_path):
        return LitFile.from_parent(parent, path=file_path)


def pytest_runtest_setup(item):
    if item.get_closest_marker("oracle") and not HAS_ORACLE:
        pytest.skip(f"{ORACLE} is not installed")


class LitFile(pytest.File):
    def collect(self):
        yield LitItem.from_parent(self, name="padopt", tool=None)
        folder = self.path.relative_to(TESTS).parts[0]
        if folder in ORACLE_FOLDERS and is_for_mlir_opt(self.path):
            item = LitItem.from_parent(self, name=ORACLE, tool=ORACLE)
            item.add_marker("oracle")
            yield item


class LitItem(pytest.Item):
    def __init__(self, *, tool, **details):
        super().__init__(**details)
        self.tool = tool

    def runtest(self):
        result = run_lit_file(self.path, self.tool)
        if result.code is lit.Test.UNSUPPORTED:
            pytest.skip(result.output)
        if result.code.isFailure:
            pytest.fail(f"{result.code.name}\n{result.output}", pytrace=False)

    def reportinfo(self):
        return self.path, 0, f"{short_name(self.path)} with {self.name}"


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run_padopt(capsys, monkeypatch):
    """Runs the command in this process: `run_padopt("--flag", path, stdin="...")`."""

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([str(argument) for argument in arguments])
        return Run(status, *capsys.readouterr())

    return run


@pytest.fixture
def add_op(monkeypatch):
    """Adds a row to a built-in dialect, for one test."""
    registry = built_in_registry()
    monkeypatch.setattr(registry, "_ops", {})

    def add(row):
        dialect = registry.dialect(row.name.partition(".")[0])
        monkeypatch.setattr(dialect, "ops", {**dialect.ops, row.name: row})

    return add
