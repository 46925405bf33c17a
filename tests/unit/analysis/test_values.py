"""Pad values and undefined elements, as lowered code has them. `// <-` marks each finding."""
# ruff: noqa: E501

from collections import Counter

import pytest

import padopt
from tools.random_padding import RULES, judge

HEAD = """\
#id = affine_map<(i) -> (i)>
func.func private @opaque(memref<16xf32>)
func.func @f(%x: tensor<13xf32>, %m: memref<13xf32>, %init: tensor<f32>, %out: memref<f32>,
             %n: index, %flag: i1, %d: tensor<?xf32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c13 = arith.constant 13 : index
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  %poison = ub.poison : f32
  %e16 = tensor.empty() : tensor<16xf32>
  %e13 = tensor.empty() : tensor<13xf32>
  %e2x8 = tensor.empty() : tensor<2x8xf32>
  %b = memref.alloc() : memref<16xf32>
  %inner = memref.subview %b[0] [13] [1] : memref<16xf32> to memref<13xf32, strided<[1]>>
"""
TILES = "inner_dims_pos = [0] inner_tiles = [8] into"
FILL = "linalg.fill ins(%zero : f32) outs(%b : memref<16xf32>)"
COPY = "memref.copy %m, %inner : memref<13xf32> to memref<13xf32, strided<[1]>>"
PEAK = "linalg.reduce { arith.maximumf } ins(%b : memref<16xf32>) outs(%out : memref<f32>) dimensions = [0]"
ZEROS = "%z = linalg.fill ins(%zero : f32) outs(%e16 : tensor<16xf32>) -> tensor<16xf32>"
READ = "%v = vector.transfer_read %x[%c0], %poison : tensor<13xf32>, vector<16xf32>"
LOAD = "%l = memref.load %b[%c0] : memref<16xf32>"
KEEP = "memref.store %l, %out[] : memref<f32>"


def reduced(value, shape, combiner="maximumf"):
    dims = list(range(shape.count("x") + 1))
    return (
        f"%r = linalg.reduce {{ arith.{combiner} }} ins({value} : tensor<{shape}xf32>) "
        f"outs(%init : tensor<f32>) dimensions = {dims}"
    )


def packed(source, value):
    return f"%p = linalg.pack {source} padding_value({value} : f32) {TILES} %e2x8 : tensor<13xf32> -> tensor<2x8xf32>"


def inserted(name, part, whole, offset=0, size=13):
    return f"{name} = tensor.insert_slice {part} into {whole}[{offset}] [{size}] [1] : tensor<{size}xf32> into tensor<16xf32>"


def summed(vector, lanes=16):
    return f"%l = vector.reduction <add>, {vector} : vector<{lanes}xf32> into f32"


def here(line):
    return line + " // <-"


TAIL = "%t = tensor.extract_slice %x[0] [3] [1] : tensor<13xf32> to tensor<3xf32>"
LANES = "%v = vector.transfer_read %x[%c0], %zero : tensor<13xf32>, vector<16xf32>"
BODY = "%v = vector.transfer_read %x[%c0], %zero : tensor<13xf32>, vector<13xf32>"


def written(whole, type_, lanes=16):
    name = "%w = " * type_.startswith("tensor")
    return f"{name}vector.transfer_write %v, {whole}[%c0] : vector<{lanes}xf32>, {type_}"


def padded(name, source, size, low, value="%zero"):
    return (
        f"{name} = tensor.pad {source} low[{low}] high[{16 - size - low}] {{ ^bb0(%i: index): "
        f"tensor.yield {value} : f32 }} : tensor<{size}xf32> to tensor<16xf32>"
    )


def added(name, a, b):
    return f"{name} = arith.addf {a}, {b} : tensor<16xf32>"


def woven(name, whole, offset):
    return f"{name} = tensor.insert_slice %h into {whole}[{offset}] [8] [2] : tensor<8xf32> into tensor<16xf32>"


