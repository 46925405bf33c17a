"""Layouts and idioms of real projects, in small dialects that the real tblgen evaluates."""

import pytest
from harness.tablegen import HEADERS, KILN, findings, needs_tblgen

TWO_OPERANDS = "let arguments = (ins AnyType:$a, AnyType:$b);"
TWO_VALUES = '%0:2 = "x.y"() : () -> (i32, f32)\n'

pytestmark = needs_tblgen


def test_ops_that_a_build_generates_belong_to_their_dialect(learn_from):
    learn_from(
        {
            "Ops.td": KILN + 'def A : KilnOp<"a">;\ninclude "kiln/Made.td"\n',
            "build/CMakeCache.txt": "",
            "build/kiln/Made.td": 'def B : KilnOp<"made"> { let assemblyFormat = "attr-dict"; }',
        }
    )
    assert findings("kiln.made") == []
    assert findings("kiln.unmade") == ["custom op 'kiln.unmade' is unknown"]


def test_each_part_includes_its_own_of_two_like_named_files(learn_from):
    files = {}
    for part in ("east", "west"):
        files[f"{part}/IR/Base.td"] = f'{HEADERS}def {part} : Dialect {{ let name = "{part}"; }}'
        files[f"{part}/IR/Ops.td"] = f'include "IR/Base.td"\ndef A : Op<{part}, "a">;'
    assert learn_from(files) == ""
    assert len(findings("east.b\nwest.b")) == 2


def test_a_missing_include_comes_with_advice(learn_from):
    warnings = learn_from({"A.td": KILN + 'def A : KilnOp<"a">;', "B.td": KILN + 'include "X.td"'})
    assert "'X.td'" in warnings and "folder with -I" in warnings


def test_the_working_folder_is_no_include_folder(learn_from):
    files = {"Base.td": "not TableGen", "kiln/Base.td": KILN}
    assert learn_from({**files, "kiln/Ops.td": 'include "Base.td"\ndef A : KilnOp<"a">;'}) == ""


def test_what_two_files_declare_differently_stays_unchecked(learn_from):
    op = 'def A : KilnOp<"a"> {{ let arguments = (ins {}:$x); }}\ndef B : KilnOp<"b">;'
    warnings = learn_from({f"{name}/K.td": KILN + op.format(name) for name in ("I32", "F32")})
    assert "stay unchecked: kiln.a\n" in warnings
    assert findings(TWO_VALUES + '"kiln.a"(%0#0) : (i32) -> ()\n"kiln.a"(%0#1) : (f32) -> ()') == []
    assert findings(TWO_VALUES + '"kiln.b"(%0#0) : (i32) -> ()') == [
        "'kiln.b' op requires zero operands"
    ]


def test_a_projects_class_doesnt_hide_mlirs_of_that_name(learn_from, round_trip):
    learn_from("""
        def Int : TypeDef<Kiln, "Integer"> { let mnemonic = "int"; }
        def Nil : TypeDef<Kiln, "None"> { let mnemonic = "none"; }
        def Str : AttrDef<Kiln, "String"> { let mnemonic = "str"; }
        def A : KilnOp<"a"> {
          let arguments = (ins AnyInteger:$x, StrAttr:$s);
          let results = (outs NoneType:$r);
          let assemblyFormat = "$x $s attr-dict `:` type($x)";
        }""")
    text = TWO_VALUES + '%1 = kiln.a %0#0 "s" : i32'
    assert "(i32) -> none" in round_trip(text, "--mlir-print-op-generic").out
    assert "expected builtin.integer" in findings(TWO_VALUES + '%1 = kiln.a %0#1 "s" : f32')[0]


