"""A line that repeats an earlier one under other names must mean what it would mean alone."""

import pytest

import padopt


def function(*lines):
    body = "".join(f"  {line}\n" for line in lines)
    return f"func.func @f(%a: index, %b: index, %x: f32, %m: memref<4x4xf32>) {{\n{body}  func.return\n}}\n"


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
