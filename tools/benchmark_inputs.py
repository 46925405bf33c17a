"""The inputs that the benchmark generates."""

import random
from collections.abc import Callable

PAD = """\
func.func @pad{suffix}(%image: tensor<4x4xf32>, %zero: f32) -> tensor<7x{width}xf32> {{
  %padded = tensor.pad %image low[1, 2] high[2, 3] {{
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  }} : tensor<4x4xf32> to tensor<7x{width}xf32>
  return %padded : tensor<7x{width}xf32>
}}
"""


def pad(suffix: object = "", width: int = 9) -> str:
    return PAD.format(suffix=suffix, width=width)


def _function(lines: list[str], result: str) -> str:
    return "\n".join(["func.func @f(%v0: i32) -> i32 {", *lines, f"  return {result} : i32", "}\n"])


def ops_in_a_block(count: int) -> str:
    lines = [f"  %v{i + 1} = arith.addi %v{i}, %v0 : i32" for i in range(count)]
    return _function(lines, f"%v{count}")


def functions(count: int) -> str:
    return "".join(pad(i) for i in range(count // 4))


def blocks(count: int) -> str:
    lines = [f"  cf.br ^b{i}(%v{i} : i32)\n^b{i}(%v{i + 1}: i32):" for i in range(count)]
    return _function(lines, "%v0")


def aliases(count: int) -> str:
    maps = [f"#m{i} = affine_map<(d0) -> (d0 + {i + 1})>\n" for i in range(count // 2)]
    uses = [f"func.func private @f{i}() attributes {{m = #m{i}}}\n" for i in range(count // 2)]
    return "".join(maps + uses)


def chunks(count: int) -> str:
    return "// -----\n".join(pad() for _ in range(count // 4))


def findings(count: int) -> str:
    return "".join(pad(i, width=10) for i in range(count // 4))


SCALABLE: list[Callable[[int], str]] = [
    ops_in_a_block,
    functions,
    blocks,
    aliases,
    chunks,
    findings,
]

_WEIGHTS, _WEIGHT_BYTES = 20, 500_000


def _hex_weights() -> list[str]:
    generator = random.Random(0)
    return [generator.randbytes(_WEIGHT_BYTES).hex().upper() for _ in range(_WEIGHTS)]


def _constants(values: list[str]) -> str:
    type_ = f"tensor<{_WEIGHT_BYTES // 4}xi32>"
    lines = [f"  %w{i} = arith.constant {value} : {type_}" for i, value in enumerate(values)]
    return _function(lines, "%v0")


def dense_weights() -> str:
    return _constants([f'dense<"0x{digits}">' for digits in _hex_weights()])


def resource_weights() -> str:
    blobs = [f'w{i}: "0x04000000{digits}"' for i, digits in enumerate(_hex_weights())]
    section = "{-#\ndialect_resources: {\nbuiltin: {\n" + ",\n".join(blobs) + "\n}\n}\n#-}\n"
    return _constants([f"dense_resource<w{i}>" for i in range(_WEIGHTS)]) + section


_LAYER = """\
  %p{i} = tensor.pad %x{i} low[0, 0, 1, 1] high[0, 0, 1, 1] {{
  ^bb0(%a: index, %b: index, %c: index, %d: index):
    tensor.yield %zero : f32
  }} : {image} to {padded}
  %w{i} = arith.constant dense_resource<__elided__> : {kernel}
  %e{i} = tensor.empty() : {image}
  %f{i} = linalg.fill ins(%zero : f32) outs(%e{i} : {image}) -> {image}
  %c{i} = linalg.conv_2d_nchw_fchw ins(%p{i}, %w{i} : {padded}, {kernel})
    outs(%f{i} : {image}) -> {image}
  %x{next} = linalg.generic {{indexing_maps = [#all, #all],
      iterator_types = ["parallel", "parallel", "parallel", "parallel"]}}
      ins(%c{i} : {image}) outs(%e{i} : {image}) {{
  ^bb0(%in: f32, %out: f32):
    %positive = arith.cmpf ugt, %in, %zero : f32
    %relu = arith.select %positive, %in, %zero : f32
    linalg.yield %relu : f32
  }} -> {image}
"""


def model(layers: int = 250) -> str:
    """A stack of padded convolutions, about the size of an exported ResNet-50."""
    image, padded = "tensor<1x64x56x56xf32>", "tensor<1x64x58x58xf32>"
    types = {"image": image, "padded": padded, "kernel": "tensor<64x64x3x3xf32>"}
    body = "".join(_LAYER.format(i=i, next=i + 1, **types) for i in range(layers))
    return (
        "#all = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>\n"
        f"func.func @model(%x0: {image}) -> {image} {{\n"
        f"  %zero = arith.constant 0.0 : f32\n{body}  return %x{layers} : {image}\n}}\n"
    )