@pytest.mark.parametrize(
    "trait",
    [
        "Own",
        'TypesMatchWith<"alike", "a", "b", "$_self", "isMixed($_op) || std::equal_to<>()">',
    ],
)
def test_a_trait_that_only_looks_like_mlirs_checks_nothing(learn_from, trait):
    learn_from(f"""
        def Own : NativeOpTrait<"SameTypeOperands"> {{ let cppNamespace = "::kiln"; }}
        def A : KilnOp<"a", [{trait}]> {{ {TWO_OPERANDS} }}
        def B : KilnOp<"b", [OptionalTypesMatchWith<"alike", "a", "b", "$_self">]> {{
          {TWO_OPERANDS}
        }}""")
    uses = '"kiln.a"(%0#0, %0#1) : (i32, f32) -> ()\n"kiln.b"(%0#0, %0#1) : (i32, f32) -> ()'
    assert findings(TWO_VALUES + uses) == ["'kiln.b' op failed to verify that alike"]


@pytest.mark.parametrize(
    ("parameter", "one", "other"),
    [
        ('DefaultValuedParameter<"int64_t", "usualWidth()">', "<>", "<32>"),
        ('DefaultValuedParameter<"::mlir::Type", "usual($_ctxt)">', "<>", "<f32>"),
        ('"::mlir::AffineMap"', "<(d0) -> (d0)>", "<(i) -> (i)>"),
    ],
)
def test_two_spellings_may_be_one_type(learn_from, parameter, one, other):
    learn_from(f"""
        def T : TypeDef<Kiln, "T"> {{
          let mnemonic = "t";
          let parameters = (ins {parameter}:$p);
          let assemblyFormat = "`<` $p `>`";
        }}""")
    assert findings(f'%0 = "x.y"() : () -> !kiln.t{one}\n"x.z"(%0) : (!kiln.t{other}) -> ()') == []


def test_empty_braces_are_a_region_with_no_block(learn_from):
    learn_from("""def A : KilnOp<"a"> {
        let regions = (region AnyRegion:$r); let assemblyFormat = "$r attr-dict"; }""")
    assert findings("kiln.a {}") == []


def test_a_dialect_without_properties_prints_none(learn_from, round_trip):
    old = KILN.replace("let name", "let usePropertiesForAttributes = 0; let name")
    op = 'def A : KilnOp<"a"> { let arguments = (ins DefaultValuedAttr<F64Attr, "5e-1">:$k); }'
    learn_from({"K.td": old + op})
    assert '"kiln.a"() {k = 5.000000e-01 : f64} :' in round_trip('"kiln.a"() : () -> ()').out


def test_properties_of_any_kind_go_in_a_prop_dict(learn_from, round_trip):
    learn_from("""def A : KilnOp<"a"> {
        let arguments = (ins BoolProp:$b); let assemblyFormat = "prop-dict attr-dict"; }""")
    assert "kiln.a <{b = true}>" in round_trip("kiln.a <{b = true}>").out


def test_a_default_dialect_is_used_only_where_it_can_be_read(learn_from, round_trip):
    region = "let regions = (region AnyRegion:$r);"
    learn_from(f"""
        def A : KilnOp<"a", [OpAsmOpInterface]> {{ {region} let hasCustomAssemblyFormat = 1;
          let extraClassDeclaration = [{{ StringRef getDefaultDialect() {{ return "kiln"; }} }}]; }}
        def B : KilnOp<"b", [OpAsmOpInterface]> {{ {region} let assemblyFormat = "$r attr-dict";
          let extraClassDeclaration = [{{ StringRef getDefaultDialect(); }}]; }}
        def End : KilnOp<"end", [Terminator]> {{ let assemblyFormat = "attr-dict"; }}""")
    assert "kiln.end" in round_trip('"kiln.a"() ({ kiln.end }) : () -> ()').out
    assert "chosen in C++; write 'end' with its dialect" in round_trip("kiln.b { end }").err


def test_an_attribute_whose_short_form_is_cpp_keeps_its_op_generic(learn_from, round_trip):
    learn_from("""
        def Axes : AttrDef<Kiln, "Axes"> { let mnemonic = "axes"; let hasCustomAssemblyFormat = 1; }
        def A : KilnOp<"a"> {
          let arguments = (ins Axes:$axes);
          let results = (outs AnyType:$r);
          let assemblyFormat = "$axes attr-dict `:` type($r)";
        }""")
    text = '%0 = "kiln.a"() <{axes = #kiln<axes[0]>}> : () -> i32'
    assert text in round_trip(text).out
