"""A pack that declares a built-in op: what stays ours, and what no longer looks into it."""

import json

import pytest

import padopt
from padopt.dialects import built_in_registry
from padopt.schema import ONE

ANYTHING = {
    "operands": [["inputs", "any", "variadic"]],
    "results": [["outputs", "any", "variadic"]],
    "regions": [["bodies", 0, None]],
    "traits": ["variadic_regions"],
}
SYMBOL = {**ANYTHING, "attributes": [["sym_name", "any"]], "traits": ["variadic_regions", "symbol"]}


@pytest.fixture
def pack_with(tmp_path):
    def write(name, entry, **constraints):
        dialect, _, short = name.partition(".")
        contents = {
            "padopt-dialects": 1,
            "constraints": {"any": {"test": True}, **constraints},
            "dialects": {dialect: {"ops": {short: entry}}},
        }
        (path := tmp_path / "pack.json").write_text(json.dumps(contents))
        return path

    return write


def test_a_vendored_stablehlo_prints_and_checks_as_jaxlib_does(pack_with):
    ours = built_in_registry().op("stablehlo.fft")
    entry = {
        "format": "$operand `,` `type` `=` $fft_type `,` `length` `=` $fft_length attr-dict "
        "`:` functional-type(operands, results)",
        "operands": [["operand", "any"]],
        "results": [["result", "any"]],
        "attributes": [[name, name] for name in ours.attributes],
    }
    same = {name: {"summary": each.summary} for name, each in ours.attributes.items()}
    pack = pack_with("stablehlo.fft", entry, **same)
    op = (
        "stablehlo.fft %arg0, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>"
    )
    text = f"func.func @f(%arg0: tensor<4xf32>) {{\n%0 = {op}\nreturn\n}}"
    assert op in padopt.parse(text, dialects=pack).to_text()
    with pytest.raises(padopt.MlirError, match="incompatible with return type"):
        padopt.parse(text.replace("<3x", "<5x"), dialects=pack)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "func.func",
            '"func.func"() <{sym_name = "f"}> ({\n  func.call @f() : () -> ()\n'
            "  %0 = func.constant @f : () -> ()\n  func.return\n}) : () -> ()",
        ),
        (
            "memref.global",
            '"memref.global"() <{sym_name = "g"}> : () -> ()\n'
            "%0 = memref.get_global @g : memref<i8>",
        ),
    ],
)
def test_our_ops_dont_look_into_another_version_of_their_neighbour(pack_with, name, text):
    pack = pack_with(name, SYMBOL)
    assert f'"{name}"()' in padopt.parse(text, dialects=pack).to_text()
    assert padopt.lint(text, dialects=pack) == []


@pytest.mark.parametrize(
    ("name", "rewrite"),
    [
        ("stablehlo.pad", ["lower-stablehlo-pad"]),
        ("tosa.pad", ["lower-tosa-pad"]),
        ("tensor.pad", ["decompose-pad"]),
        ("tensor.pad", ["generate-runtime-verification"]),
        ("linalg.pad_tensor", ["upgrade-legacy"]),
        ("linalg.padded_view", ["lower-padded-view", "copy"]),
    ],
)
def test_a_rewrite_refuses_another_version_of_its_op(pack_with, name, rewrite):
    document = padopt.parse(f'"{name}"() : () -> ()', dialects=pack_with(name, ANYTHING))
    with pytest.raises(padopt.MlirError, match="a pack defines it otherwise"):
        document.rewritten(*rewrite)


def test_a_format_without_the_result_type_doesnt_run_our_shape_rules_early(pack_with):
    ours = built_in_registry().op("stablehlo.get_dimension_size")
    entry = {
        "format": "$operand `,` $dimension attr-dict `:` type($operand)",
        "operands": [["operand", "any"]],
        "results": [["result", "any"]],
        "attributes": [["dimension", "same"]],
    }
    pack = pack_with(ours.name, entry, same={"summary": ours.attributes["dimension"].summary})
    text = f"func.func @f(%a: tensor<?xf32>) {{\n%0 = {ours.name} %a, 3 : tensor<?xf32>\nreturn\n}}"
    with pytest.raises(padopt.MlirError, match=r"result type .* is computed in C"):
        padopt.parse(text, dialects=pack)


def test_we_infer_no_type_from_another_kind_of_attribute(pack_with):
    entry = {
        "format": "operands $mask attr-dict `:` type(operands)",
        "operands": [["v1", "any"], ["v2", "any"]],
        "results": [["vector", "any"]],
        "attributes": [["mask", "any"]],
    }
    pack = pack_with("vector.shuffle", entry)
    text = "func.func @f(%a: vector<2xf32>) {\n"
    text += "%0 = vector.shuffle %a, %a [0, 3] : vector<2xf32>, vector<2xf32>\nreturn\n}"
    assert padopt.lint(text, dialects=pack) == []
    with pytest.raises(padopt.MlirError, match=r"computed in C\+\+"):
        padopt.parse(text, dialects=pack)