HALF = "%h = tensor.extract_slice %x[0] [8] [1] : tensor<13xf32> to tensor<8xf32>"
PAD_VALUES = {
    "parts that add up to a whole": [
        TAIL,
        HALF,
        padded("%p", "%t", 3, 13),
        padded("%q", "%h", 8, 5),
        padded("%u", "%h", 8, 0),
        added("%s", "%p", "%q"),
        added("%w", "%s", "%u"),
        reduced("%w", "16"),
    ],
    "parts that a linalg op adds up": [
        TAIL,
        padded("%p", "%t", 3, 13),
        padded("%q", "%x", 13, 0),
        "%s = linalg.add ins(%p, %q : tensor<16xf32>, tensor<16xf32>) outs(%e16 : tensor<16xf32>) -> tensor<16xf32>",
        reduced("%s", "16"),
    ],
    "parts that leave a gap": [
        TAIL,
        HALF,
        here(padded("%p", "%t", 3, 13)),
        here(padded("%q", "%h", 8, 0)),
        added("%s", "%p", "%q"),
        reduced("%s", "16"),
    ],
    "every other element": [HALF, ZEROS, here(woven("%i", "%z", 0)), reduced("%i", "16")],
    "interleaved insertions": [
        HALF,
        ZEROS,
        woven("%i", "%z", 0),
        woven("%j", "%i", 1),
        reduced("%j", "16"),
    ],
    "interleaved by a sum": [
        HALF,
        ZEROS,
        woven("%i", "%z", 0),
        woven("%j", "%z", 1),
        added("%s", "%i", "%j"),
        reduced("%s", "16"),
    ],
    "lanes that a write leaves out in part": [
        here(LANES.replace("16x", "32x")),
        written("%e16", "tensor<16xf32>", 32),
        reduced("%w", "16"),
    ],
    "lanes written to a tensor": [
        here(LANES),
        written("%e16", "tensor<16xf32>"),
        reduced("%w", "16"),
    ],
    "lanes written to a buffer": [here(LANES), written("%b", "memref<16xf32>"), PEAK],
    "lanes that a write leaves out": [
        LANES,
        written("%e13", "tensor<13xf32>"),
        reduced("%w", "13"),
    ],
    "lanes that a write may leave out": [LANES, written("%d", "tensor<?xf32>"), reduced("%w", "?")],
    "a fill that is a vector too": [
        "%k = arith.constant dense<0.0> : vector<16xf32>",
        "%z = vector.transfer_write %k, %e16[%c0] : vector<16xf32>, tensor<16xf32>",
        BODY,
        here(written("%z", "tensor<16xf32>", 13)),
        reduced("%w", "16"),
    ],
    "a vector written into a fill": [
        ZEROS,
        BODY,
        here(written("%z", "tensor<16xf32>", 13)),
        reduced("%w", "16"),
    ],
    "a vector written into a filled buffer": [
        FILL,
        BODY,
        here(written("%b", "memref<16xf32>", 13)),
        PEAK,
    ],
    "vectors that cover a filled buffer": [
        FILL,
        BODY,
        written("%b", "memref<16xf32>", 13),
        "%u = vector.transfer_read %x[%c0], %zero : tensor<13xf32>, vector<3xf32>",
        "vector.store %u, %b[%c13] : memref<16xf32>, vector<3xf32>",
        PEAK,
    ],
    "a pack, then exp and a sum": [
        here(packed("%x", "%zero")),
        "%q = linalg.exp ins(%p : tensor<2x8xf32>) outs(%e2x8 : tensor<2x8xf32>) -> tensor<2x8xf32>",
        reduced("%q", "2x8", "addf"),
    ],
    "a pack that is unpacked": [
        packed("%x", "%zero"),
        f"%u = linalg.unpack %p {TILES} %e13 : tensor<2x8xf32> -> tensor<13xf32>",
        reduced("%u", "13"),
    ],
    "the one full tile of a pack": [
        packed("%x", "%zero"),
        "%t = tensor.extract_slice %p[0, 0] [1, 8] [1, 1] : tensor<2x8xf32> to tensor<1x8xf32>",
        reduced("%t", "1x8"),
    ],
    "a pack of a dynamic size": [
        "%e = tensor.empty(%n) : tensor<?x8xf32>",
        here(
            f"%p = linalg.pack %d padding_value(%one : f32) {TILES} %e : tensor<?xf32> -> tensor<?x8xf32>"
        ),
        reduced("%p", "?x8", "addf"),
    ],
    "an insertion, reshaped": [
        ZEROS,
        here(inserted("%i", "%x", "%z", 2)),
        "%s = tensor.expand_shape %i [[0, 1]] output_shape [4, 4] : tensor<16xf32> into tensor<4x4xf32>",
        reduced("%s", "4x4"),
    ],
    "insertions that cover the fill": [
        ZEROS,
        TAIL,
        inserted("%i", "%x", "%z"),
        inserted("%j", "%t", "%i", 13, 3),
        reduced("%j", "16"),
    ],
    "insertions that leave a gap": [
        ZEROS,
        TAIL,
        here(inserted("%i", "%t", "%z", 0, 3)),
        inserted("%j", "%t", "%i", 3, 3),
        reduced("%j", "16"),
    ],
    "a copy into a filled buffer": [FILL, here(COPY), PEAK],
    "a copy in a branch that has ended": [FILL, "scf.if %flag {", COPY, "}", PEAK],
    "a copy, then a call": [FILL, COPY, "func.call @opaque(%b) : (memref<16xf32>) -> ()", PEAK],
    "a copy, then a store": [FILL, COPY, "memref.store %one, %b[%n] : memref<16xf32>", PEAK],
    "a ReLU into a filled buffer": [
        FILL,
        "linalg.map ins(%m : memref<13xf32>) outs(%inner : memref<13xf32, strided<[1]>>) (%a: f32, %o: f32) {",
        "  %k = arith.maximumf %a, %zero : f32",
        "  linalg.yield %k : f32 }",
        PEAK,
    ],
    "tiles that a loop copies in": [
        FILL,
        "%head = memref.subview %m[0] [4] [1] : memref<13xf32> to memref<4xf32, strided<[1]>>",
        "affine.for %i = 0 to 16 step 4 {",
        "  %tile = memref.subview %b[%i] [4] [1] : memref<16xf32> to memref<4xf32, strided<[1], offset: ?>>",
        "  memref.copy %head, %tile : memref<4xf32, strided<[1]>> to memref<4xf32, strided<[1], offset: ?>> }",
        PEAK,
    ],
    "a buffer read as a vector": [
        "linalg.fill ins(%one : f32) outs(%b : memref<16xf32>)",
        here(COPY),
        "%v = vector.load %b[%c0] : memref<16xf32>, vector<16xf32>",
        summed("%v"),
        KEEP,
    ],
    "the lanes that a masked load passes through": [
        "%k = vector.create_mask %c13 : vector<16xi1>",
        "%ones = vector.broadcast %one : f32 to vector<16xf32>",
        here(
            "%v = vector.maskedload %m[%c0], %k, %ones : memref<13xf32>, vector<16xi1>, vector<16xf32> into vector<16xf32>"
        ),
        summed("%v"),
        KEEP,
    ],
}
SPARSE = "tensor<13xf32, #sparse_tensor.encoding<{ map = (d0) -> (d0 : compressed) }>>"
UNDEFINED = {
    "poison lanes written to a tensor": [
        READ,
        written("%e16", "tensor<16xf32>"),
        here(reduced("%w", "16")),
    ],
    "beside a written vector": [
        BODY,
        written("%e16", "tensor<16xf32>", 13),
        here(reduced("%w", "16")),
    ],
    "covered by a written vector": [
        LANES,
        written("%e16", "tensor<16xf32>"),
        reduced("%w", "16", "addf"),
    ],
    "through a pack": [packed("%e13", "%zero"), here(reduced("%p", "2x8", "addf"))],
    "beside an insertion": [inserted("%i", "%x", "%e16"), here(reduced("%i", "16"))],
    "covered by insertions": [
        TAIL,
        inserted("%i", "%x", "%e16"),
        inserted("%j", "%t", "%i", 13, 3),
        reduced("%j", "16"),
    ],
    "computed with, and sliced off": [
        inserted("%i", "%x", "%e16"),
        "%q = linalg.exp ins(%i : tensor<16xf32>) outs(%e16 : tensor<16xf32>) -> tensor<16xf32>",
        "%t = tensor.extract_slice %q[0] [13] [1] : tensor<16xf32> to tensor<13xf32>",
        reduced("%t", "13"),
    ],
    "a pad with poison": [packed("%x", "%poison"), here(reduced("%p", "2x8"))],
    "poison lanes, squared": [
        READ,
        here("%w = arith.mulf %v, %v : vector<16xf32>"),
        summed("%w"),
        KEEP,
    ],
    "poison lanes, unused": [READ, summed("%v")],
    "poison lanes, selected away": [
        READ,
        "%k = vector.create_mask %c13 : vector<16xi1>",
        "%zeros = vector.broadcast %zero : f32 to vector<16xf32>",
        "%w = arith.select %k, %v, %zeros : vector<16xi1>, vector<16xf32>",
        summed("%w"),
        KEEP,
    ],
    "poison lanes, not written": [
        READ,
        "%w = math.exp %v : vector<16xf32>",
        "vector.transfer_write %w, %m[%c0] : vector<16xf32>, memref<13xf32>",
    ],
    "poison lanes, masked": [
        READ,
        "%k = vector.create_mask %c13 : vector<16xi1>",
        "%l = vector.mask %k { vector.reduction <add>, %v : vector<16xf32> into f32 } : vector<16xi1> -> f32",
        KEEP,
    ],
    "a new sparse tensor": [
        f"%s = tensor.empty() : {SPARSE}",
        f"%q = linalg.add ins(%x, %s : tensor<13xf32>, {SPARSE}) outs(%e13 : tensor<13xf32>) -> tensor<13xf32>",
        reduced("%q", "13"),
    ],
    "memory that another thread writes": [
        "%own = memref.alloc() : memref<f32, 3>",
        "scf.if %flag {",
        "gpu.barrier",
        "%l = memref.load %own[] : memref<f32, 3>",
        KEEP,
        "} else {",
        "memref.store %one, %own[] : memref<f32, 3>",
        "gpu.barrier",
        "}",
    ],
    "a buffer that is reduced": [here(PEAK)],
    "a buffer that is written too late": [here(LOAD), FILL, KEEP],
    "a buffer that an earlier iteration wrote": [
        "scf.for %i = %c0 to %n step %c1 {",
        LOAD,
        KEEP,
        FILL,
        "}",
    ],
    "a buffer that each iteration makes": [
        "scf.for %i = %c0 to %n step %c1 {",
        "%own = memref.alloca() : memref<f32>",
        here("%l = memref.load %own[] : memref<f32>"),
        "memref.store %one, %own[] : memref<f32>",
        KEEP,
        "}",
    ],
    "a buffer written through a view": [COPY, LOAD, KEEP],
    "a buffer that a call may write": [
        "func.call @opaque(%b) : (memref<16xf32>) -> ()",
        LOAD,
        KEEP,
    ],
    "a buffer that an unknown op may write": [
        '"my.op"(%inner) : (memref<13xf32, strided<[1]>>) -> ()',
        LOAD,
        KEEP,
    ],
}


