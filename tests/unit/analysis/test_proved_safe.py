"""An access is proved safe only if its memory is sure to be there."""
# ruff: noqa: E501

import json

import pytest

from padopt.dialects import built_in_registry

TYPE = "memref<8xf32>"
HEAD = f"""\
func.func private @opaque({TYPE})
func.func private @fresh() -> {TYPE} {{
  %own = memref.alloca() : {TYPE}
  return %own : {TYPE}
}}
func.func @f(%arg: {TYPE}, %other: {TYPE}, %any: memref<?xf32>, %n: index, %flag: i1,
             %box: memref<{TYPE}>, %shape: memref<1xindex>, %t: tensor<8xf32>) {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %true = arith.constant true
  %a = memref.alloc() : {TYPE}
  %b = memref.alloc() : {TYPE}
"""


def load(name, type_=TYPE):
    return f"%x = memref.load {name}[%c1] : {type_} // <-"


def free(name):
    return f"memref.dealloc {name} : {TYPE}"


def release(name, retained):
    return f"%o = bufferization.dealloc ({name} : {TYPE}) if (%true) retain ({retained} : {TYPE})"


def extract(name):
    return f"%x = tensor.extract {name}[%c1] : tensor<8xf32> // <-"


def to_tensor(name):
    return f"%u = bufferization.to_tensor {name} restrict : {TYPE} to tensor<8xf32>"


def to_buffer(name):
    return f"%m = bufferization.to_buffer {name} : tensor<8xf32> to {TYPE}"


