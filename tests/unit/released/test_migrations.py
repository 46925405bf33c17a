"""What an earlier release printed and today's would refuse opens whole, by the manual's steps."""

from pathlib import Path

import pytest

import padopt

STORED = Path(__file__).parent / "Inputs" / "other-versions.mlir"  # printed by 0.1.0
NAMES = ["vector", "stablehlo", "quant"]


def test_other_versions_of_dialects_that_are_built_in_since(run_padopt):
    assert run_padopt(STORED, "--allow-unregistered-dialect").status == 1
    run = run_padopt(STORED, "--unregister-dialects", ",".join(NAMES))
    assert (run.status, run.out) == (0, STORED.read_text())
    document = padopt.parse_file(STORED, unregister_dialects=NAMES)
    assert document.to_text() + "\n" == STORED.read_text()


def test_a_dialect_that_others_need_stays(run_padopt):
    run = run_padopt(STORED, "--unregister-dialects=arith")
    assert run.status == 1 and "'arith' can't be unregistered" in run.err
    with pytest.raises(ValueError, match="'arith' can't be unregistered"):
        padopt.parse("", unregister_dialects="arith")
