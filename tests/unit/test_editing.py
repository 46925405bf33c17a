"""The library's queries, its edits, and its `lint` and `format`."""

import math
import subprocess
import sys

import numpy as np
import pytest
from harness import ROOT

import padopt
from tools.random_edits import KINDS, parts_of, try_edits

HEAD = """\
#id = affine_map<(d) -> (d)>
func.func @f(%a: f32, %b: f32, %i: index, %t: tensor<2x3xf32>, %u: tensor<3x2xf32>) {
"""
PAD = """tensor.pad %t low[1, %i] high[ 0,0 ] {{  // why
  ^bb0(%x: index, %y: index):
    tensor.yield %a : f32
  }}{} : tensor<2x3xf32> to tensor<3x?xf32>""".format


def function(statement):
    return f"{HEAD}  %r = {statement}  // é\n  return\n}}\n"


def edited(statement, change, **options):
    document = padopt.parse(function(statement), **options)
    (holder,) = document.walk("func.func")
    editor = document.edit()
    change(editor, holder.body.operations[0], holder.body.arguments)
    return editor.apply().text


@pytest.mark.parametrize(
    ("before", "name", "value", "after"),
    [
        ("arith.constant  0.5:f32", "value", 2, "arith.constant  2.000000e+00:f32"),
        ("arith.constant 0x10 : i8", "value", -3, "arith.constant -3 : i8"),
        (
            "arith.constant 1.0 : f16 loc(unknown)",
            "value",
            -math.inf,
            "arith.constant 0xFC00 : f16 loc(unknown)",
        ),
        (
            "arith.constant dense<0> : tensor<2xi8>",
            "value",
            [1, 2],
            "arith.constant dense<[1, 2]> : tensor<2xi8>",
        ),
        ("arith.cmpi eq, %i,\n %i : index", "predicate", 2, "arith.cmpi slt, %i,\n %i : index"),
        ("arith.negf %a : f32", "note", 'é"', 'arith.negf %a {note = "\\C3\\A9\\22"} : f32'),
        ("arith.negf %a {z=1, m = #id} : f32", "z", 7, "arith.negf %a {z=7 : i64, m = #id} : f32"),
        (
            "arith.negf %a {z, m = #id} : f32",
            "k",
            [1.5],
            "arith.negf %a {z, m = #id, k = [1.500000e+00]} : f32",
        ),
        ("arith.negf %a {z, m = #id} : f32", "z", None, "arith.negf %a {m = #id} : f32"),
        ("arith.negf %a {z} : f32", "z", None, "arith.negf %a : f32"),
        (
            "arith.negf %a {m = #id} : f32",
            "m",
            "affine_map<() -> ()>",
            "arith.negf %a {m = affine_map<() -> ()>} : f32",
        ),
        (
            '"arith.constant"() <{value = 1 : i8}> : () -> i8',
            "value",
            2,
            '"arith.constant"() <{value = 2 : i8}> : () -> i8',
        ),
        ("arith.constant 1.0 : f32", "value", math.nan, "arith.constant 0x7FC00000 : f32"),
        ("arith.constant 1.0 : f8E4M3FN", "value", math.nan, "arith.constant 0x7F : f8E4M3FN"),
        ("arith.negf %a : f32", "fastmath", "nnan,nsz", "arith.negf %a fastmath<nnan,nsz> : f32"),
        (
            "arith.negf %a {m = #id} : f32",
            "m",
            "affine_map<(d) -> (d)>",
            "arith.negf %a {m = #id} : f32",
        ),
        ('arith.negf %a {s = "a" : i8} : f32', "s", "b", 'arith.negf %a {s = "b" : i8} : f32'),
        ("arith.cmpf ugt, %a, %b : f32", "predicate", "ole", "arith.cmpf ole, %a, %b : f32"),
        (
            "arith.truncf %a : f32 to f16",
            "roundingmode",
            "upward",
            "arith.truncf %a upward : f32 to f16",
        ),
        (
            "arith.truncf %a : f32 to f16",
            "fastmath",
            "nnan",
            "arith.truncf %a fastmath<nnan> : f32 to f16",
        ),
        (PAD(""), "nofold", True, PAD("").replace("%t", "%t nofold")),
        (PAD("").replace("%t", "%t nofold"), "nofold", False, PAD("")),
        (PAD(""), "tag", True, PAD(" {tag = true}")),
        (PAD(""), "static_high", [0, 5], PAD("").replace("0,0", "0,5")),
    ],
)
def test_set_attribute(before, name, value, after):
    assert edited(before, lambda e, op, _: e.set_attribute(op, name, value)) == function(after)


