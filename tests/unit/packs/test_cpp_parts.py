"""Ops with parts that are C++: what is checked around them, and how a project gives them syntax."""

from pathlib import Path

import pytest
from harness.tablegen import PACK, findings, needs_tblgen

pytestmark = needs_tblgen

OPS = """
def Fire : KilnOp<"fire", [AllTypesMatch<["pot", "fired"]>]> {
  let arguments = (ins AnyFloat:$pot, I64Attr:$heat);
  let results = (outs AnyFloat:$fired);
  let assemblyFormat = "$pot `at` custom<Degrees>($heat) attr-dict `:` type($pot)";
}
def Shelve : KilnOp<"shelve"> { let hasCustomAssemblyFormat = 1; }
defvar in_kiln = [{ static StringRef getDefaultDialect() { return "kiln"; } }];
def Yard : KilnOp<"yard", [OpAsmOpInterface, NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "$body attr-dict";
  let extraClassDeclaration = in_kiln;
}
def Cool : KilnOp<"cool"> { let assemblyFormat = "`slowly` attr-dict"; }
"""


def in_function(line):
    return f"func.func @f(%pot: f32, %n: i32) {{\n  {line}\n  return\n}}\n"


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("%0 = kiln.fire %pot at (900 : C) : f32", None),
        ("%0 = kiln.fire %pan at 900 : f32", "use of undeclared SSA value name"),
        ("%0 = kiln.fire %pot to 900 : f32", "expected 'at'"),
        ("%0 = kiln.fire %pot at 900 : f64", "expects different type than prior uses"),
        ("%0 = kiln.fire %n at 900 : i32", "operand #0 must be floating-point"),
        ("%0 = kiln.fire %pot at 9 : f32\n  %1 = arith.addi %0, %n : i32", "'i32' vs 'f32'"),
    ],
)
def test_all_but_a_directive_is_checked(learn_from, line, error):
    learn_from(OPS)
    found = findings(in_function(line))
    assert found == [] if error is None else len(found) == 1 and error in found[0]


def test_a_bound_directive_is_read_and_printed(learn_from, round_trip, run_padopt):
    learn_from(OPS)
    text = in_function("%0 = kiln.fire %pot at 900 degrees : f32")
    assert "written in C++: custom<Degrees>" in round_trip(text).err
    Path("padopt.toml").write_text('[directives]\nDegrees = "$0 `degrees`"\n')
    assert "%0 = kiln.fire %arg0 at 900 degrees : f32\n" in round_trip(text).out
    run = run_padopt("lint", "--dialects", PACK, "-", stdin=text.replace("degrees", "kelvin"))
    assert run.status == 1 and "expected 'degrees'" in run.out
    Path("padopt.toml").write_text('[directives]\n"kiln.Degrees" = "$1"\n')
    assert "custom<Degrees> has no argument '$1'" in round_trip(text).err


def test_the_dearest_syntax_is_listed_first(learn_from, run_padopt):
    Path("uses.mlir").write_text(
        in_function("kiln.shelve\n" * 2 + "%0 = kiln.fire %pot at 1 : f32")
    )
    learn_from(OPS)
    rows = [line.split() for line in run_padopt("learn").out.splitlines()]
    assert rows.index(["kiln.shelve", "2", "1"]) + 1 == rows.index(["custom<Degrees>", "1", "1"])


def test_a_skimmed_op_ends_at_a_bare_name_of_the_default_dialect(learn_from):
    learn_from(OPS)
    text = "kiln.yard {\n  shelve <on top>\n  cool quickly\n}"
    assert findings(text) == ["custom op 'kiln.cool' expected 'slowly'"]


def test_empty_braces_get_a_functions_implicit_terminator(learn_from):
    learn_from("""include "mlir/Interfaces/FunctionInterfaces.td"
        def EndOp : KilnOp<"end", [Terminator]>;
        def Run : KilnOp<"run", [FunctionOpInterface, SingleBlockImplicitTerminator<"EndOp">]> {
          let arguments = (ins SymbolNameAttr:$sym_name, TypeAttrOf<FunctionType>:$function_type);
          let regions = (region SizedRegion<1>:$body);
          let hasCustomAssemblyFormat = 1;
        }""")
    assert findings("kiln.run @f() {}") == []


