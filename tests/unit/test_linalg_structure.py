"""`structure_of` gives analyses one view of every structured op."""

import pytest

import padopt
from padopt.dialects.linalg.structured import structure_of


def structure(arguments, statement):
    module = padopt.parse(f"func.func @f({arguments}) {{\n{statement}\nreturn\n}}")
    return structure_of(next(op for op in module.walk() if op.name.startswith("linalg.")))


@pytest.mark.parametrize(
    ("arguments", "statement", "inputs", "maps", "iterators"),
    [
        (
            "%a: memref<1x8x2xf32>, %b: memref<2xf32>, %c: memref<1x3x2xf32>",
            "linalg.pooling_nwc_sum {strides = dense<2> : tensor<1xi64>, "
            "dilations = dense<3> : tensor<1xi64>} "
            "ins(%a, %b : memref<1x8x2xf32>, memref<2xf32>) outs(%c : memref<1x3x2xf32>)",
            2,
            ["(d0, d1 * 2 + d3 * 3, d2)", "(d3)", "(d0, d1, d2)"],
            "pppr",
        ),
        (
            "%a: f32, %b: memref<2x3xf32>",
            "linalg.fill ins(%a : f32) outs(%b : memref<2x3xf32>)",
            1,
            ["()", "(d0, d1)"],
            "pp",
        ),
        (
            "%a: memref<2x3x4xf32>, %b: memref<3x4x2xf32>",
            "linalg.transpose ins(%a : memref<2x3x4xf32>) outs(%b : memref<3x4x2xf32>) "
            "permutation = [1, 2, 0]",
            1,
            ["(d2, d0, d1)", "(d0, d1, d2)"],
            "ppp",
        ),
        (
            "%a: memref<2x3xf32>, %b: memref<3xf32>",
            "linalg.reduce { arith.addf } ins(%a : memref<2x3xf32>) outs(%b : memref<3xf32>) "
            "dimensions = [0]",
            1,
            ["(d0, d1)", "(d1)"],
            "rp",
        ),
    ],
    ids=["pooling", "fill", "transpose", "reduce"],
)
def test_structure(arguments, statement, inputs, maps, iterators):
    found = structure(arguments, statement)
    assert (len(found.inputs), len(found.outputs)) == (inputs, 1)
    assert [map_.spell_bare().partition(" -> ")[2] for map_ in found.maps] == maps
    assert "".join(iterator[0] for iterator in found.iterators) == iterators


def test_an_op_without_a_loop_nest_has_none():
    softmax = "linalg.softmax dimension(0) ins(%a : memref<2xf32>) outs(%a : memref<2xf32>)"
    assert structure("%a: memref<2xf32>", softmax) is None
