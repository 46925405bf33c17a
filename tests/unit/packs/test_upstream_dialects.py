"""MLIR's other dialects: which are learned, their supplements, and projects on another version."""

import subprocess
from pathlib import Path

import pytest
from harness import ORACLE
from harness.tablegen import HEADERS, KILN, findings, needs_tblgen

from padopt.cli import main

pytestmark = needs_tblgen

SUPPLEMENTS = Path(__file__).parent / "Inputs" / "supplements.mlir"
GENERIC = "--mlir-print-op-generic"
AN_OP = 'def A : KilnOp<"a">;'


@pytest.fixture(scope="module")
def upstream(tmp_path_factory):
    root = tmp_path_factory.mktemp("upstream")
    (root / "uses.mlir").write_text(SUPPLEMENTS.read_text())
    assert main(["learn", str(root), "--tblgen", "llvm-tblgen-22", "-o", f"{root}/pack.json"]) == 0
    return root / "pack.json"


@pytest.mark.oracle
@pytest.mark.parametrize("written", [[], [GENERIC]], ids=["custom", "generic"])
@pytest.mark.parametrize("printed", [[], [GENERIC]], ids=["custom", "generic"])
def test_supplements_keep_the_meaning(upstream, run_padopt, written, printed):
    def by_mlir_opt(text, *flags):
        command = [ORACLE, "--split-input-file", *flags]
        return subprocess.check_output(command, input=text, text=True)

    source = by_mlir_opt(SUPPLEMENTS.read_text(), *written)
    run = run_padopt("--dialects", upstream, "--split-input-file", *printed, stdin=source)
    assert run.err == ""
    assert by_mlir_opt(run.out, GENERIC) == by_mlir_opt(source, GENERIC)
    assert ('"llvm.func"' in run.out) == ('"gpu.launch"' in run.out) == bool(printed)


def test_an_op_that_its_own_syntax_cant_spell_stays_generic(upstream, run_padopt):
    op = '"ml_program.global"() <{is_mutable, sym_name = "g", type = i32}> : () -> ()'
    assert op in run_padopt("--dialects", upstream, stdin=op).out


def test_only_those_in_use_are_learned(learn_from):
    files = {"K.td": KILN + AN_OP, "a.mlir": "// async.await\nml_program.token"}
    learn_from(files)
    assert findings("ml_program.tokens\nasync.awaits") == [
        "custom op 'ml_program.tokens' is unknown"
    ]
    learn_from(files, "--no-upstream")
    assert findings("ml_program.tokens") == []


def test_a_projects_own_group_of_an_open_dialect_is_whole(learn_from):
    learn_from(
        {
            "T.td": HEADERS + 'include "mlir/Dialect/Transform/IR/TransformDialect.td"\n'
            'def Fire : Op<Transform_Dialect, "kiln.fire">;'
        },
        "--no-upstream",
    )
    assert findings("transform.kiln.fired\ntransform.other.op\ntransform.plain") == [
        "custom op 'transform.kiln.fired' is unknown"
    ]


def test_a_keyword_that_the_tests_use_again_and_again_is_another_versions(learn_from):
    newer = "%0 = memref.alloc() alignment 8 : memref<f32>\n"
    assert learn_from({"K.td": KILN + AN_OP, "a.mlir": newer}) == ""
    assert len(findings(newer)) == 1
    assert "b.mlir" not in (warnings := learn_from({"b.mlir": newer}))
    assert "a.mlir:1: 'alignment' in memref.alloc" in warnings
    assert findings(newer) == []
    assert len(findings(newer.replace("alignment", "alinement"))) == 1


RUN = "// RUN: kiln-opt %s\n"
NEWER_KEYWORD = "func.func @k() {\n%0 = memref.alloc() alignment 8 : memref<f32>\nreturn\n}\n"


def delinearizing(name, type_):
    op = f"%0:2 = affine.delinearize_index %{name} into (4, 8) : {type_}, {type_}"
    return f"func.func @f(%{name}: {type_}) {{\n{op}\nreturn\n}}\n"


def test_a_rule_that_the_tests_of_another_version_break_is_lifted(learn_from):
    newer = delinearizing("v", "vector<2xindex>")
    assert learn_from({"K.td": KILN + AN_OP, "a.mlir": RUN + newer}) == ""
    assert len(findings(newer)) == 1
    warnings = learn_from({"b.mlir": NEWER_KEYWORD, "c.mlir": NEWER_KEYWORD})
    assert "a.mlir:3: affine.delinearize_index: use of value expects different type" in warnings
    assert findings(delinearizing("w", "vector<3x5xindex>")) == []
    assert len(findings(delinearizing("v", "f32"))) == 1


@pytest.mark.parametrize("head", ["", RUN + "// expected-error @+2 {{other}}\n"])
def test_only_a_test_that_should_pass_lifts_a_rule(learn_from, head):
    newer = delinearizing("v", "vector<2xindex>")
    learn_from({"K.td": KILN + AN_OP, "a.mlir": head + newer, "b.mlir": NEWER_KEYWORD * 2})
    assert len(findings(newer)) == 1


@pytest.mark.parametrize(("flag", "errors"), [("", 1), (" --allow-unregistered-dialect", 0)])
def test_a_project_may_use_a_built_in_dialect_from_outside_mlir_unregistered(
    learn_from, flag, errors
):
    mesh = '"sdy.mesh"() {sym_name = "m"} : () -> ()\n'
    learn_from({"K.td": KILN + AN_OP, "a.mlir": f"// RUN: kiln-opt %s{flag}\n{mesh}"})
    assert len(findings(mesh)) == errors


def test_a_templates_placeholder_is_no_sign_of_another_version(learn_from):
    template = "%0 = arith.constant TILE_SIZE : index\n%1 = arith.constant TILE_SIZE : index\n"
    assert learn_from({"K.td": KILN + AN_OP, "a.mlir": template}) == ""


def test_a_projects_version_of_a_built_in_attribute_wins(learn_from):
    learn_from(
        {
            "S.td": HEADERS
            + """
            def S : Dialect { let name = "sdy"; let useDefaultAttributePrinterParser = 1; }
            def One : AttrDef<S, "One"> {
              let mnemonic = "sharding";
              let hasCustomAssemblyFormat = 1;
            }
            def Each : AttrDef<S, "Each"> {
              let mnemonic = "sharding_per_value";
              let parameters = (ins ArrayRefParameter<"OneAttr">:$shardings);
              let assemblyFormat = "`<` `[` $shardings `]` `>`";
            }
            def Edge : Op<S, "edge">;"""
        }
    )
    sharding = "#sdy.sharding_per_value<[<@mesh, [], newer>]>"
    assert findings(f"%0 = arith.constant {{sdy.sharding = {sharding}}} 1 : i32") == []
    assert findings("sdy.edges") == ["custom op 'sdy.edges' is unknown"]
