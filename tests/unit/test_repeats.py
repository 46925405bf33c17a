"""A line that repeats an earlier one under other names must mean what it would mean alone."""

import pytest
from harness import lit_files, reading_flags, short_name

import padopt
from padopt.syntax import reader

HEAD = "func.func @f(%a: index, %b: index, %x: f32, %m: memref<4x4xf32>) {"
# Repeats are looked for only in a text of some length.
FILLER = "// " + "x" * reader._REPEATS_PAY_ABOVE


def function(*lines):
    return "\n  ".join([HEAD, *lines, "func.return\n}", FILLER])


def test_repeats_have_their_own_operands_and_positions():
    lines = ["%0 = arith.subi %a, %b : index", "%long = arith.subi %b, %0 : index"]
    document = padopt.parse(
        function(*lines, "%2 = arith.subi %long, %a : index", "%3 = arith.constant 0 : i1")
    )
    ops = list(document.walk("arith.subi"))
    assert [[value.name for value in op.operands] for op in ops] == [
        ["%a", "%b"],
        ["%b", "%0"],
        ["%long", "%a"],
    ]
    assert [document.position(op) for op in ops] == [(2, 8), (3, 11), (4, 8)]


@pytest.mark.parametrize(
    ("first", "second", "printed"),
    [
        (
            "%0 = affine.load %m[%a, %b] : memref<4x4xf32>",
            "%1 = affine.load %m[%a, %a] : memref<4x4xf32>",
            "affine_map<(d0) -> (d0, d0)>",
        ),
        ('%0 = arith.negf %x {s = "%x"} : f32', '%1 = arith.negf %0 {s = "%0"} : f32', 's = "%0"'),
        ("%0 = arith.constant 1", "%1 = arith.constant 1\n : i8", "value = 1 : i8"),
    ],
)
def test_lines_that_only_look_alike(first, second, printed):
    text = function(first, second, "%end = arith.constant 0 : i1")
    assert printed in padopt.parse(text).to_text(generic=True)


@pytest.mark.parametrize(
    ("repeat", "message"),
    [
        ("%1 = arith.subi %a, %x : index", "expects different type"),
        ("%0 = arith.subi %a, %b : index", "redefinition"),
        ("%1 = arith.subi %a, %nowhere : index", "undeclared"),
    ],
)
def test_a_repeat_with_an_error(repeat, message):
    with pytest.raises(padopt.MlirError, match=f":3:.*{message}"):
        padopt.parse(
            function("%0 = arith.subi %a, %b : index", repeat, "%end = arith.constant 0 : i1")
        )


LOOP = (
    "scf.for {0} = %a to %b step %b {{\n    {1} = memref.load %m[{0}, %a] : memref<4x4xf32>\n  }}"
)


def test_a_repeated_region_has_its_own_values_and_positions():
    loops = [LOOP.format("%i", "%v"), LOOP.format("%longer", "%loaded")]
    document = padopt.parse(function(*loops))
    loop, load = list(document.walk("scf.for"))[1], list(document.walk("memref.load"))[1]
    assert load.operands[1] is loop.regions[0].blocks[0].arguments[0]
    assert (document.position(loop), document.position(load)) == ((5, 3), (6, 15))


def test_a_repeated_region_may_not_reuse_an_outer_name():
    with pytest.raises(padopt.MlirError, match=r":6:.*redefinition of SSA value '%x'"):
        padopt.parse(function(LOOP.format("%i", "%v"), LOOP.format("%i", "%x")))


@pytest.mark.parametrize("path", lit_files("roundtrip") + lit_files("invalid"), ids=short_name)
def test_copying_changes_no_result(run_padopt, monkeypatch, path):
    runs = []
    for threshold in (0, float("inf")):
        monkeypatch.setattr(reader, "_REPEATS_PAY_ABOVE", threshold)
        runs.append(
            run_padopt(path, "--split-input-file", "--mlir-print-debuginfo", *reading_flags(path))
        )
    assert runs[0] == runs[1]