SUM = """linalg.generic {{indexing_maps = [#id], iterator_types = ["{}"]}}
    outs(%v : tensor<2xf32>) {{ ^bb0(%x: f32): linalg.yield %x : f32 }} -> tensor<2xf32>""".format


@pytest.mark.parametrize(
    ("before", "op_name", "name", "value", "after"),
    [
        (SUM("parallel"), "linalg.generic", "iterator_types", ["reduction"], SUM("reduction")),
        ("cf.br ^way-out\n^way-out:", "cf.br", "k", "v", 'cf.br ^way-out {k = "v"}\n^way-out:'),
        ("scf.if %c {\n}", "scf.if", "k", "v", 'scf.if %c {\n} {k = "v"}'),
    ],
)
def test_set_attribute_around_own_spellings(before, op_name, name, value, after):
    def inside(statement):
        return f"{HEAD}%v = my.make\n%c = my.make\n{statement}\nreturn\n}}"

    document = padopt.parse(inside(before), allow_unknown_ops=True)
    editor = document.edit()
    editor.set_attribute(next(document.walk(op_name)), name, value)
    assert editor.apply().text == inside(after)


@pytest.mark.parametrize("statement", ["my.op : !my.buffer{%i}", "my.op { my.yield }"])
def test_other_braces_are_no_dictionary(statement):
    with pytest.raises(ValueError, match="is unknown; use replace"):
        edited(
            statement,
            lambda editor, op, _: editor.set_attribute(op, "k", 1),
            allow_unknown_ops=True,
        )


def test_a_bare_op_has_only_its_own_operands():
    text = "my.func @f(%a: i8) {\n  %0 = sync %a : i8\n  return %0 : i8\n}"
    *_, sync, last = padopt.parse(text, allow_unknown_ops=True).walk()
    assert (last.operands, [use.op for use in sync.operands[0].uses]) == (sync.results, [sync])


def test_an_attribute_as_text():
    after = edited(PAD(""), lambda e, op, _: e.set_attribute(op, "nofold", text="unit"))
    assert after == function(PAD("").replace("%t", "%t nofold"))


@pytest.mark.parametrize(
    ("before", "position", "argument", "after"),
    [
        ("arith.addf %a,%a : f32", 1, 1, "arith.addf %a,%b : f32"),
        ("arith.addf %a,%a : f32", 0, 1, "arith.addf %b,%a : f32"),
        ("tensor.dim %t, %i : tensor<2x3xf32>", 0, 4, "tensor.dim %u, %i : tensor<3x2xf32>"),
        ("my.op <%a> to %a", 1, 1, "my.op <%a> to %b"),
    ],
)
def test_set_operand(before, position, argument, after):
    def change(editor, op, arguments):
        editor.set_operand(op, position, arguments[argument])

    assert edited(before, change, allow_unknown_ops=True) == function(after)


def test_insert_replace_and_erase_keep_lines_and_comments():
    text = "module {\r\n\tmy.a // one\r\n\tmy.b\r\n\tmy.c // three\r\n\tmy.d\r\n}\r\n"
    document = padopt.parse(text, allow_unknown_ops=True)
    _, a, b, c, d = document.walk()
    editor = document.edit()
    editor.insert_after(a, "my.x {\n  my.y %v\n}")
    editor.erase(b)
    editor.erase(c)
    editor.insert_before(d, "%v = my.z")
    editor.replace(d, "my.e")
    want = (
        "module {\n\tmy.a // one\n\tmy.x {\n\t  my.y %v\n\t}\n\t// three\n\t%v = my.z\n\tmy.e\n}\n"
    )
    assert editor.apply().text == editor.text() == want.replace("\n", "\r\n")
    assert document.text == text


def test_uses_reach_into_unknown_ops():
    text = "%a = my.make\n%b = my.make\nmy.loop %i to %a {\n  my.use %i, %a\n}\n"
    document = padopt.parse(text, allow_unknown_ops=True)
    a, b = (op.results[0] for op in document.walk("my.make"))
    assert [(use.op.name, use.position) for use in a.uses] == [("my.loop", 0), ("my.use", 1)]
    assert (a.defining_op.name, a.uses[1].op.parent_op.name) == ("my.make", "my.loop")
    editor = document.edit()
    editor.replace_uses(a, b)
    editor.erase(a.defining_op)
    assert editor.apply().text == text.partition("\n")[2].replace("%a", "%b")
    with pytest.raises(padopt.MlirError, match=r"the syntax of 'my\.make' is unknown"):
        document.to_text()


