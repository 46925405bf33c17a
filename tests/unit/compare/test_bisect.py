"""`padopt bisect`, on logs in the form that mlir-opt writes."""

import json

import pytest

CALLER = """func.func @main(%x: i32) -> i32 {
  %r = call @scale(%x) : (i32) -> i32
  return %r : i32
}
"""


def scale(factor, tag, op="arith.muli %x, %c : i32"):
    return f"""func.func private @scale(%x: i32) -> i32 {{
  %c = arith.constant {{tag = {tag}}} {factor} : i32
  %r = {op}
  return %r : i32
}}
"""


def log_of(count, guilty=None, opaque=()):
    """Every third dump is the module's, and the others are one function's."""
    dumps = []
    for number in range(count):
        factor = 3 if guilty is None or number < guilty else 4
        op = ['"my.mul"(%x, %c) : (i32, i32) -> i32'] * (number in opaque)
        text = scale(factor, number, *op)
        text = text if number % 3 else f"module {{\n{CALLER}{text}}}\n"
        dumps.append(f"// -----// IR Dump After Pass{number} (pass-{number}) //----- //\n{text}\n")
    return "in.mlir:1:1: warning: a message\n".join(dumps)


@pytest.fixture
def bisect(run_padopt, tmp_path):
    (tmp_path / "in.mlir").write_text(CALLER + scale(3, -1))
    return lambda log, *options: run_padopt(
        "bisect", tmp_path / "in.mlir", "-", *options, stdin=log
    )


@pytest.mark.parametrize("guilty", [0, 1, 3, 8, 10])
def test_the_first_line_names_the_pass(bisect, guilty):
    run = bisect(log := log_of(11, guilty))
    line = log[: log.index(f"Pass{guilty} ")].count("\n") + 1
    assert run.status == 1
    assert run.out.startswith(f"The program first differs after Pass{guilty} (pass-{guilty}).\n")
    assert f"first to differ: <stdin>:{line}," in run.out


def test_the_runs_grow_with_the_logarithm(bisect):
    report = json.loads(bisect(log_of(256, 77), "--json").out)
    assert report["passes"] == ["Pass77 (pass-77)"] and report["ran"] <= 9


def test_a_sound_log_passes(bisect):
    assert bisect(log_of(11)).status == 0


def test_dumps_that_cant_run_widen_the_answer(bisect):
    report = json.loads(bisect(log_of(11, 5, opaque=(4, 5)), "--json").out)
    assert report["passes"] == [f"Pass{n} (pass-{n})" for n in (4, 5, 6)]
    assert report["skipped"] == 2


def test_a_log_that_ends_in_what_cant_run_is_undecided(bisect):
    run = bisect(log_of(11, opaque=(9, 10)))
    assert run.status == 2 and run.out.startswith("The program agrees up to Pass8 ")


def test_without_the_input_the_first_dump_is_trusted(run_padopt):
    assert "after Pass4 " in run_padopt("bisect", "-", stdin=log_of(7, 4)).out.partition("\n")[0]


def test_a_file_that_is_no_log_is_refused(bisect):
    run = bisect(CALLER)
    assert run.status == 2 and "--mlir-print-ir-after-all" in run.err


@pytest.mark.parametrize("guilty", [0, 4])
def test_the_diff_of_the_guilty_pass(bisect, guilty):
    lines = bisect(log_of(8, guilty), "--diff").out.splitlines()
    assert [line for line in lines if line[:2] in ("- ", "+ ")] == [
        f"-    %c = arith.constant {{tag = {guilty - 1} : i64}} 3 : i32",
        f"+    %c = arith.constant {{tag = {guilty} : i64}} 4 : i32",
    ]
    assert json.loads(bisect(log_of(8, guilty), "--diff", "--json").out)["diff"][-1] == lines[-1]


def dumps(*texts, when="After"):
    heads = (f"// -----// IR Dump {when} Pass{n} (pass-{n}) //----- //" for n in range(len(texts)))
    return "".join(f"{head}\n{text}\n" for head, text in zip(heads, texts, strict=True))


def weighted(value, folded=False, op="addf"):
    return f"""module {{
  func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {{
    %w = arith.constant {value} : tensor<2xf32>
    {"" if folded else "%n = arith.negf %w : tensor<2xf32>"}
    %r = arith.{op} %x, {"%w" if folded else "%n"} : tensor<2xf32>
    return %r : tensor<2xf32>
  }}
}}
"""


@pytest.mark.parametrize(("last", "passes"), [("addf", []), ("mulf", ["Pass3 (pass-3)"])])
def test_a_pass_that_changes_elided_weights_is_trusted(bisect, tmp_path, last, passes):
    (tmp_path / "in.mlir").write_text(weighted("dense<[1.0, 2.0]>"))
    steps = [(False,), (True,), (True,), (True, last)]
    run = bisect(dumps(*[weighted("dense_resource<__elided__>", *s) for s in steps]), "--json")
    report = json.loads(run.out)
    assert (run.status, report["passes"]) == (1 if passes else 2, passes)
    assert report["trusted"] == ["Pass0 (pass-0)", "Pass1 (pass-1)"]


def test_a_function_that_is_gone_by_the_first_module_still_counts(run_padopt):
    inlined = scale(4, 0).replace("private @scale", "@main")
    log = dumps(CALLER, scale(3, 0), f"module {{\n{inlined}}}")
    assert "after Pass2 " in run_padopt("bisect", "-", stdin=log).out.partition("\n")[0]


def test_functions_before_a_pass_go_into_the_module_that_they_belong_to(bisect):
    def wide(text):
        return text.replace("(%x: i32) -> i32 {\n  %c", "(%x: i32, %y: i32) -> i32 {\n  %c")

    caller = CALLER.replace("(%x) : (i32)", "(%x, %x) : (i32, i32)")
    first, last = CALLER + scale(3, 0), caller + wide(scale(4, 0))
    texts = f"module {{\n{first}}}", wide(scale(3, 0)), wide(scale(4, 0)), f"module {{\n{last}}}"
    report = json.loads(bisect(dumps(*texts, when="Before"), "--json").out)
    assert report["passes"] == ["Pass1 (pass-1)"]
