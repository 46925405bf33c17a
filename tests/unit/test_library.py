import doctest
import gc
import pickle
import subprocess
import sys

import pytest
from harness import ROOT

import padopt

EXAMPLE = ROOT / "examples" / "pad.mlir"
NO_RESULT = "func.func @f() -> i32 {\n  return\n}\n"


@pytest.mark.parametrize("page", ["library.md", "run.md", "equiv.md"])
def test_the_manuals_examples_run(monkeypatch, page):
    monkeypatch.chdir(ROOT)
    results = doctest.testfile(str(ROOT / "docs" / page), module_relative=False)
    assert results.attempted and not results.failed


def test_every_exported_name_exists():
    assert all(hasattr(padopt, name) for name in padopt.__all__)
    assert set(padopt.__all__) <= set(dir(padopt))
    assert not hasattr(padopt, "no_such_name")


def test_importing_the_package_loads_none_of_it():
    code = "import padopt, sys; print(*[name for name in sys.modules if 'padopt.' in name])"
    loaded = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert loaded == "padopt.version\n"


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"generic": True}, ["--mlir-print-op-generic"]),
        ({"debug_info": True}, ["--mlir-print-debuginfo"]),
    ],
)
def test_text_is_the_commands(run_padopt, options, flags):
    assert padopt.parse_file(EXAMPLE).to_text(**options) + "\n" == run_padopt(EXAMPLE, *flags).out


def test_the_documented_members_of_the_ir():
    (pad,) = padopt.parse_file(EXAMPLE).walk("tensor.pad")
    (region,) = pad.regions
    (block,) = region.blocks
    assert isinstance(pad, padopt.Operation) and isinstance(pad.results[0], padopt.Value)
    assert isinstance(region, padopt.Region) and isinstance(block, padopt.Block)
    assert str(pad.results[0].type) == "tensor<7x?xf32>"
    assert str(pad.attributes["static_low"]) == "array<i64: 1, 2>"
    assert [str(argument.type) for argument in block.arguments] == ["index", "index"]
    assert [op.name for op in block.operations] == ["tensor.yield"]


def test_verifying_can_wait():
    document = padopt.parse(NO_RESULT, verify=False)
    assert '"func.return"() : () -> ()' in document.to_text(generic=True)
    for action in (document.verify, document.to_text, lambda: padopt.parse(NO_RESULT)):
        with pytest.raises(padopt.MlirError, match=r"<string>:2:3: error: 'func\.return' op has 0"):
            action()


def test_an_error_carries_its_notes_and_survives_pickling():
    with pytest.raises(padopt.MlirError) as caught:
        padopt.parse("func.func private @f()\nfunc.func private @f()\n", name="é.mlir")
    (error,) = pickle.loads(pickle.dumps(caught.value)).diagnostics
    assert error[:5] == ("é.mlir", 2, 1, "error", "redefinition of symbol named 'f'")
    assert [(note.line, note.severity) for note in error.notes] == [(1, "note")]


def test_options_reach_the_parser_and_the_verifier():
    foreign = '"other.op"() : () -> ()'
    cropping = EXAMPLE.read_text().replace("low[1, 2] high[2,", "low[-1, 2] high[4,")
    for text in (foreign, cropping):
        with pytest.raises(padopt.MlirError):
            padopt.parse(text)
    assert foreign in padopt.parse(foreign, allow_unregistered_dialect=True).to_text()
    assert "low[-1, 2]" in padopt.parse(cropping, allow_negative_padding=True).to_text()


def test_strings_and_bytes_read_alike():
    text = 'module attributes {a.name = "é"} {}'
    for form in (text, "\ufeff" + text, text.encode(), text.encode("utf-16")):
        assert r'"\C3\A9"' in padopt.parse(form).to_text()


def test_what_is_not_text_is_refused(tmp_path):
    with pytest.raises(padopt.MlirError, match="bytecode"):
        padopt.parse(b"ML\xefR\x01")
    with pytest.raises(TypeError, match="parse_file"):
        padopt.parse(EXAMPLE)
    with pytest.raises(FileNotFoundError):
        padopt.parse_file(tmp_path / "missing.mlir")


def test_the_interpreter_is_left_as_it_was():
    before = (gc.isenabled(), sys.getrecursionlimit())
    padopt.parse_file(EXAMPLE).to_text()
    assert (gc.isenabled(), sys.getrecursionlimit()) == before


def test_verify_notices_a_branch_out_of_its_region():
    function = "func.func @%s() {\n  cf.br ^next\n^next:\n  return\n}\n"
    document = padopt.parse(function % "f" + function % "g")
    first, second = document.walk("cf.br")
    first.successors = second.successors
    with pytest.raises(padopt.MlirError, match=r":2:3: .*branching to block of a different region"):
        document.verify()


@pytest.mark.parametrize(
    "value",
    [f"0x{'F' * 3900} : ui16000", f'dense<"0x{"7F" * 4000}"> : tensor<1xi32000>'],
    ids=["scalar", "elements"],
)
def test_an_integer_too_wide_to_print_is_refused(value):
    with pytest.raises(padopt.MlirError, match="wider than the limit of 14000 bits"):
        padopt.parse(f"module attributes {{my.value = {value}}} {{}}")
