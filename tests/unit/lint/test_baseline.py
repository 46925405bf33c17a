"""The baseline, and the other ways to adopt the linter step by step."""

import json

import pytest

FAULT = "  %{} = arith.addi %x, %x : f32\n".format


def function(name, *statements):
    return f"func.func @{name}(%x: f32) {{\n{''.join(statements)}  return\n}}\n"


@pytest.fixture
def adopted(project):
    project.write("test/a.mlir", function("old", FAULT(0)))
    project.write("padopt.toml", 'baseline = "known.json"')
    assert project.lint("--write-baseline", "known.json").status == 0
    return project


def recorded(project):
    return json.loads((project.root / "known.json").read_text())["findings"]


def test_known_findings_are_counted_and_not_reported(adopted):
    status, out, _ = adopted.lint()
    assert (status, out.splitlines()[-1]) == (0, "Baseline: 1 known, 0 gone.")
    assert adopted.lint("--no-baseline").status == 1
    (entry,) = recorded(adopted)
    assert (entry["path"], entry["rule"], entry["symbol"]) == ("test/a.mlir", "verifier", "@old")


def test_it_survives_moving_reformatting_renaming_and_another_folder(adopted, monkeypatch):
    wrapped = "\t%0=arith.addi %x,  // why\r\n    %x:f32\r\n"
    adopted.write("test/a.mlir", function("first") + function("renamed", wrapped))
    monkeypatch.chdir(adopted.root / "test")
    assert adopted.lint().status == 0
    assert adopted.lint("--baseline", "../known.json", adopted.root / "test").status == 0


def test_a_new_fault_beside_an_old_one_shows(adopted):
    adopted.write("test/a.mlir", function("old", FAULT(1), FAULT(0)))
    assert adopted.rules() == [(2, "verifier")]
    adopted.write("test/a.mlir", function("copy", FAULT(0)) + function("old", FAULT(0)))
    assert adopted.rules() == [(2, "verifier")]


def test_only_what_was_looked_for_can_be_gone(adopted):
    adopted.write("other.mlir", "")
    assert "0 known, 0 gone" in adopted.lint("other.mlir").out
    assert "0 known, 0 gone" in adopted.lint("--ignore=verifier").out
    adopted.write("test/a.mlir", function("old"))
    assert "0 known, 1 gone" in adopted.lint().out
    (adopted.root / "test/a.mlir").unlink()
    assert "0 known, 1 gone" in adopted.lint().out


def test_writing_for_some_files_keeps_the_others(adopted):
    adopted.write("docs/b.mlir")
    adopted.lint("--write-baseline", "known.json", "docs")
    assert [entry["path"] for entry in recorded(adopted)] == ["docs/b.mlir", "test/a.mlir"]
    adopted.lint("--write-baseline", "known.json", "--exclude", "test/")
    assert [entry["path"] for entry in recorded(adopted)] == ["docs/b.mlir"]


def test_sarif_has_the_same_fingerprint(adopted):
    log = json.loads(adopted.lint("--no-baseline", "--output-format=sarif").out)
    (result,) = log["runs"][0]["results"]
    assert result["partialFingerprints"] == {"padopt/v1": recorded(adopted)[0]["fingerprint"]}


def test_a_stored_fingerprint_does_not_change(adopted):
    assert recorded(adopted)[0]["fingerprint"] == "eeaf0a0ddcb3795d"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"tool": "padopt",\n<<<<<<< ours\n', "known.json:2: error: the baseline has a merge"),
        ('{"tool": "padopt", "version": 2}', "has version 2"),
        ('{"tool": "padopt", "version": 1, "findings": [{}]}', "finding 1 of the baseline"),
    ],
)
def test_a_damaged_baseline_is_an_error_until_it_is_written_again(adopted, content, message):
    adopted.write("known.json", content)
    status, _, err = adopted.lint()
    assert status == 2
    assert message in err
    assert adopted.lint("--write-baseline", "known.json").status == adopted.lint().status == 0


def test_a_missing_baseline_says_how_to_make_one(project):
    project.write("a.mlir")
    assert "--write-baseline none.json" in project.lint("--baseline=none.json").err


def test_another_file_is_not_overwritten(project):
    path = project.write("a.mlir")
    assert project.lint("--write-baseline", "a.mlir").status == 2
    assert path.read_text() == project.WRONG


def test_exit_zero_and_exclude(project):
    project.write("old/a.mlir")
    assert project.lint("--exit-zero").status == 0
    assert project.lint("--exit-zero", "missing.mlir").status == 2
    assert project.paths("--exclude", "./old") == []
    assert project.paths("--exclude=old", "old/a.mlir") == ["old/a.mlir"]
    assert project.paths("--exclude=old", "--force-exclude", "old/a.mlir") == []


def test_severity_by_rule_and_path(project):
    for folder in ("docs", "old", "test"):
        project.write(f"{folder}/a.mlir", project.WRONG + project.OLD)
    project.write(
        "padopt.toml",
        'severity = { legacy-syntax = "error" }\n'
        '[per-file-severity]\n"docs/" = "warning"\n"old/" = { verifier = "warning" }',
    )
    severities = [each["severity"][0] for each in project.findings("--warnings-as-errors")]
    assert "".join(severities) == "ww" + "we" + "ee"
    project.write("padopt.toml", '\nseverity = { verifier = "fatal" }')
    assert "padopt.toml:2: error: the severity of 'verifier' must be" in project.lint().err


def test_a_suppression_that_silences_nothing(project):
    project.write(
        "a.mlir",
        f"// padopt: ignore[verifier, syntax]\n{project.WRONG}module {{}} // padopt: ignore\n",
    )
    assert project.findings() == []
    found = project.findings("--extend-select=unused-suppression")
    assert [(each["line"], each["message"]) for each in found] == [
        (1, "there is no 'syntax' finding to silence"),
        (3, "this comment silences nothing"),
    ]
    assert project.findings("--extend-select=unused-suppression", "--ignore=syntax") == []


STORE = """func.func @f(%m: memref<4xf32>, %a: f32) {{
  %i = arith.constant {} : index
  memref.store %a, %m[%i] : memref<4xf32>
  return
}}""".format


def test_another_fault_of_the_same_op_is_new(adopted):
    adopted.write("b.mlir", STORE(4))
    adopted.lint("--write-baseline", "known.json")
    adopted.write("b.mlir", STORE(-1))
    assert adopted.rules() == [(3, "out-of-bounds")]


def test_comments_formatting_and_fixes_make_nothing_new(adopted, run_padopt):
    divides = function("f", "%z=constant 0 : i8\n", "%q=divi_signed %z,%z : i8\n")
    path = adopted.write("b.mlir", f"#m=affine_map<(d0,d1) -> (d2)>\n!t=\n// -----\n{divides}")
    assert len(adopted.rules("b.mlir")) == 5
    adopted.lint("--write-baseline", "known.json")
    path.write_text(path.read_text().replace("\n", "// why\n").replace("-// why", "-"))
    assert adopted.findings() == []
    assert run_padopt("format").out.startswith("1 file reformatted")
    assert adopted.findings() == adopted.findings("--fix") == []
    assert "arith.divsi" in path.read_text()
