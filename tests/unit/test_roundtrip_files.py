"""Whole-output properties of every file in tests/roundtrip, beyond what its CHECK lines see."""

import subprocess

import pytest
from harness import ORACLE, deliberate_difference, lit_files, reading_flags, short_name

FILES = lit_files("roundtrip")
SHARED_WITH_ORACLE = [path for path in FILES if not deliberate_difference(path)]
FORMS = [pytest.param([], id="custom"), pytest.param(["--mlir-print-op-generic"], id="generic")]


@pytest.mark.oracle
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("path", SHARED_WITH_ORACLE, ids=short_name)
def test_output_is_mlir_opts_byte_for_byte(run_padopt, path, form):
    arguments = [path, "--split-input-file", *reading_flags(path), *form]
    theirs = subprocess.run([ORACLE, *arguments], capture_output=True)
    ours = run_padopt(*arguments)
    assert ours.out == theirs.stdout.decode(errors="replace")
    assert ours.status == theirs.returncode


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("path", FILES, ids=short_name)
def test_output_reads_back_and_prints_the_same(run_padopt, path, form):
    """The generic form spells out all of the IR, so there the same text is the same IR."""
    flags = ["--split-input-file", *reading_flags(path), *form]
    first = run_padopt(path, *flags)
    assert first.status == 0, first.err
    second = run_padopt(*flags, stdin=first.out)
    assert second.status == 0, second.err
    assert second.out == first.out