def check(lines, rule):
    body = "\n".join(lines)
    text = f"{HEAD}{body}\nreturn {'%r' if '%r =' in body else '%init'} : tensor<f32>\n}}\n"
    wanted = [(n, rule) for n, line in enumerate(text.splitlines(), 1) if line.endswith("// <-")]
    assert [(each.line, each.rule) for each in padopt.lint(text)] == wanted


@pytest.mark.parametrize("name", PAD_VALUES)
def test_pad_values(name):
    check(PAD_VALUES[name], "wrong-pad-value")


@pytest.mark.parametrize("name", UNDEFINED)
def test_undefined_elements(name):
    check(UNDEFINED[name], "uninitialized-read")


def test_random_programs_bear_out_each_finding():
    outcomes = Counter(judge(seed)[:2] for seed in range(300))
    for rule in RULES:
        assert outcomes[rule, "false"] == 0
        assert outcomes[rule, "found"] >= 25


@pytest.mark.parametrize(("callee", "type_", "races"), [("lock", "i32", 0), ("sqrtf", "f32", 1)])
def test_a_call_may_be_a_lock_unless_it_only_computes(callee, type_, races):
    text = f"""
    func.func private @{callee}({type_}) -> {type_}
    func.func @f(%m: memref<index>, %a: {type_}) {{
      scf.forall (%i) in (4) {{
        %r = func.call @{callee}(%a) : ({type_}) -> {type_}
        memref.store %i, %m[] : memref<index>
      }}
      return
    }}"""
    assert [each.rule for each in padopt.lint(text)] == ["data-race"] * races


