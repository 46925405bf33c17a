"""Programs and files that were written for padopt 0.1.0 still work.

This uses the public interface alone, and passes on that release too. What `Inputs` holds was
printed by it. Add to these tests, but don't change what they expect.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import padopt

INPUTS = Path(__file__).parent / "Inputs"
CUSTOM = (INPUTS / "custom.mlir").read_text()
EMPTY = "module {\n}\n\n"
BAD = "%0 = arith.negf %x : f32"
WRONG = "func.func @f(%x: f32) { %0 = arith.addi %x, %x : f32 return }\n"
OLD = "func.func @g(%x: i32) { %0 = addi %x, %x : i32 return }\n"
TWICE = "func.func @f(%x: f32) {\n  %x = arith.negf %x : f32\n  return\n}\n"
FOREIGN = '"my.op"() : () -> ()'
SEVERITIES = {
    "syntax": "error",
    "verifier": "error",
    "negative-padding": "error",
    "shape-mismatch": "error",
    "out-of-bounds": "error",
    "invalid-size": "error",
    "invalid-step": "error",
    "uninitialized-read": "warning",
    "escaping-padded-view": "warning",
    "legacy-syntax": "warning",
    "invalid-suppression": "warning",
    "unreadable-file": "error",
}
BREAKS = {
    part.split()[2]: part for part in (INPUTS / "rules.mlir").read_text().split("// -----\n\n")
} | {"unreadable-file": "\0\1\2"}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(padopt.__file__).parents[1]))
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def run(arguments, stdin="", status=0):
    command = [sys.executable, "-m", "padopt", *arguments.split()]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done.stdout


def write(files):
    for name, text in files.items():
        os.makedirs(Path(name).parent, exist_ok=True)
        Path(name).write_text(text)


def findings(arguments="", stdin="", status=1):
    found = json.loads(run(f"lint --output-format json {arguments}", stdin, status))
    return [(each["path"], each["severity"], each["rule"]) for each in found]


def pruned(value, like):
    """Without the fields that are newer than those of `like`."""
    if isinstance(like, dict) and like:
        return {key: pruned(value[key], like[key]) for key in like}
    if isinstance(like, list):
        return [pruned(*pair) for pair in zip(value, like, strict=True)]
    return value


# The main command


@pytest.mark.parametrize(
    ("name", "flag"),
    [
        ("custom", "--verify-roundtrip --mlir-disable-threading"),
        ("generic", "--mlir-print-op-generic"),
        ("debuginfo", "-mlir-print-debuginfo"),
        ("local-scope", "--mlir-print-local-scope=true"),
    ],
)
def test_printed_ir_is_printed_and_read_as_it_was(name, flag):
    printed = (INPUTS / f"{name}.mlir").read_text()
    assert run(flag, CUSTOM) == printed
    assert run("-", printed) == CUSTOM


@pytest.mark.parametrize(
    ("flags", "text", "wanted"),
    [
        ("--split-input-file", "// a\n// -----\n// b", f"{EMPTY}// -----\n{EMPTY}"),
        ("--split-input-file=@@ --output-split-marker ==", "\n@@\n", f"{EMPTY}==\n{EMPTY}"),
        ("--verify-diagnostics", BAD + " // expected-error {{undeclared SSA value}}", ""),
        ("--verify-diagnostics=only-expected", BAD, ""),
        ("--allow-unregistered-dialect", FOREIGN, f"module {{\n  {FOREIGN}\n}}\n\n"),
        ("--no-implicit-module", "func.func private @f()", "func.func private @f()\n"),
    ],
)
def test_reading_flags(flags, text, wanted):
    assert run(flags, text).rstrip() == wanted.rstrip()


@pytest.mark.parametrize(
    ("flag", "gone", "new"),
    [
        ("--mlir-elide-elementsattrs-if-larger 2", "2.500000e+00", "__elided__"),
        ("--upgrade-legacy", "linalg.pad_tensor", "tensor.pad %arg0 low[1] high[0]"),
        ("--lower-tosa-pad", "tosa.pad", "tensor.pad %arg0 low[1] high[1]"),
        ("--decompose-pad", "tensor.pad", "tensor.insert_slice"),
        ("--lower-padded-view=fold", "linalg.padded_view", "arith.cmpi"),
        ("--lower-padded-view=copy", "linalg.padded_view", "memref.alloc"),
        ("--pad-iteration-domain=8,0", "outs(%arg2", "tensor<8xf32>"),
        ("--generate-runtime-verification", None, "cf.assert"),
    ],
)
def test_flags_that_change_the_ir(flag, gone, new):
    result = run(flag, CUSTOM)
    assert new in result and new not in CUSTOM
    assert gone is None or (gone in CUSTOM and gone not in result)


def test_output_file_and_exit_statuses():
    write({"in.mlir": BREAKS["negative-padding"]})
    run("in.mlir -o out.mlir", status=1)
    assert run("in.mlir -o out.mlir --allow-negative-padding") == ""
    assert "low[-1]" in Path("out.mlir").read_text()
    run("--canonicalize", status=1)
    run("missing.mlir", status=1)
    assert run("--version") == f"padopt {padopt.__version__}\n"


@pytest.mark.parametrize("command", ["", "lint", "rules", "explain", "ops"])
def test_help(command):
    assert run(f"{command} -h") == run(f"{command} --help") != ""


def test_ops():
    assert set((INPUTS / "ops.txt").read_text().split()) <= set(run("ops").split())
    assert run("ops cf").split() == ["cf.assert", "cf.br", "cf.cond_br", "cf.switch"]


# The linter


def test_rule_names_and_severities():
    write({f"{name}.mlir": text for name, text in BREAKS.items()})
    wanted = {(f"{name}.mlir", severity, name) for name, severity in SEVERITIES.items()}
    assert wanted <= set(findings(f"--select {','.join(SEVERITIES)}"))
    assert findings(f"--ignore {','.join(SEVERITIES)}", status=0) == []
    assert SEVERITIES.items() <= {tuple(line.split()[:2]) for line in run("rules").splitlines()}
    assert "tensor.pad" in run("rules negative-padding")


def test_lint_flags():
    write({"old.mlir": OLD, "part.mlir": BAD, "other.toml": 'exclude = ["part.mlir"]'})
    old = [("old.mlir", "warning", "legacy-syntax")]
    assert findings("part.mlir") == [("part.mlir", "error", "verifier")]
    assert findings("--fragments", status=0) == old
    assert findings("old.mlir --warnings-as-errors") == [("old.mlir", "error", "legacy-syntax")]
    assert findings("--config other.toml --force-exclude part.mlir old.mlir", status=0) == old
    page = f"```mlir\n{WRONG}```\n"
    assert findings("- --stdin-filename a.md", page) == [("a.md", "error", "verifier")]
    rows = run("lint old.mlir --statistics").split("\n\n")[1].splitlines()
    assert {row.split(maxsplit=1)[1] for row in rows} >= {
        "legacy-syntax",
        "files",
        "ops checked",
        "ops opaque",
        "snippets in docs",
    }
    for misuse in ("missing.mlir", "--select no-such-rule", "--config old.mlir"):
        run(f"lint {misuse}", status=2)


def test_fixing():
    write({"a.mlir": OLD})
    new = OLD.replace("addi", "arith.addi")
    assert run("lint --diff", status=1) == f"--- a.mlir\n+++ a.mlir\n@@ -1,1 +1,1 @@\n-{OLD}+{new}"
    assert run("lint --fix -", OLD) == new
    assert run("lint --fix").startswith("Fixed 1 op. Checked 1 file: no findings.\n")
    assert Path("a.mlir").read_text() == new


def test_output_formats():
    write({"a.mlir": TWICE})
    formats = ["full", "concise", "github", "json", "sarif"]
    full, concise, github, *logs = (run(f"lint --output-format {f}", status=1) for f in formats)
    message, note = "redefinition of SSA value '%x'", "previously defined here"
    assert full.startswith(f"error[verifier]: {message}\n --> a.mlir:2:3\n")
    assert concise == f"a.mlir:2:3: error: {message} [verifier]\n"
    assert github.startswith("::error file=a.mlir,line=2,col=3,title=padopt (verifier)::")
    array, sarif = map(json.loads, logs)
    wanted = {"path": "a.mlir", "line": 2, "column": 3, "severity": "error", "rule": "verifier"}
    wanted |= {"message": message, "notes": [{"line": 1, "column": 14, "message": note}]}
    assert pruned(array, [wanted]) == [wanted]

    def at(line, column):
        region = {"startLine": line, "startColumn": column, "endColumn": column + 2}
        return {"physicalLocation": {"artifactLocation": {"uri": "a.mlir"}, "region": region}}

    result = {"ruleId": "verifier", "level": "error", "locations": [at(2, 3)]}
    result["relatedLocations"] = [{"id": 0, "message": {"text": note}, **at(1, 14)}]
    only_run = {
        "tool": {"driver": {"name": "padopt", "version": padopt.__version__}},
        "columnKind": "unicodeCodePoints",
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": []}],
        "results": [result],
    }
    wanted = {"version": "2.1.0", "runs": [only_run]}
    assert pruned(sarif, wanted) == wanted and "$schema" in sarif
    assert sarif["runs"][0]["results"][0]["message"]["text"].splitlines()[0] == message
    rules = {rule["id"]: rule for rule in sarif["runs"][0]["tool"]["driver"]["rules"]}
    for name, severity in SEVERITIES.items():
        assert rules[name]["defaultConfiguration"]["level"] == severity
        assert rules[name]["shortDescription"]["text"] and rules[name]["fullDescription"]["text"]
        assert rules[name]["help"]["text"] and rules[name]["help"]["markdown"]


@pytest.mark.parametrize(
    ("name", "table"), [("padopt.toml", ""), ("pyproject.toml", "tool.padopt")]
)
def test_configuration(name, table):
    configuration = f"""{f"[{table}]" if table else ""}