def test_known_ops_among_unknown_ones_are_still_verified():
    with pytest.raises(padopt.MlirError, match="must be signless-integer-like"):
        padopt.parse("%a = my.make\n%b = arith.addi %a, %a : f32", allow_unknown_ops=True)


@pytest.mark.parametrize(
    ("change", "error", "message"),
    [
        (
            lambda e, op, _: e.erase(op.operands[0].uses[0].op.parent_op.body.operations[1]),
            padopt.MlirError,
            "terminator",
        ),
        (lambda e, op, _: e.set_operand(op, 0, "%gone"), padopt.MlirError, "undeclared"),
        (lambda e, op, _: e.set_attribute(op, "static_low"), ValueError, "requires attribute"),
        (lambda e, op, _: e.set_operand(op, 0, "t"), ValueError, "not the name of a value"),
        (lambda e, op, _: e.set_operand(op, 1, op.body.arguments[0]), ValueError, "not in scope"),
        (lambda e, op, _: e.set_attribute(op, "a", text="["), ValueError, "is no attribute"),
        (lambda e, op, _: e.set_attribute(op, "static_low", [0.5]), TypeError, "no value of"),
        (lambda e, op, _: e.erase(op.parent_op.parent_op), ValueError, "is implicit"),
        (lambda e, op, _: e.erase(padopt.parse("module {}").module), ValueError, "another doc"),
        (lambda e, op, _: (e.erase(op), e.erase(op.parent_op)), ValueError, "same text, on line 3"),
    ],
)
def test_an_edit_that_cannot_be_right_is_refused(change, error, message):
    with pytest.raises(error, match=message):
        edited(PAD(""), change)


def test_attributes_as_python_objects():
    written = {
        "1 : i8": 1,
        "true": True,
        "0.5 : f16": 0.5,
        '"\\C3\\A9"': "é",
        "@a::@b": "a::b",
        "[1, {k = unit}]": [1, {"k": True}],
        "array<f32: 1.5>": [1.5],
        '@"a::b"': "a::b",
        "dense<(1, 2)> : tensor<complex<i8>>": 1 + 2j,
        "dense<7> : tensor<2x1xi8>": [[7], [7]],
        "dense<(1.0, 2.0)> : tensor<complex<f32>>": 1 + 2j,
        "i8": "i8",
        "affine_map<(d0) -> (d0)>": "affine_map<(d0) -> (d0)>",
    }
    for text, value in written.items():
        document = padopt.parse(f"module attributes {{my.a = {text}}} {{}}")
        got = document.module.attribute("my.a")
        assert (got, type(got)) == (value, type(value))
        editor = document.edit()
        editor.set_attribute(document.module, "my.a", value)
        assert editor.apply().to_text() == document.to_text()


def test_shapes_and_pads():
    document = padopt.parse(function(PAD("")))
    (pad,) = document.pads()
    result, value = pad.op.results[0], pad.value
    assert (result.shape, str(result.element_type), value.shape) == ((3, None), "f32", None)
    assert (pad.low[0], pad.low[1].name, pad.high, pad.interior) == (1, "%i", (0, 0), (0, 0))
    assert (value.name, pad.value_use.op.name) == ("%a", "tensor.yield")


REGION = "{ ^bb0(%i: index): linalg.yield %v : f32 }"
OTHER_PADS = {
    "tosa.pad": """
        %s = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
        %c = "tosa.const"() {values = dense<1.5> : tensor<1xf32>} : () -> tensor<1xf32>
        %p = tosa.pad %t, %s, %c
            : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<7xf32>""",
    "linalg.pad_tensor": f"""
        %one = arith.constant 1 : index
        %p = linalg.pad_tensor %t low[%one] high[2] {REGION} : tensor<4xf32> to tensor<?xf32>""",
    "linalg.padded_view": f"""
        %p = linalg.padded_view %m[1] [2] {REGION} : memref<4xf32> to memref<7xf32>""",
}


@pytest.mark.parametrize("name", OTHER_PADS)
def test_every_pad_op_has_the_same_view(name):
    head = "func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>) { %v = arith.constant 1.5 : f32"
    (pad,) = padopt.parse(f"{head}\n{OTHER_PADS[name]}\nreturn }}").pads()
    assert (pad.op.name, *pad[1:5]) == (name, (1,), (2,), (0,), 1.5)


