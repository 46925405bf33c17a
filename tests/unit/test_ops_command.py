"""`padopt ops OP`."""

import json

from harness import ROOT

from padopt.cli.op_page import describe
from padopt.dialects import built_in_registry


def test_an_op_with_a_rule_in_the_grammar(run_padopt):
    lines = run_padopt("ops", "linalg.matmul").out.splitlines()
    assert lines[0] == "linalg.matmul: can run"
    assert "  cast           cast_signed | cast_unsigned (optional)" in lines
    assert '  ins: "ins" "(" values ":" types ")"' in lines
    assert run_padopt("ops", "stablehlo.infeed").out.startswith("stablehlo.infeed: cannot run")


def test_every_op_has_a_short_format():
    for row in built_in_registry().all_ops():
        lines = list(describe(row, False))
        format_ = lines[lines.index("Format:") + 1 :]
        assert 0 < len(format_) < 20 and all(map(str.strip, format_)), row.name


def test_an_unknown_op_gets_advice(run_padopt):
    run = run_padopt("ops", "linalg.matmull")
    assert run.status == 2 and "Did you mean 'linalg.matmul'?" in run.err


def test_a_learned_op_shows_its_format(run_padopt):
    pack = ROOT / "tests" / "unit" / "released" / "Inputs" / "pack.json"
    dialects = json.loads(pack.read_text())["dialects"]
    rows = [(f"{d}.{n}", op) for d, each in dialects.items() for n, op in each["ops"].items()]
    name, op = next(row for row in rows if "format" in row[1])
    assert run_padopt("ops", name, "--dialects", pack).out.endswith(f"  {op['format']}\n")