select = ["syntax", "verifier", "legacy-syntax"]
ignore = ["syntax"]
exclude = ["third_party/", "*.generated.mlir"]
fragments = ["parts/"]
warnings-as-errors = true

[{f"{table}." if table else ""}per-file-ignores]
"invalid/" = ["verifier"]
"""
    write({name: configuration, "old.mlir": OLD, "parts/a.mlir": BAD, "invalid/a.mlir": WRONG})
    write({rule + ".mlir": BREAKS[rule] for rule in ("syntax", "out-of-bounds")})
    write({"third_party/a.mlir": WRONG, "a.generated.mlir": WRONG})
    write({".gitignore": "build/\n", "build/a.mlir": WRONG})
    assert findings() == [("old.mlir", "error", "legacy-syntax")]


def test_suppression_comments_and_snippets():
    line = WRONG.strip()
    files = {
        "line.mlir": f"{line} // padopt: ignore",
        "next.mlir": f"// padopt: ignore[syntax, verifier] on purpose\n{line}",
        "part.mlir": f"// padopt: ignore-snippet\n\n{line}",
        "file.mlir": f"// padopt: ignore-file[verifier]\n// -----\n{line}",
        "a.md": f"<!-- padopt: ignore-snippet -->\n```mlir\n{line}\n```\n",
        "a.rst": f".. padopt: ignore-snippet\n\n.. code-block:: mlir\n\n   {line}\n",
        "a.td": f"// padopt: ignore-snippet\ndef A {{ let d = [{{\n```mlir\n{line}\n```\n}}]; }}",
    }
    write(files)
    assert findings(status=0) == []
    write({name: text.replace("padopt:", "") for name, text in files.items()})
    assert findings() == [(name, "error", "verifier") for name in sorted(files)]


def test_explain():
    write({"tiles.mlir": (INPUTS / "tiles.mlir").read_text()})
    wanted = json.loads((INPUTS / "explain.json").read_text())
    assert pruned(json.loads(run("explain --json tiles.mlir")), wanted) == wanted
    one = json.loads(run("explain --output-format json tiles.mlir:8"))
    assert pruned(one, wanted[1:2]) == wanted[1:2]
    assert "memref.load: proved safe" in run("explain --output-format full -", CUSTOM)
    run("explain tiles.mlir:1", status=1)


# The library


def test_names():
    names = "Block Document Message MlirError Operation Region Value __version__ parse parse_file"
    assert all(name in padopt.__all__ and getattr(padopt, name) for name in names.split())


def test_documents_and_the_ir():
    document = padopt.parse_file(INPUTS / "custom.mlir")
    assert isinstance(document, padopt.Document) and document.verify() is None
    assert document.to_text() + "\n" == CUSTOM
    assert document.to_text(generic=True) + "\n" == (INPUTS / "generic.mlir").read_text()
    named = padopt.parse(CUSTOM.encode(), name="<stdin>")
    assert named.to_text(debug_info=True) + "\n" == (INPUTS / "debuginfo.mlir").read_text()
    assert list(document.walk()) == list(document.module.walk())

    (pad,) = document.walk(name="tensor.pad")
    assert isinstance(pad, padopt.Operation) and pad.name == "tensor.pad"
    assert document.position(pad) == (7, 15)
    assert [str(value.type) for value in pad.operands] == ["tensor<2x?xf32>", "index"]
    assert [str(value.type) for value in pad.results] == ["tensor<4x?xf32>"]
    assert str(pad.attributes["static_low"]) == "array<i64: 1, 0>"
    (region,) = pad.regions
    (block,) = region.blocks
    assert isinstance(region, padopt.Region) and isinstance(block, padopt.Block)
    assert [isinstance(value, padopt.Value) for value in block.arguments] == [True, True]
    assert [op.name for op in block.operations] == ["tensor.yield"]

    rewritten = document.rewritten("lower-tosa-pad").rewritten("lower-padded-view", value="fold")
    assert rewritten.to_text() + "\n" == run("--lower-tosa-pad --lower-padded-view=fold", CUSTOM)
    assert document.to_text() + "\n" == CUSTOM
    with pytest.raises(ValueError):
        document.rewritten("canonicalize")


@pytest.mark.parametrize(
    ("text", "option"),
    [
        (WRONG, {"verify": False}),
        (FOREIGN, {"allow_unregistered_dialect": True}),
        (BREAKS["negative-padding"], {"allow_negative_padding": True}),
    ],
)
def test_parsing_options(text, option):
    write({"a.mlir": text})
    for parse, argument in ((padopt.parse, text), (padopt.parse_file, "a.mlir")):
        assert parse(argument, **option).module.name == "builtin.module"
        with pytest.raises(padopt.MlirError):
            parse(argument)


def test_errors():
    with pytest.raises(padopt.MlirError) as caught:
        padopt.parse(text=TWICE, name="a.mlir")
    note = padopt.Message("a.mlir", 1, 14, "note", "previously defined here")
    text = "redefinition of SSA value '%x'"
    fields = {"file": "a.mlir", "line": 2, "column": 3, "severity": "error", "text": text}
    assert caught.value.diagnostics == (padopt.Message(**fields, notes=(note,)),)
    assert tuple(caught.value.diagnostics[0]) == (*fields.values(), (note,))
    assert str(caught.value) == f"a.mlir:2:3: error: {text}\n{note}"
    assert str(padopt.MlirError([note])) == "a.mlir:1:14: note: previously defined here"
    with pytest.raises(padopt.MlirError):
        padopt.parse(WRONG, verify=False).verify()
    with pytest.raises(OSError):
        padopt.parse_file(path="missing.mlir")
    with pytest.raises(TypeError):
        padopt.parse(Path("a.mlir"))