@pytest.mark.parametrize("type_", ["f32", "i8"])
def test_an_op_with_other_names_and_fewer_attributes(pack_with, run_padopt, type_):
    entry = {
        "format": "`(` $x `)` attr-dict `:` type($x) `to` type($y)",
        "operands": [["x", "any"]],
        "results": [["y", "any"]],
    }
    op = f"math.absf(%arg0) : {type_} to {type_}"
    text = f"func.func @f(%arg0: {type_}) {{\n%0 = {op}\nreturn\n}}"
    flags = ["--dialects", pack_with("math.absf", entry), "-"]
    assert op in run_padopt(*flags, stdin=text).out
    assert '"math.absf"(%arg0) :' in run_padopt(*flags, "--mlir-print-op-generic", stdin=text).out


def test_an_attribute_may_have_become_optional(pack_with):
    entry = {
        "format": "$lhs `,` $rhs attr-dict `:` type($lhs) `to` type($result)",
        "operands": [["lhs", "any"], ["rhs", "any"]],
        "results": [["result", "any"]],
        "attributes": [["predicate", "maybe"]],
    }
    summary = built_in_registry().op("arith.cmpi").attributes["predicate"].summary
    pack = pack_with("arith.cmpi", entry, maybe={"summary": summary, "optional": True})
    text = "func.func @f(%a: i8) {\n%0 = arith.cmpi %a, %a : i8 to i1\nreturn\n}"
    assert padopt.lint(text, dialects=pack) == []


def with_other_constraints(pack_with, name, kind="Attribute", **fields):
    """Our op's signature, with any operands and results, and any attributes of one kind."""
    ours = built_in_registry().op(name)
    entry = {
        key: [[n, "any", *["variadic"] * (c.arity != ONE)] for n, c in getattr(ours, key).items()]
        for key in ("operands", "results")
    }
    attributes = [[each, "kind"] for each in ours.required_attributes]
    entry |= {"attributes": attributes, "syntax": "c++", **fields}
    return pack_with(name, entry, kind={"kind": kind})


def test_other_constraints_keep_our_syntax(pack_with):
    text = "stablehlo.custom_call @solve() : () -> ()"
    pack = with_other_constraints(pack_with, "stablehlo.custom_call", "StringAttr")
    assert text in padopt.parse(text, dialects=pack).to_text()


def test_other_constraints_keep_our_shape_rules(pack_with):
    text = """func.func @f(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
      %0 = "stablehlo.batch_norm_inference"(%a, %b, %b, %b, %b)
        {epsilon = 0.5 : f32, feature_index = 0} : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>,
        tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
      return
    }"""
    pack = with_other_constraints(pack_with, "stablehlo.batch_norm_inference")
    with pytest.raises(padopt.MlirError, match="is 3 and the feature count is 2"):
        padopt.parse(text, dialects=pack)


def test_our_rule_infers_a_result_only_from_inputs_that_meet_our_constraints(pack_with):
    syntax = "operands $mask attr-dict `:` type(operands)"
    pack = with_other_constraints(pack_with, "vector.shuffle", format=syntax)
    text = "func.func @f(%a: {0}) {{\n%0 = vector.shuffle %a, %a {1} : {0}, {0}\nreturn\n}}".format
    document = padopt.parse(text("vector<2xi8>", "array<i64: 0, 1, 3>"), dialects=pack)
    assert str(next(document.walk("vector.shuffle")).result.type) == "vector<3xi8>"
    for other in (text("vector<2xi8>", "[0]"), text("i8", "array<i64: 0>")):
        assert padopt.lint(other, dialects=pack) == []


def test_an_implicit_terminator_may_have_groups_of_operands(pack_with):
    groups = {"operands": [[name, "any", "variadic"] for name in "ab"]}
    pack = pack_with("scf.yield", {**groups, "traits": ["segmented", "terminator"]})
    document = padopt.parse("%c = arith.constant true\nscf.if %c {}", dialects=pack)
    assert "operandSegmentSizes = array<i32: 0, 0>" in document.to_text(generic=True)


def test_the_projects_version_may_word_an_expected_error_otherwise(pack_with):
    text = """func.func @f(%a: vector<2xi8>) {
      // expected-error @below {{the mask reaches too far}}
      %0 = vector.shuffle %a, %a [9] : vector<2xi8>, vector<2xi8>
      return
    }"""
    assert [finding.rule for finding in padopt.lint(text)] == ["verifier"]
    assert padopt.lint(text, dialects=with_other_constraints(pack_with, "vector.shuffle")) == []
