"""Miscompiles that ordinary inputs don't show, each beside a correct twin."""

import pytest

import padopt


def verdict(text, before, after):
    sides = (padopt.parse(text.replace("HOLE", part)) for part in (before, after))
    return padopt.equiv(*sides).verdict


def on_floats(body, type_="tensor<8xf32>"):
    constants = {"zero": 0.0, "six": 6.0, "edge": 0.3, "small": 1e-5, "smaller": 1e-6}
    lines = [f"%{name} = arith.constant dense<{n:e}> : T" for name, n in constants.items()]
    text = "\n".join(["func.func @f(%x: T, %y: T) -> T {", *lines, body, "return %r : T }"])
    return text.replace("T", type_)


ONE_OP = on_floats("%r = HOLE : T")
THRESHOLD = on_floats("%c = arith.cmpf HOLE : T\n%r = arith.select %c, %x, %zero : tensor<8xi1>, T")
NORM = on_floats(
    "%s = arith.mulf %x, %x : T\n%t = arith.addf HOLE : T\n%r = math.rsqrt %t : T", "tensor<8xf16>"
)
NARROWING = """func.func @f(%x: tensor<16xf32>) -> tensor<16xbf16> {
  %r = arith.truncf %x HOLE : tensor<16xf32> to tensor<16xbf16>
  return %r : tensor<16xbf16>
}"""
POOL = """func.func @f(%x: tensor<5xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %pad = arith.constant HOLE : f32
  %v = vector.transfer_read %x[%c0], %pad : tensor<5xf32>, vector<8xf32>
  %r = vector.reduction <maximumf>, %v : vector<8xf32> into f32
  return %r : f32
}"""
TILES = """func.func @f(%a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %tile = arith.constant 1024 : index
  %p = arith.constant 0.0 : f32
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %tile {
    %j = arith.addi %i, %c0 : index
    %v = vector.transfer_read %a[HOLE], %p : memref<?xf32>, vector<1024xf32>
    vector.transfer_write %v, %b[%i] : vector<1024xf32>, memref<?xf32>
  }
  return
}"""
SIZE = """func.func @f(%x: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %r = affine.max affine_map<(n) -> (HOLE)>(%n)
  return %r : index
}"""
DOT = """func.func @f(%a: tensor<8x512xTYPE>, %b: tensor<512xTYPE>) -> tensor<8xTYPE> {
  %zero = arith.constant dense<0.0> : tensor<8xTYPE>
  %r = affine.for %k = HOLE iter_args(%s = %zero) -> tensor<8xTYPE> {
    %at = affine.apply affine_map<(k) -> (k mod 512)>(%k)
    %u = tensor.extract_slice %a[0, %at] [8, 1] [1, 1] : tensor<8x512xTYPE> to tensor<8x1xTYPE>
    %v = tensor.extract_slice %b[%at] [1] [1] : tensor<512xTYPE> to tensor<1xTYPE>
    %t = linalg.matvec ins(%u, %v : tensor<8x1xTYPE>, tensor<1xTYPE>) outs(%s : tensor<8xTYPE>)
        -> tensor<8xTYPE>
    affine.yield %t : tensor<8xTYPE>
  }
  return %r : tensor<8xTYPE>
}"""
STATE = """memref.global "private" @g : memref<2xi32> = dense<0>
func.func @f(%x: i32) {
  %g = memref.get_global @g : memref<2xi32>
  %zero = arith.constant 0 : i32
  %old = affine.load %g[0] : memref<2xi32>
  HOLE
  affine.store %new, %g[0] : memref<2xi32>
  return
}"""
ADD = "%new = arith.addi %old, %x : i32"
UNRANKED = """func.func @f(%x: tensor<*xi8>) -> tensor<?x3x?xi8> {
  %t = tensor.cast %x : tensor<*xi8> to tensor<?x3x?xi8>
  %r = arith.HOLE %t, %t : tensor<?x3x?xi8>
  return %r : tensor<?x3x?xi8>
}"""