ROOMS = """
include "mlir/IR/SymbolInterfaces.td"
def Room : KilnOp<"room", [Symbol, IsolatedFromAbove, NoTerminator, HasParent<"ModuleOp">]> {
  let arguments = (ins SymbolNameAttr:$sym_name, ArrayAttr:$doors);
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}
def Twin : KilnOp<"twin", [Symbol]> {
  let arguments = (ins SymbolNameAttr:$sym_name, FlatSymbolRefAttr:$of);
  let hasCustomAssemblyFormat = 1;
}
def Stack : KilnOp<"stack", [NoTerminator]> {
  let regions = (region AnyRegion:$body);
  let hasCustomAssemblyFormat = 1;
}
def Tile : KilnOp<"tile", [HasParent<"Stack">]> { let assemblyFormat = "attr-dict"; }
"""
ONE = "%one = arith.constant 1 : i8\n"
SUM = "%sum = arith.addi %one, %one : i8\n"


def room(body="", name="a"):
    return f"kiln.room private @{name}(door %d: i8) {{\n{body}}}\n"


@pytest.mark.parametrize(
    ("text", "error"),
    [
        (room(ONE + SUM) + room(name="b"), None),
        (room("%0 = arith.addi %d, %d : i8\n"), None),
        (room("kiln.stack -> i8 {\nkiln.tile\n}\n"), None),
        (room("odd -> i8 {\nkiln.tile\n}\n"), None),
        (room() + "kiln.twin @a as @b\n", None),
        (room() + room(name='"a"'), "redefinition of symbol named 'a'"),
        (room(SUM + ONE), "operand #0 does not dominate this use"),
        (ONE + room(SUM), "using value defined outside the region"),
        (room(ONE + "kiln.tile\n"), "expects parent op 'kiln.stack'"),
        (in_function(room()), "expects parent op 'builtin.module'"),
    ],
)
def test_a_symbol_whose_header_is_cpp_is_checked_in_its_place_and_body(learn_from, text, error):
    learn_from(ROOMS)
    found = findings(text)
    assert found == [] if error is None else len(found) == 1 and error in found[0]


def test_such_a_symbol_counts_as_checked_in_part(learn_from, run_padopt):
    learn_from(ROOMS)
    run = run_padopt("lint", "--dialects", PACK, "-", stdin=room(ONE) + "kiln.twin @a as @b\n")
    assert "(2 of 3), 1 of them in part" in run.out + run.err


def test_an_op_that_starts_with_an_angle_is_not_skimmed_with_the_one_before(learn_from):
    learn_from(OPS + 'def Seal : KilnOp<"seal"> { let assemblyFormat = "`<` `>` attr-dict"; }')
    assert findings("kiln.shelve 1\nkiln.seal <>\n") == []
    assert "expected '>'" in findings("kiln.shelve 1\nkiln.seal <1>\n")[0]
    assert findings("kiln.shelve 1\n  kiln.seal <1>\n") == []


def test_an_entry_that_applies_to_nothing_is_named(learn_from, run_padopt):
    config = '[formats]\n"kiln.shelf" = "attr-dict"\n"kiln.s*" = "attr-dict"\n'
    config += '[directives]\nDegree = "$0"\n"kiln.Degrees" = "$0"\n'
    Path("padopt.toml").write_text(config)
    assert learn_from(OPS).splitlines() == [
        "padopt: warning: 'kiln.shelf' in [formats] applies to nothing; "
        "did you mean 'kiln.shelve'?",
        "padopt: warning: 'Degree' in [directives] applies to nothing; did you mean 'Degrees'?",
    ]
    Path("padopt.toml").write_text('[directives]\n"custom<Degrees>" = "$0"\n')
    assert "as 'Degrees'" in run_padopt("lint", "-", stdin="").err


def test_a_directive_that_does_not_fit_a_type_is_an_error(learn_from, round_trip):
    learn_from("""def Pot : TypeDef<Kiln, "Pot"> {
      let mnemonic = "pot";
      let parameters = (ins "int64_t":$size);
      let assemblyFormat = "`<` custom<Litres>($size) `>`";
    }""")
    text = "func.func private @f(!kiln.pot<3 l>)"
    Path("padopt.toml").write_text('[directives]\nLitres = "$0 `l`"\n')
    assert text in round_trip(text).out
    Path("padopt.toml").write_text('[directives]\nLitres = "$1 `l`"\n')
    assert "the directive 'Litres' in the configuration doesn't fit" in round_trip(text).err


def test_a_skimmed_terminator_may_be_the_one_that_its_parent_implies(learn_from):
    learn_from("""def Stop : KilnOp<"stop", [Terminator]> {
      let arguments = (ins I64Attr:$heat);
      let assemblyFormat = "custom<Degrees>($heat) attr-dict";
    }
    def Bake : KilnOp<"bake", [SingleBlockImplicitTerminator<"Stop">]> {
      let regions = (region SizedRegion<1>:$body);
      let assemblyFormat = "$body attr-dict";
    }""")
    assert findings("kiln.bake {\nkiln.stop 9 C\n}\n") == []
