"""Ops that are registered, but whose names say nothing: only their effects count."""

import pytest

from padopt.dialects.shared.constraints import ANY_TYPES
from padopt.schema import ANY_NUMBER, OpDef
from padopt.schema.effects import OTHER, PURE, Effects
from padopt.schema.traits import FUNCTION, ISOLATED, TERMINATOR


@pytest.fixture
def learn(add_op):
    def register(name, **fields):
        signature = {"operands": {"inputs": ANY_TYPES}, "results": {"outputs": ANY_TYPES}}
        add_op(OpDef(name, None, learned=True, **signature, **fields))

    return register


def rules_broken(lint, body):
    header = "func.func @f(%m: memref<4xf32>, %flag: i1, %x: f32) {\n%c0 = arith.constant 0 : index"
    return [finding["rule"] for finding in lint(f"{header}\n{body}\nreturn }}")[0]]


@pytest.mark.parametrize(("effects", "found"), [(PURE, ["out-of-bounds"]), (OTHER, []), (None, [])])
def test_a_guarded_op_returns_only_if_it_is_pure(learn, lint, effects, found):
    learn("math.learned", effects=effects)
    body = """scf.if %flag { "math.learned"(%x) : (f32) -> () } else { "math.learned"() : () -> () }
    affine.store %x, %m[4] : memref<4xf32>"""
    assert rules_broken(lint, body) == found


@pytest.mark.parametrize("name", ["arith.divui", "arith.trunci", "tensor.pad", "memref.subview"])
def test_a_built_in_name_brings_no_meaning(learn, lint, name):
    learn(name, effects=PURE)
    body = f"""%0 = "{name}"(%c0, %c0) : (index, index) -> index
    "{name}"() : () -> ()
    memref.store %x, %m[%0] : memref<4xf32>"""
    assert rules_broken(lint, body) == []


def test_a_declared_free_is_no_proof_of_one(learn, lint):
    learn("memref.dealloc", effects=Effects(frees=["inputs"]))
    assert rules_broken(lint, '"memref.dealloc"(%m) : (memref<4xf32>) -> ()\n' * 2) == []


def test_a_learned_function_is_analysed(learn, lint):
    learn("math.kernel", regions={"body": ANY_NUMBER}, traits=FUNCTION | ISOLATED)
    learn("math.done", traits=TERMINATOR, effects=PURE)
    findings, _ = lint("""
        "math.kernel"() ({
        ^entry(%m: memref<4xf32>):
          cf.br ^next
        ^next:
          %0 = affine.load %m[4] : memref<4xf32>
          "math.done"() : () -> ()
        }) : () -> ()""")
    assert [(finding["line"], finding["rule"]) for finding in findings] == [(6, "out-of-bounds")]
