"""Choosing rewrites, from the command line and from the library."""

import pytest
from harness import ROOT

import padopt
from padopt.rewrites import REWRITES

EXAMPLE = ROOT / "examples" / "pad.mlir"


def pad(name, low, terminator="tensor.yield"):
    return (
        f"%{name} = {name} %t low[{low}] high[0] {{ ^bb0(%i: index): {terminator} %v : f32 }}"
        " : tensor<?xf32> to tensor<?xf32>\n"
    )


def function(*ops):
    return f"func.func @f(%t: tensor<?xf32>, %v: f32) {{\n{''.join(ops)}return\n}}"


def test_the_order_of_flags_matters(run_padopt):
    old = function(pad("linalg.pad_tensor", 1, "linalg.yield"))
    assert "linalg.fill" in run_padopt("--upgrade-legacy", "--decompose-pad", stdin=old).out
    assert "tensor.pad" in run_padopt("--decompose-pad", "--upgrade-legacy", stdin=old).out


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--lower-padded-view", "takes fold or copy, but got no value"),
        ("--lower-padded-view=move", "takes fold or copy, but got 'move'"),
        ("--pad-iteration-domain=4,,2", "a number from 0 up for each loop"),
        ("--pad-iteration-domain=-4", "a number from 0 up for each loop"),
        ("--pad-iteration-domain=99999999999", "multiples of at most"),
        ("--decompose-pad=1", "takes no value"),
    ],
)
def test_a_bad_value_is_a_usage_error(run_padopt, flag, message):
    run = run_padopt(flag, EXAMPLE)
    assert (run.status, run.out) == (1, "") and message in run.err


def test_the_top_level_op_is_not_replaced(run_padopt):
    lone = "linalg.generic {indexing_maps = [], iterator_types = []} attrs = {} { linalg.yield }"
    run = run_padopt("--no-implicit-module", "--generate-runtime-verification", stdin=lone)
    assert run.status == 1 and "it is the top-level op" in run.err


def test_the_library_gives_the_commands_text(run_padopt):
    document = padopt.parse_file(EXAMPLE)
    before = document.to_text(debug_info=True)
    after = document.rewritten("decompose-pad")
    wanted = run_padopt(EXAMPLE, "--decompose-pad", "--mlir-print-debuginfo").out
    assert after.to_text(debug_info=True) + "\n" == wanted
    assert document.to_text(debug_info=True) == before
    (fill,), (original,) = after.walk("linalg.fill"), document.walk("tensor.pad")
    assert after.position(fill) == document.position(original)


def test_a_refusal_leaves_the_document_whole():
    text = function(pad("tensor.pad", 1).replace("%tensor.pad", "%fine"), pad("tensor.pad", -1))
    document = padopt.parse(text, allow_negative_padding=True)
    before = document.to_text()
    with pytest.raises(padopt.MlirError, match=r"<string>:3:15: error: .* negative padding"):
        document.rewritten("decompose-pad")
    assert document.to_text() == before


def test_a_copy_keeps_uses_that_come_before_their_definitions():
    document = padopt.parse(
        "func.func @f() -> i8 { cf.br ^b ^a: return %x : i8"
        " ^b: %x = arith.constant 1 : i8 cf.br ^a }"
    )
    assert document.rewritten("upgrade-legacy").to_text() == document.to_text()


def test_the_library_refuses_bad_requests():
    document = padopt.parse("")
    with pytest.raises(ValueError, match="there is no rewrite 'cse'"):
        document.rewritten("cse")
    with pytest.raises(ValueError, match="takes fold or copy"):
        document.rewritten("lower-padded-view")
    with pytest.raises(TypeError, match="not list"):
        document.rewritten("pad-iteration-domain", [4, 4])
    with pytest.raises(padopt.MlirError):
        padopt.parse("func.func @f() -> i8 { return }", verify=False).rewritten("decompose-pad")


def test_views_that_double_at_each_level_are_refused():
    lines = ["func.func @f(%m: memref<4xi8>, %v0: memref<5xi8>) {"]
    lines += [
        f"%v{n + 1} = linalg.padded_view %m[1] [0] {{ ^bb0(%i: index):"
        f" %a = memref.load %v{n}[%i] : memref<5xi8> %b = memref.load %v{n}[%i] : memref<5xi8>"
        " linalg.yield %b : i8 } : memref<4xi8> to memref<5xi8>"
        for n in range(30)
    ]
    with pytest.raises(padopt.MlirError, match="each load would become more than"):
        padopt.parse("\n".join([*lines, "return }"])).rewritten("lower-padded-view", "fold")


def test_the_manual_has_a_section_for_each_rewrite():
    manual = (ROOT / "docs" / "rewrites.md").read_text("utf-8")
    assert [row.flag for row in REWRITES if f"\n## `--{row.flag}" not in manual] == []
