"""What JAX exports. Where jax is installed, jaxlib is the oracle for the `ORACLE: jaxlib` files."""

import re
from functools import partial

import pytest
from harness import TESTS, is_for_jaxlib, lit_files, short_name

import padopt
from tools.random_rewrites import pads, running

EXPORTS = sorted((TESTS / "exports").glob("*.mlir"))
FOR_JAXLIB = [
    path for folder in ("roundtrip", "invalid") for path in lit_files(folder) if is_for_jaxlib(path)
]


@pytest.mark.parametrize("path", EXPORTS, ids=short_name)
def test_an_export_prints_as_written_in_either_form(run_padopt, path):
    text = path.read_text("utf-8")
    flags = ["--mlir-print-debuginfo"] * ("#loc" in text)
    assert run_padopt(path, *flags).out.strip() == text.strip()
    generic = run_padopt(path, "--mlir-print-op-generic").out
    assert run_padopt(stdin=generic).out == run_padopt(path).out


def test_the_exports_lint_clean(run_padopt):
    assert len(EXPORTS) >= 10
    assert run_padopt("lint", "--output-format", "json", *EXPORTS).out.strip() == "[]"


@pytest.fixture(scope="module")
def ask_jaxlib():
    """Gives the text that jaxlib prints, or its first error as a line and a message."""
    lowering = pytest.importorskip("jax._src.interpreters.mlir")
    ir = pytest.importorskip("jaxlib.mlir.ir")

    def ask(text, generic):
        with lowering.make_ir_context():
            try:
                return ir.Module.parse(text).operation.get_asm(print_generic_op_form=generic)
            except ir.MLIRError as error:
                first = error.error_diagnostics[0]
                return int(re.search(r":(\d+):\d+", str(first.location))[1]), first.message

    return ask


@pytest.mark.parametrize("generic", [False, True], ids=["custom", "generic"])
@pytest.mark.parametrize("path", FOR_JAXLIB, ids=short_name)
def test_output_and_first_errors_are_jaxlibs(run_padopt, ask_jaxlib, path, generic):
    # jaxlib doesn't load the quant dialect.
    cases = [case for case in path.read_text("utf-8").split("// -----\n") if "!quant" not in case]
    for case in cases:
        theirs = ask_jaxlib(case, generic)
        ours = run_padopt(*["--mlir-print-op-generic"] * generic, stdin=case)
        if isinstance(theirs, str):
            assert ours.out.strip() == theirs.strip()
        else:
            line, message = re.match(r"<stdin>:(\d+):\d+: error: (.*)", ours.err).groups()
            assert int(line) == theirs[0], case
            assert theirs[1].partition("\n")[0].strip() in message


@pytest.mark.skipif(not running.is_available(), reason="needs mlir-runner-22")
@pytest.mark.parametrize("seed", range(8))
def test_lowered_pads_compute_what_jax_does(monkeypatch, seed):
    jax = pytest.importorskip("jax")

    def reference(array, amounts, value):
        return jax.device_get(jax.lax.pad(array, float(value), amounts)).astype(float)

    family = partial(pads.stablehlo_pads, reference=reference)
    monkeypatch.setitem(running.FAMILIES, "jax", family)
    outcome, details = running.try_seed("jax", seed)
    assert outcome == running.RIGHT, details


def test_the_library_reads_an_export():
    document = padopt.parse((TESTS / "exports" / "gradient.mlir").read_text("utf-8"))
    assert "stablehlo.pad" not in document.rewritten("lower-stablehlo-pad").to_text()