def test_a_pad_with_interior_amounts():
    (pad,) = padopt.parse("""
        func.func @f(%t: tensor<4xi8>) {
          %v = stablehlo.constant dense<3> : tensor<i8>
          %p = stablehlo.pad %t, %v, low = [-1], high = [2], interior = [1]
              : (tensor<4xi8>, tensor<i8>) -> tensor<8xi8>
          return
        }""").pads()
    assert pad[1:] == ((-1,), (2,), (1,), 3, (pad.op, 1))


def test_lint_and_format():
    page = "é\n```mlir\n%a  = addi %b, %b : f32\n```\n"
    found = padopt.lint(page, name="a.md")
    assert [(each.line, each.column, each.rule) for each in found] == [
        (3, 7, "verifier"),
        (3, 7, "legacy-syntax"),
    ]
    assert padopt.lint(page, name="a.md", select=["syntax"]) == []
    assert padopt.format(page, name="a.md") == page.replace("  ", " ")
    with pytest.raises(ValueError, match="did you mean 'verifier'"):
        padopt.lint("", ignore=["verifer"])


def test_lint_is_still_the_function_after_its_first_call():
    code = "from padopt import lint; import padopt; print(lint('}')[0].rule, padopt.lint(''))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "syntax []\n"


@pytest.mark.parametrize(
    ("type_", "value"),
    [
        ("f16", 65520.0),
        ("f32", 1e-60),
        ("f64", 10**400),
        ("f8E4M3FN", -math.inf),
        ("f8E8M0FNU", -2.0),
        ("f8E8M0FNU", 0.0),
        ("f4E2M1FN", 7.5),
    ],
)
def test_a_float_that_the_type_cannot_hold_is_refused(type_, value):
    with pytest.raises(ValueError, match="can't hold"):
        edited(
            f"arith.constant 1.0 : {type_}", lambda e, op, _: e.set_attribute(op, "value", value)
        )


@pytest.mark.parametrize("method", ["insert_before", "insert_after", "replace"])
def test_a_comment_in_new_text_takes_in_no_code(method):
    document = padopt.parse(
        '"my.a"() : () -> () "my.b"() : () -> () "my.c"() : () -> ()', allow_unknown_ops=True
    )
    editor = document.edit()
    getattr(editor, method)(next(document.walk("my.b")), '"my.new"() : () -> () // why')
    assert len(list(editor.apply().walk())) == 5 - (method == "replace")


def test_a_name_that_another_value_would_capture_is_refused():
    inner = (
        "scf.execute_region {\n%x = arith.constant 1 : i8\n%y = arith.addi %a, %a : i8\nscf.yield }"
    )
    document = padopt.parse(f"%a = arith.constant 0 : i8\n{inner}\n%x = arith.constant 2 : i8")
    editor, outer = document.edit(), document.module.body.operations[-1]
    editor.set_operand(next(document.walk("arith.addi")), 0, outer.results[0])
    with pytest.raises(ValueError, match="%x would mean another value"):
        editor.apply()


def test_random_edits_do_what_they_do_to_the_ir():
    paths = [ROOT / "examples", *sorted(ROOT.glob("tests/roundtrip/**/*memref*.mlir"))]
    counts, wrong = try_edits(parts_of(paths), edits=300, seed=0)
    assert wrong == []
    assert [kind for kind in KINDS if not counts[f"{kind} right"]] == []


@pytest.mark.parametrize("value", [np.array([1, 2.5]), [np.int64(1), np.float32(2.5)]])
def test_numpy_values_are_taken_as_numbers(value):
    document = padopt.parse("%c = arith.constant dense<0.0> : tensor<2xf32>")
    editor = document.edit()
    editor.set_attribute(*document.walk("arith.constant"), "value", value)
    (constant,) = editor.apply().walk("arith.constant")
    assert constant.attribute("value") == [1, 2.5]


def test_an_op_that_is_inserted_after_an_erased_one_takes_its_line():
    document = padopt.parse(f"{HEAD}  %r = arith.negf %a : f32\n  return\n}}\n")
    editor = document.edit()
    (op,) = document.walk("arith.negf")
    editor.erase(op)
    editor.insert_after(op, "%s = arith.negf %b : f32")
    assert editor.apply().text == f"{HEAD}  %s = arith.negf %b : f32\n  return\n}}\n"
