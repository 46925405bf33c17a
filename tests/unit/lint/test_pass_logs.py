"""A pass log is read dump by dump, and each fault is reported once."""

import pytest

MESSAGES = """\
in.mlir:2:8: error: this went wrong
  %0 = my.op %a
       ^
in.mlir:2:8: note: see current operation:
"my.op"(%arg0) ({
}) : (f32) -> ()
"""


def header(title):
    return f"// -----// IR Dump {title} //----- //\n"


def function(*indices, name="%c"):
    loads = "".join(
        f"  {name}{n} = arith.constant {index} : index\n"
        f"  %v{n} = memref.load %m[{name}{n}] : memref<4xf32>\n"
        for n, index in enumerate(indices)
    )
    return f"func.func @f(%m: memref<4xf32>) {{\n{loads}  call @g() : () -> ()\n  return\n}}\n\n"


def causes(project, log):
    project.write("passes.log", log)
    return [each["message"].partition("first seen ")[2] for each in project.findings("passes.log")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_finding_names_its_pass_and_is_not_repeated(project, line_end):
    log = "".join(
        [
            "$ my-opt in.mlir\n",
            header("After A (a)") + function(0),
            header("After B (b)") + function(9) + MESSAGES,
            header("After C (c)") + function(9, name="%renumbered"),
            header("After DPass Failed: d{tile=4}") + function(9, 9) + "Total time: 1 s\n",
        ]
    )
    assert causes(project, log.replace("\n", line_end)) == ["after B (b))", "after DPass: d)"]


def test_what_is_new_before_a_pass_is_the_work_of_the_one_before(project):
    log = header("Before A (a)") + function(8) + header("Before B (b)") + function(8, 9)
    assert causes(project, log) == ["before A (a))", "after A (a))"]


def test_a_dump_of_the_module_is_whole_and_the_output_is_another(project):
    module = f"#map = affine_map<() -> ()>\nmodule {{\n{function()}}}\n\n\n".replace(
        "\n}\n\n}", "\n  }\n}"
    )
    project.write("a.mlir", header("After A (a)") + module + module)
    (finding,) = project.findings()
    assert "'g' does not reference a valid function (first seen after A (a))" in finding["message"]


def test_a_baseline_entry_that_names_no_pass_covers_its_finding(project):
    project.write("a.mlir", header("After A (a)") + function(9))
    project.lint("--write-baseline", "known.json")
    stored = (project.root / "known.json").read_text()
    assert " (first seen after A (a))" in stored
    project.write("known.json", stored.replace(" (first seen after A (a))", ""))  # as 0.2.0 has it
    assert project.findings("--baseline", "known.json") == []


@pytest.mark.parametrize("margin", ["2026-01-02T10:11:{0}.5Z ", "# | ", "#7 {0}.1 ", "\x1b[0;1m"])
def test_what_stands_before_each_line_is_no_part_of_the_log(project, margin):
    log = header("After A (a)") + function(0) + MESSAGES + header("After B (b)") + function(9)
    lines = [(margin.format(n) + line).rstrip() for n, line in enumerate(log.split("\n"))]
    assert causes(project, "\n".join(lines)) == ["after B (b))"]
    (finding,) = project.findings("passes.log")
    assert lines[finding["line"] - 1][finding["column"] - 1 :].startswith("memref.load")