@pytest.mark.parametrize(
    ("text", "before", "right", "wrong"),
    [
        (ONE_OP, "arith.minimumf %x, %six", "arith.minimumf %six, %x", "arith.minimumf %x, %x"),
        (ONE_OP, "arith.maximumf %x, %y", "arith.maximumf %y, %x", "arith.maxnumf %x, %y"),
        (ONE_OP, "arith.addf %x, %zero", "arith.addf %zero, %x", "arith.subf %x, %zero"),
        (THRESHOLD, "ogt, %x, %edge", "olt, %edge, %x", "oge, %x, %edge"),
        (NORM, "%s, %small", "%small, %s", "%s, %smaller"),
        (NARROWING, "", "to_nearest_even", "toward_zero"),
        (POOL, "0xFF800000", "0xFF7FFFFF", "-10000.0"),
        (TILES, "%i", "%j", "%c0"),
        (SIZE, "n, 0", "0, n", "n, 1"),
        (SIZE, "n", "n, 0", "n mod 256"),
        (DOT.replace("TYPE", "bf16"), "0 to 512", "300 to 812", "0 to 511"),
        (STATE, ADD, "%new = arith.addi %x, %old : i32", ADD.replace("%old", "%zero")),
        (STATE, ADD, ADD, ADD + "\naffine.store %x, %g[1] : memref<2xi32>"),
        (UNRANKED, "andi", "ori", "xori"),
    ],
    ids=lambda part: "" if len(part) > 30 else part,
)
def test_the_wrong_twin_alone_differs(text, before, right, wrong):
    assert (verdict(text, before, right), verdict(text, before, wrong)) == ("agree", "differ")


def test_fast_math_promises_nothing_about_nan():
    before = "arith.maximumf %x, %y fastmath<nnan>"
    assert verdict(ONE_OP, before, "arith.maxnumf %x, %y") == "agree"


def test_a_conversion_that_stablehlo_leaves_open_may_become_anything():
    text = "func.func @f(%x: T) -> tensor<8xi8> {\n%r = HOLE\nreturn %r : tensor<8xi8> }"
    before = "stablehlo.convert %x : (T) -> tensor<8xi8>"
    parts = text, before, "arith.fptosi %x : T to tensor<8xi8>"
    assert verdict(*[part.replace("T", "tensor<8xf32>") for part in parts]) == "agree"


def test_a_coarse_float_doesnt_let_everything_pass():
    text = on_floats("%r = arith.HOLE : T", "tensor<16xf8E4M3FN>")
    assert verdict(text, "mulf %x, %y", "mulf %y, %x") == "agree"
    assert verdict(text, "mulf %x, %x", "subf %x, %x") == "differ"


def test_a_printed_integer_has_no_tolerance():
    text = """func.func @f(%x: f16) {
      %y = arith.addf %x, %x : f16
      %k = arith.constant HOLE : i32
      vector.print %y : f16
      vector.print %k : i32
      return
    }"""
    assert (verdict(text, "1000", "1000"), verdict(text, "1000", "1001")) == ("agree", "differ")


def test_what_is_too_large_to_compare_is_unknown():
    text = (
        "func.func @f(%x: tensor<3000000000xi8>) -> i1 {\n%r = arith.constant true\nreturn %r : i1}"
    )
    (function,) = padopt.equiv(padopt.parse(text), padopt.parse(text)).functions
    assert function.verdict == "unknown" and "--max-memory" in function.reason


def test_a_reassociation_isnt_tried_on_infinities():
    factored = "%s = arith.addf %y, %six : T\n%r = arith.mulf %x, %s : T"
    spread = "%a = arith.mulf %x, %y : T\n%b = arith.mulf %x, %six : T\n%r = arith.addf %a, %b : T"
    sides = (padopt.parse(on_floats(body)) for body in (spread, factored))
    assert padopt.equiv(*sides).verdict == "agree"
