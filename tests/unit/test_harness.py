"""The harness must fail when a test is wrong."""

import subprocess
import sys

import pytest
from harness import ORACLE, TESTS
from harness.lit_runner import run_lit_file

PRINTS = "// RUN: padopt %s | FileCheck %s\nmodule @name {}\n"
REJECTS = "// RUN: padopt %s --verify-diagnostics\n%0 = arith.addi %a, %a : i32"
TOOLS = [None, pytest.param(ORACLE, marks=pytest.mark.oracle)]


@pytest.fixture
def verdict(tmp_path):
    def run(text, tool=None):
        path = tmp_path / "roundtrip" / "case.mlir"
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return run_lit_file(path, tool, root=tmp_path).code.name

    return run


@pytest.mark.parametrize("tool", TOOLS)
def test_a_wrong_check_fails(verdict, tool):
    assert verdict(PRINTS + "// CHECK: module @name\n", tool) == "PASS"
    assert verdict(PRINTS + "// CHECK: module @other\n", tool) == "FAIL"


@pytest.mark.parametrize("tool", TOOLS)
def test_a_wrong_expectation_fails(verdict, tool):
    assert verdict(REJECTS + " // expected-error {{undeclared SSA value}}\n", tool) == "PASS"
    assert verdict(REJECTS + " // expected-error {{another message}}\n", tool) == "FAIL"
    assert verdict(REJECTS + "\n// expected-error {{undeclared SSA value}}\n", tool) == "FAIL"


def test_a_failure_early_in_a_pipeline_fails(verdict):
    assert verdict("// RUN: padopt %s 2>&1 | FileCheck %s\n// CHECK: error\n)\n") == "FAIL"


def test_not_inverts_the_status(verdict):
    assert verdict("// RUN: not padopt %s 2>&1 | FileCheck %s\n// CHECK: error\n)\n") == "PASS"
    assert verdict("// RUN: not padopt %s\n") == "FAIL"


def test_a_file_without_a_run_line_is_no_pass(verdict):
    assert verdict("module {}\n") == "UNRESOLVED"


def test_a_deliberate_difference_skips_only_the_oracle(verdict):
    text = "// DIFFERS: a reason\n" + PRINTS + "// CHECK: module @other\n"
    assert verdict(text, ORACLE) == "UNSUPPORTED"
    assert verdict(text) == "FAIL"


def test_lit_runs_the_same_files():
    command = [sys.executable, "-c", "from lit.main import main; main()", "-a", TESTS / "cli"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "PASS: padopt :: cli/split-input.mlir" in run.stdout
