"""Programs and files that were written for padopt 0.2.0 still work.

This uses the public interface alone, and passes on that release too, which wrote the pack and the
baseline in `Inputs`. Add to these tests, but don't change what they expect.
"""

import json
import math
from pathlib import Path

import pytest
from test_release_0_1_0 import INPUTS, OLD, WRONG, findings, run, write
from test_release_0_1_0 import in_a_scratch_folder as in_a_scratch_folder

import padopt

PACK, WOVEN = (INPUTS / "pack.json").read_text(), (INPUTS / "woven.mlir").read_text()
MISSPELT = WOVEN.replace("loom.spin 2", "loom.spun 2")
PAD = """func.func @f(%x: tensor<2x?xf32>, %n: index) -> tensor<5x?xf32> {
  %zero = arith.constant 0.0 : f32  // stays
  %y = tensor.pad %x low[1, 0] high[2, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<2x?xf32> to tensor<5x?xf32>
  return %y : tensor<5x?xf32>
}
"""


# Stored files


def test_a_pack_opens_whole():
    write({"pack.json": PACK, "a.mlir": MISSPELT})
    assert json.loads(PACK)["padopt-dialects"] == 1
    assert run("--dialects pack.json", WOVEN) == WOVEN
    assert "loom.spin" in run("ops loom --dialects pack.json").split()
    assert padopt.parse(WOVEN, dialects="pack.json").to_text() + "\n" == WOVEN
    assert "'loom.spun' is unknown" in padopt.lint(MISSPELT, dialects=["pack.json"])[0].text
    assert findings(status=0) == []
    write({"padopt.toml": 'dialects = ["pack.json"]'})
    assert findings() == [("a.mlir", "error", "syntax")]


def test_a_configured_format():
    configuration = """dialects = "pack.json"
    formats = { "loom.weigh" = "operands attr-dict `:` functional-type(operands, results)" }"""
    write({"pack.json": PACK, "padopt.toml": configuration})
    text = WOVEN.replace("<{unit = 1 : i64}>", "{unit = 1 : i64}")
    assert run("", text) == text


def test_a_baseline_covers_its_findings_and_no_others():
    write({name: (INPUTS / name).read_text() for name in ("baseline.json", "known-faults.mlir")})
    assert run("lint --baseline baseline.json").splitlines()[-1] == "Baseline: 4 known, 0 gone."
    write({"padopt.toml": 'baseline = "baseline.json"', "new.mlir": WRONG})
    assert findings() == [("new.mlir", "error", "verifier")]
    assert len(findings("--no-baseline")) == 5
    run("lint --write-baseline baseline.json")
    entries = json.loads(Path("baseline.json").read_text())["findings"]
    assert entries[0].keys() >= {"path", "rule", "symbol", "message", "fingerprint"}
    assert findings(status=0) == []


# Commands


@pytest.mark.parametrize("command", ["format", "learn", "server"])
def test_help(command):
    assert f"padopt {command}" in run(f"{command} --help")


def test_formatting():
    kept = "// padopt: format off\n%1  = my.op\n// padopt: format on\n"
    write({"a.mlir": "  %0=my.add %a,%b\n" + kept, "a.md": "```mlir\n%0=my.op\n```\n"})
    assert "a.mlir" in run("format --check", status=1)
    assert "+%0 = my.add %a, %b\n" in run("format --diff", status=1)
    assert run("format -", "%0=my.op") == "%0 = my.op\n"
    run("format --docs")
    assert Path("a.mlir").read_text() == "%0 = my.add %a, %b\n" + kept
    assert "%0 = my.op" in Path("a.md").read_text()


def test_lint_flags_and_settings():
    write({"old.mlir": OLD, "docs/a.mlir": WRONG, "idle.mlir": "// padopt: ignore-file\n"})
    old, wrong = ("old.mlir", "warning", "legacy-syntax"), ("docs/a.mlir", "error", "verifier")
    assert findings("--exit-zero --no-cache", status=0) == [wrong, old]
    assert findings("--exclude docs/ --cache-dir kept", status=0) == [old]
    unused = [("idle.mlir", "warning", "unused-suppression")]
    assert findings("idle.mlir --extend-select unused-suppression", status=0) == unused
    settings = 'severity = {legacy-syntax = "error"}\nper-file-severity = {"docs/" = "warning"}'
    write({"padopt.toml": settings})
    assert [severity for _, severity, _ in findings()] == ["warning", "error"]


# The library


def test_pads_and_values():
    (pad,) = padopt.parse(PAD).pads()
    source, extra = pad.op.operands
    assert (pad.low, pad.high, pad.interior, pad.value) == ((1, 0), (2, extra), (0, 0), 0.0)
    assert (source.name, source.shape, str(source.element_type)) == ("%x", (2, None), "f32")
    assert source.defining_op is None and source.block.parent_op is pad.op.parent_op
    assert [(use.op, use.position) for use in extra.uses] == [(pad.op, 1)]
    assert pad.op.attribute("static_low") == [1, 0] and pad.op.attribute("none", 7) == 7
    assert pad.op.parent_op.attribute("sym_name") == "f"


def test_editing():
    document = padopt.parse(PAD)
    (pad,), (zero,) = document.pads(), document.walk("arith.constant")
    editor = document.edit()
    editor.insert_before(pad.op, "%lowest = arith.constant 0xFF800000 : f32")
    editor.set_operand(*pad.value_use, "%lowest")
    editor.set_attribute(zero, "value", 1.5)
    edited = editor.apply()
    assert edited.pads()[0].value == -math.inf and "// stays" in edited.text
    assert next(edited.walk("arith.constant")).attribute("value") == 1.5
    assert (edited.text, document.text) == (editor.text(), PAD)

    editor = document.edit()
    editor.insert_after(pad.op, "%z = arith.negf %y : tensor<5x?xf32>")
    editor.replace_uses(pad.op.results[0], "%z")
    editor.replace(zero, "%zero = arith.constant 2.0 : f32")
    assert "return %z" in editor.text() and editor.apply().pads()[0].value == 2.0

    editor = document.edit()
    editor.erase(zero)
    with pytest.raises(padopt.MlirError):
        editor.apply()


def test_unknown_ops():
    document = padopt.parse("%a = my.source\nmy.sink %a", allow_unknown_ops=True)
    (sink,) = document.walk("my.sink")
    assert [(each.name, str(each.type)) for each in sink.operands] == [("%a", "!unknown<>")]
    with pytest.raises(padopt.MlirError):
        document.to_text()


def test_linting_and_formatting():
    (found,) = padopt.lint("%one = constant 1 : i8", name="a.mlir", select=["legacy-syntax"])
    text = "'constant' is now spelled 'arith.constant'"
    assert tuple(found) == ("a.mlir", 1, 8, "warning", "legacy-syntax", text, ())
    assert padopt.lint("%0 = addi %a, %a : i8", ignore=["legacy-syntax"], fragments=True) == []
    assert padopt.format("  %0=my.add %a,%b", name="a.mlir") == "%0 = my.add %a, %b\n"
