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