@pytest.mark.parametrize(
    ("rows", "wanted"),
    [
        ("[[0, 1], [1, 0]]", []),
        ("[[0, 1], [2, 2]]", ["indices 0 and 1 of batch 1 both write row 2"]),
        ("[[0, 3], [1, 2]]", ["an index is 3, but there are 3 rows"]),
    ],
)
def test_the_rows_of_a_scatter(rows, wanted):
    text = f"""
    func.func @f(%a: tensor<2x3x4xf32>, %b: tensor<2x2x4xf32>) {{
      %i = "tosa.const"() <{{values = dense<{rows}> : tensor<2x2xi32>}}> : () -> tensor<2x2xi32>
      %r = tosa.scatter %a, %i, %b : (tensor<2x3x4xf32>, tensor<2x2xi32>, tensor<2x2x4xf32>) -> tensor<2x3x4xf32>
      return
    }}"""
    assert [each.text for each in padopt.lint(text)] == wanted


@pytest.mark.parametrize(
    ("first", "combiner", "count"),
    [("abs", "maximum", 0), ("abs", "add", 0), ("negate", "maximum", 1)],
)
def test_zeros_lose_to_nothing_that_a_reduction_keeps_positive(first, combiner, count):
    start = "%least" if combiner == "maximum" else "%zero"
    text = f"""
    func.func @f(%x: tensor<4x5xf32>) -> tensor<f32> {{
      %zero = stablehlo.constant dense<0.0> : tensor<f32>
      %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
      %a = stablehlo.{first} %x : tensor<4x5xf32>
      %b = stablehlo.reduce(%a init: {start}) applies stablehlo.{combiner} across dimensions = [1] : (tensor<4x5xf32>, tensor<f32>) -> tensor<4xf32>
      %p = stablehlo.pad %b, %zero, low = [1], high = [1], interior = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<6xf32>
      %r = stablehlo.reduce(%p init: %least) applies stablehlo.maximum across dimensions = [0] : (tensor<6xf32>, tensor<f32>) -> tensor<f32>
      return %r : tensor<f32>
    }}"""
    assert [each.rule for each in padopt.lint(text)] == ["wrong-pad-value"] * count
