"""Whole-output properties of every file in tests/roundtrip, beyond what its CHECK lines see."""

import subprocess

import pytest
from harness import ORACLE, is_for_mlir_opt, lit_files, reading_flags, short_name

FILES = lit_files("roundtrip")
SHARED_WITH_ORACLE = [path for path in FILES if is_for_mlir_opt(path)]
GENERIC = "--mlir-print-op-generic"
# What the custom form leaves out, as in mlir-opt.
LOSSY_CUSTOM_FORM = [
    "roundtrip/affine-differs.mlir",  # `true` for a flag
    "roundtrip/scf.mlir",  # a lower bound of `scf.forall` that a constant makes zero
    "roundtrip/linalg-contractions.mlir",  # a named op's body, as the generic form wrote it
    "roundtrip/linalg-other.mlir",  # an empty `outer_dims_perm`
    "roundtrip/memref.mlir",  # a default that is written out, and an initial value's encoding
]
FORMS = [pytest.param([], id="custom"), pytest.param([GENERIC], id="generic")]


@pytest.mark.oracle
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("path", SHARED_WITH_ORACLE, ids=short_name)
def test_output_is_mlir_opts_byte_for_byte(run_padopt, path, form):
    arguments = [path, "--split-input-file", *reading_flags(path), *form]
    theirs = subprocess.run([ORACLE, *arguments], capture_output=True)
    ours = run_padopt(*arguments)
    assert ours.out == theirs.stdout.decode(errors="replace")
    assert ours.status == theirs.returncode


@pytest.mark.parametrize("path", FILES, ids=short_name)
def test_either_form_reads_back_and_prints_the_same_in_both(run_padopt, path):
    """The generic form spells out all of the IR, so there the same text is the same IR."""

    def printed(text):
        flags = ["--split-input-file", *reading_flags(path)]
        runs = [run_padopt(*flags, *form, stdin=text) for form in ([], [GENERIC])]
        assert [run.err for run in runs] == ["", ""]
        return [run.out for run in runs]

    custom, generic = printed(path.read_bytes())
    from_generic = printed(generic)
    assert from_generic[1] == generic
    # The generic form has only today's names, so it forgets the old spellings.
    assert from_generic[0] == custom or path.name.startswith(("legacy-", "core-foreign"))
    if short_name(path) in LOSSY_CUSTOM_FORM:
        custom, generic = printed(custom)
    assert printed(custom) == [custom, generic]


@pytest.mark.oracle
def test_mlir_opt_reads_what_it_would_misprint(run_padopt):
    (path,) = [each for each in FILES if each.stem == "core-reads-back"]
    command = [ORACLE, "--allow-unregistered-dialect", GENERIC]
    printed = run_padopt(path, "--allow-unregistered-dialect").out.encode()
    wanted = subprocess.check_output(command, input=path.read_bytes())
    assert subprocess.check_output(command, input=printed) == wanted