CARRIED = (
    f"%r = scf.for %i = %c0 to %n step %c1 iter_args(%p = %a) -> {TYPE} {{ scf.yield %b : {TYPE} }}"
)
STRIDED = "memref<8xf32, strided<[1], offset: ?>>"
CASES = {
    "safe": [
        [to_tensor("%a"), free("%b"), extract("%u")],
        [to_tensor("%a"), extract("%u"), free("%a")],
        [free("%arg"), extract("%t")],
        [f"%s = memref.alloca() : {TYPE}", to_tensor("%s"), extract("%u")],
        [free("%b"), load("%a")],
        [load("%a"), f"func.call @opaque(%a) : ({TYPE}) -> ()"],
        [f"func.call @opaque(%b) : ({TYPE}) -> ()", load("%a")],
        [release("%a", "%a"), load("%a")],
        [f"%k = bufferization.clone %a : {TYPE} to {TYPE}", free("%a"), load("%k")],
        [f"%k = memref.cast %a : {TYPE} to memref<?xf32>", load("%k", "memref<?xf32>")],
        [
            "scf.for %i = %c0 to %n step %c1 {",
            f"%k = memref.alloc() : {TYPE}",
            load("%k"),
            free("%k"),
            "}",
        ],
    ],
    "wrong": [
        [release("%a", "%b"), load("%a")],
        [release("%a", "%arg"), load("%a")],
        [f"%k = memref.realloc %a : {TYPE} to memref<9xf32>", load("%a")],
        [f"%k, %j = memref.distinct_objects %a, %b : {TYPE}, {TYPE}", free("%b"), load("%j")],
    ],
    "unknown": [
        [to_tensor("%a"), free("%a"), extract("%u")],
        [to_tensor("%arg"), free("%other"), extract("%u")],
        [to_tensor("%a"), to_buffer("%u"), free("%m"), load("%a")],
        [to_tensor("%a"), to_buffer("%u"), f"func.call @opaque(%m) : ({TYPE}) -> ()", load("%a")],
        [to_buffer("%t"), free("%m"), extract("%t")],
        [f"%k = memref.cast %any : memref<?xf32> to {TYPE}", to_tensor("%k"), extract("%u")],
        [
            "%k = tensor.cast %t : tensor<8xf32> to tensor<?xf32>",
            "bufferization.dealloc_tensor %k : tensor<?xf32>",
            extract("%t"),
        ],
        [
            f"%k = memref.alloca_scope -> tensor<8xf32> {{ %s = memref.alloca() : {TYPE}",
            to_tensor("%s"),
            "memref.alloca_scope.return %u : tensor<8xf32> }",
            extract("%k"),
        ],
        [release("%arg", "%other"), load("%arg")],
        [free("%other"), load("%arg")],
        [f"func.call @opaque(%a) : ({TYPE}) -> ()", load("%a")],
        [f'"my.op"(%a) : ({TYPE}) -> ()', load("%a")],
        [f'%k = "my.view"(%a) : ({TYPE}) -> {TYPE}', load("%k")],
        ["scf.for %i = %c0 to %n step %c1 {", load("%a"), f'"my.op"(%a) : ({TYPE}) -> ()', "}"],
        [
            "scf.while : () -> () {",
            load("%a"),
            free("%a"),
            "scf.condition(%flag) } do { scf.yield }",
        ],
        [f"%p = memref.extract_aligned_pointer_as_index %a : {TYPE} -> index", load("%a")],
        [f"memref.store %a, %box[] : memref<{TYPE}>", load("%a")],
        [f"%k = memref.load %box[] : memref<{TYPE}>", free("%k"), load("%arg")],
        [CARRIED, free("%r"), load("%b")],
        [CARRIED, free("%b"), load("%r")],
        [f"%k = func.call @fresh() : () -> {TYPE}", load("%k")],
        [
            f"%k = memref.alloca_scope -> {TYPE} {{ %s = memref.alloca() : {TYPE}",
            f"memref.alloca_scope.return %s : {TYPE} }}",
            load("%k"),
        ],
        [f"%k = memref.cast %any : memref<?xf32> to {TYPE}", load("%k")],
        [f"%k = memref.subview %any[%n] [8] [1] : memref<?xf32> to {STRIDED}", load("%k", STRIDED)],
        [
            f"%k = memref.reshape %any(%shape) : (memref<?xf32>, memref<1xindex>) -> {TYPE}",
            load("%k"),
        ],
        [f"%k = builtin.unrealized_conversion_cast %any : memref<?xf32> to {TYPE}", load("%k")],
        [
            "%k = memref.expand_shape %any [[0, 1]] output_shape [%n, 4] : memref<?xf32> into memref<?x4xf32>",
            "%d = memref.dim %k, %c0 : memref<?x4xf32>",
            "scf.for %i = %c0 to %d step %c1 {",
            "%x = memref.load %k[%i, %c1] : memref<?x4xf32> // <-",
            "}",
        ],
        [
            "%k, %o, %s, %d = memref.extract_strided_metadata %any : memref<?xf32> -> memref<f32>, index, index, index",
            "%x = memref.load %k[] : memref<f32> // <-",
        ],
        [
            f"%k = bufferization.to_buffer %t : tensor<8xf32> to {TYPE}",
            "bufferization.dealloc_tensor %t : tensor<8xf32>",
            load("%k"),
        ],
        ["bufferization.dealloc_tensor %t : tensor<8xf32>", extract("%t")],
    ],
}


@pytest.mark.parametrize(("verdict", "lines"), [(v, each) for v in CASES for each in CASES[v]])
def test_verdict(run_padopt, verdict, lines):
    text = HEAD + "\n".join(lines) + "\nreturn\n}\n"
    (line,) = [n for n, each in enumerate(text.splitlines(), 1) if each.endswith("// <-")]
    entries = json.loads(run_padopt("explain", "--json", "-", stdin=text).out)
    assert "invalid" not in [each["verdict"] for each in entries]
    assert [each["verdict"] for each in entries if each["line"] == line] == [verdict]


def test_each_op_on_buffers_says_where_its_memref_result_comes_from():
    """One that doesn't gives a buffer that may be any other, so a new op must be looked at."""
    rows = [
        row
        for row in built_in_registry().all_ops()
        if row.name.startswith(("memref.", "bufferization."))
    ]
    assert all(row.effects for row in rows)
    unexplained = {
        row.name
        for row in rows
        if any(
            "memref" in each.summary or "buffer" in each.summary.lower()
            for each in row.results.values()
        )
        and not (row.effects.allocates or row.effects.view_of)
    }
    assert unexplained == {
        "memref.distinct_objects",
        "memref.get_global",
        "bufferization.to_buffer",
    }
